package wire

// The states of Explains.
const (
	ExplainsOn        = "on"
	ExplainsPreparing = "preparing"
	ExplainsOff       = "off"
)

// Explains says whether a problem's wrong programs get explanations.
type Explains struct {
	State  string `json:"state" doc:"on, preparing or off. A submission that arrives while it is preparing is explained when it is ready."`
	Reason string `json:"reason" doc:"Why it is not on, and what would mend that."`
	Code   string `json:"code,omitempty" doc:"Why it is off: no_solution, no_input_check, validator_unused, import_again or dialogue."`
}

// Credit says whose a problem is, as its package did.
type Credit struct {
	Author      string `json:"author,omitempty"`
	Source      string `json:"source,omitempty"`
	SourceURL   string `json:"source_url,omitempty"`
	License     string `json:"license,omitempty"`
	RightsOwner string `json:"rights_owner,omitempty"`
}

// Program is one of the programs that a problem keeps for its staff.
type Program struct {
	Name     string   `json:"name"`
	Role     string   `json:"role" doc:"solution, wrong_solution, validator or generator."`
	Language string   `json:"language" doc:"Empty for a Checktestdata script, and for a program with a build or run script."`
	Files    []string `json:"files"`
	Label    string   `json:"label,omitempty" doc:"A wrong solution's, such as wrong_answer or time_limit_exceeded."`
	Summary  string   `json:"summary,omitempty" doc:"The sentence that makes a wrong solution a known mistake."`
	Protocol string   `json:"protocol,omitempty" doc:"A validator's: kattis, testlib or checktestdata."`
	Unused   string   `json:"unused,omitempty" doc:"Why it is only kept, and never run."`
}

// Programs are those of one revision, with what they do for its explanations.
type Programs struct {
	Revision       int            `json:"revision"`
	Items          []Program      `json:"items"`
	Next           *string        `json:"next" doc:"Always null: the list is whole."`
	HasInputFormat bool           `json:"has_input_format" doc:"Whether one is confirmed."`
	Explains       Explains       `json:"explains"`
	Disagreements  []Disagreement `json:"disagreements" doc:"Up to five. No solver is shown such an input."`
	Warnings       []Finding      `json:"warnings" doc:"Of the change that was just made, and of preparing the explanations."`
}

// Disagreement is a valid input on which two accepted solutions differ, so that one of them is wrong.
type Disagreement struct {
	Input   string           `json:"input"`
	Outputs []SolutionOutput `json:"outputs"`
}

// SolutionOutput is what one solution printed.
type SolutionOutput struct {
	Solution string `json:"solution"`
	Output   string `json:"output"`
}

// ProgramOptions go with the files of a program.
type ProgramOptions struct {
	Role     string `query:"role" enum:"solution,wrong_solution,validator,generator" doc:"Needed unless it replaces a program."`
	Language string `query:"language" maxLength:"40" doc:"Taken from the files' extensions unless given."`
	Protocol string `query:"protocol" enum:"kattis,testlib,checktestdata" doc:"A validator's. Taken from its extension and its exit statuses unless given."`
	Label    string `query:"label" maxLength:"64" doc:"A wrong solution's. Taken from its verdict unless given."`
	Summary  string `query:"summary" maxLength:"300" doc:"Makes a wrong solution a known mistake. It is in the language of ?lang=."`
	Encoding string `query:"encoding" maxLength:"40" doc:"That of the names in an archive, where they are not UTF-8: euc-kr for a zip from Korean Windows."`
}

// ProgramPatch changes the fields of a wrong solution that it gives.
type ProgramPatch struct {
	Label   *string `json:"label,omitempty"`
	Summary *string `json:"summary,omitempty" doc:"In the language of ?lang=. An empty one removes it in every language."`
}

// ProgramFile picks one of a program's files.
type ProgramFile struct {
	File string `query:"file" maxLength:"1024" doc:"The first, unless given."`
}

// InputFormat says which inputs a problem allows.
type InputFormat struct {
	Text      string    `json:"text" doc:"Empty where there is none, and none could be inferred."`
	Confirmed bool      `json:"confirmed" doc:"False for a draft, which has no effect."`
	Examples  []string  `json:"examples" doc:"Up to five small inputs that it generates."`
	Revision  int       `json:"revision"`
	Warnings  []Finding `json:"warnings"`
}

// NewInputFormat confirms a format.
type NewInputFormat struct {
	Text   string `json:"text"`
	DryRun bool   `json:"dry_run,omitempty" doc:"Check it against the tests and give its examples, but change nothing."`
}

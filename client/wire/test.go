package wire

import "time"

// Test is one test of a problem.
type Test struct {
	Name       string `json:"name"`
	Visibility string `json:"visibility" doc:"sample, open or hidden."`
	Group      string `json:"group,omitempty"`
}

// Tests are those of one revision that the caller may see, in order.
type Tests struct {
	Revision int     `json:"revision"`
	Items    []Test  `json:"items"`
	Next     *string `json:"next" doc:"Always null: the list is whole."`
}

// TestPatch changes the fields that it gives.
type TestPatch struct {
	Visibility *string `json:"visibility,omitempty" enum:"sample,open,hidden"`
	Group      *string `json:"group,omitempty"`
}

// NewTests is an upload as JSON.
type NewTests struct {
	Tests []NewTest `json:"tests"`
}

// NewTest is one test of an upload as JSON.
type NewTest struct {
	Name       string  `json:"name"`
	Input      *string `json:"input" nullable:"false"`
	Answer     *Output `json:"answer,omitempty" doc:"Needed unless the problem has an engine or a solution."`
	Visibility string  `json:"visibility,omitempty" enum:"sample,open,hidden"`
	Group      string  `json:"group,omitempty"`
}

// UploadOptions say what to do with uploaded tests.
type UploadOptions struct {
	Visibility string `query:"visibility" enum:"sample,open,hidden" doc:"Unless given, a replaced test keeps its own and a new one is hidden."`
	Mode       string `query:"mode" enum:"add,replace" doc:"add unless given. replace drops every test that is not in the upload."`
	DryRun     bool   `query:"dry_run" doc:"Check only, and change nothing."`
	Raw        bool   `query:"raw" doc:"Keep line ends, a byte-order mark and UTF-16 as they are."`
	Encoding   string `query:"encoding" maxLength:"40" doc:"That of the names in an archive, where they are not UTF-8: euc-kr for a zip from Korean Windows."`
}

// Upload is what an upload did, or would do.
type Upload struct {
	Revision int       `json:"revision" doc:"The problem's revision now. A dry run leaves it as it was."`
	Tests    []Test    `json:"tests" doc:"The uploaded tests, in order."`
	Warnings []Finding `json:"warnings"`
	Ignored  []string  `json:"ignored" doc:"Files that are neither inputs nor answers."`
}

// Generate asks an engine, or a problem's own programs, for fresh strong tests.
type Generate struct {
	Count      int    `json:"count" minimum:"1" maximum:"200"`
	Visibility string `json:"visibility,omitempty" enum:"sample,open,hidden" doc:"hidden unless given."`
	Seed       Output `json:"seed,omitempty" doc:"With an engine, the same seed gives the same tests. A secret one is used unless given."`
}

// ImportOptions go with a package.
type ImportOptions struct {
	Slug     string `query:"slug" maxLength:"64" doc:"The problem to make or to give a new revision. Taken from the package's name unless given."`
	Draft    bool   `query:"draft" doc:"Make a new problem as a draft."`
	Course   string `query:"course" maxLength:"64" doc:"The course whose teachers manage the problem. A teacher must give one for a new problem."`
	Encoding string `query:"encoding" maxLength:"40" doc:"That of the names in an archive, where they are not UTF-8: euc-kr for a zip from Korean Windows."`
}

// Import is a worker's job of taking in a package, or of computing answers with a reference program.
type Import struct {
	ID        string            `json:"id"`
	Kind      string            `json:"kind" doc:"package or solution."`
	State     State             `json:"state" doc:"queued, running, done or failed."`
	Problem   *string           `json:"problem" doc:"The slug, once it is known. Of several, it is the first."`
	Revision  *int              `json:"revision" doc:"The revision that it made."`
	Problems  []ImportedProblem `json:"problems,omitempty" doc:"Where the upload held several packages, each of them, in the contest's order."`
	Progress  *Progress         `json:"progress,omitempty" doc:"While it runs."`
	Errors    []Finding         `json:"errors"`
	Warnings  []Finding         `json:"warnings"`
	Examples  []Example         `json:"examples" doc:"The package's example submissions."`
	CreatedAt time.Time         `json:"created_at"`
}

// Progress is how far an import has come in one of its stages.
type Progress struct {
	Stage   string `json:"stage"`
	Done    int    `json:"done"`
	Total   int    `json:"total"`
	Problem string `json:"problem,omitempty" doc:"Which of several packages it is at."`
}

// Slugs lists the problems that an import has saved, whether one or several.
func (i Import) Slugs() []string {
	if len(i.Problems) == 0 && i.State == Done {
		return []string{*i.Problem}
	}
	var slugs []string
	for _, saved := range i.Problems {
		slugs = append(slugs, saved.Problem)
	}
	return slugs
}

// ImportedProblem is one of the revisions that an import made.
type ImportedProblem struct {
	Problem  string `json:"problem"`
	Revision int    `json:"revision"`
}

// ExportOptions say how a problem is written as a package.
type ExportOptions struct {
	Legacy bool `query:"legacy" doc:"Write the legacy format, for tools that do not know 2025-09."`
}

// Example is how an example submission did against its folder's label.
type Example struct {
	Path       string `json:"path"`
	Language   string `json:"language"`
	Label      string `json:"label"`
	Verdict    string `json:"verdict" doc:"Empty where it was not run."`
	OK         bool   `json:"ok"`
	Note       string `json:"note"`
	Unlabelled bool   `json:"unlabelled,omitempty" doc:"Its folder's name is no label that the format knows, so any verdict of its tests is ok."`
}

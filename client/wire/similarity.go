package wire

// Similarity lists the most alike of the programs that count in an assignment.
// A score is a reason to read two programs, and never shows that one was copied.
type Similarity struct {
	State    State            `json:"state" doc:"Until it is done, the lists are those of the comparison before, if there was one."`
	Compared int              `json:"compared" doc:"The number of programs."`
	Items    []SimilarPair    `json:"items" doc:"Most alike first."`
	Clusters []SimilarCluster `json:"clusters" doc:"Three or more programs that very alike pairs link."`
	Skipped  []SkippedProgram `json:"skipped"`
}

// SimilarPair is two students' programs for one problem.
type SimilarPair struct {
	Problem string   `json:"problem"`
	Users   []string `json:"users"`
	Score   float64  `json:"score" doc:"From 0 to 1: how much of the shorter program is in the other, apart from starter code and with what many share discounted."`
	Short   bool     `json:"short" doc:"One is so short that honest work often looks alike."`
}

// SimilarCluster is a group of students whose programs for one problem are alike.
type SimilarCluster struct {
	Problem string   `json:"problem"`
	Users   []string `json:"users"`
}

// SkippedProgram is one that was not compared.
type SkippedProgram struct {
	Problem string `json:"problem"`
	User    string `json:"user"`
	Reason  string `json:"reason" doc:"too_short, or unreadable."`
}

// Comparison has two programs with the passages that they share.
type Comparison struct {
	Problem  string            `json:"problem"`
	Programs []ComparedProgram `json:"programs" doc:"There are two."`
	Passages []Passage         `json:"passages" doc:"In the first program's order."`
}

// ComparedProgram is one side of a comparison.
type ComparedProgram struct {
	User        string `json:"user"`
	DisplayName string `json:"display_name"`
	Submission  string `json:"submission"`
	Language    string `json:"language"`
	Source      string `json:"source"`
}

// Passage is a run of tokens that two programs share, whatever its layout, comments and names.
type Passage struct {
	Tokens int         `json:"tokens"`
	Lines  []LineRange `json:"lines" doc:"One for each program."`
}

// LineRange counts from 1, and includes its last line.
type LineRange struct {
	First int `json:"first"`
	Last  int `json:"last"`
}

package wire

// OutputComparison sets the expected output of a failed test beside the submission's.
type OutputComparison struct {
	Expected Excerpt `json:"expected"`
	Output   Excerpt `json:"output"`
	Marked   bool    `json:"marked" doc:"True where the excerpts are around the first difference that counts. Otherwise each is the start of its text, all in before."`
	Checker  bool    `json:"checker" doc:"A checker judges, so outputs other than the expected one may be right."`
}

// Excerpt is a piece of a text, in three parts.
type Excerpt struct {
	Line      int    `json:"line" doc:"The line that it starts in, from 1."`
	Before    string `json:"before"`
	Different string `json:"different" doc:"The token or whitespace that differs. In a marked comparison it is empty where the text has ended."`
	After     string `json:"after"`
	CutStart  bool   `json:"cut_start" doc:"It starts in the middle of its first line."`
	CutEnd    bool   `json:"cut_end" doc:"The text goes on after it."`
}

package wire

// Dialogue is a sample of an interactive or multi-pass problem.
type Dialogue struct {
	Name string `json:"name" doc:"That of its sample test, if it has one."`
	Text string `json:"text" doc:"A line starts with < if the judge sends it, and with > if the program does. A line of --- ends a pass."`
}

// Dialogues replace all of a problem's.
type Dialogues struct {
	Items []Dialogue `json:"items" maxItems:"20"`
}

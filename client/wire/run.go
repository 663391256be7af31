package wire

import "time"

// NewRun tries a program without making a submission.
type NewRun struct {
	Problem  string  `json:"problem"`
	Language string  `json:"language"`
	Source   string  `json:"source"`
	Input    *string `json:"input,omitempty" doc:"Without it, the program runs on the samples."`
}

// Run is a try of a program.
type Run struct {
	ID            string    `json:"id"`
	Problem       string    `json:"problem"`
	Language      string    `json:"language"`
	State         State     `json:"state" doc:"queued, running or done."`
	Verdict       Verdict   `json:"verdict" nullable:"true" doc:"That of the first case that fails. Null too where no answer can be shown."`
	CompileOutput string    `json:"compile_output"`
	OwnInput      bool      `json:"own_input" doc:"It is on an input that came with it, and not on the samples."`
	Cases         []RunCase `json:"cases" nullable:"true" doc:"One for each sample, or one named input."`
	CreatedAt     time.Time `json:"created_at"`
}

// RunCase is a try of a program on one input.
type RunCase struct {
	TestResult
	Answer     *string `json:"answer" doc:"The right output, where it is known and may be shown."`
	Withheld   string  `json:"withheld,omitempty" doc:"Why there is no answer: invalid_input, no_engine (nothing could answer it), graded_input, graded_answers or feedback."`
	InputError string  `json:"input_error,omitempty" doc:"What is wrong with an invalid input."`
	Trace      *Trace  `json:"trace,omitempty" doc:"For one's own input, with its answer: the first rounds. The run's trace route has the rest."`
}

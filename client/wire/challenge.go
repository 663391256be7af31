package wire

import "time"

// Challenge is what came of running an accepted program on fresh inputs. It never changes the verdict.
type Challenge struct {
	State          State           `json:"state" doc:"queued until it is done."`
	Summary        string          `json:"summary,omitempty" doc:"The result, in a sentence."`
	Inputs         int             `json:"inputs" doc:"How many fresh inputs it was run on, up to its first failure."`
	Counterexample *Counterexample `json:"counterexample" doc:"Null unless it failed."`
}

// Challenged reports whether the verdict and any challenge are both in.
func (s Submission) Challenged() bool {
	return s.State.Ended() && (s.Challenge == nil || s.Challenge.State.Ended())
}

// FailedChallenge is an accepted program that fails on a fresh input.
type FailedChallenge struct {
	Submission     string         `json:"submission"`
	User           string         `json:"user"`
	Language       string         `json:"language"`
	CreatedAt      time.Time      `json:"created_at"`
	Outdated       bool           `json:"outdated" doc:"The problem has changed since it was accepted, so a rejudge may reject it."`
	Counterexample Counterexample `json:"counterexample" doc:"What its author is shown, where feedback is full."`
}

// AddedChallengeTest is a hidden test that was made of a failed challenge, with the preview of what it would change.
type AddedChallengeTest struct {
	Test    Test    `json:"test"`
	Rejudge Rejudge `json:"rejudge" doc:"A preview, of every submission whose verdict is outdated. No verdict changes until it is applied."`
}

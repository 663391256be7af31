package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

// After this long in the queue, it is worth saying that one need not stay.
const longQueue = 20 * time.Second

// following holds the flags of the commands that show a submission.
type following struct {
	All       bool `short:"a" help:"List every test, not only those that failed."`
	NoWait    bool `help:"Do not wait for the verdict."`
	NoExplain bool `help:"Do not wait for the explanation."`
	Challenge bool `help:"If it is accepted, wait until it has been tried on fresh inputs too."`
}

// follow shows a submission's progress, then its verdict, then its explanation.
func (f following) follow(ctx context.Context, s *remote.Session, submission wire.Submission) error {
	s.Out.Printf("Submission %s: %s for %s, by %s\n", console.Paint(console.Bold, submission.ID), kindOf(submission.SubmissionSummary), submission.Problem, submission.User)
	verdictShown := false
	if !f.NoWait && !f.enough(submission) {
		var err error
		submission, verdictShown, err = f.watch(ctx, s, submission)
		// With the verdict in, Ctrl-C or a fault costs only the explanation.
		if err != nil && !verdictShown {
			next := fmt.Sprintf("The submission is safe. `airjudge status %s` shows how it went.", submission.ID)
			if ctx.Err() != nil {
				s.Out.Notef("%s\n", next)
			}
			return console.WithNextStep(err, next)
		}
	}
	err := s.Out.Result(submission, func() {
		if !verdictShown {
			console.PrintVerdict(s.Out, submission, f.All)
		}
		console.PrintExplanation(s.Out, submission.Explanation)
		console.PrintChallenge(s.Out, submission.Challenge)
		if !submission.Explained() {
			s.Out.Printf("Next: airjudge status %s\n", submission.ID)
		} else if why := submission.Explanation; why != nil && why.Counterexample != nil {
			s.Out.Printf("\nSee it beside your program at %s\n", console.Paint(console.Cyan, s.URL()+"/submissions/"+submission.ID))
		}
	})
	if err != nil {
		return err
	}
	return console.VerdictStatus(submission.Verdict)
}

func (f following) enough(submission wire.Submission) bool {
	if f.Challenge && !submission.Challenged() {
		return false
	}
	return submission.Explained() || f.NoExplain && submission.State.Ended()
}

func (f following) watch(ctx context.Context, s *remote.Session, submission wire.Submission) (latest wire.Submission, verdictShown bool, err error) {
	reminder := time.AfterFunc(longQueue, func() {
		s.Out.Notef("No worker has taken it yet. Ctrl-C leaves it in the queue.\n")
		s.Progress.Busy("Queued")
	})
	defer reminder.Stop()
	failures := 0
	inputShown := false
	s.Progress.Busy("Queued")
	for event, err := range s.Events(ctx, submission.ID, remote.OutlastRestart, client.UntilChallenged()) {
		if err != nil {
			return submission, verdictShown, err
		}
		if event.Submission != nil {
			submission = *event.Submission
		}
		if event.Test != nil || submission.State != wire.Queued {
			reminder.Stop()
		}
		switch {
		case event.Test != nil:
			if console.Failed(event.Test.TestResult) {
				failures++
			}
			s.Progress.Count(testingLabel(failures), event.Test.Index, event.Test.Total)
		case f.enough(submission):
			return submission, verdictShown, nil
		case submission.State.Ended():
			if !verdictShown {
				console.PrintVerdict(s.Out, submission, f.All)
				verdictShown = true
			}
			// A terminal cannot take back what it has printed, so those between the first input and the last are left out.
			if why := submission.Explanation; why != nil && why.Counterexample != nil && !inputShown {
				console.PrintCounterexample(s.Out, "A first failing input", *why.Counterexample)
				inputShown = true
			}
			s.Progress.Busy(followUpLabel(submission.Explanation) + " (Ctrl-C skips this)")
		case submission.State == wire.Queued && submission.Ahead != nil && *submission.Ahead > 0:
			s.Progress.Busy(console.Shown("Queued, with %d ahead", submission.Ahead))
		case submission.State == wire.Running:
			s.Progress.Busy("Judging")
		}
	}
	return submission, verdictShown, nil
}

// followUpLabel says what is awaited after the verdict. With no explanation, that is the challenge.
func followUpLabel(why *wire.Explanation) string {
	if why == nil {
		return "Trying it on fresh inputs"
	}
	label := "Finding out why"
	if why.Counterexample != nil {
		label = "Looking for a simpler input and the cause"
	}
	if why.Ahead != nil && *why.Ahead > 0 {
		label += fmt.Sprintf(", with %d ahead in the queue", *why.Ahead)
	}
	return label
}

func testingLabel(failures int) string {
	if failures == 0 {
		return "Testing"
	}
	return fmt.Sprintf("Testing (%d failed)", failures)
}

func kindOf(submission wire.SubmissionSummary) string {
	if submission.Language != nil {
		return *submission.Language
	}
	return submission.Kind
}

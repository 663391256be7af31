package judge

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// AnswerOptions are the circumstances of grading answers.
type AnswerOptions struct {
	// Slot runs the revision's checker, and may be nil where there is none.
	Slot *runner.Slot
	// Rejudge counts only the open tests whose inputs are among OpenAtSubmission.
	Rejudge          bool
	OpenAtSubmission []problem.Test
}

// Answers grades submitted outputs over the open tests. Answered samples are
// listed, but count for nothing. With no open test to count, as in an interactive
// problem, it returns ErrNothingToGrade.
func Answers(ctx context.Context, blobs blob.Source, revision *problem.Revision, answers []submission.Answer, options AnswerOptions) (submission.Result, error) {
	counts := options.counts()
	if revision.HasDialogue() || !slices.ContainsFunc(revision.Tests, counts) {
		return submission.Result{}, ErrNothingToGrade
	}
	validate, done, err := newValidator(ctx, options.Slot, blobs, revision)
	if err != nil {
		return submission.Result{}, err
	}
	defer done()
	answerTo := matchAnswers(revision.Tests, answers)
	rubric := revision.Rubric()
	sheet := newSheet(revision, len(answers))
	for i, test := range revision.Tests {
		answer := answerTo[i]
		counted := counts(test)
		if !counted && (answer == nil || test.Visibility != problem.Sample) {
			continue
		}
		graded := newGraded(test, submission.Missing)
		if answer != nil && sheet.faulted() {
			graded.Verdict = submission.Skipped
		} else if answer != nil {
			if graded, err = validate(ctx, test, answerOutput(blobs, answer)); err != nil {
				return submission.Result{}, fmt.Errorf("grade the answer to %s: %w", test.Name, err)
			}
			if graded.Verdict == submission.WrongAnswer {
				graded.Output = text.Excerpt([]byte(answer.Text), excerptBytes)
			}
			if graded, err = withComparison(ctx, blobs, revision, test, graded, answerOutput(blobs, answer)); err != nil {
				return submission.Result{}, fmt.Errorf("grade the answer to %s: %w", test.Name, err)
			}
		}
		outcome := rubric.AsMultiplier(graded.outcome())
		graded.score = outcome.Score
		graded.multiplier = outcome.Multiplier
		sheet.add(graded, counted)
	}
	return sheet.finish(), nil
}

func (o AnswerOptions) counts() func(problem.Test) bool {
	wasOpen := make(map[blob.Hash]bool, len(o.OpenAtSubmission))
	for _, test := range o.OpenAtSubmission {
		wasOpen[test.Input.Hash] = true
	}
	return func(test problem.Test) bool {
		return test.Visibility == problem.Open && (!o.Rejudge || wasOpen[test.Input.Hash])
	}
}

// matchAnswers returns the answer to each test, or nil. An answer belongs to
// its input, so it follows a test that was renamed.
func matchAnswers(tests []problem.Test, answers []submission.Answer) []*submission.Answer {
	unmatched := make(map[string]*submission.Answer, len(answers))
	for i := range answers {
		unmatched[answers[i].Test] = &answers[i]
	}
	answerTo := make([]*submission.Answer, len(tests))
	for i, test := range tests {
		if answer := unmatched[test.Name]; answer != nil && answer.Input == test.Input.Hash {
			answerTo[i] = answer
			delete(unmatched, test.Name)
		}
	}
	byInput := make(map[blob.Hash]*submission.Answer, len(unmatched))
	for _, answer := range slices.Backward(answers) {
		if stray := unmatched[answer.Test]; stray != nil {
			byInput[answer.Input] = stray
		}
	}
	for i, test := range tests {
		if answerTo[i] == nil {
			answerTo[i] = byInput[test.Input.Hash]
		}
	}
	return answerTo
}

func answerOutput(blobs blob.Source, answer *submission.Answer) runner.Opener {
	return func(ctx context.Context) (io.ReadCloser, error) { return answer.Open(ctx, blobs) }
}

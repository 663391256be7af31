package submissions

import (
	"context"
	"maps"
	"slices"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/app/testcases"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/formats/upload"
	"github.com/airjudge/airjudge/internal/store"
)

const (
	// MaxAnswers bounds one submission.
	MaxAnswers = upload.MaxTests
	// inlineAnswerBytes is the longest answer that is kept in its submission's row.
	inlineAnswerBytes = 1 << 10
)

func isOpen(test problem.Test) bool { return test.Visibility == problem.Open }

func publicNames(revision *problem.Revision) []string {
	return testcases.Names(slices.Concat(problem.TestsThatAre(revision.Tests, problem.Open), problem.TestsThatAre(revision.Tests, problem.Sample)))
}

func (svc *Service) addAnswers(ctx context.Context, n *store.NewSubmission, p problem.Problem, revision *problem.Revision, in wire.NewSubmission, files *outputFiles) (err error) {
	if revision.HasDialogue() {
		return problems.ErrProgramsOnly(p.Slug)
	}
	if p.Accepts == problem.AcceptsPrograms {
		return refusal.Invalidf("answers_not_accepted", "%s takes programs only: give a language and a source", p.Slug)
	}
	seen := revision
	if in.Revision != 0 {
		if seen, err = problems.EarlierRevision(ctx, svc.store, p, in.Revision); err != nil {
			return err
		}
	}
	if !slices.ContainsFunc(revision.Tests, isOpen) {
		return refusal.Invalidf("nothing_to_grade", "%s has no open tests to answer", p.Slug)
	}
	var given map[string]submission.Answer
	if files != nil {
		given, err = files.answers(ctx, publicNames(seen))
		n.Blobs = files.spool
	} else {
		given, n.Blobs = typedAnswers(in.Answers)
	}
	if err != nil {
		return err
	}
	if len(given) == 0 {
		return refusal.Invalidf("no_answers", "give a language and a source, or answers to some of: %s", problem.SomeOf(publicNames(revision)))
	}
	if err := checkUnchanged(given, seen, revision); err != nil {
		return err
	}
	// Even an admin can answer only the tests that a solver can.
	solver := access.ForSolver(p.Policy)
	size := int64(0)
	room := int64(revision.Limits.OutputMiB) << 20
	for _, test := range revision.Tests {
		if answer, answered := given[test.Name]; answered && solver.SeesInput(test) {
			if answer.Blob != nil {
				size += answer.Blob.Size
			}
			room += 2 * test.Answer.Size
			answer.Test = test.Name
			n.Answers = append(n.Answers, answer)
			delete(given, test.Name)
		}
	}
	if len(given) > 0 {
		return refusal.Invalidf("unknown_test", "%s has no open test or sample named %.400s; it takes answers to: %s",
			p.Slug, problem.SomeOf(slices.Sorted(maps.Keys(given))), problem.SomeOf(publicNames(revision)))
	}
	// Rounding keeps the refusal from telling how long the answers are.
	return check.Size("these answers together", size, (room>>20+1)<<20)
}

func typedAnswers(outputs map[string]wire.Output) (map[string]submission.Answer, blob.Source) {
	answers := make(map[string]submission.Answer, len(outputs))
	blobs := blob.Memory{}
	for name, output := range outputs {
		content := text.Decode([]byte(output))
		if fitsInline(content) {
			answers[name] = submission.Answer{Text: string(content)}
		} else {
			answers[name] = submission.Answer{Blob: new(blobs.Add(content))}
		}
	}
	return answers, blobs
}

func fitsInline(content []byte) bool {
	return len(content) <= inlineAnswerBytes && text.Storable(string(content))
}

// checkUnchanged refuses answers to inputs that the solver saw, and that are no longer the tests'.
func checkUnchanged(given map[string]submission.Answer, seen, current *problem.Revision) error {
	if seen.Number == current.Number {
		return nil
	}
	inputs := map[string]blob.Ref{}
	for _, test := range problem.TestsThatAre(current.Tests, problem.Sample, problem.Open) {
		inputs[test.Name] = test.Input
	}
	before := map[string]blob.Ref{}
	for _, test := range problem.TestsThatAre(seen.Tests, problem.Sample, problem.Open) {
		before[test.Name] = test.Input
	}
	changed := slices.DeleteFunc(slices.Sorted(maps.Keys(given)), func(name string) bool { return inputs[name] == before[name] })
	if len(changed) > 0 {
		return refusal.New(refusal.Conflict, "inputs_changed", "since revision %d these inputs have changed: %s; download revision %d and answer them again",
			seen.Number, problem.SomeOf(changed), current.Number)
	}
	return nil
}

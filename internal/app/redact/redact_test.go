package redact

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/account"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/store"
)

// judged has a mark in every field that some reader must not see.
func judged(feedback problem.Feedback) store.Submission {
	test := func(visibility problem.Visibility) submission.TestResult {
		mark := string(visibility)
		return submission.TestResult{
			Name: mark + "-name", Visibility: visibility, Verdict: submission.WrongAnswer,
			Exit: mark + "-exit", Output: mark + "-output", Stderr: mark + "-stderr", Hint: mark + "-hint", Message: mark + "-message",
			JuryMessage: mark + "-jury", Usage: &submission.Usage{CPUMS: 123, MemoryKiB: 45678},
		}
	}
	s := store.Submission{ID: 1, Language: "c", Engine: "warm-air", Feedback: feedback}
	s.Judgement.ID = 2
	s.Judgement.Counts = true
	s.Judgement.Verdict = submission.WrongAnswer
	s.Judgement.Score = new(73.25)
	s.Judgement.Fault = "the-fault"
	s.Judgement.Tests = []submission.TestResult{test(problem.Sample), test(problem.Hidden)}
	s.Judgement.Explainable = true
	s.Judgement.Explanation = &submission.Explanation{
		Outcome:        submission.OutcomeCounterexample,
		Counterexample: &submission.Counterexample{Input: "the-counterexample", Verdict: submission.WrongAnswer},
	}
	return s
}

var (
	withTests  = strings.Fields("73.25 sample-name sample-exit sample-output sample-stderr sample-hint sample-message hidden-name")
	withFull   = append(slices.Clone(withTests), "the-counterexample")
	everything = append(slices.Clone(withFull), strings.Fields("the-fault sample-jury hidden-jury hidden-exit hidden-output hidden-stderr hidden-hint hidden-message")...)
)

// showsOnly checks that the JSON of a view has the wanted marks, and no other.
func showsOnly(t *testing.T, view any, want []string) {
	t.Helper()
	encoded, err := json.Marshal(view)
	if err != nil {
		t.Fatal(err)
	}
	for _, mark := range everything {
		if got := strings.Contains(string(encoded), mark); got != slices.Contains(want, mark) {
			t.Errorf("%T: %s is shown: %t", view, mark, got)
		}
	}
}

func TestWhatEachGrantIsShown(t *testing.T) {
	for _, c := range []struct {
		role     account.Role
		feedback problem.Feedback
		want     []string
	}{
		{account.RoleUser, problem.FeedbackVerdict, nil},
		{account.RoleUser, problem.FeedbackTests, withTests},
		{account.RoleUser, problem.FeedbackFull, withFull},
		{account.RoleService, problem.FeedbackFull, withFull},
		{account.RoleAdmin, problem.FeedbackVerdict, everything},
	} {
		t.Run(string(c.role)+" with "+string(c.feedback), func(t *testing.T) {
			grant := access.For(access.Person{User: account.User{ID: 1, Role: c.role}}, problem.Problem{Policy: problem.Policy{Feedback: c.feedback}})
			showsOnly(t, Submission(grant, judged(c.feedback), "en"), c.want)
			showsOnly(t, Judgement(grant, judged(c.feedback), "en"), c.want)
		})
	}
}

func TestAHiddenTestsUsageIsOnlyShownRounded(t *testing.T) {
	solver := access.ForSolver(problem.Policy{Feedback: problem.FeedbackFull})
	shown := Submission(solver, judged(problem.FeedbackFull), "en")
	if usage := shown.Usage; !usage.Rounded || usage.CPUMS == 123 || usage.MemoryKiB == 45678 {
		t.Errorf("the peak is %+v", usage)
	}
	if sample := shown.Tests[0]; sample.CPUMS == nil || *sample.CPUMS != 123 {
		t.Errorf("the sample is %+v", sample)
	}
	if hidden := shown.Tests[1]; hidden.CPUMS != nil || hidden.MemoryKiB != nil {
		t.Errorf("the hidden test is %+v", hidden)
	}
}

func TestAWebhookGetsAtMostTheScore(t *testing.T) {
	showsOnly(t, WebhookEvent(judged(problem.FeedbackFull)), []string{"73.25"})
	showsOnly(t, WebhookEvent(judged(problem.FeedbackVerdict)), nil)
}

func TestOnlyAnExplanationThatWillBeShownIsAwaited(t *testing.T) {
	full := access.ForSolver(problem.Policy{Feedback: problem.FeedbackFull})
	s := judged(problem.FeedbackFull)
	if AwaitsExplanation(full, s) {
		t.Error("one that is there is awaited")
	}
	s.Judgement.Explanation = nil
	if !AwaitsExplanation(full, s) {
		t.Error("one that is queued is not awaited")
	}
	if AwaitsExplanation(access.ForSolver(problem.Policy{Feedback: problem.FeedbackTests}), s) {
		t.Error("one that the feedback withholds is awaited")
	}
}

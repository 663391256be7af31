// Package redact turns a stored judgement into what a grant allows to be seen of it.
// The API, the pages, the event streams and the webhooks all show judgements through it.
package redact

import (
	"slices"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/base/ptr"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/store"
)

// WorkOf says whose a submission is, and what it was sent for.
func WorkOf(s store.Submission) access.Work {
	return access.Work{AuthorID: s.UserID, ServiceID: s.ServiceID, CourseID: s.CourseID, Assignment: s.Assignment}
}

// GrantOn is what a person may see of one submission.
func GrantOn(p access.Person, s store.Submission) access.Grant {
	on := problem.Problem{ID: s.ProblemID, CourseID: s.ProblemCourseID, Policy: problem.Policy{Feedback: s.Feedback}}
	return access.ForWork(p, on, WorkOf(s))
}

// Submission is the whole view, but for the place in the queue. lang is that of the explanation.
func Submission(grant access.Grant, s store.Submission, lang string) wire.Submission {
	return wire.Submission{SubmissionSummary: Summary(grant, s, lang), Usage: usage(grant, s), Tests: TestResults(grant, s)}
}

// Summary is the view of a submission in a list.
func Summary(grant access.Grant, s store.Submission, lang string) wire.SubmissionSummary {
	kind := submission.KindProgram
	if s.Language == "" {
		kind = submission.KindAnswers
	}
	var assignment *string
	if s.Assignment != nil {
		assignment = new(s.Assignment.Name())
	}
	return wire.SubmissionSummary{
		ID:         convert.FormatID(s.ID),
		Problem:    s.Problem,
		User:       s.User,
		Kind:       string(kind),
		Language:   ptr.OrNil(s.Language),
		State:      convert.State(s.Judgement.ID != 0, s.Lease != ""),
		Reference:  s.Reference,
		Assignment: assignment,
		Ignored:    s.Ignored,
		CreatedAt:  s.CreatedAt,
		Result:     result(grant, s, lang),
	}
}

// Judgement is the view of one grading, in the history of a submission.
func Judgement(grant access.Grant, s store.Submission, lang string) wire.Judgement {
	j := s.Judgement
	shown := wire.Judgement{ID: convert.FormatID(j.ID), Counts: j.Counts, Result: result(grant, s, lang), Tests: TestResults(grant, s)}
	if j.RejudgeID != nil {
		shown.Rejudge = new(convert.FormatID(*j.RejudgeID))
	}
	return shown
}

// WebhookEvent tells of a judgement as a solver sees it, without the explanation or the challenge, which come later.
func WebhookEvent(s store.Submission) wire.WebhookEvent {
	s.Judgement.Explainable = false
	s.Judgement.Challengeable = false
	solver := GrantOn(access.Person{Now: s.Judgement.CreatedAt}, s)
	event := wire.WebhookEvent{Type: "submission.rejudged", Timestamp: s.Judgement.CreatedAt, Data: Summary(solver, s, "en")}
	if s.Judgement.First {
		event.Type = "submission.judged"
	}
	return event
}

func result(grant access.Grant, s store.Submission, lang string) wire.Result {
	j := s.Judgement
	if j.ID == 0 {
		return wire.Result{Revision: s.Revision}
	}
	shown := wire.Result{
		Verdict:       j.Verdict,
		Revision:      j.Revision,
		Outdated:      j.Outdated,
		CompileOutput: j.CompileOutput,
		JudgedAt:      &j.CreatedAt,
		Explanation:   Explanation(grant, s, lang),
		Challenge:     Challenge(grant, s, lang),
	}
	if grant.SeesTestResults() && j.Verdict != submission.JudgeError {
		shown.Passed = &j.Passed
		shown.Total = &j.Total
		shown.Score = j.Score
		if j.Groups != nil {
			shown.Groups = list.Map(j.Groups, submission.GroupResult.Wire)
		}
	}
	if grant.SeesJuryMessages {
		shown.Fault = j.Fault
	}
	return shown
}

// TestResults is nil until there is a judgement, and where the feedback is the verdict alone.
func TestResults(grant access.Grant, s store.Submission) []wire.TestResult {
	if s.Judgement.ID == 0 || !grant.SeesTestResults() {
		return nil
	}
	return list.Map(s.Judgement.Tests, func(test submission.TestResult) wire.TestResult { return TestResult(grant, test) })
}

// TestResult is the view of one test of a submission or a run.
func TestResult(grant access.Grant, test submission.TestResult) wire.TestResult {
	if !grant.SeesJuryMessages {
		test.JuryMessage = ""
	}
	if !grant.SeesAnswer(problem.Test{Visibility: test.Visibility}) {
		test.Comparison = nil
	}
	if IsHidden(grant, test) {
		// A program chooses its output, its exit code, its time and its memory, and could spell out the input in any of them.
		test = submission.TestResult{Name: test.Name, Visibility: test.Visibility, Group: test.Group, Verdict: test.Verdict, Detail: test.Detail}
	}
	return test.Wire()
}

// IsHidden reports whether the grant keeps back what a program did on this test.
func IsHidden(grant access.Grant, test submission.TestResult) bool {
	return test.Visibility == problem.Hidden && !grant.SeesHiddenTests
}

// usage is the peak over all tests. It is rounded where that may be a hidden test's.
func usage(grant access.Grant, s store.Submission) *wire.Usage {
	peak := submission.Peak(s.Judgement.Tests)
	if peak == nil || !grant.SeesTestResults() {
		return nil
	}
	rounded := slices.ContainsFunc(s.Judgement.Tests, func(test submission.TestResult) bool { return IsHidden(grant, test) })
	if rounded {
		*peak = peak.Coarse()
	}
	return &wire.Usage{CPUMS: peak.CPUMS, MemoryKiB: peak.MemoryKiB, Rounded: rounded}
}

// Explanation is nil where there is none to show, and none to come.
func Explanation(grant access.Grant, s store.Submission, lang string) *wire.Explanation {
	j := s.Judgement
	if AwaitsExplanation(grant, s) {
		return explain.DescribeProgress(j.FollowUp.Progress, lang)
	}
	if !j.Explainable || !grant.SeesExplanations() || j.Explanation == nil {
		return nil
	}
	// Answers that cannot be diagnosed have nothing but their findings.
	if s.Language == "" && j.Explanation.Outcome == submission.OutcomeNotSearched && len(j.Explanation.Findings) == 0 {
		return nil
	}
	oracle, _ := explain.OracleOf(s.Engine)
	return explain.Describe(oracle, *j.Explanation, lang)
}

// AwaitsExplanation reports whether an explanation that the grant would show is still to come.
func AwaitsExplanation(grant access.Grant, s store.Submission) bool {
	j := s.Judgement
	return grant.SeesExplanations() && j.Explainable && j.Counts && j.Explanation == nil
}

// Challenge is nil where there is none to show, and none to come.
func Challenge(grant access.Grant, s store.Submission, lang string) *wire.Challenge {
	j := s.Judgement
	if AwaitsChallenge(grant, s) {
		return &wire.Challenge{State: wire.Queued}
	}
	if !j.Challengeable || !grant.SeesExplanations() || j.Challenge == nil {
		return nil
	}
	return explain.DescribeChallenge(*j.Challenge, lang)
}

// AwaitsChallenge reports whether a challenge that the grant would show is still to come.
func AwaitsChallenge(grant access.Grant, s store.Submission) bool {
	j := s.Judgement
	return grant.SeesExplanations() && j.Challengeable && j.Counts && j.Challenge == nil
}

package judge

import (
	"fmt"

	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/scoring"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/compare"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

const (
	// excerptBytes bounds each piece of a program's or a checker's text in a result.
	excerptBytes = runner.ExcerptBytes
	// excerptBudget bounds those pieces together, for public and for hidden tests each.
	excerptBudget = 128 << 10
	faultBytes    = 8 << 10
	// timeoutsBeforeSkipping is how many time_limit results end a group that can no longer score.
	timeoutsBeforeSkipping = 3
)

// graded is the result of one test, with what only scoring and admins need.
type graded struct {
	submission.TestResult
	score, multiplier *float64
	fault             string
	// difference is set where the default validator rejects an output.
	difference *compare.Difference
}

func newGraded(test problem.Test, verdict submission.Verdict) graded {
	return graded{TestResult: submission.TestResult{Name: test.Name, Visibility: test.Visibility, Group: test.Group, Verdict: verdict}}
}

func newFault(test problem.Test, cause string) graded {
	g := newGraded(test, submission.JudgeError)
	g.Detail = "the output could not be checked, through no fault of the submission"
	g.fault = cause
	g.JuryMessage = text.Excerpt([]byte(cause), excerptBytes)
	return g
}

func (g graded) outcome() scoring.Outcome {
	return scoring.Outcome{Group: g.Group, Verdict: g.Verdict, Score: g.score, Multiplier: g.multiplier}
}

// sheet adds the results of tests up to that of a submission.
type sheet struct {
	scoring         *scoring.Scheme
	everyTestCounts bool
	result          submission.Result
	outcomes        []scoring.Outcome
	firstFailure    submission.Verdict
	excerpted       struct{ public, hidden int }
	compared        struct{ samples, others int }
	// timeouts and abandoned are by the tests' groups.
	timeouts  map[string]int
	abandoned map[string]bool
}

func newSheet(revision *problem.Revision, tests int) *sheet {
	return &sheet{
		scoring:         revision.Scoring,
		everyTestCounts: revision.EveryTestCounts,
		result:          submission.Result{Tests: make([]submission.TestResult, 0, tests)},
		timeouts:        map[string]int{},
		abandoned:       map[string]bool{},
	}
}

// skips reports whether a test is not worth running, given the results so far.
func (s *sheet) skips(test problem.Test) bool { return s.faulted() || s.abandoned[test.Group] }

func (s *sheet) countTimeout(group string) {
	s.timeouts[group]++
	if s.timeouts[group] >= timeoutsBeforeSkipping {
		s.abandoned[group] = s.scoring == nil && !s.everyTestCounts || s.scoring != nil && s.scoring.Lost(group, s.outcomes)
	}
}

// add lists a test, and returns its result as it will be stored.
func (s *sheet) add(g graded, counted bool) submission.TestResult {
	s.boundExcerpts(&g.TestResult)
	s.boundComparison(&g.TestResult)
	s.result.Tests = append(s.result.Tests, g.TestResult)
	if !counted {
		return g.TestResult
	}
	s.result.Total++
	if s.scoring != nil {
		s.outcomes = append(s.outcomes, g.outcome())
	}
	if g.Verdict == submission.TimeLimit {
		s.countTimeout(g.Group)
	}
	switch {
	case g.Verdict == submission.Accepted:
		s.result.Passed++
	case g.Verdict == submission.JudgeError && !s.faulted():
		s.result.Fault = text.Excerpt(fmt.Appendf(nil, "test %s: %s", g.Name, g.fault), faultBytes)
	case g.Verdict != submission.Missing && s.firstFailure == "":
		s.firstFailure = g.Verdict
	}
	return g.TestResult
}

// boundExcerpts keeps a result small however many tests there are. Hidden
// tests have their own budget, or what they print would show in the public ones.
func (s *sheet) boundExcerpts(test *submission.TestResult) {
	used := &s.excerpted.public
	if test.Visibility == problem.Hidden {
		used = &s.excerpted.hidden
	}
	if *used >= excerptBudget {
		test.Output = ""
		test.Stderr = ""
		test.Message = ""
		test.JuryMessage = ""
		test.Transcript = ""
	}
	*used += len(test.Output) + len(test.Stderr) + len(test.Message) + len(test.JuryMessage) + len(test.Transcript)
}

// boundComparison has budgets of its own, so that the length of an answer that a solver may not see decides nothing that they do.
func (s *sheet) boundComparison(test *submission.TestResult) {
	used := &s.compared.others
	if test.Visibility == problem.Sample {
		used = &s.compared.samples
	}
	if *used >= excerptBudget {
		test.Comparison = nil
	}
	if c := test.Comparison; c != nil {
		*used += len(c.Expected.Text()) + len(c.Output.Text())
	}
}

func (s *sheet) faulted() bool { return s.result.Fault != "" }

func (s *sheet) finish() submission.Result {
	result := s.result
	switch {
	case s.faulted():
		result.Verdict = submission.JudgeError
		return result
	case s.firstFailure != "":
		result.Verdict = s.firstFailure
	case result.Passed < result.Total:
		result.Verdict = submission.Partial
	default:
		result.Verdict = submission.Accepted
	}
	if s.scoring != nil {
		s.addScore(&result)
	}
	return result
}

func (s *sheet) addScore(result *submission.Result) {
	score := s.scoring.Score(s.outcomes)
	for _, group := range score.Groups {
		result.Groups = append(result.Groups, submission.GroupResult{
			Name: group.Name, Verdict: group.Verdict, Score: group.Score, MaxScore: group.Max,
		})
	}
	// A legacy grader has the last word, but for the verdicts that only a test can have.
	verdict := score.Verdict
	if len(s.scoring.Graders) > 0 && verdict != submission.Missing && verdict != submission.Skipped {
		result.Verdict = verdict
	}
	// Where less is better, nothing would be the best score of all.
	if result.Verdict == submission.Accepted || !s.scoring.Minimize {
		result.Score = &score.Total
	}
}

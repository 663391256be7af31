package judge

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/scoring"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// protocol is how a checker is called, and how it answers.
type protocol struct {
	// args are given the folder for messages and scores.
	args func(feedbackDir string, flags []string) []string
	// stdin names the file that the checker reads on standard input, if any.
	stdin string
	// read fills in a result. Its error is the checker's own fault.
	read func(report, *graded) error
}

var protocols = map[problem.Protocol]protocol{
	problem.Kattis: {
		args: func(feedbackDir string, flags []string) []string {
			return append([]string{runner.DataDir + "/input", runner.DataDir + "/answer", feedbackDir + "/"}, flags...)
		},
		stdin: "output", read: readKattis,
	},
	problem.Testlib: {
		args: func(string, []string) []string {
			return []string{runner.DataDir + "/input", runner.DataDir + "/output", runner.DataDir + "/answer"}
		},
		read: readTestlib,
	},
}

// report is all that one run of a checker said.
type report struct {
	// who is "checker" or "interactor".
	who      string
	exitCode int
	// stderr is the start of standard error, and stderrEnd its end.
	stderr, stderrEnd []byte
	feedback          map[string][]byte
}

// feedbackFiles are those in which a checker may leave messages and scores.
var feedbackFiles = []string{"judgemessage.txt", "teammessage.txt", "judgeerror.txt", "score.txt", "score_multiplier.txt", nextPassFile}

func newReport(who string, run runner.JuryResult) report {
	said := report{who: who, exitCode: run.ExitCode, stderr: run.StderrStart, stderrEnd: run.StderrEnd, feedback: run.Collected}
	for _, name := range feedbackFiles {
		if content, found := run.Feedback[name]; found {
			said.feedback[name] = content[:min(len(content), faultBytes)]
		}
	}
	return said
}

// breakdown says how a jury's program failed to end by itself, or returns "".
func (r *report) breakdown(run runner.JuryResult) string {
	switch {
	case run.Verdict != submission.Accepted && run.Verdict != submission.RuntimeError:
		return "the " + r.who + " " + run.Detail
	case run.Signaled:
		return "the " + r.who + " ended with " + run.Exit
	}
	return ""
}

func (r *report) forJury(limit int) string {
	all := fmt.Appendf(nil, "%s%s%s", r.feedback["judgemessage.txt"], r.feedback["judgeerror.txt"], r.stderr)
	return strings.TrimSpace(text.Excerpt(all, limit))
}

func (r *report) fault(test problem.Test, cause string) graded {
	return newFault(test, strings.TrimSpace(cause+"\n"+r.forJury(faultBytes)))
}

func (r *report) conclude(test problem.Test, protocol protocol, rubric scoring.Rubric) graded {
	result := newGraded(test, "")
	result.JuryMessage = r.forJury(excerptBytes)
	err := protocol.read(*r, &result)
	if err == nil {
		err = rubric.Check(result.outcome())
	}
	if err != nil {
		return r.fault(test, err.Error())
	}
	return result
}

// The exit codes of the kattis protocol.
const (
	kattisAccepted = 42
	kattisRejected = 43
)

func readKattis(r report, result *graded) (err error) {
	if _, found := r.feedback[nextPassFile]; found {
		return fmt.Errorf("the %s left %s where no pass can follow: it must exit with 42, within the problem's number of passes", r.who, nextPassFile)
	}
	switch r.exitCode {
	case kattisAccepted:
		result.Verdict = submission.Accepted
	case kattisRejected:
		result.Verdict = submission.WrongAnswer
	default:
		return fmt.Errorf("the %s exited with %d, where the kattis protocol has 42 or 43", r.who, r.exitCode)
	}
	result.Message = strings.TrimSpace(text.Excerpt(r.feedback["teammessage.txt"], excerptBytes))
	for name, number := range map[string]**float64{"score.txt": &result.score, "score_multiplier.txt": &result.multiplier} {
		if content, found := r.feedback[name]; found {
			if *number, err = firstNumber(string(content)); err != nil {
				return fmt.Errorf("the %s's %s %w", r.who, name, err)
			}
		}
	}
	return nil
}

func firstNumber(s string) (*float64, error) {
	for word := range strings.FieldsSeq(s) {
		if number, err := strconv.ParseFloat(word, 64); err == nil {
			return &number, nil
		}
		break
	}
	return nil, fmt.Errorf("does not begin with a number: %.40q", s)
}

// The exit codes of a testlib checker.
const (
	testlibOK        = 0
	testlibWrong     = 1
	testlibMalformed = 2
	testlibFailed    = 3
	testlibPoints    = 7
	testlibEarlyEnd  = 8
	// testlibPartialBase is added to the code of _pc(n) in a build with TESTSYS.
	testlibPartialBase = 50
)

// testlib writes its verdict last, so of several such lines the last one counts.
// The adapter in icpc/write_checker.go reads them in the same way.
var (
	pointsLine  = regexp.MustCompile(`(?m)^points (.*)$`)
	partialLine = regexp.MustCompile(`(?m)^partially correct \((-?\d+)\)`)
)

func readTestlib(r report, result *graded) error {
	if n, given := r.partialCredit(); given {
		if n > 0 {
			return fmt.Errorf("the %s ended with _pc(%d), whose scale differs from judge to judge: give points with quitp", r.who, n)
		}
		result.Verdict = submission.WrongAnswer
		return nil
	}
	switch r.exitCode {
	case testlibOK:
		result.Verdict = submission.Accepted
	case testlibWrong, testlibMalformed, testlibEarlyEnd:
		result.Verdict = submission.WrongAnswer
	case testlibPoints:
		return readPoints(r, result)
	case testlibFailed:
		return fmt.Errorf("the %s reported a failure of its own (exit code %d)", r.who, testlibFailed)
	default:
		return fmt.Errorf("the %s exited with %d, where the testlib protocol has 0, 1, 2, 7 or 8", r.who, r.exitCode)
	}
	return nil
}

// partialCredit finds the n of _pc(n). That exits with n, so only its message tells _pc(0) from _ok.
func (r report) partialCredit() (n int, given bool) {
	if r.exitCode == testlibOK && bytes.Contains(r.stderrEnd, []byte("partially correct (0)")) {
		return 0, true
	}
	n, err := strconv.Atoi(lastMatch(partialLine, r.stderrEnd))
	if err != nil {
		return 0, false
	}
	return n, r.exitCode == n&0xff || r.exitCode == (testlibPartialBase+n)&0xff
}

func readPoints(r report, result *graded) error {
	line := lastMatch(pointsLine, r.stderrEnd)
	if line == "" {
		return fmt.Errorf(`the %s exited with %d, but no line of its standard error starts with "points N"`, r.who, testlibPoints)
	}
	score, err := firstNumber(line)
	if err != nil {
		return fmt.Errorf("the %s's message of points %w", r.who, err)
	}
	if *score <= 0 {
		result.Verdict = submission.WrongAnswer
		return nil
	}
	result.Verdict = submission.Accepted
	result.score = score
	return nil
}

// lastMatch returns the first group of a pattern's last match, or "".
func lastMatch(pattern *regexp.Regexp, content []byte) string {
	matches := pattern.FindAllSubmatch(content, -1)
	if len(matches) == 0 {
		return ""
	}
	return string(matches[len(matches)-1][1])
}

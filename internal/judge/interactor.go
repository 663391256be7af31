package judge

import (
	"context"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/judge/sandbox"
)

// testlibRecord is the file in which a testlib interactor writes down what its checker is to judge.
const testlibRecord = "tout"

// converse is a pass of an interactive problem.
func (d *dialogueTrial) converse(ctx context.Context, p *pass) (graded, error) {
	request := d.dialogueRequest(p)
	ended, err := d.slot.Converse(ctx, d.executable, d.jury, request)
	if err != nil {
		return graded{}, err
	}
	result, err := d.conclude(ctx, p, ended)
	if err != nil || result.Verdict != submission.JudgeError || request.Listen != nil || ended.Interactor.Verdict == submission.TimeLimit {
		return result, err
	}
	// Plain pipes count no bytes. A second run that does count them shows whether it was a flood that broke the interactor.
	request.Listen = func(sandbox.Party, []byte) {}
	counted, err := d.slot.Converse(ctx, d.executable, d.jury, request)
	if err == nil && counted.Program.Verdict == submission.OutputLimit {
		result = withRun(failedRun(p.test, counted.Program), counted.Program, d.executable)
	}
	return result, err
}

func (d *dialogueTrial) dialogueRequest(p *pass) runner.DialogueRequest {
	request := runner.DialogueRequest{Limits: d.limits, Jury: d.juryRequest(p), GoesOn: func(exitCode int) bool { return exitCode == kattisAccepted }}
	if d.revision.Interactor.Protocol == problem.Testlib {
		request.Jury.Args = []string{runner.DataDir + "/input", runner.FeedbackDir + "/" + testlibRecord, runner.DataDir + "/answer"}
		request.GoesOn = func(exitCode int) bool { return exitCode == testlibOK || exitCode == testlibPoints }
	}
	if p.transcript != nil {
		request.Listen = p.transcript.add
	}
	return request
}

// conclude decides whose verdict wins. The order is that of problemtools and DOMjudge, but that a flood excuses the interactor.
func (d *dialogueTrial) conclude(ctx context.Context, p *pass, ended runner.DialogueResult) (graded, error) {
	run := ended.Program
	result := d.interactorsVerdict(p, ended.Interactor)
	broke := result.Verdict == submission.JudgeError && !ended.InteractorStopped && run.Verdict != submission.OutputLimit
	rejectedFirst := result.Verdict == submission.WrongAnswer && ended.InteractorFirst
	switch {
	case broke, rejectedFirst:
		// Whatever the program did afterwards, such as being stopped, is beside the point.
		run = runner.RunResult{Verdict: submission.Accepted, Usage: run.Usage, Stderr: run.Stderr}
	case run.Verdict != submission.Accepted:
		result = failedRun(p.test, run)
	case result.Verdict == submission.Accepted && d.revision.Interactor.Protocol == problem.Testlib && ended.Interactor.ExitCode == testlibOK:
		var err error
		if result, err = d.validate(ctx, p.test, bytesOpener(ended.Interactor.Feedback[testlibRecord])); err != nil {
			return graded{}, err
		}
	}
	result = withRun(result, run, d.executable)
	if result.Verdict == submission.TimeLimit && ended.Stalled {
		addHint(&result.TestResult, d.executable.FlushHint())
	}
	return result, nil
}

func (d *dialogueTrial) interactorsVerdict(p *pass, run runner.JuryResult) graded {
	if d.revision.Interactor.Protocol == problem.Kattis {
		return d.concludePass(p, run)
	}
	said := newReport(d.who, run)
	if cause := said.breakdown(run); cause != "" {
		return said.fault(p.test, cause)
	}
	if _, partial := said.partialCredit(); run.ExitCode == testlibOK && !partial {
		// It is the checker's to give any score, so the rubric has nothing to check yet.
		return newGraded(p.test, submission.Accepted)
	}
	return said.conclude(p.test, protocols[problem.Testlib], d.rubric)
}

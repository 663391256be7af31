package judge

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/scoring"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/judge/sandbox"
)

// nextPassFile is how a jury's program asks for another pass, and is that pass's input.
const nextPassFile = "nextpass.in"

// dialogueTrial runs the tests of an interactive or multi-pass problem. A test is a series of
// passes, each a fresh run of the program, which goes on for as long as the jury's program asks.
type dialogueTrial struct {
	trial
	// jury is the interactor, or else the checker that asks for passes, and who says which.
	jury   *runner.Executable
	who    string
	rubric scoring.Rubric
	// validate judges what a testlib interactor wrote down.
	validate validator
}

// pass is one run of the program on a test.
type pass struct {
	test   problem.Test
	number int
	input  runner.Opener
	// feedback is the jury's folder, which alone lasts from pass to pass. It is nil where none is needed.
	feedback map[string][]byte
	// transcript is nil unless the test is a sample.
	transcript *transcript
	// again is set once the jury has asked for another pass, and has given input and feedback for it.
	again bool
}

func dialogueTester(ctx context.Context, t trial) (run tester, done func(), err error) {
	d := &dialogueTrial{trial: t, who: "checker", rubric: t.revision.Rubric()}
	if t.revision.Interactor != nil {
		d.who = "interactor"
	}
	built, err := buildChecker(ctx, t.slot, t.blobs, cmp.Or(t.revision.Interactor, t.revision.Checker))
	if err != nil {
		return nil, nil, err
	}
	if built.Executable == nil {
		return func(_ context.Context, test problem.Test) (graded, error) {
			return newFault(test, "the "+d.who+" does not build: "+built.Output), nil
		}, func() {}, nil
	}
	d.jury = built.Executable
	validate, closeValidator, err := newValidator(ctx, t.slot, t.blobs, t.revision)
	if err != nil {
		_ = d.jury.Close()
		return nil, nil, err
	}
	d.validate = validate
	return d.runTest, func() {
		closeValidator()
		_ = d.jury.Close()
	}, nil
}

// runTest gives the last pass's result, with the most time and memory that any pass took.
func (d *dialogueTrial) runTest(ctx context.Context, test problem.Test) (graded, error) {
	p := &pass{test: test, input: opener(d.blobs, test.Input)}
	if test.Visibility == problem.Sample {
		p.transcript = &transcript{}
	}
	if d.revision.Passes() > 1 || d.revision.Interactor.Protocol == problem.Testlib {
		p.feedback = map[string][]byte{}
	}
	runPass := d.runThenCheck
	if d.revision.Interactor != nil {
		runPass = d.converse
	}
	var passes []submission.TestResult
	for {
		p.number++
		p.again = false
		result, err := runPass(ctx, p)
		if err != nil {
			return graded{}, err
		}
		passes = append(passes, submission.TestResult{Usage: result.Usage})
		if !p.again || result.Verdict != submission.Accepted {
			result.Usage = submission.Peak(passes)
			p.transcript.addTo(&result)
			return result, nil
		}
		p.transcript.nextPass()
	}
}

// runThenCheck is a pass of a problem that is not interactive.
func (d *dialogueTrial) runThenCheck(ctx context.Context, p *pass) (graded, error) {
	if err := p.transcript.addFile(ctx, sandbox.Interactor, p.input); err != nil {
		return graded{}, err
	}
	return d.runOn(ctx, p.test, p.input, func(output runner.Opener) (graded, error) {
		if err := p.transcript.addFile(ctx, sandbox.Program, output); err != nil {
			return graded{}, err
		}
		request := d.juryRequest(p)
		request.Data["output"] = output
		request.Stdin = "output"
		run, err := d.slot.RunJury(ctx, d.jury, request)
		if err != nil {
			return graded{}, fmt.Errorf("run the checker: %w", err)
		}
		return d.concludePass(p, run), nil
	})
}

// juryRequest calls the jury's program by the kattis protocol.
func (d *dialogueTrial) juryRequest(p *pass) runner.JuryRequest {
	folder := sandbox.WorkDir
	if p.feedback != nil {
		folder = runner.FeedbackDir
	}
	return runner.JuryRequest{
		Args:      protocols[problem.Kattis].args(folder, ValidatorArgs(d.revision, p.test)),
		Limits:    checkerLimits,
		Data:      map[string]runner.Opener{"input": p.input, "answer": opener(d.blobs, p.test.Answer)},
		Collect:   feedbackFiles,
		KeepBytes: faultBytes,
		Feedback:  p.feedback,
	}
}

// concludePass gives the jury's verdict by the kattis protocol, and readies the next if it asks for one.
func (d *dialogueTrial) concludePass(p *pass, run runner.JuryResult) graded {
	said := newReport(d.who, run)
	if cause := said.breakdown(run); cause != "" {
		return said.fault(p.test, cause)
	}
	next, asked := run.Feedback[nextPassFile]
	if !asked || run.ExitCode != kattisAccepted || p.number == d.revision.Passes() {
		return said.conclude(p.test, protocols[problem.Kattis], d.rubric)
	}
	delete(run.Feedback, nextPassFile)
	p.again = true
	p.input = bytesOpener(next)
	p.feedback = run.Feedback
	return newGraded(p.test, submission.Accepted)
}

func bytesOpener(content []byte) runner.Opener {
	return func(context.Context) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil }
}

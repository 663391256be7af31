package folder

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/formats/upload"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/judge/vet"
)

const (
	// A server tries each program on every test. Here somebody is waiting, so the samples and so many of the smallest will do.
	trialTests = 8
	trialMS    = 2000
	// Where no time limit is given, it is timeFactor times what the fastest solution takes on the timedTests largest tests.
	timeFactor = 5
	timedTests = 3
	// generousMS bounds a run that is made to see how long it takes.
	generousMS = 30_000
)

// Prepare builds the programs and sets aside those that fail a few small tests, answers
// the tests that have no answer, and settles the time limit. It returns what the user should know.
func (p *Problem) Prepare(ctx context.Context, slot *runner.Slot) (warnings []string, err error) {
	revision := &p.Revision
	if err := p.build(ctx, slot, "checker", revision.Checker); err != nil {
		return nil, err
	}
	if err := p.build(ctx, slot, "interactor", revision.Interactor); err != nil {
		return nil, err
	}
	if err := p.answerTests(ctx, slot); err != nil {
		return nil, err
	}
	trial := p.trial()
	for _, program := range revision.Programs {
		if program.Unused != "" || program.Role != problem.Solution && program.Role != problem.Validator {
			continue
		}
		try := p.try
		if program.Role == problem.Solution {
			try = p.trySolution
		}
		if program, err = try(ctx, slot, trial, program); err != nil {
			return nil, err
		}
		revision.SetProgram(program)
		if program.Unused != "" {
			warnings = append(warnings, fmt.Sprintf("%s is not used, since %s", program.Name, program.Unused))
		}
	}
	if err := p.checkFormat(ctx); err != nil {
		return nil, err
	}
	if revision.Limits.TimeMS == 0 {
		err = p.deriveTimeLimit(ctx, slot)
	}
	return warnings, err
}

// build takes a checker or an interactor, which may be nil.
func (p *Problem) build(ctx context.Context, slot *runner.Slot, what string, program *problem.Checker) error {
	if program == nil {
		return nil
	}
	built, output, err := judge.BuildChecker(ctx, slot, p.Blobs, program)
	if err != nil {
		return fmt.Errorf("build the %s: %w", what, err)
	}
	if !built {
		return fmt.Errorf("the %s does not build:\n%.2000s", what, output)
	}
	return nil
}

// generous is the revision with ample time, and no scoring, whose groups would need every test.
func (p *Problem) generous() *problem.Revision {
	revision := p.Revision
	revision.Limits.TimeMS = max(revision.Limits.TimeMS, generousMS)
	if !revision.CheckerMayScore() {
		revision.Scoring = nil
	}
	return &revision
}

func (p *Problem) trial() *problem.Revision {
	trial := p.generous()
	samples := problem.SmallestFirst(problem.TestsThatAre(trial.Tests, problem.Sample))
	others := problem.SmallestFirst(problem.TestsThatAre(trial.Tests, problem.Open, problem.Hidden))
	trial.Tests = slices.Concat(samples[:min(len(samples), trialTests)], others[:min(len(others), trialTests)])
	return trial
}

func (p *Problem) try(ctx context.Context, slot *runner.Slot, trial *problem.Revision, program problem.JuryProgram) (problem.JuryProgram, error) {
	if program.Role == problem.Validator && program.Protocol != problem.Checktestdata {
		program.Protocol = "" // Its exit statuses will tell.
	}
	report, err := vet.Vetter{Slot: slot, Blobs: p.Blobs, Revision: trial}.Program(ctx, program)
	switch {
	case errors.Is(err, runner.ErrUnavailable):
		report.Program.Unused = "this machine cannot run its language"
	case err != nil:
		return program, err
	case len(report.Rejected) > 0:
		return program, fmt.Errorf("%s rejects the test %s: %s", program.Name, report.Rejected[0].Test, report.Rejected[0].Message)
	}
	return report.Program, nil
}

// trySolution stops at the first test that the solution fails or is slow on. A slow one stays in use,
// since a brute force is right on the small inputs that matter here.
func (p *Problem) trySolution(ctx context.Context, slot *runner.Slot, trial *problem.Revision, solution problem.JuryProgram) (problem.JuryProgram, error) {
	for _, test := range trial.Tests {
		single := *trial
		single.Tests = []problem.Test{test}
		single.Limits.TimeMS = trialMS
		single.Limits.AllowancesMS = nil
		tried, err := p.try(ctx, slot, &single, solution)
		solution.SlowestMS = max(solution.SlowestMS, tried.SlowestMS)
		if err != nil || tried.SlowestMS >= trialMS {
			return solution, err
		}
		if tried.Unused != "" {
			return tried, nil
		}
	}
	return solution, nil
}

func (p *Problem) answerTests(ctx context.Context, slot *runner.Slot) error {
	if p.pkg != nil && p.pkg.Generate != nil {
		return p.pkg.Generate(ctx, upload.Jury{Slot: slot, Spool: p.Blobs, Blobs: p.Blobs, Revision: &p.Revision})
	}
	set := upload.Set{Tests: p.Revision.Tests}
	if !set.LacksAnswers() {
		return nil
	}
	solutions := p.Revision.InUse(problem.Solution)
	if len(solutions) == 0 {
		return errors.New("some tests have no answer, and there is no solution to give one: name it with --solution")
	}
	differing, _, err := set.Answer(ctx, upload.Jury{Slot: slot, Spool: p.Blobs, Blobs: p.Blobs, Revision: p.generous()}, solutions[0])
	if err != nil {
		return err
	}
	return refusalByTest(append(set.Errors, differing...))
}

// checkFormat holds the format to every test, which is quick, since it runs no program.
func (p *Problem) checkFormat(ctx context.Context) error {
	set, err := upload.HoldToFormat(ctx, p.Blobs, p.Revision.Tests, p.Revision.InputFormat)
	if err != nil {
		return err
	}
	if err := refusalByTest(set.Errors); err != nil {
		return fmt.Errorf("the input format must accept every test: %w", err)
	}
	return nil
}

func refusalByTest(findings []problem.Finding) error {
	for i, finding := range findings {
		if finding.Test != "" {
			findings[i].Message = "test " + finding.Test + ": " + finding.Message
		}
	}
	return refusal(findings)
}

func (p *Problem) deriveTimeLimit(ctx context.Context, slot *runner.Slot) error {
	limits := &p.Revision.Limits
	limits.TimeMS = problem.DefaultLimits().TimeMS
	solutions := p.Revision.InUse(problem.Solution)
	if len(solutions) == 0 {
		return nil
	}
	compiled, err := slot.Build(ctx, p.Blobs, solutions[0].Program)
	if err != nil {
		return err
	}
	defer compiled.Executable.Close()
	largest := p.generous()
	largest.Tests = problem.SmallestFirst(largest.Tests)[max(0, len(largest.Tests)-timedTests):]
	result, err := judge.GradeExecutable(ctx, slot, p.Blobs, largest, compiled.Executable, nil)
	if peak := submission.Peak(result.Tests); peak != nil {
		limits.TimeMS = min(max(limits.TimeMS, timeFactor*peak.CPUMS), problem.MaxTimeMS)
	}
	return err
}

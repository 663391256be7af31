package explain

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/inputcheck"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// ErrNoOracle means that a revision lacks a solution, or anything that says which inputs are legal.
var ErrNoOracle = errors.New("the problem needs a solution, and a validator or an input format")

// errNoAnswer rules out one input: the solution fails on it, or the checker refuses its answer.
var errNoAnswer = errors.New("the input has no answer that can be trusted")

// failedRunError is how a wrong solution ended, where it left no output to judge.
type failedRunError struct{ verdict submission.Verdict }

func (e *failedRunError) Error() string { return "the program ended with " + string(e.verdict) }

// Programs is the Oracle that a problem's own programs make. Its fastest solution answers, its
// format and validators say what is valid, and its wrong solutions are the mistakes. Its inputs
// are in programs_inputs.go, programs_stream.go and programs_generators.go. It is for one goroutine.
type Programs struct {
	slot     *runner.Slot
	blobs    blob.Source
	revision *problem.Revision
	options  ProgramOptions

	checker *inputcheck.Checker
	// built has each program that has been asked for, by name. It is nil for one that this worker cannot run.
	built map[string]*runner.Executable
	// inputs has each small text that has been checked. It is nil for an invalid one.
	inputs map[blob.Hash]*programInput

	// sources is nil until inputs are first drawn or shown.
	sources *sources
	pool    []*programInput

	disagreements []Disagreement
	// spent is the effort of all the runs so far. onSpend, unless nil, is told of each.
	spent   time.Duration
	onSpend func(time.Duration)
}

// ProgramOptions may all be left out.
type ProgramOptions struct {
	// Pool is what BuildPool gave for the same revision.
	Pool []byte
	// AvoidOpenTests keeps mutation from starting at them.
	AvoidOpenTests bool
}

// OpenPrograms builds nothing until it is needed. The caller must Close the oracle before it releases the slot.
func OpenPrograms(ctx context.Context, slot *runner.Slot, blobs blob.Source, revision *problem.Revision, options ProgramOptions) (*Programs, error) {
	if !revision.Explainable() {
		return nil, ErrNoOracle
	}
	p := &Programs{
		slot: slot, blobs: blobs, revision: revision, options: options,
		checker: inputcheck.New(slot, blobs, revision),
		built:   map[string]*runner.Executable{},
		inputs:  map[blob.Hash]*programInput{},
	}
	p.checker.TimeLimit = validatorLimit
	p.checker.OnRun = func(used submission.Usage) { p.spend(sandboxEffort + cpuOf(&used)) }
	if options.Pool != nil {
		if err := p.loadPool(ctx, options.Pool); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Close lets go of what was built.
func (p *Programs) Close() {
	p.checker.Close()
	for _, executable := range p.built {
		_ = executable.Close() // It is only a hold on a cached build.
	}
	clear(p.built)
}

// Name implements Oracle.
func (p *Programs) Name() string { return "this problem" }

func (p *Programs) problem() Problem {
	return Problem{Oracle: p, Revision: p.revision, Slot: p.slot, Blobs: p.blobs}
}

func (p *Programs) spend(effort time.Duration) {
	p.spent += effort
	if p.onSpend != nil {
		p.onSpend(effort)
	}
}

// prepare does what takes long only once, so that it is not taken from the budget of an explanation.
func (p *Programs) prepare(ctx context.Context) error {
	for _, program := range slices.Concat(p.revision.InUse(problem.Solution), p.describedMistakes()) {
		if _, err := p.build(ctx, program); err != nil {
			return err
		}
	}
	// Checking any text builds the validators.
	if _, err := p.admit(ctx, []byte("\n")); err != nil {
		return err
	}
	return p.openSources(ctx)
}

// build returns nil for a program that this worker cannot run.
func (p *Programs) build(ctx context.Context, program problem.JuryProgram) (*runner.Executable, error) {
	if executable, asked := p.built[program.Name]; asked {
		return executable, nil
	}
	compilation, err := p.slot.Build(ctx, p.blobs, program.Program)
	if err != nil && !errors.Is(err, runner.ErrUnavailable) {
		return nil, fmt.Errorf("build %s: %w", program.Name, err)
	}
	p.built[program.Name] = compilation.Executable
	return compilation.Executable, nil
}

// outcome is what one of the jury's programs did on an input. Its JSON form is part of a pool's.
type outcome struct {
	// Verdict is Accepted where the program ended well, whatever it printed.
	Verdict submission.Verdict `json:"verdict"`
	// Output has no final newline.
	Output string `json:"output,omitempty"`
	CPUMS  int    `json:"cpu_ms,omitempty"`
}

// run runs a program on an input, unless it has before.
func (p *Programs) run(ctx context.Context, program problem.JuryProgram, in *programInput) (outcome, error) {
	if known, ran := in.outcomes[program.Name]; ran {
		return known, nil
	}
	result, err := p.runWith(ctx, program, runner.RunRequest{Input: bytes.NewReader(in.text), Limits: p.revision.Limits})
	if err != nil {
		return outcome{}, err
	}
	// Only the solution's own output is needed again, if it is long.
	if len(result.Output) <= maxShownBytes || program.Name == in.answeredBy {
		in.outcomes[program.Name] = result
	}
	return result, nil
}

func (p *Programs) runWith(ctx context.Context, program problem.JuryProgram, request runner.RunRequest) (outcome, error) {
	executable, err := p.build(ctx, program)
	if err != nil {
		return outcome{}, err
	}
	if executable == nil {
		return outcome{}, fmt.Errorf("run %s: %w", program.Name, runner.ErrUnavailable)
	}
	var output strings.Builder
	request.Stdout = &output
	run, err := p.slot.Run(ctx, executable, request)
	if err != nil {
		return outcome{}, fmt.Errorf("run %s: %w", program.Name, err)
	}
	p.spend(sandboxEffort + cpuOf(&run.Usage))
	result := outcome{Verdict: run.Verdict, CPUMS: run.Usage.CPUMS}
	if run.Verdict == submission.Accepted {
		result.Output = strings.TrimSuffix(output.String(), "\n")
	}
	return result, nil
}

// solution returns the fastest that this worker can run.
func (p *Programs) solution(ctx context.Context) (problem.JuryProgram, error) {
	for _, program := range p.revision.InUse(problem.Solution) {
		executable, err := p.build(ctx, program)
		if err != nil || executable != nil {
			return program, err
		}
	}
	return problem.JuryProgram{}, fmt.Errorf("build a solution: %w", runner.ErrUnavailable)
}

// Answer implements Oracle.
func (p *Programs) Answer(ctx context.Context, input Input) (string, error) {
	in := input.(*programInput)
	result, answered := in.outcomes[in.answeredBy]
	if !answered {
		solution, err := p.solution(ctx)
		if err != nil {
			return "", err
		}
		in.answeredBy = solution.Name
		if result, err = p.run(ctx, solution, in); err != nil {
			return "", err
		}
	}
	if result.Verdict != submission.Accepted {
		return "", errNoAnswer
	}
	return result.Output, nil
}

// Cost implements Oracle. It is known only of an input that has been answered.
func (p *Programs) Cost(input Input) Cost {
	in := input.(*programInput)
	return Cost{CPU: time.Duration(in.outcomes[in.answeredBy].CPUMS) * time.Millisecond, Cheap: len(in.text) <= maxShownBytes}
}

func (p *Programs) describedMistakes() []problem.JuryProgram {
	return slices.DeleteFunc(p.revision.InUse(problem.WrongSolution), func(program problem.JuryProgram) bool { return len(program.Summary) == 0 })
}

// Mistakes lists the wrong solutions that staff have given a sentence. It leaves out any that this worker has failed to build.
func (p *Programs) Mistakes() []Mistake {
	var mistakes []Mistake
	for _, program := range p.describedMistakes() {
		if executable, asked := p.built[program.Name]; executable != nil || !asked {
			mistakes = append(mistakes, p.mistakeOf(program))
		}
	}
	return mistakes
}

func (p *Programs) mistakeOf(program problem.JuryProgram) Mistake {
	return Mistake{ID: program.Name, Summary: program.Summary, Run: func(ctx context.Context, in Input) (string, error) {
		result, err := p.run(ctx, program, in.(*programInput))
		if err == nil && result.Verdict != submission.Accepted {
			return "", &failedRunError{result.Verdict}
		}
		return result.Output, err
	}}
}

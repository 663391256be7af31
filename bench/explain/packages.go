package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/folder"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// packageBench explains the wrong submissions of packages: those that the jury has not labelled as
// merely slow, and that pass the samples. It takes the label's word that they fail some hidden test.
// With the option all, it grades every one of them, and explains those that are rejected.
type packageBench struct {
	options
	slot *runner.Slot
}

// attempt is how the explanation of one wrong submission went.
type attempt struct {
	compiled bool
	// found means that a failing input was given, and flaw says why that is not valid, if so.
	found  bool
	flaw   string
	tokens int
	// took is on the clock, and shown is how much of it passed before the last improvement of the failing input.
	took, shown time.Duration
	// effort is the CPU time that the explanation counted for its runs.
	effort time.Duration
	said   said
}

func (b packageBench) run(ctx context.Context, folders []string) error {
	var all []attempt
	var failures []error
	for _, top := range folders {
		err := filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.Name() != "problem.yaml" {
				return err
			}
			attempts, err := b.measurePackage(ctx, filepath.Dir(path))
			all = append(all, attempts...)
			if err != nil {
				failures = append(failures, fmt.Errorf("%s is not measured in full: %w", filepath.Dir(path), err))
			}
			return fs.SkipDir
		})
		if err != nil {
			return err
		}
	}
	return errors.Join(append(failures, summarisePackages(all))...)
}

// measurePackage counts a submission as unexplained where the package has no oracle, or explaining fails.
func (b packageBench) measurePackage(ctx context.Context, path string) ([]attempt, error) {
	p, err := folder.Read(ctx, &console.Console{}, path, folder.Options{})
	if err != nil {
		return nil, err
	}
	defer p.Close()
	wrong := slices.DeleteFunc(p.Revision.InUse(problem.WrongSolution), func(program problem.JuryProgram) bool {
		return program.Label == "time_limit_exceeded" && !b.all || !b.only.MatchString(filepath.Join(path, program.Name))
	})
	if len(wrong) == 0 {
		return nil, nil
	}
	if _, err := p.Prepare(ctx, b.slot); err != nil {
		return nil, err
	}
	var attempts []attempt
	var pool []byte
	for _, program := range wrong {
		name := filepath.Base(path) + "/" + program.Name
		request, isTaken, err := b.gradeFirst(ctx, p, program)
		if errors.Is(err, runner.ErrUnavailable) {
			fmt.Printf("%-58s is left out: %v\n", name, err)
			continue
		}
		if err != nil {
			return attempts, err
		}
		if !isTaken && b.all {
			fmt.Printf("%-58s has nothing to explain\n", name)
			continue
		}
		if !isTaken {
			fmt.Printf("%-58s does not pass the samples\n", name)
			continue
		}
		if pool == nil && b.pool {
			if pool, err = b.buildPool(ctx, p); err != nil {
				fmt.Printf("%-58s has no pool: %v\n", name, err)
			}
		}
		a, note, err := b.measure(ctx, p, pool, program, request)
		if err != nil {
			note = err.Error()
		}
		fmt.Printf("%-58s %-10s %5.1f s %5.1f s CPU  %s\n", name, program.Language, a.took.Seconds(), a.effort.Seconds(), note)
		a.said.print()
		attempts = append(attempts, a)
	}
	return attempts, nil
}

// gradeFirst reports whether a submission is one to explain.
func (b packageBench) gradeFirst(ctx context.Context, p *folder.Problem, program problem.JuryProgram) (request explain.Request, isTaken bool, err error) {
	if len(program.Files) != 1 {
		return request, false, nil // A solver sends one file.
	}
	request = explain.Request{Revision: &p.Revision, Blobs: p.Blobs, Program: submission.Program{Language: program.Language}}
	if request.Program.Source, err = blob.ReadAll(ctx, p.Blobs, program.Files[0].Content); err != nil {
		return request, false, err
	}
	if b.all {
		result, err := b.grade(ctx, p.Blobs, &p.Revision, program)
		request.Tests = result.Tests
		return request, explain.Explains(result.Verdict), err
	}
	samples := p.Revision
	samples.Tests = problem.TestsThatAre(samples.Tests, problem.Sample)
	samples.Scoring = nil
	result, err := b.grade(ctx, p.Blobs, &samples, program)
	request.Tests = result.Tests
	return request, result.Verdict == submission.Accepted, err
}

// grade builds a program only once, however often it is asked.
func (b packageBench) grade(ctx context.Context, blobs blob.Source, revision *problem.Revision, program problem.JuryProgram) (submission.Result, error) {
	built, err := b.slot.Build(ctx, blobs, program.Program)
	if err != nil || built.Executable == nil {
		return submission.Result{Verdict: submission.CompileError}, err
	}
	defer built.Executable.Close()
	return judge.GradeExecutable(ctx, b.slot, blobs, revision, built.Executable, nil)
}

func (b packageBench) buildPool(ctx context.Context, p *folder.Problem) ([]byte, error) {
	oracle, err := explain.OpenPrograms(ctx, b.slot, p.Blobs, &p.Revision, explain.ProgramOptions{})
	if err != nil {
		return nil, err
	}
	defer oracle.Close()
	return oracle.BuildPool(ctx)
}

// measure times what a worker does for a submission that it has graded, and whose build it therefore has.
func (b packageBench) measure(ctx context.Context, p *folder.Problem, pool []byte, program problem.JuryProgram, request explain.Request) (a attempt, note string, err error) {
	lang, _ := language.ByID(request.Program.Language)
	a.compiled = lang.Allowance.Factor == 1
	built, err := b.slot.Compile(ctx, request.Program)
	if err != nil {
		return a, "", err
	}
	if built.Executable != nil {
		b.slot.Keep(request.Program, built.Executable)
	}
	started := time.Now()
	request.OnProgress = func(submission.Progress) { a.shown = time.Since(started) }
	oracle, err := explain.OpenPrograms(ctx, b.slot, p.Blobs, &p.Revision, explain.ProgramOptions{Pool: pool})
	if err != nil {
		return a, "", err
	}
	defer oracle.Close()
	request.Oracle = oracle
	request.Unhurried = b.unhurried
	request.OnEffort = func(effort time.Duration) { a.effort = effort }
	a.said.listen(&request)
	why, err := explain.Program(ctx, b.slot, request)
	a.took = time.Since(started)
	a.said.take(why)
	if err == nil {
		err = a.said.auditClaim(ctx, oracle, b.auditRuns, b.grader(p, oracle, program, a.said.claim))
	}
	if err != nil || why.Counterexample == nil {
		return a, "MISSED: " + string(why.Outcome), err
	}
	a.found = true
	a.tokens = len(strings.Fields(why.Counterexample.Input))
	if a.flaw, err = b.audit(ctx, p, program, why); err != nil {
		a.flaw = err.Error()
	}
	if a.flaw != "" {
		return a, fmt.Sprintf("INVALID: %s: %.200q", a.flaw, why.Counterexample.Input), nil
	}
	return a, fmt.Sprintf("%s, %d tokens: %.60q", why.Counterexample.Verdict, a.tokens, why.Counterexample.Input), nil
}

func median[T int | time.Duration](values []T) T {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func summarisePackages(all []attempt) error {
	if len(all) == 0 {
		return errors.New("no package has a wrong submission that passes its samples")
	}
	var tokens []int
	var took, shown, effort []time.Duration
	invalid := 0
	var sayings []said
	for _, a := range all {
		sayings = append(sayings, a.said)
		if a.flaw != "" {
			invalid++
		} else if a.found {
			tokens = append(tokens, a.tokens)
		}
		if a.compiled {
			took = append(took, a.took)
			shown = append(shown, cmp.Or(a.shown, a.took))
			effort = append(effort, a.effort)
		}
	}
	fmt.Printf("\nwith a valid failing input: %d of %d (%.0f%%)\n", len(tokens), len(all), 100*float64(len(tokens))/float64(len(all)))
	fmt.Printf("invalid: %d\n", invalid)
	fmt.Printf("tokens: median %d, most %d\n", median(tokens), slices.Max(append(tokens, 0)))
	fmt.Printf("the %d compiled programs, found or not: median %.1f s on the clock, and %.1f s of CPU in runs\n", len(took), median(took).Seconds(), median(effort).Seconds())
	fmt.Printf("until their failing input was last improved, or none was found: median %.1f s\n", median(shown).Seconds())
	saysEnough := summariseFindings(sayings)
	if !saysEnough || 10*len(tokens) < 8*len(all) || invalid > 0 || median(tokens) > 10 || median(took) > 5*time.Second {
		return errors.New("wanted: 80% with a valid failing input, 85% with a named mistake or a finding, nothing invalid or false, and medians of at most 10 tokens and 5 s")
	}
	return nil
}

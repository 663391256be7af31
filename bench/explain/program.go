package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/builtin"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

type program struct {
	submission.Program
	problem    builtin.Problem
	slot       *runner.Slot
	executable *runner.Executable
}

func build(ctx context.Context, slot *runner.Slot, p builtin.Problem, file string) (program, error) {
	source, err := os.ReadFile(file)
	if err != nil {
		return program{}, err
	}
	lang, _ := language.ByExtension(file)
	built := program{Program: submission.Program{Language: lang.ID, Source: source}, problem: p, slot: slot}
	compilation, err := slot.Compile(ctx, built.Program)
	built.executable = compilation.Executable
	if err == nil && built.executable == nil {
		err = fmt.Errorf("it does not compile:\n%s", compilation.Output)
	}
	return built, err
}

// output is the verdict where the program did not end well.
func (p program) output(ctx context.Context, in explain.Input) (string, error) {
	run, err := p.slot.Run(ctx, p.executable, runner.RunRequest{Input: bytes.NewReader(in.Canonical()), Limits: p.problem.Limits})
	if run.Verdict != submission.Accepted {
		return string(run.Verdict), err
	}
	return strings.TrimSpace(run.Output), err
}

// grade is for an input of the program's engine.
func (p program) grade(ctx context.Context, in explain.Input) (submission.TestResult, error) {
	run, err := p.slot.Run(ctx, p.executable, runner.RunRequest{Input: bytes.NewReader(in.Canonical()), Limits: p.problem.Limits})
	result := submission.TestResult{Verdict: run.Verdict, Output: run.Output}
	if run.Verdict == submission.Accepted && strings.TrimSpace(run.Output) != in.(engine.Input).Answer() {
		result.Verdict = submission.WrongAnswer
	}
	return result, err
}

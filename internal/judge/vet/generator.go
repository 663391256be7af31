package vet

import (
	"bytes"
	"context"
	"fmt"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/inputcheck"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

var generatorLimits = problem.Limits{TimeMS: 2000, MemoryMiB: 1024, OutputMiB: 32}

// trialSeeds are large, so that a program which takes its argument for a size does not pass for a generator.
var trialSeeds = []string{"1000000007", "1500000001", "2000000011"}

// whyNoGenerator wants a legal input for each seed, and not the same for all: a fixed one is likely a hidden test.
func (v Vetter) whyNoGenerator(ctx context.Context, generator *runner.Executable) (string, error) {
	checker := inputcheck.New(v.Slot, v.Blobs, v.Revision)
	defer checker.Close()
	var first []byte
	varies := false
	for _, seed := range trialSeeds {
		var input bytes.Buffer
		run, err := v.Slot.Run(ctx, generator, runner.RunRequest{Args: []string{seed}, Limits: generatorLimits, Stdout: &input})
		if err != nil {
			return "", err
		}
		if run.Verdict != submission.Accepted || input.Len() == 0 {
			return "given only a seed, it prints no input", nil
		}
		rejected, undecided, err := inputcheck.Report("", checker.Check(ctx, input.Bytes(), v.Revision.ModelTest()))
		if err != nil {
			return "", err
		}
		if flaws := append(rejected, undecided...); len(flaws) > 0 {
			return fmt.Sprintf("given the seed %s, it prints an input that is not valid: %s", seed, flaws[0].Message), nil
		}
		if first == nil {
			first = input.Bytes()
		}
		varies = varies || !bytes.Equal(first, input.Bytes())
	}
	if !varies {
		return "it prints the same input for every seed", nil
	}
	return "", nil
}

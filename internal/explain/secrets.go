package explain

// No open or hidden test may be shown, since its answer would come with it. A verdict may be explained or challenged
// long after it was given, so that holds of the tests that the problem has today as well as of those that judged it.

import (
	"context"
	"fmt"
	"slices"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/engine"
)

// learnSecrets needs the sources of a problem's programs to be open.
func (v *investigation) learnSecrets(ctx context.Context) error {
	for _, test := range problem.TestsThatAre(v.request.Revision.Tests, problem.Open, problem.Hidden) {
		v.secret[test.Input.Hash] = true
	}
	for _, test := range problem.TestsThatAre(v.request.CurrentTests, problem.Open, problem.Hidden) {
		isKnown := v.secret[test.Input.Hash]
		v.secret[test.Input.Hash] = true
		if isKnown || v.programs == nil || test.Input.Size > engine.MaxInputBytes {
			continue
		}
		// An uploaded test may have other spaces than the same input has when it is drawn.
		content, err := blob.ReadAll(ctx, v.request.Blobs, test.Input)
		if err != nil {
			return fmt.Errorf("read test %s: %w", test.Name, err)
		}
		v.programs.sources.Secret[tokenHash(content)] = true
	}
	if shown := v.progress.Shown; shown != nil && v.isSecret([]byte(shown.Input)) {
		v.progress.Shown = nil
	}
	return nil
}

func (v *investigation) isSecret(content []byte) bool {
	return v.secret[blob.RefOf(content).Hash] || v.programs != nil && v.programs.isSecret(content)
}

// mayShow is false of an open or a hidden test, unless it is staff who will see it, and of what is too long to show.
func (v *investigation) mayShow(in Input) bool {
	if v.programs != nil && !v.programs.isFitToShow(in) {
		return false
	}
	return v.hidden != nil || !v.isSecret(in.Canonical())
}

// IsSecretTest reports whether an input is, byte for byte, that of an open or a hidden test.
func IsSecretTest(tests []problem.Test, input string) bool {
	ref := blob.RefOf([]byte(input))
	return slices.ContainsFunc(tests, func(test problem.Test) bool { return test.Visibility != problem.Sample && test.Input == ref })
}

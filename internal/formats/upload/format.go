package upload

import (
	"context"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/engine/inputformat/infer"
)

// maxDraftBytes bounds the inputs that a draft format is inferred from.
const maxDraftBytes = 128 << 20

// HoldToFormat checks tests by an input format alone, which takes no sandbox. The set has the findings.
func HoldToFormat(ctx context.Context, blobs blob.Source, tests []problem.Test, format string) (Set, error) {
	set := Set{Tests: tests}
	err := set.Validate(ctx, Jury{Blobs: blobs, Revision: &problem.Revision{InputFormat: format}})
	return set, err
}

// TestsForDraft reads the smallest inputs, as many as a format is inferred from.
func TestsForDraft(ctx context.Context, blobs blob.Source, tests []problem.Test) ([]infer.Test, error) {
	var read []infer.Test
	var size int64
	for _, test := range problem.SmallestFirst(tests) {
		size += test.Input.Size
		if size > maxDraftBytes {
			break
		}
		input, err := blob.ReadAll(ctx, blobs, test.Input)
		if err != nil {
			return nil, err
		}
		read = append(read, infer.Test{Input: input, Sample: test.Visibility == problem.Sample})
	}
	return read, nil
}

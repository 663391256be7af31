package explain

import (
	"context"

	"github.com/airjudge/airjudge/internal/domain/submission"
)

// findings gathers what can be said of a program with no catalogue of mistakes, once the
// rest of its explanation is known. Each kind runs the program further only if it must.
func (v *investigation) findings(ctx context.Context, x submission.Explanation) []submission.Finding {
	var found []submission.Finding
	found = append(found, v.condition(ctx, x, len(found) > 0)...)
	found = append(found, v.growth(ctx, x)...)
	return found
}

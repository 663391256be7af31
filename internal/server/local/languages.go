//go:build unix

package local

import (
	"context"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/judge/runner"
)

// reportLanguages says which languages are ready, and which are still waited for.
func reportLanguages(ctx context.Context, host *runner.Host, say func(string)) {
	status, err := host.Await(ctx, func(s runner.Status) bool {
		return !slices.ContainsFunc(s.Languages, func(l runner.LanguageStatus) bool {
			return l.State == runner.Testing && !l.Warmup.Required && !l.SlowCompiler
		})
	})
	if late := names(status, runner.Testing); err == nil && late != "" {
		say("Warming up " + late + ", which can take a minute the first time. Programs in other languages need not wait.")
		status, err = host.Await(ctx, func(s runner.Status) bool { return len(s.IDs(runner.Testing)) == 0 })
	}
	if ready := names(status, runner.Ready); err == nil && ready != "" {
		say("Ready for programs in " + ready + ".")
	}
}

func names(status runner.Status, state runner.State) string {
	var found []string
	for _, l := range status.Languages {
		if l.State == state {
			found = append(found, l.Name)
		}
	}
	return strings.Join(found, ", ")
}

package explain

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/inputformat"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

var errNoInput = errors.New("no valid input can be drawn")

// Generators implements Oracle. The first draws a large input where it can, and the second a small one.
func (p *Programs) Generators() []Generator {
	small := func(ctx context.Context, random *rand.Rand) (Input, error) {
		s := p.newStream(random)
		s.turns = random.IntN(4 * smallDraws)
		in, err := s.next(ctx)
		if in == nil {
			return nil, errors.Join(errNoInput, err)
		}
		return in, nil
	}
	large := func(ctx context.Context, random *rand.Rand) (Input, error) {
		in, err := p.drawLarge(ctx, random)
		if in == nil && err == nil {
			return small(ctx, random)
		}
		return in, err
	}
	return []Generator{large, small}
}

// drawLarge returns a valid input near the problem's bounds, from the guide or one of its generators, or nil.
func (p *Programs) drawLarge(ctx context.Context, random *rand.Rand) (*programInput, error) {
	const tries = 4
	if err := p.openSources(ctx); err != nil {
		return nil, err
	}
	generators := p.revision.InUse(problem.Generator)
	for try := range tries {
		var content []byte
		switch {
		case len(generators) > 0 && (p.sources.generator == nil || random.IntN(2) == 0):
			var err error
			if content, err = p.runGenerator(ctx, engine.OneOf(random, generators...), random); err != nil {
				return nil, err
			}
		case p.sources.generator == nil:
		case try < tries-1:
			content = p.sources.generator.DrawLarge(random)
		default:
			// A draft's bounds are rounded outward, so its very largest inputs may all be invalid.
			content = p.sources.generator.Draw(random, inputformat.MaxDrawnBytes)
		}
		if content == nil || p.isSecret(content) {
			continue
		}
		if in, err := p.admit(ctx, content); in != nil || err != nil {
			return in, err
		}
	}
	return nil, nil
}

// runGenerator returns nil if the generator fails. Its seed is far above those that made the problem's own tests.
func (p *Programs) runGenerator(ctx context.Context, generator problem.JuryProgram, random *rand.Rand) ([]byte, error) {
	const firstSeed = 1 << 20
	limits := problem.Limits{TimeMS: 10_000, MemoryMiB: 1024, OutputMiB: inputformat.MaxLargeBytes >> 20}
	result, err := p.runWith(ctx, generator, runner.RunRequest{Args: []string{strconv.Itoa(firstSeed + random.IntN(1<<30))}, Limits: limits})
	if errors.Is(err, runner.ErrUnavailable) || err == nil && result.Verdict != submission.Accepted {
		return nil, nil
	}
	return []byte(result.Output + "\n"), err
}

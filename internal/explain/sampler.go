package explain

import (
	"context"
	"iter"
	"slices"
	"time"
)

// sampler gives fresh inputs. next returns false when there are no more, or the investigation has stopped.
type sampler interface {
	next(ctx context.Context) (Input, bool)
}

// fresh yields inputs from a new sampler, until it has drawn so many, so much effort is spent, or the investigation stops.
func (v *investigation) fresh(ctx context.Context, draws int, effort time.Duration) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		until := v.effort + effort
		sampler := v.newSampler()
		for drawn := 0; drawn < draws && v.effort < until && !v.stopped(ctx); drawn++ {
			in, ok := sampler.next(ctx)
			if !ok || !yield(in) {
				return
			}
		}
	}
}

// streamSampler takes inputs as a problem's programs give them.
type streamSampler struct {
	investigation *investigation
	stream        *stream
}

func (s streamSampler) next(ctx context.Context) (Input, bool) {
	in, err := s.stream.next(ctx)
	return in, !s.investigation.failed(ctx, err) && in != nil
}

// inputSampler draws fresh inputs, giving each generator an equal share of effort.
// A generator whose inputs take ten times as long to run thus gives a tenth as many.
type inputSampler struct {
	investigation *investigation
	generators    []Generator
	// waiting has the next input of each generator, and due the effort that the generator will have had after it.
	waiting []Input
	due     []time.Duration
}

func (v *investigation) newSampler() sampler {
	if v.programs != nil {
		stream := v.programs.newStream(v.random)
		stream.pooled = v.programs.pool
		if v.wrong != nil {
			stream.near = v.wrong.input.Canonical()
		}
		return streamSampler{v, stream}
	}
	generators := v.problem.Oracle.Generators()
	return &inputSampler{
		investigation: v,
		generators:    generators,
		waiting:       make([]Input, len(generators)),
		due:           make([]time.Duration, len(generators)),
	}
}

// next returns false if a generator fails, which stops the investigation.
func (s *inputSampler) next(ctx context.Context) (Input, bool) {
	for i, in := range s.waiting {
		if in == nil && !s.draw(ctx, i) {
			return nil, false
		}
	}
	turn := slices.Index(s.due, slices.Min(s.due))
	in := s.waiting[turn]
	return in, s.draw(ctx, turn)
}

func (s *inputSampler) draw(ctx context.Context, generator int) bool {
	v := s.investigation
	in, err := s.generators[generator](ctx, v.random)
	if v.failed(ctx, err) {
		return false
	}
	s.waiting[generator] = in
	s.due[generator] += v.predict(in)
	return true
}

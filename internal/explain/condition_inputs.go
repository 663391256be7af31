package explain

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/inputformat"
	"github.com/airjudge/airjudge/internal/engine/inputformat/property"
)

// pickEffort bounds the looking for one input of a kind.
const pickEffort = 15 * time.Millisecond

// measuredInput has the value of each property: first those of its text, and then, once it is answered, those of its answer.
type measuredInput struct {
	// A problem's validators are dear to run, so the input may not be valid until it has been admitted.
	input  Input
	values []float64
}

// inputSpace is the properties of one problem's inputs, and the way to get inputs that have or lack them.
type inputSpace struct {
	properties []engine.Property
	// ofText gives the values of the first textProperties, or nil if it cannot read the input.
	ofText         func(Input) []float64
	textProperties int
	ofAnswer       *engine.Properties[answerText]

	sampler sampler
	// spare are fresh inputs that were not of the kind then wanted.
	spare []measuredInput
}

func (v *investigation) newInputSpace(shown testRun) *inputSpace {
	space := &inputSpace{ofText: func(Input) []float64 { return nil }, sampler: v.newSampler()}
	if oracle, isEngine := v.problem.Oracle.(engineOracle); isEngine {
		space.properties = oracle.engine.Properties()
		space.ofText = func(in Input) []float64 { return in.(engine.Input).Measure() }
	}
	if stream, isStream := space.sampler.(streamSampler); isStream {
		// A survey must lean neither towards the failing input nor, as a search does, towards tiny ones.
		stream.stream.near = nil
		stream.stream.turns = 2 * smallDraws
		pooled := slices.Clone(stream.stream.pooled)
		v.random.Shuffle(len(pooled), func(i, j int) { pooled[i], pooled[j] = pooled[j], pooled[i] })
		stream.stream.pooled = pooled
		v.addFormatProperties(space, shown.input)
	}
	space.textProperties = len(space.properties)
	space.ofAnswer = answerProperties(shown, v.problem.Revision != nil && v.problem.Revision.Checker != nil)
	space.properties = append(space.properties, space.ofAnswer.List...)
	return space
}

// addFormatProperties uses names only from a teacher's format. A validator's are not the solver's to see, and a draft's are made up.
func (v *investigation) addFormatProperties(space *inputSpace, shown Input) {
	const examples = 24
	sources := v.programs.sources
	if sources.guide == nil {
		return
	}
	readOne := sources.guide.Read
	if sources.Draft != "" {
		readOne = sources.guide.ReadLoosely
	}
	readAll := func(texts ...[]byte) []*inputformat.Input {
		var inputs []*inputformat.Input
		for _, text := range texts {
			if in, err := readOne(text); text != nil && err == nil {
				inputs = append(inputs, in)
			}
		}
		return inputs
	}
	read := readAll(shown.Canonical())
	if read == nil {
		return
	}
	source := property.Source{Shown: read[0], Samples: readAll(sources.samples...), HasNames: v.programs.revision.InputFormat != "", HasBounds: sources.Draft == ""}
	for i := range examples {
		text := sources.generator.Draw(v.random, 1+i/2)
		if text == nil {
			break
		}
		source.Examples = append(source.Examples, readAll(text)...)
	}
	set := property.New(source)
	space.properties = slices.Clone(set.List)
	space.ofText = func(in Input) []float64 {
		if read := readAll(in.Canonical()); read != nil {
			return set.Measure(read[0])
		}
		return nil
	}
}

// measure gives NaN where the format cannot read an input, so that it has none of the format's properties.
func (s *study) measure(in Input) measuredInput {
	s.effort += s.measureEffort(in)
	return measuredInput{input: in, values: s.valuesOfText(in)}
}

func (s *study) measureEffort(in Input) time.Duration {
	const (
		fixedEffort       = 100 * time.Microsecond
		measureEffortByte = 2 * time.Microsecond
		simulations       = 4
	)
	if s.programs != nil {
		return fixedEffort + time.Duration(len(in.Canonical()))*measureEffortByte
	}
	return fixedEffort + simulations*s.problem.Oracle.Cost(in).CPU
}

func (space *inputSpace) valuesOfText(in Input) []float64 {
	if values := space.ofText(in); values != nil {
		return values
	}
	return slices.Repeat([]float64{math.NaN()}, space.textProperties)
}

// admit has an input validated, where it comes from editing a text.
func (s *study) admit(ctx context.Context, p *measuredInput) bool {
	if s.programs == nil {
		return true
	}
	in, err := s.programs.admit(ctx, p.input.Canonical())
	if s.failed(ctx, err) || in == nil || in.agreed != nil && !*in.agreed {
		return false
	}
	p.input = in
	return true
}

// measureAnswer completes the values of a valid input.
func (s *study) measureAnswer(ctx context.Context, p *measuredInput) bool {
	if len(p.values) == len(s.properties) {
		return true
	}
	answer, err := s.problem.Oracle.Answer(ctx, p.input)
	if s.failed(ctx, err) {
		return false
	}
	p.values = append(p.values, s.ofAnswer.Measure(readAnswer(answer))...)
	return true
}

// decide gets whatever values the terms need, and reports whether it could.
func (s *study) decide(ctx context.Context, p *measuredInput, given []term, t term) bool {
	needsAnswer := func(t term) bool { return t.property >= len(p.values) }
	if !needsAnswer(t) && !slices.ContainsFunc(given, needsAnswer) {
		return true
	}
	return s.admit(ctx, p) && s.measureAnswer(ctx, p)
}

func (s *study) draw(ctx context.Context) (measuredInput, bool) {
	in, ok := s.sampler.next(ctx)
	if !ok || s.stopped(ctx) {
		return measuredInput{}, false
	}
	return s.measure(in), true
}

// drawWhere returns a fresh input of a kind, unless a few draws give none.
func (s *study) drawWhere(ctx context.Context, isWanted func(*measuredInput) bool) (measuredInput, bool) {
	const draws = 8
	until := s.effort + pickEffort
	for i := 0; i < len(s.spare) && s.effort < until; i++ {
		if isWanted(&s.spare[i]) {
			p := s.spare[i]
			s.spare = slices.Delete(s.spare, i, i+1)
			return p, true
		}
	}
	for tries := 0; tries < draws && s.effort < until; {
		p, ok := s.draw(ctx)
		switch {
		case !ok:
			return measuredInput{}, false
		case s.wasRun(p.input):
			continue
		case isWanted(&p):
			return p, true
		}
		s.spare = append(s.spare, p)
		tries++
	}
	return measuredInput{}, false
}

// editUntil changes an input at random, a step at a time, until it is of a kind. It starts again
// after a few steps, since an input that has strayed far is no likelier to fail than a fresh one.
func (s *study) editUntil(ctx context.Context, start Input, isWanted func(*measuredInput) bool) (measuredInput, bool) {
	const (
		maxSteps  = 24
		maxStrays = 3
	)
	in := start
	until := s.effort + pickEffort
	for step := 0; step < maxSteps && s.effort < until && !s.stopped(ctx); step++ {
		if step < maxSteps/2 || step%maxStrays == 0 {
			in = start
		}
		in = s.vary(in)
		if p := s.measure(in); !s.wasRun(in) && isWanted(&p) {
			return p, true
		}
	}
	return measuredInput{}, false
}

// vary makes one random change: often one that shrinking would make, which takes things away, and otherwise any.
// It returns the same input where that comes to nothing.
func (s *study) vary(in Input) Input {
	simplifies := s.random.IntN(3) == 0
	if s.programs != nil {
		return s.varyText(in, simplifies)
	}
	known, isEngines := in.(engine.Input)
	if !isEngines {
		return in
	}
	varied := []engine.Input{known.Varied(s.random)}
	if simplifies {
		varied = engine.OneOf(s.random, known.Edits()...)()
	}
	if len(varied) == 0 || varied[0] == nil {
		return in
	}
	return engine.OneOf(s.random, varied...)
}

func (s *study) varyText(in Input, simplifies bool) Input {
	var text []byte
	if guide := s.programs.sources.guide; simplifies && guide != nil {
		if read, err := guide.Read(in.Canonical()); err == nil && len(read.Edits()) > 0 {
			text = engine.OneOf(s.random, read.Edits()...)()
		}
	}
	if text == nil {
		text = s.programs.mutated(s.random, in.Canonical(), 1)
	}
	return newProgramInput(text)
}

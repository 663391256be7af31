package explain

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

const (
	// catchEffort and catchDraws bound the search among small inputs for those that catch wrong solutions.
	catchEffort = 30 * time.Second
	catchDraws  = 2000
	// maxLargeTests bounds the large tests of one set, which take most of the time and the room.
	maxLargeTests = 6
)

// NewTest is a valid input on which every solution agrees, with its answer.
type NewTest struct{ Input, Answer []byte }

// Strength runs every wrong solution, with a sentence or without, on the revision's tests until one catches it.
func (p *Programs) Strength(ctx context.Context) (Report, error) {
	wrong := p.revision.InUse(problem.WrongSolution)
	report := Report{Total: len(wrong)}
	for _, program := range wrong {
		caught, err := p.isCaught(ctx, program)
		if err != nil {
			return Report{}, fmt.Errorf("run %s: %w", program.Name, err)
		}
		if caught {
			report.Caught++
		} else {
			report.Missed = append(report.Missed, p.mistakeOf(program))
		}
	}
	return report, nil
}

func (p *Programs) isCaught(ctx context.Context, program problem.JuryProgram) (bool, error) {
	executable, err := p.build(ctx, program)
	if err != nil {
		return false, err
	}
	if executable == nil {
		return false, runner.ErrUnavailable
	}
	tests := problem.SmallestFirst(p.revision.Tests)
	if isOnlySlow(program) {
		slices.Reverse(tests)
	}
	for _, test := range tests {
		result, err := judge.RunTest(ctx, p.slot, p.blobs, p.revision, executable, test)
		if err != nil {
			return false, err
		}
		if result.Verdict == submission.JudgeError {
			return false, errors.New(result.Detail)
		}
		if result.Verdict != submission.Accepted {
			return true, nil
		}
	}
	return false, nil
}

func isOnlySlow(program problem.JuryProgram) bool { return program.Label == "time_limit_exceeded" }

// Strengthen makes a few tests that catch the wrong solutions that the revision's tests miss. One that no drawn input catches stays missed.
func (p *Programs) Strengthen(ctx context.Context, seed []byte) ([]NewTest, error) {
	report, err := p.Strength(ctx)
	if err != nil || len(report.Missed) == 0 {
		return nil, err
	}
	set, err := p.newSet(ctx, seed, report.Missed)
	if err != nil {
		return nil, err
	}
	if err := set.catchWithSmall(ctx, len(report.Missed)); err != nil {
		return nil, err
	}
	for try := 0; try < maxLargeTests && len(set.uncaught) > 0; try++ {
		in, err := p.drawLarge(ctx, set.random)
		if err != nil {
			return nil, err
		}
		if err := set.addIfItCatches(ctx, in, set.uncaught); err != nil {
			return nil, err
		}
	}
	return set.tests(), nil
}

// Generate makes up to count distinct tests: a fifth of them large, some that catch the wrong solutions,
// and the rest of every size. The smallest come first. There are fewer if the problem has no more inputs.
func (p *Programs) Generate(ctx context.Context, count int, seed []byte) ([]NewTest, error) {
	if count < 1 {
		return nil, fmt.Errorf("generate %d tests: at least 1 is needed", count)
	}
	var mistakes []Mistake
	for _, program := range p.revision.InUse(problem.WrongSolution) {
		mistakes = append(mistakes, p.mistakeOf(program))
	}
	set, err := p.newSet(ctx, seed, mistakes)
	if err != nil {
		return nil, err
	}
	for range min((count+4)/5, maxLargeTests) {
		in, err := p.drawLarge(ctx, set.random)
		if err != nil {
			return nil, err
		}
		if _, err := set.add(ctx, in); err != nil {
			return nil, err
		}
	}
	if err := set.catchWithSmall(ctx, count); err != nil {
		return nil, err
	}
	// A stream's first inputs are all tiny, so this one starts after them.
	stream := p.newStream(set.random)
	stream.turns = 2 * smallDraws
	for tries := 0; len(set.inputs) < count && tries < count+catchDraws; tries++ {
		in, err := stream.next(ctx)
		if in == nil {
			return set.tests(), err
		}
		if _, err := set.add(ctx, in); err != nil {
			return nil, err
		}
	}
	return set.tests(), nil
}

// programSet is a set of tests in the making.
type programSet struct {
	*Programs
	random   *rand.Rand
	inputs   []*programInput
	has      map[blob.Hash]bool
	uncaught []Mistake
}

func (p *Programs) newSet(ctx context.Context, seed []byte, uncaught []Mistake) (*programSet, error) {
	if err := p.openSources(ctx); err != nil {
		return nil, err
	}
	// A stream leaves out only the open and the hidden tests.
	has := map[blob.Hash]bool{}
	for _, sample := range p.sources.samples {
		has[tokenHash(sample)] = true
	}
	return &programSet{Programs: p, random: newRandom(seed), has: has, uncaught: uncaught}, nil
}

// add takes an input, which may be nil, if it is new and every solution agrees on it.
func (s *programSet) add(ctx context.Context, in *programInput) (bool, error) {
	if in == nil {
		return false, nil
	}
	hash := tokenHash(in.text)
	if s.has[hash] {
		return false, nil
	}
	agreed, err := s.isAgreed(ctx, in)
	if agreed {
		s.has[hash] = true
		s.inputs = append(s.inputs, in)
	}
	return agreed, err
}

func (s *programSet) addIfItCatches(ctx context.Context, in *programInput, mistakes []Mistake) error {
	if in == nil {
		return nil
	}
	caught := map[string]bool{}
	for _, m := range mistakes {
		shows, err := s.problem().Shows(ctx, m, in)
		if err != nil && !errors.Is(err, errNoAnswer) {
			return err
		}
		if shows {
			caught[m.ID] = true
		}
	}
	if len(caught) == 0 {
		return nil
	}
	added, err := s.add(ctx, in)
	if added {
		s.uncaught = slices.DeleteFunc(slices.Clone(s.uncaught), func(m Mistake) bool { return caught[m.ID] })
	}
	return err
}

// catchWithSmall adds tests, up to a size of the set, that catch the wrong solutions that are not merely slow.
func (s *programSet) catchWithSmall(ctx context.Context, size int) error {
	stream := s.newStream(s.random)
	until := s.spent + catchEffort
	for draws := 0; draws < catchDraws && s.spent < until && len(s.inputs) < size; draws++ {
		mistakes := slices.DeleteFunc(slices.Clone(s.uncaught), func(m Mistake) bool {
			program, _ := s.revision.ProgramNamed(m.ID)
			return isOnlySlow(program)
		})
		if len(mistakes) == 0 {
			break
		}
		in, err := stream.next(ctx)
		if in == nil {
			return err
		}
		if err := s.addIfItCatches(ctx, in, mistakes); err != nil {
			return err
		}
	}
	return nil
}

func (s *programSet) tests() []NewTest {
	var tests []NewTest
	for _, in := range sortedByWork(s.inputs, func(in *programInput) Input { return in }) {
		tests = append(tests, NewTest{Input: in.text, Answer: []byte(in.outcomes[in.answeredBy].Output + "\n")})
	}
	return tests
}

package explain

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/inputformat/mutate"
)

const (
	// smallDraws is how many inputs of the format come first with counts of at most smallScale.
	// Most faults show on those, and they need little shrinking.
	smallDraws = 60
	smallScale = 8
	// After firstTurns, half of the mutations are of earlier inputs.
	firstTurns = 20
	// swapEvery is how often a turn swaps two lines of a sample. Once all such inputs are given, those turns cost nothing.
	swapEvery = 8
	// A stream ends after so many tries in a row that give nothing new, or effort spent on them.
	maxFruitless    = 1000
	fruitlessEffort = 4 * time.Second
	// maxFailedDraws is how often in a row the format may find no input before it is given up.
	maxFailedDraws = 8
)

// stream gives valid inputs, the small ones first, none twice and none that is an open or a
// hidden test. Drawing from the format takes turns with mutating the public tests: one
// reaches the edges, and the other keeps rules and words that the format does not know.
type stream struct {
	*Programs
	random *rand.Rand
	// pooled are given before any is drawn.
	pooled []*programInput
	// near, unless nil, is an input whose mutations take every third turn.
	near []byte

	// kin has the inputs given so far, grouped by their answers, and last is the latest, which may have no answer yet.
	kin   [][]*programInput
	kinOf map[string]int
	last  *programInput

	given              map[blob.Hash]bool
	turns, failedDraws int
	hasEnded           bool
}

func (p *Programs) newStream(random *rand.Rand) *stream {
	return &stream{Programs: p, random: random, kinOf: map[string]int{}, given: map[blob.Hash]bool{}}
}

// next returns nil once there seem to be no more.
func (s *stream) next(ctx context.Context) (*programInput, error) {
	if err := s.openSources(ctx); err != nil {
		return nil, err
	}
	s.group(s.last)
	s.last = nil
	until := s.spent + fruitlessEffort
	for tries := 0; !s.hasEnded && tries < maxFruitless && s.spent < until; tries++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		content, fromOpenTest := s.take()
		hash := tokenHash(content)
		if content == nil || len(content) > maxShownBytes || s.given[hash] || s.sources.Secret[hash] {
			continue
		}
		in, err := s.admit(ctx, content)
		if err != nil {
			return nil, err
		}
		if in != nil {
			s.given[hash] = true
			in.fromOpenTest = in.fromOpenTest || fromOpenTest
			s.last = in
			return in, nil
		}
	}
	s.hasEnded = true
	return nil, nil
}

// group files an input, which may be nil, under the start of its answer.
func (s *stream) group(in *programInput) {
	const tellingBytes = 12
	if in == nil || !isSmall(in) || in.outcomes[in.answeredBy].Verdict != submission.Accepted {
		return
	}
	answer := in.outcomes[in.answeredBy].Output
	answer, _, _ = strings.Cut(answer[:min(len(answer), tellingBytes)], "\n")
	if _, known := s.kinOf[answer]; !known {
		s.kinOf[answer] = len(s.kin)
		s.kin = append(s.kin, nil)
	}
	s.kin[s.kinOf[answer]] = append(s.kin[s.kinOf[answer]], in)
}

// withRareAnswer picks an earlier input, a short one by preference, with each answer as likely as any other.
// Where nearly every input gets "no", the faults are near the few that get "yes".
func (s *stream) withRareAnswer() *programInput {
	alike := engine.OneOf(s.random, s.kin...)
	picks := []*programInput{engine.OneOf(s.random, alike...), engine.OneOf(s.random, alike...), engine.OneOf(s.random, alike...)}
	return slices.MinFunc(picks, func(a, b *programInput) int { return len(a.text) - len(b.text) })
}

// take plays one turn. The text may be nil, or invalid.
func (s *stream) take() (content []byte, fromOpenTest bool) {
	s.turns++
	if s.near != nil && s.turns%3 == 0 {
		return s.mutated(s.random, s.near, 2+s.random.IntN(8)), false
	}
	if len(s.pooled) > 0 {
		content = s.pooled[0].text
		s.pooled = s.pooled[1:]
		return content, false
	}
	samples := s.sources.samples
	public := len(samples) + len(s.sources.open)
	canDraw := s.sources.generator != nil && s.failedDraws < maxFailedDraws
	if len(s.kin) > 0 && s.turns%4 == 0 && s.turns+len(s.pool) > firstTurns {
		parent := s.withRareAnswer()
		return s.mutated(s.random, parent.text, 1+s.random.IntN(3)), parent.fromOpenTest
	}
	if len(samples) > 0 && s.turns%swapEvery == swapEvery-1 {
		return s.swapped(engine.OneOf(s.random, samples...)), false
	}
	if public > 0 && (s.turns%2 == 0 || !canDraw) {
		// Later mutations go further from the test.
		steps := 1 + s.random.IntN(min(2+s.turns/20, 24))
		if i := s.random.IntN(public); i >= len(samples) {
			return s.mutated(s.random, s.sources.open[i-len(samples)], steps), true
		}
		return s.mutated(s.random, engine.OneOf(s.random, samples...), steps), false
	}
	if !canDraw {
		return nil, false
	}
	s.failedDraws++
	content = s.sources.generator.Draw(s.random, s.scale())
	if content != nil {
		s.failedDraws = 0
	}
	s.spend(time.Duration(len(content)) * effortPerByte)
	return content, false
}

// swapped puts a sample's words where another field's belong, as a dish for a restaurant's name. It may return nil.
func (s *stream) swapped(sample []byte) []byte {
	const tries = 6
	for range tries {
		s.spend(time.Duration(len(sample)) * effortPerByte)
		content := mutate.SwapLines(s.random, sample)
		if !s.given[tokenHash(content)] && s.sources.guide != nil && s.sources.guide.Validate(content) == nil {
			return content
		}
	}
	return nil
}

// scale rises through the small sizes, and from then on mixes them with larger ones.
func (s *stream) scale() int {
	draws := s.turns/2 + len(s.pool)
	if draws < smallDraws {
		return 1 + smallScale*draws/smallDraws
	}
	switch percent := s.random.IntN(100); {
	case percent < 45:
		return 2 + s.random.IntN(smallScale)
	case percent < 70:
		return 20
	case percent < 87:
		return 60
	case percent < 96:
		return 300
	}
	return 3000
}

// mutated changes a text several times over. Each step keeps to the guide, since a validator's
// runs are dear. A draft may be narrower than the problem, so now and then one need not.
func (p *Programs) mutated(random *rand.Rand, content []byte, steps int) []byte {
	const triesPerStep = 6
	s := p.sources
	isGuided := s.guide != nil && (s.Draft == "" || random.IntN(8) > 0) && s.guide.Validate(content) == nil
	if !isGuided {
		steps = min(steps, 2)
	}
	for tries := triesPerStep * steps; steps > 0 && tries > 0; tries-- {
		p.spend(time.Duration(len(content)) * effortPerByte)
		changed := s.mutator.Mutate(random, content)
		if len(changed) <= maxShownBytes && (!isGuided || s.guide.Validate(changed) == nil) {
			content = changed
			steps--
		}
	}
	return content
}

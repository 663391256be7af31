package inputformat

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
)

// The bounds on drawing one input.
const (
	// MaxDrawnBytes bounds what Draw makes, and MaxLargeBytes what DrawLarge does.
	MaxDrawnBytes = 64 << 10
	MaxLargeBytes = 8 << 20

	drawWork     = 10_000_000
	largeWork    = 600_000_000
	drawAttempts = 60
	roundRetries = 40
)

// Generator draws valid inputs that seek the edges of a format. Goroutines may share it.
type Generator struct {
	format *Format
	// words has the samples' strings, by the pattern or the letters of their field, and numbers their integers, by its id.
	words   map[string][]string
	numbers map[int][]int64
}

// NewGenerator learns from samples the words and numbers that mean something, which chance would not find.
// It passes over those that the format refuses.
func (f *Format) NewGenerator(samples [][]byte) *Generator {
	const maxLearnt = 200
	g := &Generator{format: f, words: map[string][]string{}, numbers: map[int][]int64{}}
	for _, sample := range samples {
		in, err := f.Read(sample)
		if err != nil {
			continue
		}
		for _, c := range in.choices {
			n, isSmall := c.value.Int64()
			switch {
			case c.field == nil:
			case c.field.kind == expr.Text && len(g.words[c.field.patternText]) < maxLearnt && c.text != "":
				g.words[c.field.patternText] = append(g.words[c.field.patternText], c.text)
			case isSmall && max(n, -n) < maxMagnitude && len(g.numbers[c.node]) < maxLearnt:
				g.numbers[c.node] = append(g.numbers[c.node], n)
			}
		}
	}
	return g
}

// Draw makes an input whose counts are at most about scale beyond their least. It returns nil if it finds none.
func (g *Generator) Draw(random *rand.Rand, scale int) []byte {
	return g.draw(random, effort{scale: max(1, scale), maxBytes: MaxDrawnBytes, work: drawWork})
}

// DrawLarge makes an input whose counts are as large as the format and MaxLargeBytes allow, or returns nil.
func (g *Generator) DrawLarge(random *rand.Rand) []byte {
	return g.draw(random, effort{scale: MaxLargeBytes / 4, large: true, maxBytes: MaxLargeBytes, work: largeWork})
}

// DrawScaled makes an input whose counts are about scale beyond their least, or as near to that as they may be, or returns nil.
func (g *Generator) DrawScaled(random *rand.Rand, scale int) []byte {
	return g.draw(random, effort{scale: max(1, scale), large: true, maxBytes: MaxLargeBytes, work: largeWork / 8})
}

// effort says how large an input to aim for, and what it may cost.
type effort struct {
	scale          int
	large          bool
	maxBytes, work int
}

func (g *Generator) draw(random *rand.Rand, e effort) []byte {
	for attempt := 1; attempt <= drawAttempts && e.work > 0; attempt++ {
		// No one attempt may use all the work, since a smaller one may do.
		allowed := e.work / 2
		m := newMachine(g.format, allowed)
		text, err := write(&m, newDrawer(g, &m, random, e), e.maxBytes)
		if err == nil {
			return text
		}
		e.work -= allowed - m.env.WorkLeft()
		if e.large && attempt%2 == 0 || attempt%10 == 0 || errors.Is(err, errTooLong) || errors.Is(err, expr.ErrTooMuchWork) {
			e.scale = max(2, e.scale/2)
		}
	}
	return nil
}

// Examples returns a few small inputs that differ, the same ones each time. There are fewer if no more are found.
func (f *Format) Examples(count int) [][]byte {
	const (
		firstScale  = 3
		triesEach   = 10
		maxFailures = 3
	)
	g := f.NewGenerator(nil)
	random := rand.New(rand.NewPCG(1, 1))
	var examples [][]byte
	failures := 0
	for try := 0; len(examples) < count && try < triesEach*count && failures < maxFailures; try++ {
		text := g.Draw(random, firstScale+len(examples))
		if text == nil {
			failures++
		} else if !slices.ContainsFunc(examples, func(other []byte) bool { return string(other) == string(text) }) {
			examples = append(examples, text)
		}
	}
	return examples
}

// drawer chooses at random. Each field keeps to one habit for a whole input, since faults
// tend to need many values that are alike: all small, all equal or all at a bound.
type drawer struct {
	effort
	*machine
	generator *Generator
	random    *rand.Rand
	// theme is the mode of every field, unless it is ownMode.
	theme  mode
	habits map[int]*habit
	// recent are the latest integers of any field.
	recent []int64
	// loose means that a round keeps breaking a rule, so that habits are dropped until the next loop.
	loose bool
	// planned has a field's value for each round of its loop, and lengths each loop's count of rounds.
	planned map[int][]string
	lengths map[int]int
	// marks has, by a row's field and then by round, the letters that a grid has once.
	marks map[int]map[int][]rune
}

func newDrawer(g *Generator, m *machine, random *rand.Rand, e effort) *drawer {
	d := &drawer{
		effort: e, machine: m, generator: g, random: random,
		habits: map[int]*habit{}, planned: map[int][]string{}, lengths: map[int]int{}, marks: map[int]map[int][]rune{},
	}
	if e.large {
		d.theme = pick(d, uniform, uniform, ownMode)
	} else {
		d.theme = pick(d, tiny, small, small, small, d.anyMode(), d.anyMode(), ownMode, ownMode, ownMode, ownMode)
	}
	return d
}

func pick[T any](d *drawer, options ...T) T { return engine.OneOf(d.random, options...) }

func (d *drawer) oneIn(n int) bool { return d.random.IntN(n) == 0 }

// habit is how one field is drawn throughout an input.
type habit struct {
	mode mode
	// few are the values that the mode of that name keeps to.
	few      []int64
	decimals int
	// letters and words are those that a string keeps to. A letter may be there often, to be the likelier.
	letters []rune
	words   []string
}

func (d *drawer) habitOf(f *field) *habit {
	if h := d.habits[f.id]; h != nil {
		return h
	}
	h := &habit{mode: d.theme, decimals: pick(d, 0, 1, 1, 2, 2, 3, 6, 9)}
	if h.mode == ownMode {
		h.mode = d.anyMode()
	}
	if f.kind == expr.Text {
		d.formHabit(f, h)
	}
	d.habits[f.id] = h
	return h
}

func (d *drawer) plannedFor(f *field) (string, bool) {
	values := d.planned[f.id]
	if values == nil {
		return "", false
	}
	return values[d.round[f.loop.id]], true
}

func (d *drawer) option(_, count int) int { return d.random.IntN(count) }

func (d *drawer) rounds(_ *repeat, fewest, most int) int {
	// An input with nothing in it is seldom meant, even where the format does not rule it out.
	return int(d.size(int64(min(max(fewest, 1), most)), int64(most)))
}

// size draws a count.
func (d *drawer) size(low, high int64) int64 {
	room := min(high-low, int64(d.scale))
	switch {
	case d.large && !d.loose:
		return low + room
	case high-low <= 4*room && d.oneIn(10):
		return high
	case d.oneIn(2):
		return low + max(d.random.Int64N(room+1), d.random.Int64N(room+1))
	}
	return low + d.random.Int64N(room+1)
}

func (d *drawer) retry(failures int) bool {
	const failuresOfHabit = 3
	d.loose = failures >= failuresOfHabit
	return failures < roundRetries
}

package inputformat

import (
	"math"
	"math/big"
	"strconv"

	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
)

// mode is a way to draw a number from a range.
type mode int

const (
	// tiny, small and moderate keep close to the number of the range that is nearest to 0.
	tiny mode = iota
	small
	moderate
	// logUniform makes each count of digits as likely as another.
	logUniform
	uniform
	atBounds
	nearTop
	// nearRecent is an earlier value, or one beside it.
	nearRecent
	likeSamples
	// few keeps to two or three values, so that many are equal.
	few
	// mixed has another mode for each value.
	mixed
	ownMode
)

func (d *drawer) anyMode() mode {
	return pick(d, tiny, small, small, moderate, logUniform, logUniform, uniform, uniform, atBounds, nearTop, nearRecent, likeSamples, few, mixed, mixed)
}

// narrow returns the integers of a range that are within maxMagnitude, after multiplying it by 10 to the decimals.
func narrow(low, high expr.Value, decimals int) (first, last int64, found bool) {
	first, firstFits := low.Int64()
	last, lastFits := high.Int64()
	if !firstFits || !lastFits || decimals > 0 {
		scale := new(big.Rat).SetInt(powerOfTen(decimals))
		first = -floor(new(big.Rat).Neg(new(big.Rat).Mul(low.Rat(), scale)))
		last = floor(new(big.Rat).Mul(high.Rat(), scale))
	}
	first = max(first, -maxMagnitude)
	last = min(last, maxMagnitude)
	return first, last, first <= last
}

func powerOfTen(n int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil) }

// floor stops at the ends of 64 bits.
func floor(x *big.Rat) int64 {
	n := new(big.Int).Div(x.Num(), x.Denom())
	if n.BitLen() > 62 {
		return int64(n.Sign()) * math.MaxInt64
	}
	return n.Int64()
}

func (d *drawer) integer(f *field, low, high expr.Value) string {
	if text, isPlanned := d.plannedFor(f); isPlanned {
		return text
	}
	first, last, found := narrow(low, high, 0)
	switch {
	case !found:
		return pick(d, low, high).String()
	case f.role >= countsRounds, f.role == boundsOthers && !d.oneIn(7):
		return strconv.FormatInt(d.countFor(f, first, last), 10)
	}
	n := d.number(f, first, last)
	// Beyond maxMagnitude, only the bounds themselves are drawn.
	switch n {
	case maxMagnitude:
		return high.String()
	case -maxMagnitude:
		return low.String()
	}
	const maxRecent = 8
	d.recent = append(d.recent[max(0, len(d.recent)-maxRecent):], n)
	return strconv.FormatInt(n, 10)
}

func (d *drawer) countFor(f *field, first, last int64) int64 {
	if f.total != nil {
		total, err := d.count(f.total)
		if err == nil {
			last = max(first, min(last, int64(total/max(1, d.lengths[f.loop.id]))))
		}
	}
	// One case with large counts and many with small ones are different tests.
	const fewCases = 3
	switch {
	case f.role != countsCases, d.oneIn(3):
		return d.size(first, last)
	case d.large:
		return min(max(first, 1), last)
	}
	return d.size(first, min(last, first+fewCases))
}

// number draws from first to last, by the field's habit.
func (d *drawer) number(f *field, first, last int64) int64 {
	h := d.habitOf(f)
	m := h.mode
	switch {
	case f.max.Op != expr.Constant && last-first <= int64(2*d.scale) && m <= moderate && m != d.theme:
		m = uniform // An index into something short can be anywhere in it.
	case d.loose:
		m = pick(d, small, moderate, logUniform, uniform)
	case m == mixed, !d.large && d.oneIn(16):
		m = d.anyMode()
	}
	between := func(low, high int64) int64 { return low + d.random.Int64N(high-low+1) }
	around := func(centre, reach int64) int64 {
		centre = min(max(centre, first), last)
		return between(max(first, centre-reach), min(last, centre+reach))
	}
	samples := d.generator.numbers[f.id]
	switch {
	case m == tiny:
		return around(0, 2)
	case m == moderate:
		return around(0, pick[int64](d, 30, 100, 1000))
	case m == logUniform:
		return around(0, int64(math.Pow(float64(last-first+1), d.random.Float64())))
	case m == uniform:
		return between(first, last)
	case m == atBounds:
		return around(pick(d, first, last, last, 0), pick[int64](d, 0, 0, 1))
	case m == nearTop:
		return around(last, pick(d, 0, 3, (last-first)/10))
	case m == nearRecent && len(d.recent) > 0:
		return around(pick(d, d.recent...), pick[int64](d, 0, 1))
	case m == likeSamples && len(samples) > 0:
		return around(pick(d, samples...), pick[int64](d, 0, 1, 3))
	case m == few:
		if len(h.few) < 2 || len(h.few) == 2 && d.oneIn(8) {
			h.few = append(h.few, around(0, pick(d, 9, 100, last-first)))
		}
		return around(pick(d, h.few...), 0)
	}
	return around(0, int64(max(8, min(d.scale, 1000))))
}

func (d *drawer) real(f *field, low, high expr.Value, fewestDecimals, mostDecimals int) string {
	if text, isPlanned := d.plannedFor(f); isPlanned {
		return text
	}
	const enoughDecimals = 12
	decimals := min(max(d.habitOf(f).decimals, fewestDecimals), mostDecimals)
	first, last, found := narrow(low, high, decimals)
	// A narrow range may need more decimals before it has a few numbers.
	for last-first < 2 && decimals < min(mostDecimals, enoughDecimals) {
		decimals++
		first, last, found = narrow(low, high, decimals)
	}
	if !found {
		return low.Rat().FloatString(decimals)
	}
	return new(big.Rat).SetFrac(big.NewInt(d.number(f, first, last)), powerOfTen(decimals)).FloatString(decimals)
}

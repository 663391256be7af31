package finedust

import (
	"math/rand/v2"

	"github.com/airjudge/airjudge/internal/engine"
)

// Scaled implements engine.Engine.
func (Engine) Scaled(random *rand.Rand, side int) engine.Input {
	side = max(minSide, min(side, maxSide))
	return plan{rows: bounds{side, side}, columns: bounds{side, side}, seconds: bounds{100, 100}, dusty: 100, amounts: anyAmount}.make(random)
}

// Varied implements engine.Input.
func (in *input) Varied(random *rand.Rand) engine.Input {
	varied := in.clone()
	engine.OneOf(random, variations...)(varied, random)
	if !varied.valid() || varied.rows > maxSide || varied.columns > maxSide {
		return nil
	}
	varied.cleanPurifier(varied.dust)
	return varied
}

var variations = []func(in *input, random *rand.Rand){
	func(in *input, random *rand.Rand) { in.seconds += engine.OneOf(random, -1, 1) },
	func(in *input, random *rand.Rand) { in.seconds = bounds{1, 2*in.seconds + 10}.Draw(random) },
	func(in *input, random *rand.Rand) {
		row := random.IntN(in.rows + 1)
		in.dust = engine.Widen(in.dust, in.columns, row, -1)
		in.rows++
		if row <= in.upper {
			in.upper++
		}
	},
	func(in *input, random *rand.Rand) {
		in.dust = engine.Widen(in.dust, in.columns, -1, 1+random.IntN(in.columns))
		in.columns++
	},
	func(in *input, random *rand.Rand) { in.crop(engine.OneIndex(random, in.rows), engine.Span{}) },
	func(in *input, random *rand.Rand) { in.crop(engine.Span{}, engine.OneIndex(random, in.columns)) },
	func(in *input, random *rand.Rand) {
		in.upper = bounds{highestPurifier, lowestPurifier(in.rows)}.Draw(random)
	},
	func(in *input, random *rand.Rand) {
		in.upper = max(highestPurifier, min(in.upper+engine.OneOf(random, -1, 1), lowestPurifier(in.rows)))
	},
	func(in *input, random *rand.Rand) {
		in.dust[random.IntN(len(in.dust))] = engine.OneOf(random, bounds{0, 12}, anyAmount).Draw(random)
	},
	func(in *input, random *rand.Rand) {
		cell := random.IntN(len(in.dust))
		for i := range in.dust {
			if random.IntN(4) == 0 {
				in.dust[i], in.dust[cell] = in.dust[cell], in.dust[i]
			}
		}
	},
	func(in *input, random *rand.Rand) {
		percent := engine.OneOf(random, 50, 90, 99, 110, 200)
		for i, amount := range in.dust {
			in.dust[i] = min(amount*percent/100, maxDust)
		}
	},
	func(in *input, random *rand.Rand) {
		clear(in.dust[random.IntN(in.rows)*in.columns:][:in.columns])
	},
}

package shape

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// form is a way in which a wrong output is close to its answer.
type form int

const (
	unrelated form = iota
	empty
	spacing
	letterCase
	notation // 15.0 for 15
	punctuation
	wrapped32
	wrapped64
	// The rest can also come about by chance.
	wrapped16
	digits // 0.33 for 0.3333
	joined
	order
	firstLineMissing
	lastLineMissing
	oneMore
	oneLess
)

func (f form) canBeChance() bool { return f >= wrapped16 }

// isOwnValue is true of the forms that tell a solver no more than a verdict on their own values would.
func (f form) isOwnValue() bool { return f >= empty && f <= punctuation }

// Slip is how one wrong output departs from its answer. The zero value is in no way that has a name.
type Slip struct {
	form   form
	answer string
	// got and want are the parts that show it. They are empty where nothing may be quoted.
	got, want string
	// weight is how much it counts towards neededWeight, where its form can be chance.
	weight int
}

// NeedsMoreRuns reports whether the slip could be chance, so that it takes others to make a finding.
func (s Slip) NeedsMoreRuns() bool { return s.form.canBeChance() }

// Unquoted is the slip with none of its text.
func (s Slip) Unquoted() Slip {
	s.got = ""
	s.want = ""
	return s
}

// Slip classifies a wrong output.
func (o Output) Slip() Slip {
	want := strings.Fields(o.Answer)
	if o.Right || len(want) == 0 || len(o.Answer) > MaxBytes {
		return Slip{}
	}
	got := strings.Fields(o.Text)
	for _, classify := range []func(want, got []string) Slip{o.emptySlip, o.tokenSlip, o.separatorSlip, o.orderSlip, o.lineSlip} {
		if slip := classify(want, got); slip.form != unrelated {
			slip.answer = o.Answer
			// A part of the output would keep all of it in memory.
			slip.got = strings.Clone(shorten(slip.got))
			slip.want = shorten(slip.want)
			if o.Unquoted || o.Secret {
				return slip.Unquoted()
			}
			return slip
		}
	}
	return Slip{}
}

func (Output) emptySlip(_, got []string) Slip {
	if len(got) == 0 {
		return Slip{form: empty}
	}
	return Slip{}
}

// tokenSlip is the form that every wrong token has, if they have the same one.
func (o Output) tokenSlip(want, got []string) Slip {
	if len(want) != len(got) {
		return Slip{}
	}
	slip := Slip{form: spacing}
	for i := range want {
		if want[i] == got[i] || o.same(want[i], got[i]) {
			continue
		}
		next := o.slipOfToken(want[i], got[i])
		switch {
		case next.form == unrelated:
			return Slip{}
		case slip.form == spacing, slip.form == notation && next.form == digits:
			slip = next
			slip.want = want[i]
			slip.got = got[i]
		case next.form != slip.form && (slip.form != digits || next.form != notation):
			return Slip{}
		}
	}
	if o.Checker && slip.form == spacing {
		// The checker may mind letter case or whitespace, or reject the jury's own answer.
		for i := range want {
			if want[i] != got[i] {
				return Slip{form: letterCase, want: want[i], got: got[i]}
			}
		}
		return Slip{}
	}
	return slip
}

func (o Output) slipOfToken(want, got string) Slip {
	if strings.EqualFold(want, got) {
		return Slip{form: letterCase}
	}
	if !number.MatchString(want) || !number.MatchString(got) {
		return Slip{}
	}
	answer, _ := new(big.Rat).SetString(want)
	given, _ := new(big.Rat).SetString(got)
	gap := new(big.Rat).Sub(given, answer)
	switch {
	case gap.Sign() == 0 && isBitsOrPadded(want):
		return Slip{}
	case gap.Sign() == 0:
		return Slip{form: notation}
	case isBitsOrPadded(want) || isBitsOrPadded(got):
		return Slip{}
	case integer.MatchString(want) && integer.MatchString(got):
		return o.integerSlip(answer.Num(), given.Num(), gap.Num())
	}
	return o.roundingSlip(want, got, gap.Abs(gap))
}

// isBitsOrPadded is true of a token such as 0011, which is more likely a string of digits than a number.
func isBitsOrPadded(token string) bool {
	return len(token) > 1 && token[0] == '0' && integer.MatchString(token)
}

func (o Output) integerSlip(answer, given, gap *big.Int) Slip {
	// A program prints -1, 0 or 1 for many reasons, and a round answer is a multiple of a power of two.
	isTelling := func(bits uint) bool {
		low := new(big.Int).Mod(new(big.Int).Add(answer, big.NewInt(1)), new(big.Int).Lsh(big.NewInt(1), bits))
		return gap.TrailingZeroBits() >= bits && low.Cmp(big.NewInt(2)) > 0
	}
	isShort := given.BitLen() <= 16 && answer.BitLen() >= 16
	switch {
	case isTelling(64) && given.BitLen() <= 64:
		return Slip{form: wrapped64}
	case isTelling(32) && given.BitLen() <= 64:
		return Slip{form: wrapped32}
	case isShort && isTelling(16):
		return Slip{form: wrapped16, weight: 3}
	case isShort && gap.TrailingZeroBits() >= 16:
		// Shrinking ends on 0 for 65536, which proves nothing but must not count against the others.
		return Slip{form: wrapped16}
	case o.Checker || gap.CmpAbs(big.NewInt(1)) != 0:
		return Slip{}
	}
	slip := Slip{form: oneMore, weight: 2}
	if gap.Sign() < 0 {
		slip.form = oneLess
	}
	// Small numbers are often one apart by chance.
	if answer.CmpAbs(big.NewInt(10)) >= 0 {
		slip.weight = 3
	}
	return slip
}

// roundingSlip is for a number that is the answer rounded, or that gives the answer when rounded.
func (o Output) roundingSlip(want, got string, gap *big.Rat) Slip {
	wantPlace := lastPlace(want)
	gotPlace := lastPlace(got)
	coarser := got
	switch {
	case gotPlace > wantPlace && strings.ContainsAny(got, ".eE"):
	case gotPlace < wantPlace && wantPlace < 0 && !o.Checker && !o.Options.HasTolerance():
		// With a tolerance, an answer of 0.5 is exact, and 0.52 is a wrong value.
		coarser = want
	default:
		return Slip{}
	}
	halfUnit, _ := new(big.Rat).SetString("5e" + strconv.Itoa(lastPlace(coarser)-1))
	mantissa, _, _ := strings.Cut(strings.ToLower(coarser), "e")
	figures := len(strings.Trim(strings.ReplaceAll(mantissa, ".", ""), "+-0"))
	if gap.Cmp(halfUnit) > 0 || figures == 0 {
		return Slip{}
	}
	// 3.0 for 3.33 is a division that lost its remainder, and 15.0 no better.
	if value, _ := new(big.Rat).SetString(got); value.IsInt() && !strings.ContainsAny(got, "eE") {
		return Slip{}
	}
	if figures >= 4 {
		return Slip{form: digits, weight: neededWeight}
	}
	return Slip{form: digits, weight: 2}
}

// lastPlace is the power of ten of a number's last digit.
func lastPlace(token string) int {
	mantissa, exponent, _ := strings.Cut(strings.ToLower(token), "e")
	_, fraction, _ := strings.Cut(mantissa, ".")
	power, _ := strconv.Atoi(exponent) // It is 0 where there is none.
	return power - len(fraction)
}

var listSigns = strings.NewReplacer("[", " ", "]", " ", "(", " ", ")", " ", "{", " ", "}", " ", ",", " ", "'", " ", `"`, " ")

// separatorSlip is for a list as a language prints it, and for values with nothing between them.
func (o Output) separatorSlip(want, got []string) Slip {
	slip := Slip{want: strings.Join(want, " "), got: strings.Join(got, " ")}
	bare := strings.Join(strings.Fields(listSigns.Replace(o.Text)), " ")
	switch {
	case bare != slip.got && o.same(slip.want, bare):
		slip.form = punctuation
	case len(got) < len(want) && strings.Join(want, "") == strings.Join(got, ""):
		slip.form = joined
		slip.weight = min(len(strings.Join(got, "")), neededWeight)
	}
	return slip
}

// orderSlip leaves out answers of which any attempt has the same values: permutations, and lists of two values such as YES and NO.
func (o Output) orderSlip(want, got []string) Slip {
	if o.Checker || len(want) != len(got) || !slices.Equal(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))) {
		return Slip{}
	}
	slip := Slip{form: order, want: strings.Join(want, " "), got: strings.Join(got, " ")}
	switch values := distinct(want); {
	case isPermutation(want):
	case values >= 3:
		slip.weight = neededWeight
	case len(want) == 2 && number.MatchString(want[0]):
		slip.weight = 3
	}
	return slip
}

// isPermutation is true of the numbers from 0 or from 1 in any order, perhaps after their count.
func isPermutation(tokens []string) bool {
	values := distinct(tokens)
	return values >= len(tokens)-1 && !slices.ContainsFunc(tokens, func(token string) bool {
		n, err := strconv.Atoi(token)
		return err != nil || n < 0 || n > values
	})
}

// lineSlip is for an output that lacks the first or the last line of the answer.
func (o Output) lineSlip(_, _ []string) Slip {
	want := linesOf(o.Answer)
	got := linesOf(o.Text)
	if o.Checker || len(got) != len(want)-1 {
		return Slip{}
	}
	text := strings.Join(got, "\n")
	lacksFirst := o.same(strings.Join(want[1:], "\n"), text)
	lacksLast := o.same(strings.Join(want[:len(got)], "\n"), text)
	weight := min(max(len(text), 2), neededWeight)
	switch {
	case lacksLast && lacksFirst:
		return Slip{form: lastLineMissing}
	case lacksLast:
		return Slip{form: lastLineMissing, want: want[len(got)], weight: weight}
	case lacksFirst:
		return Slip{form: firstLineMissing, want: want[0], weight: weight}
	}
	return Slip{}
}

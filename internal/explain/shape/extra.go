package shape

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// place is where in an output the answer stands.
type place int

const (
	// atEnd is on the last lines, or after a label such as "Answer:".
	atEnd place = iota
	atStart
	// onOwnLines is on the lines that look like an answer's, among others that do not.
	onOwnLines
	// lastTokens is at the very end, even after other numbers on its line. The last cell of a printed grid is there too.
	lastTokens
	// nowhere means that there is too much output, but no part of it can be taken for the answer.
	nowhere
)

// Extra is a submission's habit of printing more than the answer.
type Extra struct {
	place place
	// words and lines have the patterns of the tokens and of the lines of the answers that were seen.
	words, lines map[string]bool
	// sameSize means that those answers differ, but all have as many tokens.
	sameSize bool
	example  string
}

// Part is what became of an output when the extra was stripped from it.
type Part int

// The parts.
const (
	// Whole means that there was nothing to strip.
	Whole Part = iota
	RightPart
	WrongPart
	// UnclearPart means that the answer cannot be told from the rest.
	UnclearPart
)

// HasMore reports whether a wrong output has more tokens than its answer, or ends in a label with a value.
func (o Output) HasMore() bool {
	want := strings.Fields(o.Answer)
	got := strings.Fields(o.Text)
	if o.Right || len(want) == 0 || len(o.Answer) > MaxBytes {
		return false
	}
	return len(got) > len(want) || len(got) == len(want) && unlabelled(got[0], want[0]) != got[0]
}

var label = regexp.MustCompile(`^.*\pL.*[:=]`)

// unlabelled is 15 for "ans=15", unless the answer has such signs itself.
func unlabelled(token, want string) string {
	if value := label.ReplaceAllString(token, ""); value != "" && !strings.ContainsAny(want, ":=") {
		return value
	}
	return token
}

var numbers = regexp.MustCompile(`-?\d+(\.\d+)?`)

// patternOf is what a token or a line has in common with others of its kind.
func patternOf(text string) string { return numbers.ReplaceAllString(strings.ToLower(text), "0") }

// FindExtra returns the habit that outputs show, or nil where they prove none.
func FindExtra(outputs []Output) *Extra {
	e := &Extra{words: map[string]bool{}, lines: map[string]bool{}}
	var longer []Output
	var answers []string
	sizes := map[int]bool{}
	for _, o := range outputs {
		for _, line := range linesOf(o.Answer) {
			e.lines[patternOf(line)] = true
		}
		tokens := strings.Fields(o.Answer)
		for _, token := range tokens {
			e.words[patternOf(token)] = true
		}
		sizes[len(tokens)] = true
		answers = append(answers, o.Answer)
		if o.HasMore() {
			longer = append(longer, o)
		}
	}
	if len(longer) == 0 {
		return nil
	}
	e.sameSize = len(sizes) == 1 && distinct(answers) >= 3
	always := len(longer) == len(outputs)
	// Where answers vary in length, some numbers too many are a wrong answer, and no debug print.
	isApart := always || e.sameSize || !slices.ContainsFunc(longer, func(o Output) bool { return !e.hasForeignWord(o.Text) })
	isSecret := slices.ContainsFunc(longer, func(o Output) bool { return o.Secret })
	if !isApart {
		return nil
	}

	best := fit{place: nowhere}
	for e.place = atEnd; e.place < nowhere; e.place++ {
		// Each place that is tried is one more guess at a secret answer, and an attempt has only one.
		if isSecret && e.place != atEnd && e.place != lastTokens {
			continue
		}
		f := e.fit(longer)
		holds := f.isAllRight() || !isSecret && f.isPartlyRight() || !isSecret && always && e.sameSize && f.isAlwaysInPlace()
		if holds && (best.place == nowhere || f.score() > best.score()) {
			best = f
		}
	}
	e.place = best.place
	if e.place == nowhere && (!always || !e.sameSize || isSecret || longer[0].Checker || isOnlyListed(longer)) {
		return nil
	}
	if i := slices.IndexFunc(longer, func(o Output) bool { return !o.Secret }); i >= 0 {
		e.example = e.firstExtraLine(longer[i])
	}
	return e
}

// isOnlyListed is true where the tokens too many are the brackets of a list, which is a slip of its own.
func isOnlyListed(outputs []Output) bool {
	return !slices.ContainsFunc(outputs, func(o Output) bool { return o.Slip().form != punctuation })
}

func (e *Extra) hasForeignWord(text string) bool {
	for token := range strings.FieldsSeq(text) {
		if strings.ContainsFunc(token, unicode.IsLetter) && !e.words[patternOf(token)] {
			return true
		}
	}
	return false
}

// fit is how well a place accounts for the outputs that have too much.
type fit struct {
	place place
	// right has the answers that were found in the place.
	right          []string
	wrong, unclear int
	// elsewhere counts the wrong ones that have the answer as a line in another place.
	elsewhere int
}

func (e *Extra) fit(longer []Output) fit {
	f := fit{place: e.place}
	for _, o := range longer {
		switch _, part := e.Strip(o); part {
		case RightPart:
			f.right = append(f.right, strings.TrimSpace(o.Answer))
		case WrongPart:
			f.wrong++
			if hasLinesOfAnswer(o) {
				f.elsewhere++
			}
		default:
			f.unclear++
		}
	}
	return f
}

func (f fit) total() int { return len(f.right) + f.wrong + f.unclear }

// score counts different answers, of which one may be chance.
func (f fit) score() int { return max(distinct(f.right), 1) }

var commonAnswer = regexp.MustCompile(`(?i)^(-?\w|yes|no)$`)

// isAllRight wants more than one 0 that a dump happens to end in.
func (f fit) isAllRight() bool {
	switch {
	case len(f.right) < f.total():
		return false
	case f.place == lastTokens:
		return distinct(f.right) >= 3
	}
	return distinct(f.right) >= 2 || !commonAnswer.MatchString(f.right[0])
}

func (f fit) isPartlyRight() bool {
	return distinct(f.right) >= 3 && 2*len(f.right) >= f.total() && 5*f.unclear <= f.total()
}

// isAlwaysInPlace is for a submission that is seldom right: the place has something like an answer, and the answer is not usually elsewhere.
func (f fit) isAlwaysInPlace() bool {
	return f.place != lastTokens && 5*f.unclear <= f.total() && 2*f.elsewhere <= f.total()
}

// CanStrip reports whether the answer's place is known.
func (e *Extra) CanStrip() bool { return e.place != nowhere }

// Strip leaves of an output what stands in the answer's place, and judges that. It changes none that is Whole or unclear.
func (e *Extra) Strip(o Output) (Output, Part) {
	if !o.HasMore() {
		return o, Whole
	}
	text, found := e.cut(o)
	if !found {
		return o, UnclearPart
	}
	stripped := o
	stripped.Text = text + "\n"
	stripped.Right = o.accepts(text)
	switch {
	case stripped.Right:
		return stripped, RightPart
	case o.Checker && (o.Check == nil || !e.sameSize):
		// A right answer of another length would have been cut wrongly.
	case len(linesOf(o.Answer)) > 1 && hasLinesOfAnswer(o), e.isRightElsewhere(o):
	case e.resemblesAnswer(text, o.Answer):
		return stripped, WrongPart
	}
	return o, UnclearPart
}

// isRightElsewhere is true where other text has come between the answer and its usual end of the output.
func (e *Extra) isRightElsewhere(o Output) bool {
	other := *e
	other.place = onOwnLines
	text, found := other.cut(o)
	return found && o.same(o.Answer, text)
}

func (e *Extra) resemblesAnswer(text, answer string) bool {
	want := strings.Fields(answer)
	for i, token := range strings.Fields(text) {
		if pattern := patternOf(token); !e.words[pattern] && pattern != patternOf(want[i]) {
			return false
		}
	}
	return true
}

// hasLinesOfAnswer reports whether the answer's lines are among the output's, in their order.
func hasLinesOfAnswer(o Output) bool {
	want := linesOf(o.Answer)
	for _, line := range linesOf(o.Text) {
		if len(want) > 0 && o.same(want[0], line) {
			want = want[1:]
		}
	}
	return len(want) == 0
}

// cut takes as many tokens as the answer has from their place in an output.
func (e *Extra) cut(o Output) (text string, found bool) {
	want := strings.Fields(o.Answer)
	switch e.place {
	case atEnd, lastTokens:
		return cutEnd(o.Text, want, e.place == lastTokens)
	case atStart:
		return cutStart(o.Text, len(want))
	case onOwnLines:
		own := map[string]bool{}
		for _, line := range linesOf(o.Answer) {
			own[patternOf(line)] = true
		}
		text = strings.Join(slices.DeleteFunc(linesOf(o.Text), func(line string) bool {
			pattern := patternOf(line)
			return !e.lines[pattern] && !own[pattern]
		}), "\n")
		return text, len(strings.Fields(text)) == len(want)
	}
	return "", false
}

func cutEnd(text string, want []string, afterAnything bool) (string, bool) {
	before := text
	for range want {
		before = strings.TrimRightFunc(strings.TrimRightFunc(before, unicode.IsSpace), isNotSpace)
	}
	end := strings.TrimSpace(text[len(before):])
	first := strings.Fields(end)[0]
	if value := unlabelled(first, want[0]); value != first {
		return end[len(first)-len(value):], true
	}
	sameLine := strings.Fields(before[strings.LastIndexByte(before, '\n')+1:])
	return end, afterAnything || len(sameLine) == 0 || isLabel(sameLine[len(sameLine)-1])
}

func cutStart(text string, tokens int) (string, bool) {
	after := text
	for range tokens {
		after = strings.TrimLeftFunc(strings.TrimLeftFunc(after, unicode.IsSpace), isNotSpace)
	}
	restOfLine, _, _ := strings.Cut(after, "\n")
	sameLine := strings.Fields(restOfLine)
	return strings.TrimSpace(text[:len(text)-len(after)]), len(sameLine) == 0 || isLabel(sameLine[0])
}

func isNotSpace(r rune) bool { return !unicode.IsSpace(r) }

// isLabel is false of a value in a list.
func isLabel(token string) bool {
	return strings.ContainsFunc(token, unicode.IsLetter) || strings.ContainsAny(token, ":=>")
}

// firstExtraLine is something that the solver will know from their source.
func (e *Extra) firstExtraLine(o Output) string {
	kept, _ := e.cut(o)
	lines := linesOf(o.Text)
	if e.place == onOwnLines {
		own := linesOf(kept)
		lines = slices.DeleteFunc(lines, func(line string) bool { return slices.Contains(own, line) })
	}
	if e.place == atStart {
		lines = linesOf(strings.TrimPrefix(strings.TrimSpace(o.Text), kept))
	}
	if e.place == atEnd || e.place == lastTokens {
		lines = linesOf(strings.TrimSuffix(strings.TrimSpace(o.Text), kept))
	}
	if len(lines) == 0 || e.place == nowhere {
		return ""
	}
	return shorten(lines[0])
}

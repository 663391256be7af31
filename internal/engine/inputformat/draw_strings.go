package inputformat

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/airjudge/airjudge/internal/engine/inputformat/pattern"
)

// maxLetters bounds how much of a large alphabet is drawn from.
const maxLetters = 128

// formHabit picks the letters and the words of a string. Two or three letters make the repeats and
// palindromes that twenty-six never do.
func (d *drawer) formHabit(f *field, h *habit) {
	const maxFew = 5
	known := slices.Concat(f.hints, d.generator.words[f.patternText])
	if f.words != nil {
		known = f.words
	}
	if len(known) > 0 && (f.words != nil || d.oneIn(2)) {
		h.words = known
		if d.oneIn(2) {
			h.words = nil
			for range 2 + d.random.IntN(3) {
				h.words = append(h.words, pick(d, known...))
			}
		}
	}
	letters := f.alphabet.letters(maxLetters)
	if f.loop != nil && f.loop.grid != nil && f.loop.grid.row == f {
		letters = slices.DeleteFunc(letters, func(letter rune) bool { return slices.Contains(f.loop.grid.once, letter) })
		h.words = nil
	}
	if len(letters) == 0 {
		h.letters = f.alphabet.letters(1)
		return
	}
	switch {
	case len(h.words) > 0 && d.oneIn(2):
		word := []rune(pick(d, h.words...))
		letters = append(word[:min(len(word), maxLetters)], pick(d, letters...))
	case len(letters) > maxFew && d.oneIn(2):
		letters = letters[:2+d.random.IntN(maxFew-1)]
	case d.oneIn(3):
		letters = append(letters, slices.Repeat([]rune{pick(d, letters...)}, pick(d, 1, 3, 9)*len(letters))...)
	}
	h.letters = letters
}

func (d *drawer) string(f *field, fewest, most int) string {
	if text, isPlanned := d.plannedFor(f); isPlanned {
		return text
	}
	h := d.habitOf(f)
	switch {
	case f.words != nil && d.loose:
		return pick(d, f.words...)
	case f.words != nil:
		return pick(d, h.words...)
	case len(h.words) > 0 && !d.large && !d.loose && (f.alphabet == nil || f.loop != nil) && !d.oneIn(4):
		word := pick(d, h.words...)
		if length := utf8.RuneCountInString(word); fewest <= length && length <= most {
			return word
		}
	}
	if f.alphabet == nil {
		return d.match(f, h)
	}
	letters := d.letters(f, h, int(d.size(int64(fewest), int64(most))))
	d.mark(f, letters)
	if f.alphabet.has(' ') && !d.format.exact {
		return strings.TrimSpace(string(letters))
	}
	return string(letters)
}

func (d *drawer) match(f *field, h *habit) string {
	style := pattern.Style{Repeats: d.scale, Steps: min(d.env.WorkLeft(), 2*d.maxBytes)}
	if h.mode <= small && !d.loose {
		style.Letters = 3
	}
	if h.mode == atBounds || h.mode == nearTop || h.mode == uniform {
		style.Repeats = max(style.Repeats, 100)
	}
	text, steps := f.pattern.Draw(d.random, style)
	_ = d.env.Spend(steps) // The writer's next step finds the work used up.
	return string(text)
}

// letters strings together single letters and, where the habit has words, pieces of those.
func (d *drawer) letters(f *field, h *habit, length int) []rune {
	const longestPiece = 32
	choices := h.letters
	if d.loose && d.marks[f.id] == nil {
		choices = f.alphabet.letters(maxLetters)
	}
	letters := make([]rune, 0, length)
	for len(letters) < length {
		if len(h.words) == 0 || !d.oneIn(3) {
			letters = append(letters, pick(d, choices...))
			continue
		}
		word := pick(d, h.words...)
		piece := []rune(word[:min(len(word), utf8.UTFMax*longestPiece)])
		if len(piece) > 0 && d.oneIn(2) {
			piece = piece[d.random.IntN(len(piece)):]
			piece = piece[:1+d.random.IntN(len(piece))]
		}
		letters = append(letters, piece...)
	}
	return letters[:length]
}

// mark puts in a row those of the grid's single letters that were planned for it.
func (d *drawer) mark(f *field, row []rune) {
	if d.marks[f.id] == nil {
		return
	}
	marks := d.marks[f.id][d.round[f.loop.id]]
	if len(marks) == 0 || len(marks) > len(row) {
		return
	}
	for i, column := range d.random.Perm(len(row))[:len(marks)] {
		row[column] = marks[i]
	}
}

package inputformat

import (
	"slices"
	"unicode"
)

// maxAlphabetRanges keeps the look-up of a letter cheap.
const maxAlphabetRanges = 128

// alphabet is a set of letters, as the first and last of each range, in the order that they were written.
type alphabet [][2]rune

// parseAlphabet reads the likes of "a-z_" and "+-*/". A dash makes a range only between two letters of one sort.
func parseAlphabet(written string) alphabet {
	var a alphabet
	for letters := []rune(written); len(letters) > 0; {
		if len(letters) >= 3 && letters[1] == '-' && isRange(letters[0], letters[2]) {
			a = append(a, [2]rune{letters[0], letters[2]})
			letters = letters[3:]
			continue
		}
		if !a.has(letters[0]) {
			a = append(a, [2]rune{letters[0], letters[0]})
		}
		letters = letters[1:]
		if len(a) > maxAlphabetRanges {
			break
		}
	}
	return a
}

func isRange(from, to rune) bool {
	both := func(first, last rune) bool { return first <= from && from < to && to <= last }
	return both('a', 'z') || both('A', 'Z') || both('0', '9') || both(unicode.MaxASCII+1, unicode.MaxRune) ||
		(from == ' ' || from == '!') && to == '~'
}

func (a alphabet) has(letter rune) bool {
	return slices.ContainsFunc(a, func(r [2]rune) bool { return r[0] <= letter && letter <= r[1] })
}

// letters lists the letters, up to a limit.
func (a alphabet) letters(limit int) []rune {
	var letters []rune
	for _, r := range a {
		for letter := r[0]; letter <= r[1] && len(letters) < limit; letter++ {
			letters = append(letters, letter)
		}
	}
	return letters
}

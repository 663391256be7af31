package property

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/airjudge/airjudge/internal/engine/inputformat"
)

const (
	// maxQuoted words, and as many letters, get properties of their own.
	maxQuoted        = 12
	maxWordLength    = 20
	maxPairedLetters = 4
)

func length(r reading) float64 { return float64(utf8.RuneCountInString(r.Value.String())) }

// addStrings is for one string or a list of them.
func (s *Set) addStrings(f field) {
	some := func(english, korean string, matches func(letters []rune) bool) {
		s.some(f, english, korean, func(r reading) bool { return matches([]rune(r.Value.String())) })
	}
	has := func(english, korean string, matches func(rune) bool) {
		some("has "+english, korean+" 포함하", func(letters []rune) bool { return slices.ContainsFunc(letters, matches) })
	}
	if f.isList {
		s.addRepeats(f)
		s.Incidental(func() { s.addOrder(f) })
		s.list(f, f.english+" differ in length", f.korean+"의 길이가 모두 같지는 않", func(list []reading) bool {
			return !every(list, func(r reading) bool { return length(r) == length(list[0]) })
		})
		s.list(f, "one of "+f.english+" is the start of a longer one", f.korean+" 중 하나가 더 긴 것의 접두사이", hasPrefixPair)
		s.most(f, "the length of the longest of "+f.english, f.korean+" 중 가장 긴 것의 길이가", length)
		s.least(f, "the length of the shortest of "+f.english, f.korean+" 중 가장 짧은 것의 길이가", length)
	} else {
		s.most(f, "the length of "+f.english, f.korean+"의 길이가", length)
	}
	has("a capital letter", "대문자를", unicode.IsUpper)
	has("a small letter", "소문자를", unicode.IsLower)
	has("a digit", "숫자를", unicode.IsDigit)
	has("a space", "공백을", unicode.IsSpace)
	some("has an odd length", "홀수 길이이", func(letters []rune) bool { return len(letters)%2 == 1 })
	some("has an even length", "짝수 길이이", func(letters []rune) bool { return len(letters)%2 == 0 })
	some("has the same character twice", "같은 문자를 두 번 이상 포함하", func(letters []rune) bool { return distinct(letters) < len(letters) })
	some("has no character twice", "같은 문자를 두 번 포함하지 않", func(letters []rune) bool { return distinct(letters) == len(letters) })
	some("has the same character twice in a row", "같은 문자를 연달아 포함하", func(letters []rune) bool { return longestRun(letters) >= 2 })
	some("has the same character three times in a row", "같은 문자를 세 번 연달아 포함하", func(letters []rune) bool { return longestRun(letters) >= 3 })
	some("has only one kind of character", "한 종류의 문자로만 되어 있", func(letters []rune) bool { return distinct(letters) == 1 })
	some("has more than one kind of character", "두 종류 이상의 문자를 포함하", func(letters []rune) bool { return distinct(letters) > 1 })
	some("is a palindrome", "회문이", isPalindrome)
	some("is not a palindrome", "회문이 아니", func(letters []rune) bool { return !isPalindrome(letters) })
	some("ends in two equal characters", "같은 문자 둘로 끝나", func(letters []rune) bool { return longestRun(letters[max(0, len(letters)-2):]) == 2 })
	some("starts and ends with the same character", "같은 문자로 시작하고 끝나", func(letters []rune) bool {
		return len(letters) > 0 && letters[0] == letters[len(letters)-1]
	})
	s.addQuoted(f)
}

// addQuoted adds facts about particular words and letters. All are from inputs that the reader can see.
func (s *Set) addQuoted(f field) {
	var words []string
	counts := map[string]int{}
	for _, in := range slices.Concat([]*inputformat.Input{s.source.Shown}, s.source.Samples) {
		for _, r := range in.Fields()[f.index].Readings {
			word := r.Value.String()
			if len(words) < maxQuoted && len(word) <= maxWordLength && !slices.Contains(words, word) {
				words = append(words, word)
			}
			for _, letter := range word {
				counts[string(letter)]++
			}
		}
	}
	for _, word := range words {
		quoted := strconv.Quote(word)
		s.some(f, "is "+quoted, quoted+"이", func(r reading) bool { return r.Value.String() == word })
	}
	// A necessary letter is one that the failing input has, so those come first.
	shown := string(s.source.Shown.Canonical())
	letters := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(letters, func(a, b string) int {
		return min(1, strings.Count(shown, b)) - min(1, strings.Count(shown, a))
	})
	for _, letter := range letters[:min(len(letters), maxQuoted)] {
		quoted := strconv.Quote(letter)
		has := func(r reading) bool { return strings.Contains(r.Value.String(), letter) }
		s.some(f, "contains "+quoted, quoted+" 문자를 포함하", has)
		s.Incidental(func() {
			s.some(f, "starts with "+quoted, quoted+" 문자로 시작하", func(r reading) bool { return strings.HasPrefix(r.Value.String(), letter) })
			s.some(f, "ends with "+quoted, quoted+" 문자로 끝나", func(r reading) bool { return strings.HasSuffix(r.Value.String(), letter) })
		})
		s.Fact("there is no "+quoted+" in "+f.english, f.korean+"에 "+quoted+" 문자가 없", func(in *subject) bool { return !slices.ContainsFunc(f.in(in), has) })
		s.Count("the count of "+quoted+" in "+f.english, f.korean+"에 든 "+quoted+" 문자의 개수가", func(in *subject) int { return occurrences(f.in(in), letter) })
	}
	s.Incidental(func() { s.addLetterPairs(f, letters[:min(len(letters), maxPairedLetters)]) })
}

func (s *Set) addLetterPairs(f field, letters []string) {
	for _, first := range letters {
		for _, second := range letters {
			pair := strconv.Quote(first + second)
			s.some(f, "contains "+pair, pair+" 부분을 포함하", func(r reading) bool { return strings.Contains(r.Value.String(), first+second) })
			if first != second {
				more := strconv.Quote(first)
				fewer := strconv.Quote(second)
				s.Fact("there are more "+more+" than "+fewer+" in "+f.english, f.korean+"에 "+more+" 문자가 "+fewer+" 문자보다 많", func(in *subject) bool {
					return occurrences(f.in(in), first) > occurrences(f.in(in), second)
				})
			}
		}
	}
}

func occurrences(readings []reading, letter string) int {
	count := 0
	for _, r := range readings {
		count += strings.Count(r.Value.String(), letter)
	}
	return count
}

func (s *Set) addTwoStrings(a, b field) {
	s.both(a, b, a.english+" equals "+b.english, a.korean+"이 "+b.korean+"과 같", func(x, y reading) bool { return compare(x, y) == 0 })
	s.both(a, b, a.english+" differs from "+b.english, a.korean+"이 "+b.korean+"과 같지 않", func(x, y reading) bool { return compare(x, y) != 0 })
	s.both(a, b, a.english+" is longer than "+b.english, a.korean+"의 길이가 "+b.korean+"보다 크", func(x, y reading) bool { return length(x) > length(y) })
	s.both(a, b, a.english+" is shorter than "+b.english, a.korean+"의 길이가 "+b.korean+"보다 작", func(x, y reading) bool { return length(x) < length(y) })
	s.both(a, b, a.english+" and "+b.english+" differ in length", a.korean+"과 "+b.korean+"의 길이가 같지 않", func(x, y reading) bool { return length(x) != length(y) })
	s.both(a, b, a.english+" contains "+b.english, a.korean+"이 "+b.korean+"을 포함하", func(x, y reading) bool {
		return strings.Contains(x.Value.String(), y.Value.String())
	})
}

func distinct(letters []rune) int { return len(slices.Compact(slices.Sorted(slices.Values(letters)))) }

func longestRun(letters []rune) int {
	longest := 0
	start := 0
	for i, letter := range letters {
		if letter != letters[start] {
			start = i
		}
		longest = max(longest, i+1-start)
	}
	return longest
}

func isPalindrome(letters []rune) bool {
	reversed := slices.Clone(letters)
	slices.Reverse(reversed)
	return slices.Equal(letters, reversed)
}

func hasPrefixPair(list []reading) bool {
	sorted := slices.SortedFunc(slices.Values(list), compare)
	for i := 1; i < len(sorted); i++ {
		if compare(sorted[i-1], sorted[i]) != 0 && strings.HasPrefix(sorted[i].Value.String(), sorted[i-1].Value.String()) {
			return true
		}
	}
	return false
}

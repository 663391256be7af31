package property

import (
	"fmt"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/engine/inputformat"
	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
)

// phrase is some words in both languages.
type phrase struct{ english, korean string }

// field is a field of the format, with a name that a solver can follow.
type field struct {
	// The name is a plural for a list. In Korean it ends in 값 or 값들, so that its particles are always the same.
	phrase
	index, loop int
	kind        expr.Kind
	isList      bool
	// within is empty unless the field makes several lists, and then starts a clause about one of them.
	within phrase
}

func (f field) in(s *subject) []reading { return s.fields[f.index].Readings }

// lists has no empty one.
func (f field) lists(s *subject) [][]reading {
	all := f.in(s)
	if f.within.english == "" && len(all) > 0 {
		return [][]reading{all}
	}
	return passesOf(all)
}

func passesOf(all []reading) [][]reading {
	var lists [][]reading
	start := 0
	for i := range all {
		if i+1 == len(all) || all[i+1].Pass != all[i].Pass {
			lists = append(lists, all[start:i+1])
			start = i + 1
		}
	}
	return lists
}

// one is the subject of a clause about any one of the field's readings.
func (f field) one() phrase {
	if f.isList {
		return phrase{"one of " + f.english, f.korean + " 중 하나가"}
	}
	return phrase{f.english, f.korean + "이"}
}

// sighting is a field as one input has it.
type sighting struct {
	readings []reading
	lines    []string
}

// nameFields leaves out any field that cannot be pointed to.
func nameFields(source Source) []field {
	shown := source.Shown.Fields()
	sightings := make([][]sighting, len(shown))
	for _, in := range slices.Concat([]*inputformat.Input{source.Shown}, source.Samples, source.Examples) {
		lines := strings.Split(strings.TrimSuffix(string(in.Canonical()), "\n"), "\n")
		for i, f := range in.Fields() {
			if len(f.Readings) > 0 {
				sightings[i] = append(sightings[i], sighting{f.Readings, lines})
			}
		}
	}
	uses := map[string]int{}
	for _, f := range shown {
		uses[f.Name]++
	}
	var fields []field
	for i, f := range shown {
		if len(sightings[i]) == 0 || len(fields) == maxFields {
			continue
		}
		named := field{index: i, loop: f.Loop, kind: f.Kind, isList: f.Repeats, within: within(sightings[i])}
		switch {
		case source.HasNames && uses[f.Name] == 1 && f.Repeats:
			named.phrase = phrase{"the values of " + f.Name, f.Name + " 값들"}
		case source.HasNames && uses[f.Name] == 1:
			named.phrase = phrase{f.Name, f.Name + " 값"}
		case len(f.Readings) > 0:
			named.phrase = byPlace(f, sightings[i])
		}
		if named.english != "" {
			fields = append(fields, named)
		}
	}
	return fields
}

func within(sightings []sighting) phrase {
	several := false
	oneLineEach := true
	for _, seen := range sightings {
		lists := passesOf(seen.readings)
		several = several || len(lists) > 1
		for _, list := range lists {
			oneLineEach = oneLineEach && list[0].Line == list[len(list)-1].Line
		}
	}
	switch {
	case !several:
		return phrase{}
	case oneLineEach:
		return phrase{"within some line ", "어떤 줄 안에서 "}
	}
	return phrase{"within some group of lines ", "어떤 줄 묶음 안에서 "}
}

// layout says what is true of a field's place in every input that has it.
type layout struct {
	// sameLine and sameWord are about where its first reading is.
	sameLine, sameWord bool
	// oneLine means that all its readings share a line, and toLineEnd that they are the whole rest of their lines.
	oneLine, toLineEnd bool
	// column means one reading a line, at the same word, and unbroken that no line between two readings lacks one.
	column, unbroken bool
	// toLastLine means that the last line has a reading, and wholeLine that each reading is all of a line.
	toLastLine, wholeLine bool
}

func layoutOf(sightings []sighting) layout {
	l := layout{true, true, true, true, true, true, true, true}
	model := sightings[0].readings[0]
	for _, seen := range sightings {
		first := seen.readings[0]
		last := seen.readings[len(seen.readings)-1]
		l.sameLine = l.sameLine && first.Line == model.Line
		l.sameWord = l.sameWord && first.Word == model.Word
		l.oneLine = l.oneLine && first.Line == last.Line
		l.toLastLine = l.toLastLine && last.Line == len(seen.lines)
		for i, r := range seen.readings {
			next := reading{}
			if i+1 < len(seen.readings) {
				next = seen.readings[i+1]
			}
			l.column = l.column && r.Word == model.Word && next.Line != r.Line
			l.unbroken = l.unbroken && next.Line <= r.Line+1
			if next.Line == r.Line {
				l.toLineEnd = l.toLineEnd && next.Word == r.Word+1
				l.wholeLine = false
				continue
			}
			line := ""
			if r.Line <= len(seen.lines) {
				line = seen.lines[r.Line-1]
			}
			words := len(strings.Fields(line))
			l.toLineEnd = l.toLineEnd && r.Word == words && (next.Line == 0 || next.Word == model.Word)
			l.wholeLine = l.wholeLine && (words == 1 && r.Word == 1 || line == r.Value.String())
		}
	}
	return l
}

// byPlace names a field by where it stands. The first sighting is the failing input, which is pointed to where the place varies.
func byPlace(f inputformat.Field, sightings []sighting) phrase {
	l := layoutOf(sightings)
	first := f.Readings[0]
	noun := "number"
	if f.Kind == expr.Text {
		noun = "string"
	}
	item := phrase{"the " + noun, "값"}
	switch {
	case l.wholeLine:
	case first.Word == 0:
		return phrase{}
	default:
		item = phrase{"the " + ordinal(first.Word) + " value", fmt.Sprintf("%d번째 값", first.Word)}
	}
	here := phrase{fmt.Sprintf("%s of line %d", item.english, first.Line), fmt.Sprintf("%d번째 줄의 %s", first.Line, item.korean)}
	isRows := l.toLineEnd && l.sameWord && first.Word == 1
	switch {
	case !f.Repeats && l.sameLine && l.sameWord:
		return here
	case !f.Repeats && l.toLastLine && l.sameWord:
		return phrase{item.english + " of the last line", "마지막 줄의 " + item.korean}
	case !f.Repeats:
		return phrase{"the value that in the failing input is " + here.english, "반례에서 " + here.korean + "에 해당하는 값"}
	case l.oneLine && isRows && l.sameLine:
		return phrase{fmt.Sprintf("the %ss of line %d", noun, first.Line), fmt.Sprintf("%d번째 줄의 값들", first.Line)}
	case l.oneLine && isRows && l.toLastLine:
		return phrase{"the " + noun + "s of the last line", "마지막 줄의 값들"}
	case l.sameLine && l.unbroken && l.toLastLine && isRows:
		return phrase{fmt.Sprintf("the %ss from line %d on", noun, first.Line), fmt.Sprintf("%d번째 줄부터의 값들", first.Line)}
	case l.sameLine && l.unbroken && l.toLastLine && l.column:
		return phrase{fmt.Sprintf("%ss of the lines from line %d on", item.english, first.Line), fmt.Sprintf("%d번째 줄부터 각 줄의 %s들", first.Line, item.korean)}
	}
	return phrase{"the values like " + here.english + " in the failing input", "반례의 " + here.korean + "과 같은 종류의 값들"}
}

func ordinal(n int) string {
	words := []string{"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"}
	if n <= len(words) {
		return words[n-1]
	}
	if n%100/10 != 1 && 1 <= n%10 && n%10 <= 3 {
		return fmt.Sprint(n, [...]string{"st", "nd", "rd"}[n%10-1])
	}
	return fmt.Sprint(n, "th")
}

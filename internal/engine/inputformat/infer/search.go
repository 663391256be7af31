package infer

import (
	"iter"
	"slices"
	"strings"
)

const (
	maxItems   = 14
	maxDepth   = 2
	maxScalars = 12
	maxKinds   = 9
	// Each pass of the search may take searchSteps, and stepsPerLine for each line of its tests.
	searchSteps  = 100_000
	stepsPerLine = 20
)

// freedom is what a pass of the search may use. The plainest layout that fits is the likeliest, so each pass allows more.
type freedom struct {
	// size bounds the lines and loops of the whole layout. With enough of them, anything fits a few small tests.
	size int
	// nested allows loops of several lines, and open those with no count.
	nested, open bool
	// loose allows lines of any length, and mixed a column that has both numbers and words.
	loose, mixed bool
}

var passes = []freedom{
	{size: maxItems},
	{size: 7, nested: true},
	{size: 5, nested: true, open: true},
	{size: 6, nested: true, loose: true},
	{size: maxItems, nested: true},
	{size: maxItems, open: true, loose: true, mixed: true},
}

// search looks, depth first, for a layout that takes every line of every test.
type search struct {
	freedom
	walker
	// public has the first words of the samples' lines.
	public map[string]bool
}

// findLayout returns nil if it finds none.
func findLayout(documents []*document) []*item {
	var starts []place
	steps := searchSteps
	public := map[string]bool{}
	for _, d := range documents {
		starts = append(starts, place{document: d})
		steps += stepsPerLine*len(d.lines) + len(d.Input)
		for _, line := range d.lines {
			if d.Sample {
				public[wordsOf(line)[0]] = true
			}
		}
	}
	for _, pass := range passes {
		s := &search{freedom: pass, walker: walker{stepsLeft: steps}, public: public}
		for layout, ends := range s.layouts(starts, nil, 0) {
			if !slices.ContainsFunc(ends, func(p place) bool { return !p.isEnd() }) {
				return layout
			}
		}
	}
	return nil
}

// layouts yields each run of items that fits at all the places, and where it ends. known are the columns that counts may use.
func (s *search) layouts(starts []place, known []*column, depth int) iter.Seq2[[]*item, []place] {
	return func(yield func([]*item, []place) bool) {
		var extend func(layout []*item, places []place, known []*column) bool
		extend = func(layout []*item, places []place, known []*column) bool {
			// Each loop around the layout takes a line of the format too.
			room := s.size - depth - sizeOf(layout)
			if room == 0 {
				return true
			}
			for next := range s.candidates(places, known, depth) {
				if 1+sizeOf(next.body) > room {
					continue
				}
				ends := s.advance(next, places)
				if ends == nil {
					continue
				}
				longer := append(slices.Clip(layout), next)
				alsoKnown := known
				if len(next.shapes) == 1 {
					alsoKnown = slices.Concat(known, next.shapes[0].scalars)
				}
				if !yield(longer, ends) || !extend(longer, ends, alsoKnown) {
					return false
				}
			}
			return s.stepsLeft > 0
		}
		extend(nil, starts, known)
	}
}

func sizeOf(layout []*item) int {
	size := 0
	for range itemsOf(layout) {
		size++
	}
	return size
}

// advance returns where an item ends in each test, or nil unless it fits all and takes a line of some.
func (s *search) advance(next *item, places []place) []place {
	ends := make([]place, len(places))
	moved := false
	for i, p := range places {
		var fits bool
		if ends[i], fits = s.items([]*item{next}, p); !fits {
			return nil
		}
		moved = moved || ends[i].at > p.at
	}
	if !moved {
		return nil
	}
	return ends
}

// candidates yields loops before a single line, or else m lines would be read as one and then m-1.
func (s *search) candidates(places []place, known []*column, depth int) iter.Seq[*item] {
	return func(yield func(*item) bool) {
		var loops []item
		for _, c := range counts(known) {
			if depth < maxDepth && (c.factor == 1 || s.nested && !s.loose) {
				loops = append(loops, item{count: &c})
			}
		}
		if lines := len(places[0].lines) - places[0].at; depth == 0 && lines > maxItems/2 && s.open && len(places) > 1 {
			loops = append(loops, item{count: &count{offset: lines}})
		}
		if s.open && depth == 0 {
			loops = append(loops, item{sentinel: sentinelOf(places)})
		}
		// A loop with no count fits nearly anywhere, so the line that may be a heading goes before it.
		line := s.lineItem(places, known)
		for _, loop := range loops {
			if loop.count == nil && line != nil && s.loose && places[0].at == 0 {
				if !yield(line) {
					return
				}
			}
			for body := range s.bodies(loop, places, known, depth) {
				loop.body = body
				if !yield(new(loop)) {
					return
				}
			}
		}
		if line != nil {
			yield(line)
		}
	}
}

// counts lists what may count lines or words, the plainest first.
func counts(known []*column) []count {
	var all []count
	for _, form := range [][2]int{{1, 0}, {1, -1}, {1, 1}, {2, 0}, {2, -1}, {2, -2}} {
		for _, c := range known[max(0, len(known)-maxScalars):] {
			all = append(all, count{column: c, factor: form[0], offset: form[1]})
		}
	}
	return all
}

// sentinelOf returns the last line of every test, if that is the same in all and a sample has it.
func sentinelOf(places []place) string {
	last := ""
	isPublic := false
	for _, p := range places {
		if p.isEnd() || last != "" && p.lines[len(p.lines)-1] != last {
			return ""
		}
		last = p.lines[len(p.lines)-1]
		isPublic = isPublic || p.Sample
	}
	if len(places) == 1 || !isPublic && strings.Trim(last, "-01 ") != "" {
		return ""
	}
	return last
}

// bodies yields what a loop may repeat: one line, judged by all that the loop would take, or several, judged by its first rounds.
func (s *search) bodies(loop item, places []place, known []*column, depth int) iter.Seq[[]*item] {
	return func(yield func([]*item) bool) {
		var firsts, lines []place
		for _, p := range places {
			rounds := len(p.lines) - p.at - min(1, len(loop.sentinel))
			if loop.count != nil {
				rounds = loop.count.at(p)
			}
			if rounds < 0 || p.at+rounds > len(p.lines) || s.stepsLeft < 0 {
				return
			}
			if rounds > 0 {
				firsts = append(firsts, p)
			}
			for range rounds {
				lines = append(lines, p)
				p.at++
			}
		}
		if len(lines) == len(firsts) {
			return // A loop that never repeats is more likely a line.
		}
		if line := s.lineItem(lines, known); line != nil && !yield([]*item{line}) {
			return
		}
		// Loose lines fit anywhere, so there would be no end to the ways of nesting them.
		if !s.nested || s.loose && depth > 0 {
			return
		}
		for body := range s.layouts(firsts, known, depth+1) {
			if (len(body) > 1 || body[0].shapes == nil) && !yield(body) {
				return
			}
		}
	}
}

// row is a line of a test, as words.
type row struct {
	place
	words []string
}

// lineItem finds the shape of the lines at some places, or returns nil.
func (s *search) lineItem(places []place, known []*column) *item {
	rows := make([]row, len(places))
	for i, p := range places {
		rows[i].place = p
		if !p.isEnd() {
			rows[i].words = wordsOf(p.lines[p.at])
		}
		s.stepsLeft -= 1 + len(rows[i].words)/4
	}
	if plain := s.shapeOf(rows, known); plain != nil {
		return &item{shapes: []*shape{plain}}
	}
	if kinds := s.kindsOf(rows, known); kinds != nil {
		return &item{shapes: kinds}
	}
	if anyLine := (&shape{array: &column{}}); s.mixed || s.loose && !mixesNumbersAndWords(anyLine, rows) {
		return &item{shapes: []*shape{anyLine}}
	}
	return nil
}

func (s *search) shapeOf(rows []row, known []*column) *shape {
	const shortestArray = 4
	width := len(rows[0].words)
	isFixed := !slices.ContainsFunc(rows, func(r row) bool { return len(r.words) != width })
	found := arrayShape(rows, known)
	switch {
	case isFixed && width <= maxScalars && (found == nil || width < shortestArray || found.scalars != nil || *found.length != count{found.length.column, 1, 0}):
		found = &shape{scalars: newColumns(width)}
	case isFixed && found == nil:
		found = &shape{array: &column{}, length: &count{offset: width}}
	}
	if found == nil || !s.mixed && mixesNumbersAndWords(found, rows) {
		return nil
	}
	return found
}

func newColumns(count int) []*column {
	var columns []*column
	for range count {
		columns = append(columns, &column{})
	}
	return columns
}

// arrayShape looks for a few single values, and then as many words as a count says.
func arrayShape(rows []row, known []*column) *shape {
	const maxBeforeArray = 3
	for before := 0; before <= maxBeforeArray; before++ {
		scalars := newColumns(before)
		for _, length := range counts(slices.Concat(known, scalars)) {
			misfits := func(r row) bool {
				if len(r.words) < before {
					return true
				}
				for i, c := range scalars {
					r.place = r.with(c, r.words[i])
				}
				// An empty array has no line, so this one belongs to what follows.
				return length.at(r.place) != len(r.words)-before && (before > 0 || length.at(r.place) != 0)
			}
			if !slices.ContainsFunc(rows, misfits) && slices.ContainsFunc(rows, func(r row) bool { return before > 0 || length.at(r.place) > 0 }) {
				return &shape{scalars: scalars, array: &column{}, length: &length}
			}
		}
	}
	return nil
}

func mixesNumbersAndWords(s *shape, rows []row) bool {
	isNumber := map[int]bool{}
	for _, r := range rows {
		if s.scalars == nil && s.length != nil && s.length.at(r.place) == 0 {
			continue
		}
		for i, word := range r.words {
			i = min(i, len(s.scalars))
			looks := strings.Trim(word, "-.0123456789") == "" && strings.ContainsAny(word, "0123456789")
			if earlier, seen := isNumber[i]; seen && earlier != looks {
				return true
			}
			isNumber[i] = looks
		}
	}
	return false
}

// kindsOf finds a shape for each first word. A word that no sample has must be a single letter or digit.
func (s *search) kindsOf(rows []row, known []*column) []*shape {
	var kinds []string
	rowsOf := map[string][]row{}
	for _, r := range rows {
		if len(r.words) == 0 || len(r.words[0]) > 1 && !s.public[r.words[0]] {
			return nil
		}
		kind := r.words[0]
		if rowsOf[kind] == nil {
			kinds = append(kinds, kind)
		}
		r.words = r.words[1:]
		rowsOf[kind] = append(rowsOf[kind], r)
	}
	// With few lines of each, any first words would pass for kinds.
	if len(kinds) < 2 || len(kinds) > maxKinds || len(rows) < 3*len(kinds) {
		return nil
	}
	slices.Sort(kinds)
	var shapes []*shape
	for _, kind := range kinds {
		found := s.shapeOf(rowsOf[kind], known)
		if found == nil {
			return nil
		}
		found.kind = kind
		shapes = append(shapes, found)
	}
	return shapes
}

package inputformat

import "github.com/airjudge/airjudge/internal/engine/inputformat/expr"

// noChoice stands where there is no index of a choice.
const noChoice = -1

// choice is one decision that an input embodies: a field's value, a kind of line, or the rounds of a loop with no count.
type choice struct {
	// node is the id of the step that made it, and field is nil unless that is a field.
	node  int
	field *field
	value expr.Value
	// text is a field's value as it was written.
	text     string
	min, max expr.Value
	line     int
	// driver is the choice that gave this one its upper bound or, for a string, its length.
	driver int
}

// run is one pass through a loop.
type run struct {
	loop *repeat
	// drivers are the choices that gave the loop its count.
	drivers []int
	// starts has the first choice of each round, and last the one that follows the loop.
	starts []int
}

func (r *run) rounds() int { return len(r.starts) - 1 }

// record is what a reader notes on its way. Every method does nothing on a nil one.
type record struct {
	text    output
	choices []choice
	runs    []*run
	// origins has the choice that each variable's value came from, by slot.
	origins []int
	// notesLeft is negative if the record is not whole. Only a format that loops without reading gets there.
	notesLeft int
}

func newRecord(f *Format, inputBytes int) *record {
	const (
		baseNotes    = 200_000
		notesPerByte = 4
	)
	r := &record{origins: make([]int, f.slots), notesLeft: baseNotes + notesPerByte*inputBytes}
	for slot := range r.origins {
		r.origins[slot] = noChoice
	}
	return r
}

// takesNote counts a note, and reports whether to make it.
func (r *record) takesNote() bool {
	if r == nil {
		return false
	}
	r.notesLeft--
	return r.notesLeft >= 0
}

func (r *record) word(text string) {
	if r.takesNote() {
		r.text.word(text)
	}
}

func (r *record) endLine() {
	if r.takesNote() {
		r.text.endLine()
	}
}

func (r *record) originsOf(x *expr.Expr) []int {
	var origins []int
	for _, slot := range x.Slots() {
		if r.origins[slot] != noChoice {
			origins = append(origins, r.origins[slot])
		}
	}
	return origins
}

func (r *record) originOf(x *expr.Expr) int { return append(r.originsOf(x), noChoice)[0] }

func (r *record) read(f *field, c choice) {
	if !r.takesNote() {
		return
	}
	c.node = f.id
	c.field = f
	c.driver = r.originOf(f.max)
	if f.target != nil {
		r.origins[f.target.Slot] = len(r.choices)
	}
	r.choices = append(r.choices, c)
	r.text.word(c.text)
}

func (r *record) assigned(s assignment) {
	if r.takesNote() {
		r.origins[s.target.Slot] = r.originOf(s.value)
	}
}

func (r *record) decided(node, option int) {
	if r.takesNote() {
		r.choices = append(r.choices, choice{node: node, value: expr.Int(int64(option)), driver: noChoice})
	}
}

// startRun gives a loop with no count a choice of its own, which endRun fills in.
func (r *record) startRun(loop *repeat) *run {
	if !r.takesNote() {
		return nil
	}
	started := &run{loop: loop, drivers: r.originsOf(loop.count)}
	if loop.ending != afterCount {
		started.drivers = []int{len(r.choices)}
		r.decided(loop.id, 0)
	}
	r.runs = append(r.runs, started)
	return started
}

func (r *record) startRound(current *run) {
	if r.takesNote() {
		current.starts = append(current.starts, len(r.choices))
	}
}

func (r *record) endRun(ended *run) {
	if !r.takesNote() {
		return
	}
	ended.starts = append(ended.starts, len(r.choices))
	if ended.loop.ending != afterCount {
		r.choices[ended.drivers[0]].value = expr.Int(int64(ended.rounds()))
	}
}

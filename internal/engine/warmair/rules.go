package warmair

import (
	"slices"
	"strconv"

	"github.com/airjudge/airjudge/internal/engine"
)

// rules are the steps of a simulation. A mistake replaces one of them.
type rules struct {
	// setUp places the heaters, the inspected cells and the walls.
	setUp func(*room)
	// passes reports whether air that blows forward reaches the next line of
	// cells from a cell: straight ahead where side is 0, else on that diagonal.
	passes func(r *room, from point, forward, side int) bool
	// warm adds what one heater gives in a round to the room's gain.
	warm func(*room, heater)
	// round is what changes the temperatures, in order.
	round    []step
	finished func(*room) bool
	// count plays rounds until one reports that it was the last, and returns the answer.
	count func(playRound func() bool) int
}

type step struct {
	name  string
	apply func(*room)
}

func trueRules() rules {
	return rules{
		setUp:    setUp,
		passes:   passes,
		warm:     warm,
		round:    []step{{"blow", blow}, {"exchange", exchange}, {"cool", cool}},
		finished: finished,
		count:    count,
	}
}

type heater struct {
	point
	facing int
}

// room is the state of one simulation.
type room struct {
	*input
	rules     rules
	round     int
	heaters   []heater
	inspected []int
	// walled has a bit for each side of a cell on which there is a wall.
	walled []uint8
	// gain is what all heaters add in a round, which is the same every round.
	gain []int
	// pairs are the neighbours with no wall between them.
	pairs               [][2]int
	temperature, before []int
}

// Answer implements engine.Input.
func (in *input) Answer() string { return strconv.Itoa(in.chocolates()) }

func (in *input) chocolates() int {
	in.solved.Do(func() { in.answer = in.Play(nil) })
	return in.answer
}

// Play implements engine.Input.
func (in *input) Play(observe engine.Observer) int { return trueRules().play(in, observe) }

func (rules rules) play(in *input, observe engine.Observer) int {
	r := rules.newRoom(in)
	if observe != nil {
		observe(engine.Frame{Step: engine.Start, Cells: r.temperature})
	}
	return rules.count(func() bool {
		r.playRound(observe)
		return rules.finished(r)
	})
}

func (r *room) playRound(observe engine.Observer) {
	r.round++
	for _, step := range r.rules.round {
		step.apply(r)
		if observe != nil {
			observe(engine.Frame{Round: r.round, Step: step.name, Cells: r.temperature})
		}
	}
}

func (rules rules) newRoom(in *input) *room {
	size := len(in.cells)
	r := &room{
		input: in, rules: rules, walled: make([]uint8, size), pairs: make([][2]int, 0, 2*size),
		gain: make([]int, size), temperature: make([]int, size), before: make([]int, size),
	}
	rules.setUp(r)
	for _, h := range r.heaters {
		rules.warm(r, h)
	}
	for i := range size {
		p := in.point(i)
		for _, side := range [...]int{right, down} {
			if r.open(p, side) {
				r.pairs = append(r.pairs, [2]int{i, in.index(p.step(side))})
			}
		}
	}
	return r
}

// open reports whether a step from a cell stays on the grid and crosses no wall.
func (r *room) open(from point, direction int) bool {
	return r.contains(from.step(direction)) && r.walled[r.index(from)]&(1<<direction) == 0
}

func setUp(r *room) {
	for _, i := range r.where(isHeater) {
		r.heaters = append(r.heaters, heater{r.point(i), r.cells[i]})
	}
	r.inspected = r.where(isInspected)
	for _, w := range r.walls {
		r.build(w)
	}
}

func (r *room) build(w wall) {
	r.walled[r.index(w.point)] |= 1 << w.side
	r.walled[r.index(w.step(w.side))] |= 1 << opposite[w.side]
}

func passes(r *room, from point, forward, side int) bool {
	if side == 0 {
		return r.open(from, forward)
	}
	return r.open(from, side) && r.open(from.step(side), forward)
}

// sidesOf lists the ways on for air that blows forward: straight ahead, and the two diagonals.
var sidesOf = [...][3]int{right: {0, up, down}, left: {0, up, down}, up: {0, left, right}, down: {0, left, right}}

const heaterPower = 5

func warm(r *room, h heater) {
	r.blowFrom(h, func(cell, power int) { r.gain[cell] += power })
}

// blowFrom visits once each cell that a heater's air reaches.
func (r *room) blowFrom(h heater, visit func(cell, power int)) {
	line := append(make([]point, 0, 2*heaterPower+1), h.step(h.facing))
	next := make([]point, 0, cap(line))
	for power := heaterPower; power > 0; power-- {
		for _, p := range line {
			visit(r.index(p), power)
			for _, side := range sidesOf[h.facing] {
				if to := p.step(side).step(h.facing); !slices.Contains(next, to) && r.rules.passes(r, p, h.facing, side) {
					next = append(next, to)
				}
			}
		}
		line, next = next, line
		next = next[:0]
	}
}

func blow(r *room) {
	for i, gain := range r.gain {
		r.temperature[i] += gain
	}
}

func exchange(r *room) {
	before := r.before
	after := r.temperature
	copy(before, after)
	for _, pair := range r.pairs {
		// Division rounds towards zero, so this is right whichever is the warmer.
		moved := (before[pair[0]] - before[pair[1]]) / 4
		after[pair[0]] -= moved
		after[pair[1]] += moved
	}
}

func cool(r *room) {
	for column := range r.columns {
		r.chill(0, column)
		r.chill(r.rows-1, column)
	}
	for row := 1; row < r.rows-1; row++ {
		r.chill(row, 0)
		r.chill(row, r.columns-1)
	}
}

func (r *room) chill(row, column int) {
	if i := row*r.columns + column; r.temperature[i] > 0 {
		r.temperature[i]--
	}
}

func finished(r *room) bool { return r.coldest() >= r.target }

// coldest is the lowest temperature of an inspected cell.
func (r *room) coldest() int {
	lowest := r.temperature[r.inspected[0]]
	for _, i := range r.inspected[1:] {
		lowest = min(lowest, r.temperature[i])
	}
	return lowest
}

func count(playRound func() bool) int {
	for chocolates := 1; chocolates <= maxRounds; chocolates++ {
		if playRound() {
			return chocolates
		}
	}
	return maxRounds + 1
}

package pattern

import "slices"

// Match returns the length of the longest match at the start of text, or -1. It also
// returns the steps that it took. If those are more than maxSteps, it gave up.
func (p *Pattern) Match(text []byte, maxSteps int) (length, steps int) {
	if c, fewest, most := p.run(); c != nil {
		for length < min(len(text), most) && c.has(text[length]) {
			length++
		}
		if length < fewest {
			return -1, length
		}
		return length, length
	}
	m := &matcher{text: text, maxSteps: maxSteps}
	ends := m.ends(p, []int{0})
	if len(ends) == 0 {
		return -1, m.steps
	}
	return ends[len(ends)-1], m.steps
}

// run returns the class and the counts of a pattern such as [a-z]{1,9}, and nil for any other.
func (p *Pattern) run() (c *class, fewest, most int) {
	switch {
	case p.operation == oneByte:
		return &p.class, 1, 1
	case p.operation == repetition && p.parts[0].operation == oneByte:
		return &p.parts[0].class, p.fewest, p.most
	}
	return nil, 0, 0
}

// matcher follows every way to match at once, as a sorted list of places in the text, so it never backtracks.
type matcher struct {
	text            []byte
	steps, maxSteps int
}

// ends returns where a pattern can end, given where it can start.
func (m *matcher) ends(p *Pattern, starts []int) []int {
	const stepsForAList = 4
	m.steps += stepsForAList + len(starts)
	if len(starts) == 0 || m.steps > m.maxSteps {
		return nil
	}
	if c, fewest, most := p.run(); c != nil {
		return m.endsOfRun(c, fewest, most, starts)
	}
	var ends []int
	switch p.operation {
	case sequence:
		for _, part := range p.parts {
			starts = m.ends(part, starts)
		}
		return starts
	case alternatives:
		for _, part := range p.parts {
			ends = append(ends, m.ends(part, starts)...)
		}
	case repetition:
		ends = m.endsOfRepetition(p, starts)
	default:
		if starts[len(starts)-1] == len(m.text) {
			ends = []int{len(m.text)}
		}
	}
	slices.Sort(ends)
	return slices.Compact(ends)
}

// endsOfRun looks at each byte once, however many starts there are.
func (m *matcher) endsOfRun(c *class, fewest, most int, starts []int) []int {
	var ends []int
	reach := 0
	unlisted := 0
	for _, start := range starts {
		reach = max(reach, start)
		for reach < len(m.text) && reach-start < most && c.has(m.text[reach]) {
			reach++
			m.steps++
		}
		for end := max(unlisted, start+fewest); end <= reach; end++ {
			ends = append(ends, end)
			unlisted = end + 1
		}
	}
	return ends
}

func (m *matcher) endsOfRepetition(p *Pattern, starts []int) []int {
	const stepsForAnEntry = 8
	var ends []int
	reached := map[int]bool{}
	for times := 0; len(starts) > 0 && times <= p.most; times++ {
		if times >= p.fewest {
			// A place that fewer repeats have reached leads nowhere new.
			starts = slices.DeleteFunc(slices.Clone(starts), func(at int) bool { return reached[at] })
			for _, at := range starts {
				reached[at] = true
			}
			ends = append(ends, starts...)
			m.steps += stepsForAnEntry * len(starts)
		}
		starts = m.ends(p.parts[0], starts)
	}
	return ends
}

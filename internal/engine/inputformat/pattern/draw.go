package pattern

import "math/rand/v2"

// Run describes a pattern such as [a-z]{1,9} by its printable bytes and its counts. Any other pattern has no bytes.
func (p *Pattern) Run() (letters []byte, fewest, most int) {
	c, fewest, most := p.run()
	if c == nil {
		return nil, 0, 0
	}
	return c.members(' ', '~'), fewest, most
}

func (c *class) members(from, to int) []byte {
	var members []byte
	for b := from; b <= to; b++ {
		if c.has(byte(b)) {
			members = append(members, byte(b))
		}
	}
	return members
}

// Style says what to draw from a pattern.
type Style struct {
	// Repeats is the most by which a repetition goes beyond its fewest.
	Repeats int
	// Letters, unless 0, keeps each class to so many of its first members.
	Letters int
	// Steps bounds the work, and with it the length. A text that it cuts short may not match.
	Steps int
}

// Draw returns a text that matches, and the steps that it took.
func (p *Pattern) Draw(random *rand.Rand, style Style) (text []byte, steps int) {
	d := &drawing{random: random, Style: style, members: map[*Pattern][]byte{}}
	d.draw(p)
	return d.text, style.Steps - d.Steps
}

type drawing struct {
	Style
	random  *rand.Rand
	text    []byte
	members map[*Pattern][]byte
}

func (d *drawing) draw(p *Pattern) {
	d.Steps--
	switch p.operation {
	case oneByte:
		if members := d.membersOf(p); len(members) > 0 {
			d.text = append(d.text, members[d.random.IntN(len(members))])
		}
	case sequence:
		for _, part := range p.parts {
			d.draw(part)
		}
	case alternatives:
		d.draw(p.parts[d.random.IntN(len(p.parts))])
	case repetition:
		times := p.fewest + d.random.IntN(min(p.most-p.fewest, d.Repeats)+1)
		for i := 0; i < times && d.Steps > 0; i++ {
			d.draw(p.parts[0])
		}
	}
}

// membersOf leaves out what cannot be printed, unless there is nothing else.
func (d *drawing) membersOf(p *Pattern) []byte {
	const stepsForAClass = 20
	members, known := d.members[p]
	if known {
		return members
	}
	members = p.class.members(' ', '~')
	if len(members) == 0 {
		members = p.class.members(0, 255)
	}
	if d.Letters > 0 {
		members = members[:min(len(members), d.Letters)]
	}
	d.members[p] = members
	d.Steps -= stepsForAClass
	return members
}

package inputformat

import (
	"bytes"
	"strings"
)

// cursor is a place in an input. Its words and lines are those of the teacher's
// language: any run of spaces parts two words, and blank lines count for nothing.
type cursor struct {
	text []byte
	at   int
	line int
	// inLine means that a word of the present line has been read.
	inLine bool
	// lastLine is the line of what was read last.
	lastLine int
}

func (c *cursor) rest() []byte { return c.text[c.at:] }

// AtEnd implements expr.Lookahead.
func (c *cursor) AtEnd() bool { return c.at == len(c.text) }

// NextIsOneOf implements expr.Lookahead.
func (c *cursor) NextIsOneOf(characters string) bool {
	return !c.AtEnd() && strings.IndexByte(characters, c.text[c.at]) >= 0
}

// advance reads so many bytes, whatever they are.
func (c *cursor) advance(length int) []byte {
	read := c.text[c.at : c.at+length]
	c.at += length
	if length > 0 {
		c.lastLine = c.line
	}
	c.line += bytes.Count(read, []byte{'\n'})
	return read
}

func isBlank(b byte) bool { return b == ' ' || b == '\t' || b == '\r' || b == '\f' || b == '\v' }

func (c *cursor) skipBlanks() {
	for !c.AtEnd() && isBlank(c.text[c.at]) {
		c.at++
	}
}

func (c *cursor) atLineEnd() bool {
	c.skipBlanks()
	return c.AtEnd() || c.text[c.at] == '\n'
}

// seekWord goes to the next word of the line or, if none of the line has been read, of any line.
func (c *cursor) seekWord() {
	for c.atLineEnd() && !c.inLine && !c.AtEnd() {
		c.at++
		c.line++
	}
}

// word reads the next word, which is empty if there is none.
func (c *cursor) word() []byte {
	c.seekWord()
	end := c.at
	for end < len(c.text) && c.text[end] != '\n' && !isBlank(c.text[end]) {
		end++
	}
	return c.take(end - c.at)
}

// phrase reads the rest of the line, spaces and all.
func (c *cursor) phrase() []byte {
	c.seekWord()
	line, _, _ := bytes.Cut(c.rest(), []byte{'\n'})
	return c.take(len(bytes.TrimRight(line, " \t\r\f\v")))
}

func (c *cursor) take(length int) []byte {
	if length > 0 {
		c.inLine = true
		c.lastLine = c.line
	}
	c.at += length
	return c.text[c.at-length : c.at]
}

// claimLine takes the present line for the one being read, even if it is blank.
func (c *cursor) claimLine() { c.inLine = true }

// endLine passes the end of a line, and reports whether that is what came next.
func (c *cursor) endLine() bool {
	if !c.inLine {
		return true
	}
	if !c.atLineEnd() {
		return false
	}
	if !c.AtEnd() {
		c.at++
		c.line++
	}
	c.inLine = false
	return true
}

package compare

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"sync"
)

// Match reports whether output is right, given the answer. It may stop reading
// at the first difference. An error is a fault of one of the readers.
func (o Options) Match(answer, output io.Reader) (bool, error) {
	difference, err := o.FirstDifference(answer, output)
	return difference == nil && err == nil, err
}

// Difference is where an output first departs from the answer in a way that counts. Each is an offset in bytes:
// that of a token, of the end or, where whitespace counts, of some whitespace.
type Difference struct{ Answer, Output int64 }

// FirstDifference is nil where the output is right.
func (o Options) FirstDifference(answer, output io.Reader) (*Difference, error) {
	want := newScanner(answer)
	got := newScanner(output)
	defer want.release()
	defer got.release()
	at, matched := o.match(want, got)
	if err := errors.Join(want.err, got.err); err != nil {
		return nil, fmt.Errorf("compare output with answer: %w", err)
	}
	if matched {
		return nil, nil
	}
	return new(at), nil
}

func (o Options) match(want, got *scanner) (at Difference, matched bool) {
	for {
		skipIdenticalTokens(want, got)
		matched = o.matchSpace(want, got)
		at = Difference{Answer: want.offset, Output: got.offset}
		if !matched {
			return at, false
		}
		wantEnded := len(want.peek()) == 0
		gotEnded := len(got.peek()) == 0
		if wantEnded || gotEnded {
			return at, wantEnded && gotEnded
		}
		if !o.matchToken(want, got) {
			return at, false
		}
	}
}

// LeadingRun returns the token, or the whitespace, that content starts with.
func LeadingRun(content []byte) []byte {
	n := 0
	for n < len(content) && isSpace(content[n]) == isSpace(content[0]) {
		n++
	}
	return content[:n]
}

// skipIdenticalTokens is the fast path: the same bytes match under any flags.
func skipIdenticalTokens(want, got *scanner) {
	a := want.peek()
	b := got.peek()
	const stride = 64
	n := 0
	limit := min(len(a), len(b))
	for n+stride <= limit && bytes.Equal(a[n:n+stride], b[n:n+stride]) {
		n += stride
	}
	for n < limit && a[n] == b[n] {
		n++
	}
	for n > 0 && !isSpace(a[n-1]) {
		n--
	}
	want.skip(n)
	got.skip(n)
}

func (o Options) matchSpace(want, got *scanner) bool {
	if !o.spaceSensitive {
		want.skipSpace()
		got.skipSpace()
		return true
	}
	for {
		a := want.run(true)
		b := got.run(true)
		n := min(len(a), len(b))
		if n == 0 {
			return len(a) == len(b)
		}
		if !bytes.Equal(a[:n], b[:n]) {
			return false
		}
		want.skip(n)
		got.skip(n)
	}
}

// matchToken reads a token from each side, as text and as a number at once,
// since only the end of the answer's token tells which it is.
func (o Options) matchToken(want, got *scanner) bool {
	numeric := o.HasTolerance()
	want.number.reset()
	got.number.reset()
	sameText := true
	for {
		a := want.run(false)
		b := got.run(false)
		if len(a) == 0 && len(b) == 0 {
			break
		}
		if n := min(len(a), len(b)); n > 0 {
			a = a[:n]
			b = b[:n]
		}
		sameText = sameText && o.sameText(a, b)
		if numeric {
			want.number.write(a)
			got.number.write(b)
		} else if !sameText {
			return false
		}
		want.skip(len(a))
		got.skip(len(b))
	}
	return sameText || o.withinTolerance(&want.number, &got.number)
}

func (o Options) sameText(a, b []byte) bool {
	if o.caseSensitive || len(a) != len(b) {
		return bytes.Equal(a, b)
	}
	for i := range a {
		if a[i] != b[i] && lower(a[i]) != lower(b[i]) {
			return false
		}
	}
	return true
}

func (o Options) withinTolerance(want, got *number) bool {
	answer, answerOK := want.value()
	output, outputOK := got.value()
	distance := math.Abs(output - answer)
	return answerOK && outputOK &&
		(o.absolute.given && distance <= o.absolute.value || o.relative.given && distance <= o.relative.value*math.Abs(answer))
}

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c - 'A' + 'a'
	}
	return c
}

// scanner is a window on a stream. After a read error the stream seems to end.
type scanner struct {
	source io.Reader
	unread []byte
	// offset is how much of the stream came before unread.
	offset int64
	err    error
	number number
	buffer [32 << 10]byte
}

var scanners = sync.Pool{New: func() any { return new(scanner) }}

func newScanner(source io.Reader) *scanner {
	s, _ := scanners.Get().(*scanner)
	s.source = source
	s.unread = nil
	s.offset = 0
	s.err = nil
	return s
}

func (s *scanner) release() {
	s.source = nil
	scanners.Put(s)
}

// peek returns the bytes at hand, which are none only at the end of the stream.
func (s *scanner) peek() []byte {
	if len(s.unread) == 0 {
		s.fill()
	}
	return s.unread
}

// fill reads a whole buffer, so that a trickle on one side does not make the
// other side's long token be scanned again for every byte.
func (s *scanner) fill() {
	filled := 0
	for s.source != nil && filled < len(s.buffer) {
		n, err := s.source.Read(s.buffer[filled:])
		filled += n
		if err != nil {
			s.source = nil
			if !errors.Is(err, io.EOF) {
				s.err = err
			}
		}
	}
	s.unread = s.buffer[:filled]
}

func (s *scanner) skip(n int) {
	s.unread = s.unread[n:]
	s.offset += int64(n)
}

// run returns the leading whitespace, or the leading other bytes, of what is at hand.
func (s *scanner) run(space bool) []byte {
	window := s.peek()
	n := 0
	for n < len(window) && isSpace(window[n]) == space {
		n++
	}
	return window[:n]
}

func (s *scanner) skipSpace() {
	for run := s.run(true); len(run) > 0; run = s.run(true) {
		s.skip(len(run))
	}
}

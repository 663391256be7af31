package client

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"
)

const (
	// A stream that is silent for this long is taken for dead, and opened again.
	longestSilence = time.Minute
	maxEventBytes  = 256 << 20
)

// dispatcher takes one server-sent event. Once it says finished, no more are read.
type dispatcher func(name string, data []byte) (finished bool, err error)

// stream is what is remembered from one connection to the next.
type stream struct {
	dispatch dispatcher
	lastID   string
	heard    bool // on this connection
	finished bool
}

// follow reads a route's events, and connects again where it stopped whenever the stream breaks.
func (c *Client) follow(ctx context.Context, r *request, dispatch dispatcher) error {
	r.header.Set("Accept", "text/event-stream")
	s := &stream{dispatch: dispatch}
	for breaks := 0; ; breaks++ {
		if s.lastID != "" {
			r.header.Set("Last-Event-ID", s.lastID)
		}
		s.heard = false
		var broken error
		err := c.retry(ctx, r, func(reply *http.Response) error {
			broken = s.read(reply.Body)
			return nil
		})
		if s.finished {
			return nil
		}
		if s.heard {
			breaks = 0
		}
		if err == nil && (breaks >= r.retries || !r.mayRetry(broken)) {
			err = broken
		}
		if ctx.Err() != nil {
			err = ctx.Err()
		}
		if err == nil {
			err = r.pause(ctx, broken, backoff(breaks))
		}
		if err != nil {
			return err
		}
	}
}

// read parses one connection's events, and says why they stopped short.
func (s *stream) read(body io.ReadCloser) (err error) {
	defer body.Close()
	watchdog := time.AfterFunc(longestSilence, func() { body.Close() })
	defer watchdog.Stop()
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, maxEventBytes)
	id := s.lastID
	var name string
	var data []byte
	for lines.Scan() {
		watchdog.Reset(longestSilence)
		field, value, _ := strings.Cut(lines.Text(), ":")
		value = strings.TrimPrefix(value, " ")
		switch {
		case field == "id":
			id = value
		case field == "event":
			name = value
		case field == "data":
			data = append(append(data, value...), '\n')
		case len(lines.Bytes()) == 0:
			s.lastID = id
			s.heard = s.heard || name != ""
			if s.finished, err = s.dispatch(name, data); err != nil || s.finished {
				return err
			}
			name = ""
			data = data[:0]
		}
	}
	return networkError{errors.Join(errors.New("the stream of events broke off"), lines.Err())}
}

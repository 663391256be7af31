package client

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"net/http"

	"github.com/airjudge/airjudge/client/wire"
)

// Event is one step of a submission.
type Event struct {
	// Name is wire.EventState, wire.EventTest, wire.EventDone or wire.EventExplanation.
	Name string
	// Test is set for wire.EventTest, and Submission for the others.
	Test       *wire.TestEvent
	Submission *wire.Submission
}

// Events follows a submission until its verdict and any explanation are in. A
// broken stream is taken up where it stopped, with no test or verdict repeated.
func (c *Client) Events(ctx context.Context, id string, options ...Option) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		r := c.newRequest(http.MethodGet, route("/v1/submissions/%s/events", id), nil, options)
		f := &follower{yield: yield}
		if err := c.follow(ctx, r, f.dispatch); err != nil {
			yield(Event{}, err)
		}
	}
}

// follower is what one loop over Events remembers from one connection to the next.
type follower struct {
	yield    func(Event, error) bool
	lastTest int
	judged   bool
}

func (f *follower) dispatch(name string, data []byte) (finished bool, err error) {
	event := Event{Name: name}
	var into any
	switch name {
	case wire.EventTest:
		event.Test = new(wire.TestEvent)
		into = event.Test
	case wire.EventState, wire.EventDone, wire.EventExplanation:
		event.Submission = new(wire.Submission)
		into = event.Submission
	default: // a heartbeat, or an event of a newer server
		return false, nil
	}
	if err := json.Unmarshal(data, into); err != nil {
		return false, fmt.Errorf("read a %s event: %w", name, err)
	}
	switch name {
	case wire.EventTest:
		if event.Test.Index <= f.lastTest {
			return false, nil
		}
		f.lastTest = event.Test.Index
	case wire.EventDone:
		if f.judged && !event.Submission.Explained() {
			return false, nil
		}
		if f.judged { // the explanation came while we were away
			event.Name = wire.EventExplanation
		}
		f.judged = true
	}
	last := event.Name == wire.EventExplanation || name == wire.EventDone && event.Submission.Explained()
	return !f.yield(event, nil) || last, nil
}

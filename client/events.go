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
	// Name is wire.EventState, wire.EventTest, wire.EventDone, wire.EventProgress, wire.EventExplanation or wire.EventChallenge.
	Name string
	// Test is set for wire.EventTest, and Submission for the others.
	Test       *wire.TestEvent
	Submission *wire.Submission
}

// Events follows a submission until its verdict and any explanation are in, and with UntilChallenged any
// challenge too. A broken stream is taken up where it stopped, with no test or verdict repeated.
func (c *Client) Events(ctx context.Context, id string, options ...Option) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		r := c.newRequest(http.MethodGet, route("/v1/submissions/%s/events", id), nil, options)
		f := &follower{yield: yield, challenged: r.query.Get("until") == "challenged"}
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
	// challenged means that the challenge is waited for.
	challenged bool
}

func (f *follower) dispatch(name string, data []byte) (finished bool, err error) {
	event := Event{Name: name}
	var into any
	switch name {
	case wire.EventTest:
		event.Test = new(wire.TestEvent)
		into = event.Test
	case wire.EventState, wire.EventDone, wire.EventProgress, wire.EventExplanation, wire.EventChallenge:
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
		if f.judged {
			event.Name = f.missed(*event.Submission)
		}
		if event.Name == "" {
			return false, nil
		}
		f.judged = true
	}
	last := event.Name == wire.EventExplanation || event.Name == wire.EventChallenge || name == wire.EventDone && f.hasAll(*event.Submission)
	return !f.yield(event, nil) || last, nil
}

func (f *follower) hasAll(s wire.Submission) bool {
	return s.Explained() && (s.Challenged() || !f.challenged)
}

// missed names the event that came while we were away, given the verdict as a new connection repeats it. It may be none.
func (f *follower) missed(s wire.Submission) string {
	switch {
	case f.hasAll(s) && s.Challenge != nil:
		return wire.EventChallenge
	case f.hasAll(s):
		return wire.EventExplanation
	case s.Explanation != nil && s.Explanation.Counterexample != nil:
		return wire.EventProgress
	}
	return ""
}

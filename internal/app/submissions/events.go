package submissions

import (
	"context"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/redact"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

const (
	// restateEvery keeps the place in the queue fresh, and proxies from closing a quiet stream.
	restateEvery = 5 * time.Second
	// maxFollow ends a stream, so that a revoked token stops working. The client reconnects.
	maxFollow = 10 * time.Minute
)

// Follow emits a submission's events, leaving out the first after tests. A refusal comes before any.
func (svc *Service) Follow(ctx context.Context, c caller.Caller, id string, after int, emit func(transfer.Event) error) error {
	release, err := svc.waiter.TakePlace(c)
	if err != nil {
		return err
	}
	defer release()
	number := convert.ParseID(id)
	watch := svc.queue.Watch(queue.Submission.Of(number), queue.Progress.Of(number))
	defer watch.Close()
	events := stream{svc: svc, caller: c, emit: emit, testsSent: max(after, 0)}
	deadline := time.Now().Add(maxFollow)
	for time.Now().Before(deadline) {
		if c, err = c.Refreshed(ctx, svc.store); err != nil {
			return err
		}
		events.caller = c
		s, err := svc.find(ctx, c, number)
		if err != nil {
			return err
		}
		if err := events.update(ctx, s); err != nil {
			return err
		}
		if events.state == wire.Done && !redact.AwaitsExplanation(grantOn(c, s), s) {
			return nil
		}
		select {
		case <-watch.Next():
		case <-svc.waiter.Stopping():
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// stream remembers what has been sent to one client.
type stream struct {
	svc    *Service
	caller caller.Caller
	emit   func(transfer.Event) error

	state     wire.State
	testsSent int
	lastSent  time.Time
}

// update sends whatever is new about s.
func (st *stream) update(ctx context.Context, s store.Submission) error {
	grant := grantOn(st.caller, s)
	if err := st.sendState(ctx, grant, s); err != nil {
		return err
	}
	if st.state != wire.Running || !grant.SeesTestResults() {
		return nil
	}
	for _, step := range st.svc.queue.Steps(ctx, s.Lease, st.testsSent) {
		// The moment at which its event came would tell a hidden test's time.
		if redact.IsHidden(grant, step.Test) {
			break
		}
		if err := st.sendTest(step.Index, step.Total, redact.TestResult(grant, step.Test)); err != nil {
			return err
		}
	}
	return nil
}

func (st *stream) sendState(ctx context.Context, grant access.Grant, s store.Submission) error {
	before := st.state
	st.state = convert.State(s.Judgement.ID != 0, s.Lease != "")
	quiet := time.Since(st.lastSent) > restateEvery
	switch {
	case before == wire.Done && !redact.AwaitsExplanation(grant, s):
		return st.sendSubmission(ctx, wire.EventExplanation, s)
	case st.state == wire.Done && before != wire.Done:
		tests := redact.TestResults(grant, s)
		for st.testsSent < len(tests) {
			if err := st.sendTest(st.testsSent+1, len(tests), tests[st.testsSent]); err != nil {
				return err
			}
		}
		return st.sendSubmission(ctx, wire.EventDone, s)
	case st.state != before || quiet && st.state == wire.Queued:
		return st.sendSubmission(ctx, wire.EventState, s)
	case quiet:
		return st.send(transfer.Event{})
	}
	return nil
}

func (st *stream) sendSubmission(ctx context.Context, name string, s store.Submission) error {
	return st.send(transfer.Event{Name: name, Data: st.svc.viewWithPlace(ctx, st.caller, s)})
}

func (st *stream) sendTest(index, total int, test wire.TestResult) error {
	st.testsSent = index
	return st.send(transfer.Event{ID: index, Name: wire.EventTest, Data: wire.TestEvent{Index: index, Total: total, TestResult: test}})
}

func (st *stream) send(event transfer.Event) error {
	st.lastSent = time.Now()
	return st.emit(event)
}

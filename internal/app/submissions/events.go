package submissions

import (
	"context"
	"reflect"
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

// Following says which of a submission's events are wanted.
type Following struct {
	// After leaves out so many tests.
	After int
	// Challenged keeps the stream open for a challenge, which may be long in coming.
	Challenged bool
}

// Follow emits a submission's events. A refusal comes before any.
func (svc *Service) Follow(ctx context.Context, c caller.Caller, id string, options Following, emit func(transfer.Event) error) error {
	release, err := svc.waiter.TakePlace(c)
	if err != nil {
		return err
	}
	defer release()
	number := convert.ParseID(id)
	watch := svc.queue.Watch(queue.Submission.Of(number), queue.Progress.Of(number))
	defer watch.Close()
	events := stream{svc: svc, caller: c, emit: emit, testsSent: max(options.After, 0), challenged: options.Challenged}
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
		s = svc.askForFollowUp(ctx, c, s)
		if err := events.update(ctx, s); err != nil {
			return err
		}
		if events.state == wire.Done && events.awaited == "" {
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
	svc        *Service
	caller     caller.Caller
	emit       func(transfer.Event) error
	challenged bool

	state wire.State
	// awaited is the name of the event that is to follow the verdict, or empty.
	awaited string
	// explanation is as it was last sent.
	explanation *wire.Explanation
	testsSent   int
	lastSent    time.Time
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
	awaitedBefore := st.awaited
	st.awaited = st.awaits(grant, s)
	quiet := time.Since(st.lastSent) > restateEvery
	switch {
	case before == wire.Done && st.awaited == "":
		return st.sendSubmission(ctx, awaitedBefore, s)
	case before == wire.Done && st.awaited == wire.EventExplanation:
		return st.sendProgress(ctx, grant, s, quiet)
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

func (st *stream) awaits(grant access.Grant, s store.Submission) string {
	switch {
	case redact.AwaitsExplanation(grant, s):
		return wire.EventExplanation
	case st.challenged && redact.AwaitsChallenge(grant, s):
		return wire.EventChallenge
	}
	return ""
}

// sendProgress tells of a new failing input at once, and of the place in the queue when the stream has been quiet.
func (st *stream) sendProgress(ctx context.Context, grant access.Grant, s store.Submission, quiet bool) error {
	found := redact.Explanation(grant, s, st.caller.Lang).Counterexample
	isNew := found != nil && (st.explanation == nil || st.explanation.Counterexample == nil || *st.explanation.Counterexample != *found)
	if !isNew && !quiet {
		return nil
	}
	return st.sendSubmission(ctx, wire.EventProgress, s)
}

func (st *stream) sendSubmission(ctx context.Context, name string, s store.Submission) error {
	view := st.svc.viewWithPlace(ctx, st.caller, s)
	isRepeat := name == wire.EventProgress && reflect.DeepEqual(view.Explanation, st.explanation)
	if isRepeat {
		return st.send(transfer.Event{})
	}
	st.explanation = view.Explanation
	return st.send(transfer.Event{Name: name, Data: view})
}

func (st *stream) sendTest(index, total int, test wire.TestResult) error {
	st.testsSent = index
	return st.send(transfer.Event{ID: index, Name: wire.EventTest, Data: wire.TestEvent{Index: index, Total: total, TestResult: test}})
}

func (st *stream) send(event transfer.Event) error {
	st.lastSent = time.Now()
	return st.emit(event)
}

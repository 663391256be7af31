package courses

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/queue"
)

const (
	// heartbeatEvery keeps proxies from closing a quiet stream.
	heartbeatEvery = 15 * time.Second
	// maxFollow ends a stream, so that a revoked token stops working. The client reconnects.
	maxFollow       = 10 * time.Minute
	messagesPerRead = 200
)

// Follow emits a course's events. after is the id of the last event that was received: with 0, only what is yet
// to come is sent. A refusal comes before any event.
func (svc *Service) Follow(ctx context.Context, c caller.Caller, slug string, after int, emit func(transfer.Event) error) error {
	found, err := Find(ctx, svc.store, c, slug)
	if err != nil {
		return err
	}
	if err := found.requireMember(); err != nil {
		return err
	}
	release, err := svc.waiter.TakePlace(c)
	if err != nil {
		return err
	}
	defer release()
	watch := svc.queue.Watch(queue.Course.Of(found.Course.ID))
	defer watch.Close()
	events := stream{svc: svc, slug: slug, emit: emit, lastID: max(after, 0)}
	deadline := time.Now().Add(maxFollow)
	for time.Now().Before(deadline) {
		if c, err = c.Refreshed(ctx, svc.store); err != nil {
			return err
		}
		if err := events.update(ctx, c); err != nil {
			return err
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
	svc  *Service
	slug string
	emit func(transfer.Event) error

	// lastID is one more than the message clock as far as it has been sent, since 0 stands for no id.
	lastID int
	// state stands for all that the last list of assignments was made from, and list for the list itself.
	state, list string
	lastSent    time.Time
}

func (st *stream) update(ctx context.Context, c caller.Caller) error {
	found, err := Find(ctx, st.svc.store, c, st.slug)
	if err != nil {
		return err
	}
	if err := found.requireMember(); err != nil {
		return err
	}
	clock, err := st.messageClock(ctx, found)
	if err != nil {
		return err
	}
	if st.lastID == 0 {
		st.lastID = int(clock) + 1
	}
	if err := st.sendAssignments(ctx, c, found); err != nil {
		return err
	}
	if err := st.sendMessages(ctx, c, found, clock); err != nil {
		return err
	}
	if time.Since(st.lastSent) > heartbeatEvery {
		return st.send(transfer.Event{})
	}
	return nil
}

func (st *stream) messageClock(ctx context.Context, in Found) (int64, error) {
	if m := in.Grant.Membership; m != nil {
		return m.MessageClock, nil
	}
	return st.svc.store.MessageClock(ctx, in.Course.ID)
}

// sendAssignments says nothing of a change that the caller cannot see, such as another student's extension.
func (st *stream) sendAssignments(ctx context.Context, c caller.Caller, in Found) error {
	visible := in.Visible()
	var state strings.Builder
	fmt.Fprint(&state, in.Course.Version)
	for _, a := range visible {
		percent, _ := a.View.Window.PercentAt(in.Now)
		fmt.Fprintln(&state, a.ID, a.View.Phase, a.View.Window.OpensAt.UnixMicro(), a.View.Window.DueAt.UnixMicro(), percent)
	}
	if state.String() == st.state {
		return nil
	}
	st.state = state.String()
	items, err := DescribeAll(ctx, st.svc.store, visible, in.Now, c.Lang)
	if err != nil {
		return err
	}
	list := strings.ReplaceAll(asJSON(items), `"now":`+asJSON(in.Now), "")
	if list == st.list {
		return nil
	}
	st.list = list
	return st.send(transfer.Event{ID: st.lastID, Name: wire.EventAssignments, Data: wire.List[wire.Assignment]{Items: items}})
}

func (st *stream) sendMessages(ctx context.Context, c caller.Caller, in Found, clock int64) error {
	for int64(st.lastID) <= clock {
		messages, err := st.svc.store.MessagesSince(ctx, in.readable(c), int64(st.lastID)-1, messagesPerRead)
		if err != nil {
			return err
		}
		for _, m := range messages {
			// A later one may be about an assignment that is newer than the course as it was read.
			if m.Clock > clock {
				break
			}
			st.lastID = int(m.Clock) + 1
			if err := st.send(transfer.Event{ID: st.lastID, Name: wire.EventMessage, Data: in.viewMessage(c, m)}); err != nil {
				return err
			}
		}
		if len(messages) < messagesPerRead || messages[len(messages)-1].Clock > clock {
			st.lastID = int(clock) + 1
		}
	}
	return nil
}

func (st *stream) send(event transfer.Event) error {
	st.lastSent = time.Now()
	return st.emit(event)
}

//go:build unix

package chaos

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
)

// request is a submission that somebody means to make.
type request struct {
	user       user
	submission wire.NewSubmission
	// verdict is what it gets when nothing fails.
	verdict wire.Verdict
	// Without a key, each try may be stored as a submission of its own, and so has its own reference.
	keyed bool
	// closes is the time from which it may be refused, if there is one.
	closes time.Time
}

// entry is what became of one reference.
type entry struct {
	request
	sentAt time.Time
	// An acknowledgement has the first two.
	id         string
	receivedAt time.Time
	refused    bool
}

// ledger is what the clients were told, and what the webhook's receiver heard.
type ledger struct {
	*cluster
	requests atomic.Int64
	mutex    sync.Mutex
	entries  map[string]*entry          // by reference
	events   map[string]map[string]bool // webhook ids, by submission
}

func newLedger(c *cluster) *ledger {
	return &ledger{cluster: c, entries: map[string]*entry{}, events: map[string]map[string]bool{}}
}

// send tries until it is acknowledged or refused. It returns the entry of the last try.
func (l *ledger) send(ctx context.Context, r request) *entry {
	number := l.requests.Add(1)
	var last *entry
	try := 0
	reply, err := insistBriefly(ctx, l.cluster, r.user.token, func(ctx context.Context, c *client.Client) (wire.Submission, error) {
		try++
		key := ""
		r.submission.Reference = fmt.Sprint(number, "-", try)
		if r.keyed {
			key = fmt.Sprint(number)
			r.submission.Reference = key
		}
		last = l.enter(r)
		ctx, cancel := context.WithTimeout(ctx, chaosLease)
		defer cancel()
		return c.Submit(ctx, r.submission, client.IdempotencyKey(key))
	})
	switch {
	case err == nil:
		last.id = reply.ID
		last.receivedAt = reply.CreatedAt
	case client.Code(err) == "assignment_closed" && !r.closes.IsZero() && !time.Now().Before(r.closes):
		last.refused = true
	case ctx.Err() == nil:
		l.t.Errorf("request %s of %s got %d: %v", r.submission.Reference, r.user.name, client.Status(err), err)
	}
	return last
}

// repeat sends a request with a key once more, as its author would if the reply had been lost.
func (l *ledger) repeat(ctx context.Context, e *entry) {
	reply, err := insistBriefly(ctx, l.cluster, e.user.token, func(ctx context.Context, c *client.Client) (wire.Submission, error) {
		return c.Submit(ctx, e.submission, client.IdempotencyKey(e.submission.Reference))
	})
	if reply.ID != e.id && ctx.Err() == nil {
		l.t.Errorf("a repeat of submission %s to %s got %q (%v)", e.id, e.submission.Assignment, reply.ID, err)
	}
}

// enter returns an entry that only its sender may change, and that others read once all is sent.
func (l *ledger) enter(r request) *entry {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.entries[r.submission.Reference] == nil {
		l.entries[r.submission.Reference] = &entry{request: r, sentAt: time.Now()}
	}
	return l.entries[r.submission.Reference]
}

func (l *ledger) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	var event wire.WebhookEvent
	if json.NewDecoder(r.Body).Decode(&event) != nil {
		return // Its sender was killed, so another will send it again.
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.events[event.Data.ID] == nil {
		l.events[event.Data.ID] = map[string]bool{}
	}
	l.events[event.Data.ID][r.Header.Get("Webhook-Id")] = true
}

func (l *ledger) stored() []wire.SubmissionSummary {
	return must(client.Collect(l.admin.Submissions(l.t.Context(), wire.SubmissionFilter{}, client.PageSize(1000))))(l.t)
}

func (l *ledger) audit(stored []wire.SubmissionSummary) {
	t := l.t
	l.mutex.Lock()
	defer l.mutex.Unlock()
	ids := map[string]string{}
	for _, got := range stored {
		if twin, doubled := ids[*got.Reference]; doubled {
			t.Errorf("submissions %s and %s are one request", twin, got.ID)
		}
		ids[*got.Reference] = got.ID
		e := l.entries[*got.Reference]
		if got.Verdict != e.verdict {
			t.Errorf("submission %s is %q, want %s: %s", got.ID, got.Verdict, e.verdict, got.Fault)
		}
		if got.CreatedAt.Before(e.sentAt.Truncate(time.Millisecond)) || e.id != "" && !got.CreatedAt.Equal(e.receivedAt) {
			t.Errorf("submission %s has the time %v, but was sent at %v and acknowledged as of %v", got.ID, got.CreatedAt, e.sentAt, e.receivedAt)
		}
		if e.refused || !e.closes.IsZero() && !got.CreatedAt.Before(e.closes) {
			t.Errorf("submission %s was stored at %v, for an exam that ended at %v (refused: %t)", got.ID, got.CreatedAt, e.closes, e.refused)
		}
		if events := len(l.events[got.ID]); events != 1 {
			t.Errorf("submission %s made %d webhook events", got.ID, events)
		}
	}
	for reference, e := range l.entries {
		if e.id != "" && ids[reference] != e.id {
			t.Errorf("submission %s was acknowledged, and is lost", e.id)
		}
	}
	// One statement does what would take the API a request for each submission.
	if doubled := l.column(`select submission_id::text from judgements group by submission_id having count(*) > 1`); len(doubled) > 0 {
		t.Errorf("the submissions %v were judged more than once", doubled)
	}
	t.Logf("%d requests made %d submissions", l.requests.Load(), len(stored))
}

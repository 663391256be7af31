//go:build unix

package chaos

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/contract"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/internal/testenv"
)

const (
	chaosLease = 2 * time.Second
	senders    = 8
)

func setting(t *testing.T, name, fallback string) int {
	return must(strconv.Atoi(cmp.Or(os.Getenv(name), fallback)))(t)
}

// ledger is what the clients were told, and what the webhook's receiver heard.
type ledger struct {
	mutex        sync.Mutex
	acknowledged map[string]string          // ids, by reference
	expected     map[string]wire.Verdict    // by reference
	events       map[string]map[string]bool // webhook ids, by submission
}

func TestChaos(t *testing.T) {
	total := setting(t, "AIRJUDGE_CHAOS_SUBMISSIONS", "480")
	seed := uint64(setting(t, "AIRJUDGE_CHAOS_SEED", "1"))
	s := stack.Start(t, stack.Processes(), stack.PrivatePostgres(), stack.PrivateWebhooks(), stack.Languages("c"), lease(chaosLease), stack.HighRates())
	cluster := cluster{Stack: s, t: t, apis: []*stack.Node{s.API, s.StartAPI()}, workers: []*stack.Node{s.Worker, s.StartWorker()}}
	addEcho(t, s, "echo")
	book := &ledger{acknowledged: map[string]string{}, expected: map[string]wire.Verdict{}, events: map[string]map[string]bool{}}
	receiver := httptest.NewServer(book)
	defer receiver.Close()
	must(s.Admin.CreateWebhook(t.Context(), receiver.URL))(t)

	numbers := make(chan int, total)
	var sending sync.WaitGroup
	for i := range senders {
		token := must(s.Admin.CreateUser(t.Context(), wire.NewUser{Name: fmt.Sprint("solver", i)}))(t).Token
		sending.Go(func() {
			for n := range numbers {
				book.send(t, cluster.apis, token, n)
			}
		})
	}

	// Each fault strikes while a share of the submissions is on its way.
	random := rand.New(rand.NewPCG(seed, 0))
	faults := cluster.faults()
	rounds := max(len(faults), total/100)
	struck := map[string]int{}
	for round, sent := 0, 0; round < rounds; round++ {
		if round%len(faults) == 0 {
			random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
		}
		before := sent
		for ; sent < total*(round+1)/rounds; sent++ {
			numbers <- sent
		}
		testenv.Eventually(t, "half of a round to be sent", func() bool { return len(numbers) <= (sent-before)/2 })
		fault := faults[round%len(faults)]
		fault.strike(random.IntN(2))
		struck[fault.name]++
	}
	close(numbers)
	sending.Wait()
	t.Logf("seed %d: %d submissions, through %v", seed, total, struck)
	book.audit(t, s.Admin.With(client.Retries(10)), total)
}

// send tries until it is acknowledged. Every other submission has no key, and so a new reference at each try.
func (l *ledger) send(t *testing.T, apis []*stack.Node, token string, n int) {
	output := n / 10 % 2
	submission := answers(output)
	options := []client.Option{client.IdempotencyKey("")}
	if n%10 < 1 {
		submission = program(200*time.Millisecond, output)
	}
	for try, start := 0, time.Now(); time.Since(start) < testenv.Patience; try++ {
		submission.Reference = fmt.Sprint(n, "-", try)
		if n%2 == 0 {
			submission.Reference = fmt.Sprint(n)
			options = []client.Option{client.IdempotencyKey(fmt.Sprint(n))}
		}
		l.mutex.Lock()
		l.expected[submission.Reference] = []wire.Verdict{wire.Accepted, wire.WrongAnswer}[output]
		l.mutex.Unlock()
		ctx, cancel := context.WithTimeout(t.Context(), chaosLease)
		reply, err := client.New(apis[(n/2+try)%len(apis)].URL, token, client.Retries(0), client.HTTPClient(contract.Client(t))).Submit(ctx, submission, options...)
		cancel()
		switch status := client.Status(err); {
		case err == nil:
			l.mutex.Lock()
			defer l.mutex.Unlock()
			l.acknowledged[submission.Reference] = reply.ID
			return
		case status != 0 && status != http.StatusServiceUnavailable:
			t.Errorf("submission %d got %d: %v", n, status, err)
			return
		}
		time.Sleep(50 * time.Millisecond) // A client's backoff.
	}
	t.Errorf("submission %d was never acknowledged", n)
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

func (l *ledger) audit(t *testing.T, admin *client.Client, total int) {
	// Only a queue that has stopped shrinking is a failure, however long it is.
	for least := 1 << 30; least > 0; {
		testenv.Eventually(t, fmt.Sprintf("the queue to shrink from %d", least), func() bool {
			jobs := 0
			for _, lane := range must(client.Collect(admin.Queue(t.Context())))(t) {
				jobs += lane.Waiting + lane.Running + lane.Delayed
			}
			shrank := jobs < least
			least = min(least, jobs)
			return shrank
		})
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	stored := map[string]string{}
	for _, got := range must(client.Collect(admin.Submissions(t.Context(), wire.SubmissionFilter{}, client.PageSize(1000))))(t) {
		if twin, doubled := stored[*got.Reference]; doubled {
			t.Errorf("submissions %s and %s are one request", twin, got.ID)
		}
		stored[*got.Reference] = got.ID
		expectOnly(t, admin, got.ID, l.expected[*got.Reference])
		if events := len(l.events[got.ID]); events != 1 {
			t.Errorf("submission %s made %d webhook events", got.ID, events)
		}
	}
	for reference, id := range l.acknowledged {
		if stored[reference] != id {
			t.Errorf("submission %s was acknowledged, and is lost", id)
		}
	}
	if len(l.acknowledged) != total {
		t.Errorf("%d of %d submissions were acknowledged", len(l.acknowledged), total)
	}
}

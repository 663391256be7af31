//go:build unix

package service_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/e2e/trial"
	"github.com/airjudge/airjudge/internal/testenv"
)

type post struct {
	path   string
	header http.Header
	body   []byte
}

// receiver keeps what is posted to it.
type receiver struct {
	*httptest.Server
	mutex sync.Mutex
	posts []post
}

// newReceiver answers 200, or as answer does, which is told how many posts came before.
func newReceiver(t *testing.T, answer func(w http.ResponseWriter, earlier int)) *receiver {
	r := &receiver{}
	r.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body) // A short one fails the signature.
		r.mutex.Lock()
		defer r.mutex.Unlock()
		if answer != nil {
			answer(w, len(r.posts))
		}
		r.posts = append(r.posts, post{request.URL.Path, request.Header, body})
	}))
	t.Cleanup(r.Close)
	return r
}

func (r *receiver) received() []post {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Clone(r.posts)
}

func (r *receiver) await(t *testing.T, count int) []post {
	t.Helper()
	testenv.Eventually(t, "a delivery", func() bool { return len(r.received()) >= count })
	return r.received()
}

// verified checks the signature by the scheme's own words, not by the library that made it.
func (p post) verified(t *testing.T, secret string) (event wire.WebhookEvent) {
	t.Helper()
	mac := hmac.New(sha256.New, must(base64.StdEncoding.DecodeString(strings.TrimPrefix(secret, "whsec_")))(t))
	fmt.Fprintf(mac, "%s.%s.%s", p.header.Get("webhook-id"), p.header.Get("webhook-timestamp"), p.body)
	equal(t, "signature", p.header.Get("webhook-signature"), "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)))
	if sent := time.Unix(must(strconv.ParseInt(p.header.Get("webhook-timestamp"), 10, 64))(t), 0); time.Since(sent).Abs() > 5*time.Minute {
		t.Errorf("the timestamp is %v", sent)
	}
	succeeds(t, json.Unmarshal(p.body, &event))
	return event
}

// delivered waits until a webhook's newest delivery has had so many attempts.
func delivered(t *testing.T, s *stack.Stack, webhook string, attempts int) (delivery wire.Delivery) {
	t.Helper()
	testenv.Eventually(t, "the delivery log", func() bool {
		if deliveries := all(t, s.Admin.Deliveries(t.Context(), webhook)); len(deliveries) > 0 {
			delivery = deliveries[0]
		}
		return len(delivery.Attempts) >= attempts
	})
	return delivery
}

func TestAWebhookIsSignedRetriedAndRedelivered(t *testing.T) {
	s, ctx := start(t, stack.PrivateWebhooks())
	addSum(t, s)
	r := newReceiver(t, func(w http.ResponseWriter, earlier int) {
		if earlier == 0 {
			w.WriteHeader(http.StatusInternalServerError)
		}
	})
	hook := must(s.Admin.CreateWebhook(ctx, r.URL+"/verdicts"))(t)
	lacks(t, "the list", asJSON(t, all(t, s.Admin.Webhooks(ctx))), hook.Secret)
	sent := graded(t, s.User("mina"), wire.NewSubmission{Problem: "sum", Answers: rightAnswers, Reference: "hw1"})

	delivery := delivered(t, s, hook.ID, 2)
	equal(t, "the log", row(delivery.State, delivery.Submission, delivery.Attempts[0].Status, delivery.Attempts[1].Status), row("delivered", sent.ID, 500, 200))
	must(s.Admin.Redeliver(ctx, delivery.ID))(t)
	posts := r.await(t, 3)
	for _, p := range posts {
		event := p.verified(t, hook.Secret)
		equal(t, "the event", row(p.path, p.header.Get("webhook-id"), event.Type, event.Data), row("/verdicts", posts[0].header.Get("webhook-id"), "submission.judged", sent.SubmissionSummary))
	}
	testenv.Eventually(t, "the failure to be counted", func() bool { return metric(t, s, "airjudge_webhook_failures_total") == 1 })

	kept := must(s.Admin.CreateWebhook(ctx, r.URL+"/kept"))(t)
	succeeds(t, s.Admin.DeleteWebhook(ctx, hook.ID))
	graded(t, s.Admin, toSum(wrongAnswers))
	delivered(t, s, kept.ID, 1)
	awaitIdle(t, s)
	equal(t, "after the deletion", each(r.received()[3:], func(p post) string { return p.path }), row("/kept"))
	refused(t, errOf(s.Admin.Redeliver(ctx, delivery.ID)), 404, "not_found")
}

func TestAWebhookFollowsNoRedirect(t *testing.T) {
	s, ctx := start(t, stack.PrivateWebhooks())
	addSum(t, s)
	r := newReceiver(t, func(w http.ResponseWriter, _ int) {
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(http.StatusTemporaryRedirect)
	})
	hook := must(s.Admin.CreateWebhook(ctx, r.URL+"/moved"))(t)
	graded(t, s.Admin, toSum(rightAnswers))
	delivery := delivered(t, s, hook.ID, 1)
	equal(t, "the log", row(delivery.State, delivery.Attempts[0].Status), row("pending", 307))
	equal(t, "paths", slices.Compact(each(r.received(), func(p post) string { return p.path })), row("/moved"))
}

func TestAWebhookReachesAPrivateAddressOnlyBySetting(t *testing.T) {
	s, ctx := start(t)
	addSum(t, s)
	r := newReceiver(t, nil)
	refused(t, errOf(s.Admin.CreateWebhook(ctx, r.URL)), 422, "invalid_url")

	// The worker has the last word, since a name can come to mean another address.
	lenient := s.Client(s.StartAPI(stack.PrivateWebhooks()), s.AdminToken)
	hook := must(lenient.CreateWebhook(ctx, r.URL))(t)
	graded(t, s.Admin, toSum(rightAnswers))
	trial.Contains(t, delivered(t, s, hook.ID, 1).Attempts[0].Error, "AIRJUDGE_PRIVATE_WEBHOOKS")
	equal(t, "posts", len(r.received()), 0)
}

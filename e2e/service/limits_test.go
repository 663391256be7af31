//go:build unix

package service_test

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/internal/base/config"
)

// throttled wants a 429 that says when to come back.
func throttled(t *testing.T, got reply, code string) {
	t.Helper()
	if seconds, _ := strconv.Atoi(got.header.Get("Retry-After")); got.status != http.StatusTooManyRequests || seconds < 1 || !strings.Contains(got.body, code) {
		t.Errorf("got %d with Retry-After %q: %s; want 429 %s", got.status, got.header.Get("Retry-After"), got.body, code)
	}
}

func TestTheSubmitRateIsPerUserAcrossAPIs(t *testing.T) {
	s, ctx := start(t, stack.NoWorker(), stack.API(func(c *config.API) { c.SubmitRate = 2 }))
	addSum(t, s)
	mina := s.User("mina")
	elsewhere := s.Client(s.StartAPI(), mina.Token())
	first := must(mina.Submit(ctx, toSum(rightAnswers), client.IdempotencyKey("first")))(t)
	must(elsewhere.Submit(ctx, toSum(rightAnswers)))(t)
	throttled(t, send(t, mina, "POST", "/v1/submissions", toSum(rightAnswers)), "rate_limited")
	equal(t, "a repeat while throttled", must(mina.Submit(ctx, toSum(rightAnswers), client.IdempotencyKey("first")))(t).ID, first.ID)
	must(s.User("jun").Submit(ctx, toSum(rightAnswers)))(t)
}

func TestTheCapOnWaitingSubmissions(t *testing.T) {
	s, ctx := start(t, stack.NoWorker(), stack.API(func(c *config.API) {
		c.SubmitRate = 1000
		c.MaxWaiting = 3
	}))
	addSum(t, s)
	mina := s.User("mina")
	errs := atOnce(12, func(int) error { return errOf(mina.Submit(ctx, toSum(rightAnswers))) })
	equal(t, "outcomes", outcomes(errs), map[string]int{"ok": 3, "too_many_waiting": 9})
	throttled(t, send(t, mina, "POST", "/v1/submissions", toSum(rightAnswers)), "too_many_waiting")
	must(s.User("jun").Submit(ctx, toSum(rightAnswers)))(t)

	lifted := s.StartAPI(stack.API(func(c *config.API) { c.SubmitRate = 0 }))
	must(s.Client(lifted, mina.Token()).Submit(ctx, toSum(rightAnswers)))(t)

	s.StartWorker()
	for _, id := range ids(all(t, mina.Submissions(ctx, wire.SubmissionFilter{}))) {
		awaited(t, mina, id)
	}
	must(mina.Submit(ctx, toSum(rightAnswers)))(t)
}

func TestAClassBehindOneAddressPasses(t *testing.T) {
	s, ctx := start(t, stack.API(func(c *config.API) { c.SubmitRate = 30 }))
	addSum(t, s)
	for i := range 40 {
		name := fmt.Sprint("student", i)
		must(s.Visitor.CreateUser(ctx, wire.NewUser{Name: name, Password: stack.Password}))(t)
		must(s.Visitor.As(must(logIn(t, s, name, stack.Password))(t).Token).Submit(ctx, toSum(rightAnswers)))(t)
	}
}

func TestSignUpsFromOneAddressAreLimited(t *testing.T) {
	s, _ := start(t, stack.NoWorker())
	// Short passwords cost the server no hashing.
	got := reply{status: http.StatusUnprocessableEntity}
	for tries := 0; tries < 1000 && got.status == http.StatusUnprocessableEntity; tries++ {
		got = send(t, s.Visitor, "POST", "/v1/users", wire.NewUser{Name: "mina", Password: "short"})
	}
	throttled(t, got, "rate_limited")
	s.User("mina")
}

func TestGuessingIsLimitedByTheAddressThatATrustedProxyGives(t *testing.T) {
	// These addresses only ever stand in a header.
	from := func(address string) client.Option { return client.Header("X-Forwarded-For", address) }
	for name, proxies := range map[string][]string{"trusted": {"127.0.0.0/8"}, "not trusted": nil} {
		t.Run(name, func(t *testing.T) {
			s, _ := start(t, stack.NoWorker(), stack.API(func(c *config.API) { c.TrustedProxies = proxies }))
			s.User("mina")
			errs := atOnce(12, func(i int) error {
				return errOf(logIn(t, s, "mina", "only a guess", from(fmt.Sprintf("203.0.113.%d, 192.0.2.1", i))))
			})
			equal(t, "outcomes", outcomes(errs), map[string]int{"wrong_password": 10, "rate_limited": 2})
			got := send(t, s.Visitor, "POST", "/v1/tokens", wire.NewToken{Name: "mina", Password: stack.Password}, from("192.0.2.2"))
			if proxies == nil {
				throttled(t, got, "rate_limited")
			} else {
				equal(t, "a log-in from elsewhere", got.status, 201)
			}
		})
	}
}

func TestCORSAllowsOnlyTheListedOrigins(t *testing.T) {
	const site, allowed = "https://lms.example", "Access-Control-Allow-Origin"
	s, _ := start(t, stack.NoWorker())
	equal(t, "by default", send(t, s.Visitor, "GET", "/v1/problems", nil, client.Header("Origin", site)).header.Get(allowed), "")

	open := s.Client(s.StartAPI(stack.API(func(c *config.API) { c.CORSOrigins = []string{site} })), "")
	for origin, want := range map[string]string{site: site, "https://other.example": ""} {
		browser := open.With(client.Header("Origin", origin))
		preflight := send(t, browser, "OPTIONS", "/v1/submissions", nil,
			client.Header("Access-Control-Request-Method", "POST"), client.Header("Access-Control-Request-Headers", "authorization,content-type,idempotency-key"))
		equal(t, "a preflight from "+origin, row(preflight.header.Get(allowed), preflight.header.Get("Access-Control-Allow-Credentials")), row(want, ""))
		equal(t, "a refusal to "+origin, send(t, browser, "GET", "/v1/me", nil).header.Get(allowed), want)
		equal(t, "a page to "+origin, send(t, browser, "GET", "/", nil).header.Get(allowed), "")
	}
}

func TestTheAttemptLimitHoldsUnderSimultaneousSubmissions(t *testing.T) {
	s, ctx := start(t)
	addSum(t, s)
	patch(t, s, "sum", wire.ProblemPatch{AttemptLimit: new(3)})
	mina := s.User("mina")
	apis := []*client.Client{mina, s.Client(s.StartAPI(), mina.Token())}
	errs := atOnce(20, func(i int) error { return errOf(apis[i%2].Submit(ctx, toSum(wrongAnswers))) })
	equal(t, "outcomes", outcomes(errs), map[string]int{"ok": 3, "attempt_limit": 17})
	equal(t, "attempts used", must(mina.Problem(ctx, "sum"))(t).AttemptsUsed, 3)
	refused(t, errOf(s.Account("site", "service").Submit(ctx, wire.NewSubmission{Problem: "sum", Answers: rightAnswers, User: "mina"})), 409, "attempt_limit")
	must(s.User("jun").Submit(ctx, toSum(rightAnswers)))(t)

	succeeds(t, s.Admin.Do(ctx, "PATCH", "/v1/problems/sum", rawJSON(`{"attempt_limit": null}`), nil))
	must(mina.Submit(ctx, toSum(rightAnswers)))(t)
}

func TestACompileErrorOrARunUsesNoAttempt(t *testing.T) {
	s, ctx := start(t, stack.Languages("c"))
	addSum(t, s)
	patch(t, s, "sum", wire.ProblemPatch{AttemptLimit: new(1)})
	mina := s.User("mina")
	equal(t, "verdict", graded(t, mina, sumProgram("not C")).Verdict, wire.CompileError)
	must(mina.CreateRun(ctx, runOf(sumProgram(printSum), nil)))(t)
	equal(t, "verdict", graded(t, mina, sumProgram(printSum)).Verdict, wire.Accepted)
	refused(t, errOf(mina.Submit(ctx, sumProgram(printSum))), 409, "attempt_limit")
}

//go:build unix

package service_test

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"iter"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/e2e/trial"
	"github.com/airjudge/airjudge/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// held has the server hold a reply until its subject has ended.
var held = client.Wait(client.MaxWait)

// start gives a test a service of its own, and lets it run beside others.
func start(t *testing.T, options ...stack.Option) (*stack.Stack, context.Context) {
	t.Helper()
	t.Parallel()
	return stack.Start(t, options...), t.Context()
}

// must is called as must(f())(t).
func must[T any](value T, err error) func(testing.TB) T { return trial.Must(value, err) }

func all[T any](t *testing.T, items iter.Seq2[T, error]) []T {
	t.Helper()
	return must(client.Collect(items))(t)
}

func text(download *client.Download, err error) (string, error) {
	content, err := client.ReadAll(download, err)
	return string(content), err
}

func errOf[T any](_ T, err error) error { return err }

func succeeds(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// equal compares values as JSON, which sees through pointers.
func equal(t *testing.T, what string, got, want any) {
	t.Helper()
	if asJSON(t, got) != asJSON(t, want) {
		t.Errorf("%s: got %s, want %s", what, asJSON(t, got), asJSON(t, want))
	}
}

// row lists values of several types for equal.
func row(values ...any) []any { return values }

func asJSON(t *testing.T, value any) string {
	t.Helper()
	return string(must(json.Marshal(value))(t))
}

// refused wants a refusal whose detail has every one of mentions.
func refused(t *testing.T, err error, status int, code string, mentions ...string) {
	t.Helper()
	if client.Status(err) != status || client.Code(err) != code {
		t.Errorf("got %d %s (%v), want %d %s", client.Status(err), client.Code(err), err, status, code)
		return
	}
	trial.Contains(t, err.Error(), mentions...)
}

func lacks(t *testing.T, what, content string, secrets ...string) {
	t.Helper()
	for _, secret := range secrets {
		if at := strings.Index(content, secret); at >= 0 {
			t.Errorf("%s gives away %q: %.300s", what, secret, content[max(0, at-100):])
		}
	}
}

func each[From, To any](items []From, pick func(From) To) []To {
	picked := make([]To, len(items))
	for i, item := range items {
		picked[i] = pick(item)
	}
	return picked
}

// atOnce makes so many calls together, and returns their errors.
func atOnce(count int, call func(i int) error) []error {
	errs := make([]error, count)
	var calls sync.WaitGroup
	for i := range count {
		calls.Go(func() { errs[i] = call(i) })
	}
	calls.Wait()
	return errs
}

// outcomes counts errors by code, and successes as "ok".
func outcomes(errs []error) map[string]int {
	counts := map[string]int{}
	for _, err := range errs {
		if err == nil {
			counts["ok"]++
		} else {
			counts[cmp.Or(client.Code(err), err.Error())]++
		}
	}
	return counts
}

type reply struct {
	status int
	header http.Header
	body   string
}

// send makes any request, and returns the reply as it came.
func send(t *testing.T, c *client.Client, method, path string, body any, options ...client.Option) reply {
	t.Helper()
	response := must(c.Send(t.Context(), method, path, body, options...))(t)
	defer response.Body.Close()
	// A course's events never end.
	if response.StatusCode == http.StatusOK && strings.HasPrefix(path, "/v1/courses/") && strings.Contains(path, "/events") {
		return reply{status: response.StatusCode, header: response.Header}
	}
	return reply{response.StatusCode, response.Header, string(must(io.ReadAll(response.Body))(t))}
}

func rawJSON(document string) client.Raw {
	return client.Raw{ContentType: "application/json", Content: []byte(document)}
}

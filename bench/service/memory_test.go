//go:build linux

package service

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"testing"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/internal/base/config"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
	"github.com/airjudge/airjudge/internal/testenv"
)

func residentMiB(node *stack.Node) int {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", node.PID())))
	return must(strconv.Atoi(string(regexp.MustCompile(`VmRSS:\s+(\d+)`).FindSubmatch(status)[1]))) >> 10
}

func BenchmarkMemory(b *testing.B) {
	const waiters, surplus = 5000, 2000
	solutions(b, judgetest.Usual()...)
	s := newClass(b, waiters, stack.Languages(judgetest.Usual()...))
	fmt.Printf("idle: API %d MiB, worker with eight languages %d MiB\n", residentMiB(s.API), residentMiB(s.Worker))
	s.Worker.Stop()

	full := s.StartAPI(stack.API(func(settings *config.API) { settings.MaxRequests = waiters }))
	clients := make([]*submitter, waiters)
	for i := range clients {
		clients[i] = newSubmitter(b, full.URL)
		clients[i].send(s.nextToken())
	}
	testenv.Eventually(b, "every client to be waiting", func() bool { return must(client.Collect(s.Admin.Queue(b.Context())))[0].Waiting == waiters })
	fmt.Printf("API with %d clients waiting: %d MiB\n", waiters, residentMiB(full))

	refusals := make(samples, surplus)
	for i := range refusals {
		late := newSubmitter(b, full.URL)
		refusals[i] = milliseconds(func() {
			late.send(s.nextToken())
			if late.receive() != http.StatusServiceUnavailable {
				panic("a request past the capacity was not refused")
			}
		})
		late.Close()
	}
	fmt.Printf("%d more, past its capacity, refused in ms: %s; then %d MiB\n", surplus, refusals, residentMiB(full))
	fmt.Printf("all %d had their verdicts %.0f ms after a worker was started\n", waiters, milliseconds(func() {
		s.StartWorker(stack.Languages("none"))
		together(waiters, func(i int) { clients[i].expectAccepted() })
	}))
}

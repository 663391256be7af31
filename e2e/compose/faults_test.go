//go:build compose

package compose

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/trial"
	"github.com/airjudge/airjudge/internal/testenv"
)

func (s *stack) cutOffAWorker(t *testing.T) {
	testenv.Eventually(t, "the challenges to end, so that a busy worker is the one with our job", func() bool {
		return !slices.ContainsFunc(trial.Must(client.Collect(s.admin.Queue(t.Context())))(t), func(l wire.Lane) bool { return l.Waiting+l.Running > 0 })
	})
	// It sleeps for long enough to be caught running, and well within Python's limit.
	slow := wire.NewSubmission{Problem: trial.Slug, Language: "python", Source: "import time\ntime.sleep(5)\nprint(4)\n"}
	id := trial.Must(s.admin.Submit(t.Context(), slow))(t).ID
	cutOff := s.awaitWorker(t, "a worker to take the job", func(w wire.Worker) bool { return w.Running > 0 })
	s.sh(t, "docker pause "+cutOff.Host)
	if now := trial.Must(s.admin.Submission(t.Context(), id))(t); now.State != wire.Running {
		t.Fatalf("the job was %s when its worker was cut off", now.State)
	}
	finished := trial.Accepted(t, s.admin, id)

	// With the others stopped, a new verdict shows that this worker is back and has had its say.
	others := strings.Join(slices.DeleteFunc(s.containers(t, "worker"), func(c string) bool { return strings.HasPrefix(c, cutOff.Host) }), " ")
	s.sh(t, "docker unpause "+cutOff.Host+"; docker stop "+others)
	trial.AcceptProgram(t, s.admin, ".c")
	s.awaitWorker(t, "the same process to be idle", func(w wire.Worker) bool { return w.ID == cutOff.ID && w.Running == 0 })
	trial.Unchanged(t, s.admin, finished)
	s.sh(t, "docker start "+others)
}

func (s *stack) rollingRestart(t *testing.T) {
	const mostSubmissions = 3000
	acknowledged := make(chan string, mostSubmissions)
	loading, stopLoad := context.WithCancel(t.Context())
	defer stopLoad()
	var load errgroup.Group
	load.Go(func() error {
		defer close(acknowledged)
		for i := 0; i < mostSubmissions && loading.Err() == nil; i++ {
			next := trial.RightAnswers()
			if i%5 == 0 {
				next = wire.NewSubmission{Problem: trial.Slug, Language: "python", Source: "import time\ntime.sleep(0.5)\nprint(4)\n"}
			}
			next.Reference = "rolling"
			submission, err := s.admin.Submit(t.Context(), next)
			if err != nil {
				return err
			}
			acknowledged <- submission.ID
			time.Sleep(50 * time.Millisecond) // the pace of the load
		}
		return nil
	})
	for _, container := range slices.Concat(s.containers(t, "worker"), s.containers(t, "api"), s.containers(t, "redis"), s.containers(t, "postgres")) {
		sofar := len(acknowledged)
		testenv.Eventually(t, "the load to flow", func() bool { return len(acknowledged) >= sofar+5 })
		s.sh(t, "docker restart --time=30 "+container)
		s.awaitHealthy(t, container)
	}
	stopLoad()
	if err := load.Wait(); err != nil {
		t.Fatalf("a client that retries was refused: %v", err)
	}

	count := len(acknowledged)
	for id := range acknowledged {
		trial.Accepted(t, s.admin, id)
	}
	stored := trial.Must(client.Collect(s.admin.Submissions(t.Context(), wire.SubmissionFilter{Reference: "rolling"})))(t)
	if len(stored) != count {
		t.Errorf("%d submissions were acknowledged, and %d are stored", count, len(stored))
	}
	t.Logf("%d submissions, each accepted once", count)
}

//go:build unix

package chaos

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"net/http/httptest"
	"os"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/testenv"
)

const (
	chaosLease          = 2 * time.Second
	senders             = 8
	submissionsPerCycle = 800
	// Faults and programs take real time, so past 10,000 submissions only the answers grow in number.
	maxCycles   = 12
	maxPrograms = 1000
)

func setting(t *testing.T, name, fallback string) int {
	return must(strconv.Atoi(cmp.Or(os.Getenv(name), fallback)))(t)
}

// TestChaos runs in cycles, in each of which every fault strikes once. Beside a share of the submissions,
// a cycle has an exam and a contest that end in the middle of it, and the chores that make the other kinds of job.
func TestChaos(t *testing.T) {
	t.Parallel()
	total := setting(t, "AIRJUDGE_CHAOS_SUBMISSIONS", "480")
	seed := uint64(setting(t, "AIRJUDGE_CHAOS_SEED", "1"))
	c := startCluster(t)
	book := newLedger(c)
	receiver := httptest.NewServer(book)
	defer receiver.Close()
	must(c.Admin.CreateWebhook(t.Context(), receiver.URL))(t)
	addEcho(t, c.Stack, "echo")
	addGuess(t, c.Stack)
	addGap(t, c.Stack)
	examinees := enrol(t, c.Stack, examCourse)
	teams := enrol(t, c.Stack, contestCourse)
	class := enrol(t, c.Stack, homeworkCourse)
	c.loseFirstTries()

	ctx, cancel := context.WithCancel(t.Context())
	var sending, working sync.WaitGroup
	defer working.Wait()
	defer sending.Wait()
	defer cancel()
	numbers := make(chan int, total)
	closeNumbers := sync.OnceFunc(func() { close(numbers) })
	defer closeNumbers()
	for i := range senders {
		solver := addUser(t, c.Stack, fmt.Sprint("solver", i))
		sending.Go(func() {
			for n := range numbers {
				book.send(ctx, nthOfStream(solver, n, total))
			}
		})
	}

	random := rand.New(rand.NewPCG(seed, 0))
	faults := c.faults()
	cycles := min(1+total/submissionsPerCycle, maxCycles)
	rounds := cycles * len(faults)
	var sittings []sitting
	start := time.Now()
	for cycle, sent := 0, 0; cycle < cycles; cycle++ {
		chores{ledger: book, class: class, slug: fmt.Sprint("week-", cycle), archive: gapPackage(t)}.start(ctx, &working)
		var sitters sync.WaitGroup
		for _, s := range []sitting{c.openExam(examinees, cycle), c.openContest(teams, cycle)} {
			sittings = append(sittings, s)
			for seat := range s.students {
				sitters.Go(func() { s.sit(ctx, book, seat) })
			}
		}
		sending.Go(sitters.Wait)
		random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
		// Each fault strikes while a share of the submissions is on its way.
		for i, fault := range faults {
			before := sent
			for ; sent < total*(cycle*len(faults)+i+1)/rounds; sent++ {
				numbers <- sent
			}
			testenv.Eventually(t, "half of a round to be sent", func() bool { return len(numbers) <= (sent-before)/2 })
			c.noteRunning()
			fault.strike(random.IntN(2))
		}
		sitters.Wait()
	}
	closeNumbers()
	sending.Wait()
	t.Logf("seed %d: %d faults in %v, which met these running jobs: %v", seed, rounds, time.Since(start).Round(time.Second), c.met)

	c.awaitIdle()
	// The queue has been empty, so the chores have only their last steps left.
	defer time.AfterFunc(2*testenv.Patience, cancel).Stop()
	working.Wait()
	stored := book.stored()
	for _, s := range sittings {
		s.audit(c, book, stored)
	}
	c.awaitIdle()
	book.audit(stored)
	c.expectNoJobLost()
	c.expectSecondTries()
}

// nthOfStream is right or wrong by turns of ten.
func nthOfStream(solver user, n, total int) request {
	output := n / 10 % 2
	r := request{user: solver, submission: answers(output), verdict: verdictOfEcho(output), keyed: n%2 == 0}
	// An odd stride gives programs both verdicts, with a key and without.
	if stride := max(10, total/maxPrograms) | 1; n%stride == 0 {
		r.submission = program(200*time.Millisecond, output)
	}
	return r
}

func verdictOfEcho(output int) wire.Verdict {
	if output == 0 {
		return wire.Accepted
	}
	return wire.WrongAnswer
}

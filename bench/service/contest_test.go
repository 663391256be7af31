//go:build linux

package service

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unique"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/internal/base/config"
	"github.com/airjudge/airjudge/internal/testenv"
)

const (
	wholeReplay = 5 * time.Minute
	audience    = 1000
	boardPath   = "/courses/nerc/assignments/final/scoreboard"
)

// recording is a contest's submissions, without their sources.
type recording struct {
	DurationMS  int `json:"duration_ms"`
	FreezeMS    int `json:"freeze_ms"`
	Problems    []string
	Board       []struct{ Team int }
	Submissions []struct {
		Team, MS int
		Problem  string
		Verdict  wire.Verdict
	}
}

// earning has the body of a C program that earns each verdict, on a problem that asks for a + b.
var earning = map[wire.Verdict]string{
	wire.Accepted:     `printf("%d\n", a + b);`,
	wire.WrongAnswer:  `printf("%d\n", a - b);`,
	wire.TimeLimit:    `for (volatile int i = 0;;) i = a;`,
	wire.RuntimeError: `return 1;`,
	wire.MemoryLimit:  `static volatile char all[1 << 28]; for (int i = 0; i < 1 << 28; i += 4096) all[i] = 1;`,
	wire.CompileError: `undeclared;`,
}

// BenchmarkContest replays NERC 2022 at sixty times its pace, with nobody watching and then with 1,000.
// AIRJUDGE_BENCH_REPLAY=30s replays only so much, at the same pace, around the start of the freeze.
func BenchmarkContest(b *testing.B) {
	content, err := os.ReadFile(filepath.Join(os.Getenv("AIRJUDGE_TEST_SHARED"), "contests", "nerc-2022.json"))
	if err != nil {
		b.Skipf("AIRJUDGE_TEST_SHARED names no folder with the contest: %v", err)
	}
	var recorded recording
	must(0, json.Unmarshal(content, &recorded))
	length := min(must(time.ParseDuration(cmp.Or(os.Getenv("AIRJUDGE_BENCH_REPLAY"), "5m"))), wholeReplay)

	alone, _ := replayContest(b, recorded, length, 0)
	watched, behind := replayContest(b, recorded, length, audience)
	for _, percent := range []int{50, 90, 99} {
		at := func(times samples) func() float64 { return func() float64 { return percentileOf(times, percent) } }
		compare(fmt.Sprintf("ms to %d%% of %d verdicts, watched", percent, len(watched)), 1, at(watched), at(alone))
	}
	fmt.Printf("ms from a solve's verdict to each watcher's board: median %.0f, 99%% %.0f, worst %.0f\n",
		behind.median(), percentileOf(behind, 99), slices.Max(behind))
}

func percentileOf(s samples, percent int) float64 {
	return slices.Sorted(slices.Values(s))[len(s)*percent/100]
}

// replayContest returns the milliseconds to each verdict, and from each solve's verdict to each watcher's board.
func replayContest(b *testing.B, recorded recording, length time.Duration, watching int) (verdicts, behind samples) {
	ctx := b.Context()
	s, teams := holdContest(b, recorded)
	defer s.API.Stop()
	defer s.Worker.Stop()
	// Every team watches, and the rest are visitors.
	watchers := make([]*watcher, watching)
	for i := range watchers {
		token := ""
		if i < len(recorded.Board) {
			token = teams[recorded.Board[i].Team]
		}
		watchers[i] = watchBoard(b, s.URL, token)
		defer watchers[i].leave()
	}

	scaled := func(ms int) time.Duration {
		return wholeReplay * time.Duration(ms) / time.Duration(recorded.DurationMS)
	}
	freeze := scaled(recorded.DurationMS - recorded.FreezeMS)
	from := freeze - time.Duration(float64(freeze)*float64(length)/float64(wholeReplay))
	start := time.Now().Add(2*time.Second - from)
	freezeAt := start.Add(freeze).Truncate(time.Microsecond)
	must(s.Admin.UpdateAssignment(ctx, "nerc", "final", wire.AssignmentPatch{AssignmentSettings: wire.AssignmentSettings{FreezeAt: &freezeAt}}))

	var sending sync.WaitGroup
	var mutex sync.Mutex
	// solves has when each verdict came or, for a solve in the freeze, the zero time.
	solves := map[solve]time.Time{}
	apiBefore := cpuOfProcess(s.API.PID())
	ownBefore := cpuOfProcess(os.Getpid())
	for _, sent := range recorded.Submissions {
		at := scaled(sent.MS)
		if at < from || at > from+length {
			continue
		}
		time.Sleep(time.Until(start.Add(at)))
		sending.Go(func() {
			began := time.Now()
			reply := earn(b, s.Visitor.As(teams[sent.Team]), sent.Problem, sent.Verdict)
			ended := time.Now()
			mutex.Lock()
			defer mutex.Unlock()
			verdicts = append(verdicts, ended.Sub(began).Seconds()*1000)
			key := solve{fmt.Sprint("team", sent.Team), sent.Problem}
			if reply.Verdict == wire.Accepted && solves[key].IsZero() {
				if !reply.CreatedAt.Before(freezeAt) {
					ended = time.Time{}
				}
				solves[key] = ended
			}
		})
	}
	sending.Wait()
	fmt.Printf("%d watching: the API took %.1f s of CPU, and the clients %.1f s\n", watching,
		(cpuOfProcess(s.API.PID()) - apiBefore).Seconds(), (cpuOfProcess(os.Getpid()) - ownBefore).Seconds())

	time.Sleep(2 * time.Second) // A leak of the last verdict would show by now.
	thawedAt := time.Now()
	must(s.Admin.Thaw(ctx, "nerc", "final"))
	public := map[string][]time.Time{}
	for key, at := range solves {
		if !at.IsZero() {
			public[key.team] = append(public[key.team], at)
		}
	}
	for _, w := range watchers {
		testenv.Eventually(b, "a watcher to see every solve", func() bool { return len(w.solvesSeen()) == len(solves) })
		behind = append(behind, w.delays(b, public, thawedAt)...)
	}
	return verdicts, behind
}

type solve struct{ team, problem string }

// holdContest returns a token for each team.
func holdContest(b *testing.B, recorded recording) (*stack.Stack, map[int]string) {
	ctx := b.Context()
	s := stack.Start(b, stack.Processes(), stack.PrivatePostgres(), stack.Languages("c"),
		stack.Worker(func(settings *config.Worker) { settings.Slots = runtime.NumCPU() }))
	must(s.Admin.CreateCourse(ctx, wire.NewCourse{Slug: "nerc", Title: "NERC", Enrolment: "open"}))
	var problems []wire.ProblemPoints
	for _, label := range recorded.Problems {
		slug := "nerc-" + strings.ToLower(label)
		must(s.Admin.CreateProblem(ctx, wire.NewProblem{Slug: slug, Title: label}))
		var tests []wire.NewTest
		for i := range 3 {
			tests = append(tests, wire.NewTest{Name: fmt.Sprint(i), Input: new(fmt.Sprintln(i, 1)), Answer: new(wire.Output(fmt.Sprintln(i + 1))), Visibility: "hidden"})
		}
		must(s.Admin.UploadTests(ctx, slug, tests, wire.UploadOptions{}))
		must(s.Admin.UpdateProblem(ctx, slug, wire.ProblemPatch{TimeLimitMS: new(100), MemoryLimitMiB: new(16)}))
		problems = append(problems, wire.ProblemPoints{Problem: slug})
	}
	must(s.Admin.CreateAssignment(ctx, "nerc", wire.NewAssignment{Slug: "final", AssignmentSettings: wire.AssignmentSettings{
		Title: new("Final"), Kind: new("contest"), Problems: &problems, OpensAt: new(time.Now().Add(-time.Second)), DueAt: new(time.Now().Add(time.Hour)),
	}}))
	teams := map[int]string{}
	for _, row := range recorded.Board {
		name := fmt.Sprint("team", row.Team)
		teams[row.Team] = must(s.Admin.CreateUser(ctx, wire.NewUser{Name: name})).Token
		must(s.Admin.SetMember(ctx, "nerc", name, wire.Membership{}))
	}
	earn(b, s.Admin, recorded.Problems[0], wire.Accepted)
	return s, teams
}

// earn submits a program that no cache has seen, and waits for its verdict.
func earn(b *testing.B, team *client.Client, label string, verdict wire.Verdict) wire.Submission {
	source := fmt.Sprintf("// %s\n#include <stdio.h>\nint main(void) { int a, b; scanf(\"%%d %%d\", &a, &b); %s }\n", rand.Text(), earning[verdict])
	program := wire.NewSubmission{Problem: "nerc-" + strings.ToLower(label), Language: "c", Source: source}
	reply := must(team.Submit(b.Context(), program, client.Wait(client.MaxWait), client.Retries(5)))
	if !reply.State.Ended() {
		reply = must(team.AwaitSubmission(b.Context(), reply.ID))
	}
	if reply.Verdict != verdict {
		b.Errorf("submission %s got %s, not %s", reply.ID, reply.Verdict, verdict)
	}
	return reply
}

// watcher does what the scoreboard's page does. It only keeps what it hears, to leave the cores to the service.
type watcher struct {
	streams []io.Closer
	mutex   sync.Mutex
	heard   []heardChange
}

type heardChange struct {
	at   time.Time
	data unique.Handle[string]
}

func watchBoard(b *testing.B, url, token string) *watcher {
	page := openAs(b, url+boardPath, token)
	must(io.Copy(io.Discard, page))
	page.Close()
	board := openAs(b, url+boardPath+"/events", token)
	w := &watcher{streams: []io.Closer{board}}
	if token != "" {
		news := openAs(b, url+"/courses/nerc/events", token)
		w.streams = append(w.streams, news)
		go io.Copy(io.Discard, news) //nolint:errcheck // It ends when the stream is closed.
	}
	go func() {
		lines := bufio.NewScanner(board)
		lines.Buffer(nil, 1<<20)
		for lines.Scan() {
			if bytes.HasPrefix(lines.Bytes(), []byte("data: {")) {
				w.mutex.Lock()
				w.heard = append(w.heard, heardChange{time.Now(), unique.Make(string(lines.Bytes()[len("data: "):]))})
				w.mutex.Unlock()
			}
		}
	}()
	return w
}

func (w *watcher) leave() {
	for _, stream := range w.streams {
		stream.Close()
	}
}

// nthSolve counts from 0.
type nthSolve struct {
	team string
	n    int
}

// solvedCounts has, for each change that was heard, how many problems the teams in it have solved.
var solvedCounts = map[unique.Handle[string]]map[string]int{}

// solvesSeen says when each solve first showed.
func (w *watcher) solvesSeen() map[nthSolve]time.Time {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	seen := map[nthSolve]time.Time{}
	for _, heard := range slices.Backward(w.heard) {
		if solvedCounts[heard.data] == nil {
			var change struct {
				Rows []struct{ User, Result string }
			}
			must(0, json.Unmarshal([]byte(heard.data.Value()), &change))
			solvedCounts[heard.data] = map[string]int{}
			for _, row := range change.Rows {
				var solved int
				must(fmt.Sscan(row.Result, &solved))
				solvedCounts[heard.data][row.User] = solved
			}
		}
		for team, solved := range solvedCounts[heard.data] {
			for n := range solved {
				seen[nthSolve{team, n}] = heard.at
			}
		}
	}
	return seen
}

// delays are the milliseconds from each public solve's verdict to its showing. No other may show before the thaw.
func (w *watcher) delays(b *testing.B, public map[string][]time.Time, thawedAt time.Time) (delays samples) {
	for solved, at := range w.solvesSeen() {
		verdicts := slices.SortedFunc(slices.Values(public[solved.team]), time.Time.Compare)
		switch {
		case solved.n < len(verdicts):
			delays = append(delays, at.Sub(verdicts[solved.n]).Seconds()*1000)
		case at.Before(thawedAt):
			b.Fatalf("a frozen solve of %s showed before the thaw", solved.team)
		}
	}
	return delays
}

// cpuOfProcess is the time that it has run, in the kernel too.
func cpuOfProcess(pid int) time.Duration {
	const tick = 10 * time.Millisecond
	stat := string(must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))))
	fields := strings.Fields(stat[strings.LastIndex(stat, ")"):])
	var user, system int
	must(fmt.Sscan(fields[12]+" "+fields[13], &user, &system))
	return time.Duration(user+system) * tick
}

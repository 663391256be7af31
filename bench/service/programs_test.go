//go:build linux

package service

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/internal/base/config"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/testenv"
)

// byHand is what a person types, with the judge's own toolchain as $TOOL.
var byHand = map[string]struct{ compile, run string }{
	"c":          {`$TOOL -O2 -o main Main.c`, `./main`},
	"cpp":        {`$TOOL -O2 -o main Main.cpp`, `./main`},
	"java":       {`$TOOL Main.java`, `${TOOL%c} Main`},
	"python":     {`true`, `$TOOL Main.py`},
	"pypy":       {`true`, `$TOOL Main.py`},
	"javascript": {`true`, `$TOOL Main.js`},
	"go":         {`$TOOL build -o main Main.go`, `./main`},
	"rust":       {`$TOOL -O --edition=2021 -o main Main.rs`, `./main`},
}

// solution is a correct program for warm-air.
type solution struct {
	runner.LanguageStatus
	b      *testing.B
	source []byte
}

// solutions returns once the languages' caches are warm, which workers share.
func solutions(b *testing.B, ids ...string) (found []solution) {
	host := must(runner.Start(runner.Config{CacheDir: judgetest.CacheDir(), Languages: ids}))
	defer host.Close()
	for _, l := range must(host.Wait(b.Context())).Languages {
		path := filepath.Join(testenv.Root(b), "testdata", "solutions", warmAir.Slug, "correct", "solution"+l.Extensions[0])
		found = append(found, solution{l, b, must(os.ReadFile(path))})
	}
	return found
}

// fresh differs each time, so that no cache has seen it.
func (s solution) fresh() string {
	comment := "//"
	if s.HasExtensionOf("main.py") {
		comment = "#"
	}
	return fmt.Sprintf("%s %s\n%s", comment, rand.Text(), s.source)
}

func (s solution) submit(c *client.Client) {
	reply := must(c.Submit(s.b.Context(), wire.NewSubmission{Problem: warmAir.Slug, Language: s.ID, Source: s.fresh()}, client.Wait(client.MaxWait)))
	if !reply.State.Ended() {
		reply = must(c.AwaitSubmission(s.b.Context(), reply.ID))
	}
	if reply.Verdict != wire.Accepted {
		panic(fmt.Sprintf("%s got %s", s.ID, reply.Verdict))
	}
}

// desk is a folder with the tests in it.
func desk(b *testing.B) string {
	dir := b.TempDir()
	for _, test := range warmAir.Tests {
		must(0, os.WriteFile(filepath.Join(dir, test.Name+".in"), test.Input, 0o600))
		must(0, os.WriteFile(filepath.Join(dir, test.Name+".ans"), test.Answer, 0o600))
	}
	return dir
}

func (s solution) gradeByHand(dir string) {
	must(0, os.WriteFile(filepath.Join(dir, "Main"+s.Extensions[0]), []byte(s.fresh()), 0o600))
	steps := byHand[s.ID]
	loop := exec.Command("sh", "-ec", steps.compile+`; for t in *.in; do read -r want <"${t%.in}.ans"; test "$(`+steps.run+` <"$t")" = "$want"; done`)
	loop.Dir = dir
	loop.Env = append(os.Environ(), "TOOL="+s.Tool)
	loop.Stderr = os.Stderr
	must(0, loop.Run())
}

func slots(count int) stack.Option {
	return stack.Worker(func(settings *config.Worker) { settings.Slots = count })
}

// judged times so many programs, sent at once by different users.
func (s solution) judged(c *class, count int) func() float64 {
	return c.settled(typical(1, func() { together(count, func(int) { s.submit(c.next()) }) }))
}

// byHandOn times so many programs, at one desk for each core.
func (s solution) byHandOn(cores, count int) func() float64 {
	desks := make(chan string, cores)
	for range cores {
		desks <- desk(s.b)
	}
	return typical(1, func() {
		together(count, func(int) {
			dir := <-desks
			s.gradeByHand(dir)
			desks <- dir
		})
	})
}

func BenchmarkLanguages(b *testing.B) {
	all := solutions(b, judgetest.Usual()...)
	vectors := solutions(b, "cpp")[0]
	vectors.Name += " with iostream and vector"
	vectors.source = must(os.ReadFile(filepath.Join("testdata", "vectors.cpp")))
	all = append(all, vectors)
	c := newClass(b, 200, stack.Languages(judgetest.Usual()...), slots(runtime.NumCPU()))
	for _, program := range all {
		b.Run(program.Name, func(*testing.B) {
			program.judged(c, 1)()
			compare("ms from request to verdict, "+program.Name, 5, program.judged(c, 1), program.byHandOn(1, 1))
		})
	}
}

// With every slot busy, no program's tests are spread over another's.
func BenchmarkBusyJava(b *testing.B) {
	java := solutions(b, "java")[0]
	cores := runtime.NumCPU()
	c := newClass(b, 200, stack.Languages("java"), slots(cores))
	java.judged(c, cores)()
	compare("ms for two Java programs a slot", 5, java.judged(c, 2*cores), java.byHandOn(cores, 2*cores))
}

func BenchmarkSlots(b *testing.B) {
	const programs = 20
	program := solutions(b, "c")[0]
	speedUp := func(one, two func() float64) func() float64 {
		return func() float64 { return one() / two() }
	}
	judged := func(count int) func() float64 {
		return program.judged(newClass(b, 200, stack.Languages("c"), slots(count)), programs)
	}
	compare("what a second slot adds, to a second core", 5, speedUp(judged(1), judged(2)), speedUp(program.byHandOn(1, programs), program.byHandOn(2, programs)))
}

// The rush is in C, where no cache of ours helps and the judge's own cost shows most.
func BenchmarkRush(b *testing.B) {
	const users = 200
	program := solutions(b, "c")[0]
	cores := runtime.NumCPU()
	c := newClass(b, users, stack.Languages("c"), slots(cores))
	compare("ms for a rush of 200 C programs", 3, program.judged(c, users), program.byHandOn(cores, users))
}

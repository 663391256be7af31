// Package judgetest gives tests a real host. Its cache outlives the test
// binary, so each language is warmed up once on a machine.
package judgetest

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// DataDir is for a worker's AIRJUDGE_DATA_DIR, which then uses CacheDir.
func DataDir() string {
	return filepath.Join(os.TempDir(), "airjudge-test-data-"+strconv.Itoa(os.Getuid()))
}

// CacheDir is shared by all of this user's tests.
func CacheDir() string { return filepath.Join(DataDir(), "cache") }

// Host returns a host on which the languages are ready, or the Usual
// ones if none is named. A missing language or sandbox fails the test.
func Host(tb testing.TB, languages ...string) *runner.Host {
	tb.Helper()
	SkipIfShort(tb)
	if len(languages) == 0 {
		languages = Usual()
	}
	host, err := runner.Start(runner.Config{CacheDir: CacheDir(), Languages: languages})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := host.Close(); err != nil {
			tb.Error(err)
		}
	})
	status, err := host.Wait(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	for _, l := range status.Languages {
		if l.Err != nil {
			tb.Fatalf("%s: %v", l.Name, l.Err)
		}
	}
	return host
}

// Slot returns a slot of a new Host, until the test ends.
func Slot(tb testing.TB, languages ...string) *runner.Slot {
	tb.Helper()
	return Acquire(tb, Host(tb, languages...))
}

// Acquire returns a slot until the test ends.
func Acquire(tb testing.TB, host *runner.Host) *runner.Slot {
	tb.Helper()
	slot, err := host.Acquire()
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(slot.Release)
	return slot
}

// SkipIfShort is for a test that needs the sandbox or a compiler. Host and Slot call it.
func SkipIfShort(tb testing.TB) {
	tb.Helper()
	if testing.Short() {
		tb.Skip("it needs the sandbox and compilers")
	}
}

// NewTest adds a test's files to blobs.
func NewTest(blobs blob.Memory, name string, visibility problem.Visibility, input, answer string) problem.Test {
	return problem.Test{Name: name, Visibility: visibility, Input: blobs.Add([]byte(input)), Answer: blobs.Add([]byte(answer))}
}

// SumProblem has one sample: "20 22", whose answer is 42.
func SumProblem() (blob.Memory, *problem.Revision) {
	blobs := blob.Memory{}
	return blobs, &problem.Revision{
		Tests:  []problem.Test{NewTest(blobs, "sum", problem.Sample, "20 22\n", "42\n")},
		Limits: problem.Limits{TimeMS: 5000, MemoryMiB: 256, OutputMiB: 1},
	}
}

// Grade fails the test on any fault of the judge.
func Grade(tb testing.TB, slot *runner.Slot, blobs blob.Source, revision *problem.Revision, languageID, source string) submission.Result {
	tb.Helper()
	result, err := judge.Grade(tb.Context(), slot, blobs, revision, submission.Program{Language: languageID, Source: []byte(source)}, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

// Summary is like "wrong_answer: a=accepted b=wrong_answer".
func Summary(result submission.Result) string {
	var tests []string
	for _, test := range result.Tests {
		tests = append(tests, test.Name+"="+string(test.Verdict))
	}
	return string(result.Verdict) + ": " + strings.Join(tests, " ")
}

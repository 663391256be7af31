//go:build unix

package testenv

import (
	"runtime"
	"syscall"
	"testing"
	"time"
)

// CPUCap is far above what any bounded work takes, and far below what a hostile input would take without
// its bound. It is on CPU time, which a busy machine changes little.
const CPUCap = 20 * time.Second

// Bounded fails the test if work allocates more than so many MiB in all, which also bounds its peak,
// or takes more than CPUCap. It counts the whole process, so the test must not be parallel.
func Bounded(tb testing.TB, mib uint64, what string, work func()) {
	tb.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	started := cpuTime(tb)
	work()
	took := cpuTime(tb) - started
	runtime.ReadMemStats(&after)
	allocated := (after.TotalAlloc - before.TotalAlloc) >> 20
	tb.Logf("%s: %d MiB, %v", what, allocated, took)
	if allocated > mib {
		tb.Errorf("%s allocated %d MiB, want at most %d", what, allocated, mib)
	}
	if took > CPUCap {
		tb.Errorf("%s took %v of CPU, want at most %v", what, took, CPUCap)
	}
}

func cpuTime(tb testing.TB) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		tb.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

package cli

import (
	"fmt"

	"golang.org/x/sys/unix"
)

// checkResources looks at what a self-test is too small to meet.
func checkResources(slots int) []hostCheck {
	var host unix.Sysinfo_t
	var stack unix.Rlimit
	if unix.Sysinfo(&host) != nil || unix.Getrlimit(unix.RLIMIT_STACK, &stack) != nil {
		return nil
	}
	memoryGiB := float64(host.Totalram) * float64(host.Unit) / (1 << 30)
	memory := hostCheck{Name: "memory", Result: checkOK, Detail: fmt.Sprintf("%.1f GiB for %d slots", memoryGiB, slots)}
	if memoryGiB < float64(slots)+0.5 {
		memory.Result = checkWarning
		memory.Cost = "programs that use 1 GiB at the same time can exhaust it, and are then graded again"
		memory.Fix = "lower AIRJUDGE_SLOTS, or the problems' memory limits"
	}
	if stack.Max == unix.RLIM_INFINITY {
		return []hostCheck{memory}
	}
	return []hostCheck{memory, {
		Name: "stack", Result: checkWarning, Detail: fmt.Sprintf("its hard limit is %d MiB", stack.Max>>20),
		Cost: "no program can run under a larger memory limit than that", Fix: "raise `ulimit -Hs`, or set LimitSTACK=infinity in the unit",
	}}
}

package sandbox

// The two sides of a dialogue take turns, so they share one core. Left to itself the kernel gives each its
// own, and then each line must wake a sleeping core, which in a virtual machine takes several times as long
// as all the rest. Keeping to a core is only for speed, so a host that refuses it runs dialogues unpinned.

import (
	"math/rand/v2"
	"runtime"
	"sync"

	"golang.org/x/sys/unix"
)

// core is a CPU by the kernel's number.
type core int

// dialoguesOn counts this process's, by their core.
var dialoguesOn = struct {
	sync.Mutex
	count map[core]int
}{count: map[core]int{}}

// takeCore picks one with the fewest dialogues. It does so at random, since other workers may share the host.
func takeCore() (taken core, release func()) {
	allowed := allowedCores()
	dialoguesOn.Lock()
	defer dialoguesOn.Unlock()
	for i, next := range rand.Perm(len(allowed)) {
		if i == 0 || dialoguesOn.count[allowed[next]] < dialoguesOn.count[taken] {
			taken = allowed[next]
		}
	}
	dialoguesOn.count[taken]++
	return taken, func() {
		dialoguesOn.Lock()
		defer dialoguesOn.Unlock()
		dialoguesOn.count[taken]--
	}
}

func allowedCores() (cores []core) {
	var set unix.CPUSet
	_ = unix.SchedGetaffinity(0, &set)
	for number := 0; len(cores) < set.Count(); number++ {
		if set.IsSet(number) {
			cores = append(cores, core(number))
		}
	}
	return cores
}

// pin keeps a thread of this process, and any child that it starts, on the core until unpin.
func (c core) pin(thread int) (unpin func()) {
	var before, only unix.CPUSet
	if unix.SchedGetaffinity(thread, &before) != nil {
		return func() {}
	}
	only.Set(int(c))
	_ = unix.SchedSetaffinity(thread, &only)
	return func() { _ = unix.SchedSetaffinity(thread, &before) }
}

// run does some work of this process on the core.
func (c core) run(work func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer c.pin(unix.Gettid())()
	work()
}

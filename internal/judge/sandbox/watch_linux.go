package sandbox

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"os"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/airjudge/airjudge/internal/judge/sandbox/cgroup"
)

// execute runs a command until no process of it is left, and measures it.
func (s *supervisor) execute(command *Command, group *cgroup.Group, stdio [3]int, clock *sleepClock) (Result, error) {
	program, err := s.spawner.start(command, s.view.root, group, stdio)
	if errors.Is(err, unix.ENOEXEC) {
		return Result{ExitCode: 126}, nil // As a shell reports a file that is no program.
	} else if err != nil {
		return Result{}, err
	}
	defer closeAll(program.pidfd)
	exceeded, err := s.watch(program, command.Limits, group, clock)
	if err != nil {
		return Result{}, err
	}
	_ = unix.Kill(-1, unix.SIGKILL)
	var status unix.WaitStatus
	var usage unix.Rusage
	if _, err := unix.Wait4(program.pid, &status, unix.WALL, &usage); err != nil {
		return Result{}, os.NewSyscallError("wait", err)
	}
	endAllProcesses()

	cpu, cpuErr := group.CPU()
	peak, peakErr := group.PeakMemory()
	killed, killedErr := group.KilledForMemory()
	result := Result{Exceeded: exceeded, CPU: cpu, MemoryBytes: cmp.Or(peak, usage.Maxrss<<10)}
	if killed {
		result.Exceeded = MemoryLimit
	} else if cpu > command.Limits.CPU {
		result.Exceeded = CPULimit
	}
	if status.Signaled() {
		result.Signal = cmp.Or(unix.SignalName(status.Signal()), "signal "+strconv.Itoa(int(status.Signal())))
	} else {
		result.ExitCode = status.ExitStatus()
	}
	return result, errors.Join(cpuErr, peakErr, killedErr)
}

// watch returns when the program ends, passes a time limit, or is to be stopped.
func (s *supervisor) watch(program process, limits Limits, group *cgroup.Group, clock *sleepClock) (Limit, error) {
	watched := []unix.PollFd{readable(program.pidfd), readable(s.channel.fd)}
	var memory growth
	for {
		// The pause varies, so a program cannot arrange to be awake for each look.
		pauseMS := 10 + rand.IntN(30)
		if err := poll(watched, pauseMS); err != nil || watched[0].Revents|watched[1].Revents != 0 {
			return "", err
		}
		cpu, cpuErr := group.CPU()
		runnable, runnableErr := group.Runnable()
		asleep, clockErr := clock.look(time.Duration(pauseMS)*time.Millisecond, cpu, runnable)
		err := errors.Join(cpuErr, runnableErr, clockErr)
		switch {
		case err != nil:
			return "", err
		case cpu > limits.CPU && !memory.continues(group, cpu):
			return CPULimit, nil
		case cpu+asleep > limits.Wall:
			return WallLimit, nil
		}
	}
}

// growth spares a run that is out of time while it is still filling memory, up to
// the wall limit. Where fresh pages are slow, as in many virtual machines, a
// program that hoards would otherwise never be seen to pass its memory limit.
type growth struct {
	cpu  time.Duration
	peak int64
}

func (g *growth) continues(group *cgroup.Group, cpu time.Duration) bool {
	const span = 100 * time.Millisecond
	const leastBytes = 2 << 20
	if g.cpu > 0 && cpu < g.cpu+span {
		return true
	}
	peak, err := group.PeakMemory()
	grew := err == nil && peak >= g.peak+leastBytes
	*g = growth{cpu, peak}
	return grew
}

// endAllProcesses empties the PID namespace, but for the init itself.
func endAllProcesses() {
	_ = unix.Kill(-1, unix.SIGKILL)
	for {
		if _, err := unix.Wait4(-1, nil, unix.WALL, nil); errors.Is(err, unix.ECHILD) {
			return
		}
	}
}

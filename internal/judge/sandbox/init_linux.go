package sandbox

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/sys/unix"

	"github.com/airjudge/airjudge/internal/judge/sandbox/cgroup"
)

const initName = "airjudge-sandbox-init"

// initEnv is the init's whole environment. It does without signals, so Go must not preempt by them.
var initEnv = []string{"GOMAXPROCS=1", "GODEBUG=asyncpreemptoff=1"}

// Taking over here means that no command or test binary needs set-up in its main.
func init() {
	if len(os.Args) != 1 || os.Args[0] != initName || os.Getpid() != 1 {
		return
	}
	const firstExtraFile = 3
	s := &supervisor{channel: newChannel(firstExtraFile)}
	err := s.serve()
	endAllProcesses()
	if s.cgroups != nil {
		err = errors.Join(err, s.cgroups.Close())
	}
	if err != nil {
		_ = s.channel.send(newReply(Result{}, err)) // The worker may be the one who went.
	}
	unix.Exit(0)
}

// supervisor is the init of a box. It gives up at the first error, and takes
// its namespaces with it, so no run ever starts in a half-cleaned box.
type supervisor struct {
	channel *channel
	cgroups *cgroup.Tree
	view    view
	spawner *spawner
}

func (s *supervisor) serve() error {
	if err := s.setUp(); err != nil {
		return err
	}
	for {
		var next order
		fds, err := s.channel.receive(&next)
		if err != nil {
			return err
		}
		if next.Command == nil {
			continue
		}
		if len(fds) != 3 && len(fds) != dialogueFDs {
			return fmt.Errorf("a run came with %d descriptors", len(fds))
		}
		if err := s.run(next, fds); err != nil {
			return err
		}
	}
}

func (s *supervisor) setUp() (err error) {
	var settings setup
	if _, err := s.channel.receive(&settings); err != nil {
		return err
	}
	if err := harden(); err != nil {
		return err
	}
	if err := isolate(); err != nil {
		return err
	}
	s.view = newView(settings.Root)
	if s.cgroups, err = settings.Cgroup.Claim(); err != nil {
		return err
	}
	if s.spawner, err = newSpawner(); err != nil {
		return err
	}
	return s.channel.send(reply{})
}

// run replies before it cleans up, so the worker can check the output meanwhile.
func (s *supervisor) run(next order, given []int) error {
	command := next.Command
	if next.Core != nil {
		defer next.Core.pin(s.spawner.thread)()
	}
	if err := s.view.show(command.Mounts); err != nil {
		return err
	}
	if err := s.view.mountWorkDir(command.Limits.DiskBytes); err != nil {
		return err
	}
	group, err := s.cgroups.NewGroup(command.Limits.MemoryBytes, command.Limits.Tasks)
	if err != nil {
		return err
	}
	result, err := s.execute(command, group, [3]int(given), &sleepClock{fds: given, party: next.Party})
	// The other side of a dialogue should not have to wait for the cleaning up to meet the end of its input.
	closeAll(given...)
	if err != nil {
		return err
	}
	var fds []int
	if next.Collect {
		workDir, err := unix.Open(s.view.root+WorkDir, unix.O_PATH|unix.O_CLOEXEC, 0)
		if err != nil {
			return os.NewSyscallError("open the run's folder", err)
		}
		defer closeAll(workDir)
		fds = append(fds, workDir)
	}
	return errors.Join(s.channel.send(newReply(result, nil), fds...), s.view.unmountWorkDir(), group.Remove())
}

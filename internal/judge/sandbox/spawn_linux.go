package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/airjudge/airjudge/internal/judge/sandbox/cgroup"
)

// spawner is the one thread that starts programs. Go can run no code of ours
// between fork and exec, so the thread itself bears the system-call filter,
// and its children inherit it.
type spawner struct {
	// user is nil in a user namespace, which has only the one id.
	user   *syscall.Credential
	thread int
	jobs   chan func() error
	done   chan error
}

func newSpawner() (s *spawner, err error) {
	s = &spawner{jobs: make(chan func() error), done: make(chan error)}
	if privileged() {
		if s.user, err = ownUser(); err != nil {
			return nil, err
		}
	}
	go func() {
		runtime.LockOSThread()
		for job := range s.jobs {
			s.done <- job()
		}
	}()
	return s, s.do(func() error {
		s.thread = unix.Gettid()
		if err := keepCapabilitiesFromChildren(); err != nil {
			return err
		}
		return filterThisThread()
	})
}

func (s *spawner) do(job func() error) error {
	s.jobs <- job
	return <-s.done
}

// ownUser derives an id from the number of the box's PID namespace, which no
// other living box on the host has. Both ranges are ones that systemd leaves unused.
func ownUser() (*syscall.Credential, error) {
	var namespace unix.Stat_t
	if err := unix.Stat("/proc/self/ns/pid", &namespace); err != nil {
		return nil, os.NewSyscallError("stat the PID namespace", err)
	}
	number := uint32(namespace.Ino % (1 << 24))
	id := 2_000_000_000 + number
	if mapped, _ := os.ReadFile("/proc/self/uid_map"); !strings.Contains(string(mapped), "4294967295") {
		id = 60_578 + number%600 // A rootless container has only 65,536 ids.
	}
	return &syscall.Credential{Uid: id, Gid: id}, nil
}

func keepCapabilitiesFromChildren() error {
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var sets [2]unix.CapUserData
	if err := unix.Capget(&header, &sets[0]); err != nil {
		return os.NewSyscallError("capget", err)
	}
	const needed = 1<<unix.CAP_SYS_CHROOT | 1<<unix.CAP_SETUID | 1<<unix.CAP_SETGID | 1<<unix.CAP_KILL
	if privileged() && sets[0].Effective&needed != needed {
		return errors.New("one of the capabilities SYS_CHROOT, SETUID, SETGID and KILL is missing")
	}
	sets[0].Inheritable = 0
	sets[1].Inheritable = 0
	return os.NewSyscallError("capset", unix.Capset(&header, &sets[0]))
}

type process struct{ pid, pidfd int }

func (s *spawner) start(command *Command, root string, group *cgroup.Group, stdio [3]int) (p process, err error) {
	if err := allowStack(command.Limits.StackBytes); err != nil {
		return p, err
	}
	attr := &syscall.ProcAttr{
		Dir: cmp.Or(command.Dir, WorkDir), Env: command.Env,
		Files: []uintptr{uintptr(stdio[0]), uintptr(stdio[1]), uintptr(stdio[2])},
		// The kernel also denies a user namespace to a process that is under chroot.
		Sys: &syscall.SysProcAttr{Chroot: root, Credential: s.user, PidFD: &p.pidfd},
	}
	err = s.do(func() error {
		return group.Enclose(attr.Sys, func() (err error) {
			p.pid, err = syscall.ForkExec(command.Args[0], command.Args, attr)
			return err
		})
	})
	if err != nil {
		return p, fmt.Errorf("start the program: %w", err)
	}
	return p, nil
}

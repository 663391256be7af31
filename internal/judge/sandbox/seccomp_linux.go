package sandbox

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"unsafe"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// allowedCalls are all that a run may use. Left out on purpose: sockets, System
// V and POSIX IPC and keyrings (which would outlive a run), priorities (a
// program could starve itself and so stop its clock), ptrace,
// io_uring, bpf, mounts and namespaces. The last line is for the spawner, and
// useless without its capabilities.
var allowedCalls = strings.Fields(`
	read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek sendfile copy_file_range
	open openat openat2 creat close close_range dup dup2 dup3 pipe pipe2 fcntl ioctl flock fsync fdatasync fadvise64
	stat lstat fstat newfstatat fstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
	getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
	link linkat symlink symlinkat mknod mknodat chmod fchmod fchmodat umask truncate ftruncate utime utimes utimensat
	brk mmap munmap mremap mprotect madvise msync mincore membarrier memfd_create
	clone clone3 fork vfork execve execveat exit exit_group wait4 waitid kill tkill tgkill
	futex set_tid_address set_robust_list rseq arch_prctl prctl sched_yield sched_getaffinity sched_getparam
	sched_getscheduler sched_get_priority_max sched_get_priority_min getcpu getpriority
	rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait sigaltstack restart_syscall pause
	nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times alarm getitimer setitimer
	timer_create timer_settime timer_gettime timer_delete timerfd_create timerfd_settime timerfd_gettime
	poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd eventfd2
	getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr
	sendto recvfrom recvmsg shutdown getsockname getsockopt setsockopt
	getpid getppid gettid getuid geteuid getgid getegid getresuid getresgid getgroups getpgrp getpgid getsid setpgid setsid
	getrlimit setrlimit getrusage sysinfo uname getrandom capget
	chroot setgroups setgid setuid`)

// filterThisThread confines the calling thread and its future children.
func filterThisThread() error {
	program, err := assembleFilter()
	if err != nil {
		return fmt.Errorf("assemble the system-call filter: %w", err)
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return os.NewSyscallError("set no_new_privs", err)
	}
	filter := unix.SockFprog{Len: uint16(len(program)), Filter: &program[0]}
	// Without SPEC_ALLOW, kernels before 5.16 make filtered programs markedly slower.
	_, _, errno := unix.RawSyscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW, uintptr(unsafe.Pointer(&filter)))
	if errno != 0 {
		return os.NewSyscallError("seccomp", errno)
	}
	return nil
}

func assembleFilter() ([]unix.SockFilter, error) {
	native, err := arch.GetInfo("")
	if err != nil {
		return nil, err
	}
	policy := seccomp.Policy{DefaultAction: seccomp.ActionErrno, Syscalls: []seccomp.SyscallGroup{{
		Action: seccomp.ActionAllow,
		Names: slices.DeleteFunc(slices.Clone(allowedCalls), func(name string) bool {
			_, exists := native.SyscallNames[name]
			return !exists
		}),
		NamesWithCondtions: []seccomp.NameWithConditions{
			{Name: "socketpair", Conditions: argumentIs(0, unix.AF_UNIX)},
			// Its other modes pass over the limit on a file's size.
			{Name: "fallocate", Conditions: argumentIs(1, 0)},
			// Mono insists on giving each thread the normal policy, which it has already.
			{Name: "sched_setscheduler", Conditions: argumentIs(1, unix.SCHED_NORMAL)},
			// In a user namespace a program could otherwise lower the limits of the init.
			{Name: "prlimit64", Conditions: argumentIs(0, 0)},
		},
	}}}
	instructions, err := policy.Assemble()
	if err != nil {
		return nil, err
	}
	// The last instruction meets every other call, and every call of another
	// architecture. "Not implemented" makes libraries fall back where they can.
	instructions[len(instructions)-1] = bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)}
	raw, err := bpf.Assemble(instructions)
	program := make([]unix.SockFilter, len(raw))
	for i, instruction := range raw {
		program[i] = unix.SockFilter{Code: instruction.Op, Jt: instruction.Jt, Jf: instruction.Jf, K: instruction.K}
	}
	return program, err
}

func argumentIs(index uint32, value uint64) seccomp.ArgumentConditions {
	return seccomp.ArgumentConditions{{Argument: index, Operation: seccomp.Equal, Value: value}}
}

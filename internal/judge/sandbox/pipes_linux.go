package sandbox

import (
	"errors"
	"os"
	"sync"

	"golang.org/x/sys/unix"
)

const (
	// dialoguePipeBytes lets a side say a good deal before the other reads any of it.
	dialoguePipeBytes = 1 << 20
	pieceBytes        = 64 << 10
)

// link carries what one party of a dialogue prints to the other. This process keeps both of its ends open, so the
// reader meets the end of its input only at hangUp, and the writer never meets a broken pipe.
type link struct {
	// stdout is the writer's end, and stdin the reader's.
	stdout, stdin int
	// said is the reading end of the writer's pipe, which is stdin unless there is a filter.
	said int
	// onEnd is called once the reader can meet the end of its input.
	onEnd   func()
	hungUp  bool
	copying sync.WaitGroup
}

func newPipe() (ends [2]int, err error) {
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return ends, os.NewSyscallError("pipe", err)
	}
	_, _ = unix.FcntlInt(uintptr(ends[0]), unix.F_SETPIPE_SZ, dialoguePipeBytes) // A host may allow less.
	// Opening /dev/stdin or /dev/stdout is checked against the pipe's mode, and each side is another user.
	if err := unix.Fchmod(ends[0], 0o666); err != nil {
		closeAll(ends[:]...)
		return ends, os.NewSyscallError("prepare pipe", err)
	}
	return ends, nil
}

// newLink is one plain pipe unless there is a filter, which sees each piece and returns what is passed on.
func newLink(filter func([]byte) []byte, on core, onEnd func()) (*link, error) {
	first, err := newPipe()
	if err != nil {
		return nil, err
	}
	l := &link{stdout: first[1], stdin: first[0], said: first[0], onEnd: onEnd}
	if filter == nil {
		return l, nil
	}
	second, err := newPipe()
	if err != nil {
		closeAll(first[:]...)
		return nil, err
	}
	var copies [2]int
	if err := unix.Pipe2(copies[:], unix.O_CLOEXEC); err != nil {
		closeAll(first[0], first[1], second[0], second[1])
		return nil, os.NewSyscallError("pipe", err)
	}
	l.stdin = second[0]
	l.copying.Go(func() {
		defer onEnd()
		defer closeAll(copies[:]...)
		to := os.NewFile(uintptr(second[1]), "dialogue")
		defer to.Close()
		on.run(func() { l.passOn(to, copies, filter) })
	})
	return l, nil
}

// passOn looks at each piece by way of the pipe copies, and takes it from the writer's pipe only once it is
// delivered. So however late this process gets a core, the inits can see that something is on its way.
func (l *link) passOn(to *os.File, copies [2]int, filter func([]byte) []byte) {
	buffer := make([]byte, pieceBytes)
	for {
		size, err := unix.Tee(l.said, copies[1], len(buffer), 0)
		if size <= 0 {
			if mayComeLater(l.said, err) {
				continue
			}
			return
		}
		// None of these can fail: the piece is there, and the reader's end stays open until this has returned.
		piece := buffer[:size]
		_, _ = unix.Read(copies[0], piece)
		_, _ = to.Write(filter(piece))
		_, _ = unix.Read(l.said, piece)
	}
}

// mayComeLater waits for a pipe that gave nothing, unless it has ended. A program may have made its own end non-blocking.
func mayComeLater(pipe int, err error) bool {
	return (errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EINTR)) && poll([]unix.PollFd{readable(pipe)}, -1) == nil
}

// discard reads a pipe to its end.
func discard(pipe int) {
	buffer := make([]byte, pieceBytes)
	for {
		if size, err := unix.Read(pipe, buffer); size <= 0 && !mayComeLater(pipe, err) {
			return
		}
	}
}

// hangUp is for when the writer has ended.
func (l *link) hangUp() {
	if l.hungUp {
		return
	}
	l.hungUp = true
	closeAll(l.stdout)
	if l.said == l.stdin {
		l.onEnd()
	}
}

// drain is for when the reader has ended. It keeps the writer from waiting on a full pipe.
func (l *link) drain() {
	l.copying.Go(func() { discard(l.stdin) })
}

// close is for when both have ended.
func (l *link) close() {
	l.hangUp()
	discard(l.stdin)
	l.copying.Wait()
	closeAll(l.stdin)
	if l.said != l.stdin {
		closeAll(l.said)
	}
}

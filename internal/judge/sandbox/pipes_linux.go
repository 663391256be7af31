package sandbox

import (
	"errors"
	"os"
	"sync"

	"golang.org/x/sys/unix"
)

// dialoguePipeBytes lets a side say a good deal before the other reads any of it.
const dialoguePipeBytes = 1 << 20

// link carries what one party of a dialogue prints to the other. This process keeps both of its ends open, so the
// reader meets the end of its input only at hangUp, and the writer never meets a broken pipe.
type link struct {
	// stdout is the writer's end, and stdin the reader's.
	stdout, stdin int
	hungUp        bool
	copying       sync.WaitGroup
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
func newLink(filter func([]byte) []byte) (*link, error) {
	first, err := newPipe()
	if err != nil {
		return nil, err
	}
	l := &link{stdout: first[1], stdin: first[0]}
	if filter == nil {
		return l, nil
	}
	second, err := newPipe()
	if err != nil {
		closeAll(first[:]...)
		return nil, err
	}
	l.stdin = second[0]
	l.copying.Go(func() {
		to := os.NewFile(uintptr(second[1]), "dialogue")
		defer to.Close()
		defer closeAll(first[0])
		// The write cannot fail, since the reader's end stays open until this has returned.
		eachPiece(first[0], func(piece []byte) { _, _ = to.Write(filter(piece)) })
	})
	return l, nil
}

// eachPiece reads a pipe to its end. It polls, since a program may have made its own end non-blocking.
func eachPiece(pipe int, visit func([]byte)) {
	buffer := make([]byte, 64<<10)
	for {
		n, err := unix.Read(pipe, buffer)
		switch {
		case n > 0:
			visit(buffer[:n])
		case errors.Is(err, unix.EAGAIN), errors.Is(err, unix.EINTR):
			_ = poll([]unix.PollFd{readable(pipe)}, -1) // The next read meets any fault again.
		default:
			return
		}
	}
}

// hangUp is for when the writer has ended.
func (l *link) hangUp() {
	if !l.hungUp {
		closeAll(l.stdout)
	}
	l.hungUp = true
}

// drain is for when the reader has ended. It keeps the writer from waiting on a full pipe.
func (l *link) drain() {
	l.copying.Go(func() { eachPiece(l.stdin, func([]byte) {}) })
}

// close is for when both have ended.
func (l *link) close() {
	l.hangUp()
	eachPiece(l.stdin, func([]byte) {})
	l.copying.Wait()
	closeAll(l.stdin)
}

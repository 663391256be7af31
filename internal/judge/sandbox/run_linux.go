package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// Run runs a program to its end. Whatever the program does is a Result; an
// error is a fault of the host or of the request.
func (b *Box) Run(ctx context.Context, request Request) (Result, error) {
	if err := b.prepare(ctx, request); err != nil {
		return Result{}, err
	}
	stdin, err := inputFile(request.Stdin, b.dir)
	if err != nil {
		return Result{}, fmt.Errorf("prepare standard input: %w", err)
	}
	defer stdin.Close()
	result, fds, err := b.exchange(ctx, request, stdin)
	if err != nil {
		b.Close()
		// The end of ctx hangs up on the init, which is then only a symptom.
		if ctx.Err() != nil {
			err = ctx.Err()
		}
		return Result{}, fmt.Errorf("run %s: %w", request.Args[0], err)
	}
	defer closeAll(fds...)
	return result, request.collect(result, fds)
}

// prepare checks a request, and has the box ready for it.
func (b *Box) prepare(ctx context.Context, request Request) error {
	limits := request.Limits
	if len(request.Args) == 0 || min(int64(limits.CPU), int64(limits.Wall), limits.MemoryBytes,
		limits.StackBytes, limits.DiskBytes, limits.OutputBytes, int64(limits.Tasks)) <= 0 {
		return fmt.Errorf("a run needs a program and every limit, not %q and %+v", request.Args, limits)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return b.ensureStarted(ctx)
}

// collect gives Collect the folder that came with the init's reply.
func (r Request) collect(result Result, fds []int) error {
	if r.Collect == nil {
		return nil
	}
	if len(fds) != 1 {
		return errors.New("the run's folder did not arrive")
	}
	root, err := os.OpenRoot("/proc/self/fd/" + strconv.Itoa(fds[0]))
	if err != nil {
		return err
	}
	defer root.Close()
	return r.Collect(result, Files{root.FS()})
}

// exchange orders a run, and passes its output on until the init replies.
func (b *Box) exchange(ctx context.Context, request Request, stdin *os.File) (Result, []int, error) {
	defer b.hangUpOn(ctx)()
	stdout, err := newStream(request.Stdout, request.Limits.OutputBytes)
	if err != nil {
		return Result{}, nil, err
	}
	defer closeAll(stdout.pipe[:]...)
	stderr, err := newStream(request.Stderr, unlimited)
	if err != nil {
		return Result{}, nil, err
	}
	defer closeAll(stderr.pipe[:]...)
	start := order{Command: &request.Command, Collect: request.Collect != nil}
	if err := b.channel.send(start, int(stdin.Fd()), stdout.pipe[1], stderr.pipe[1]); err != nil {
		return Result{}, nil, err
	}
	if err := b.relay(stdout, stderr); err != nil {
		return Result{}, nil, err
	}
	result, fds, err := b.receive()
	if stdout.room < 0 {
		result.Exceeded = OutputLimit
	}
	return result, fds, err
}

// relay returns when the pipes are empty and the init has replied, which it
// does only after the last writer has ended.
func (b *Box) relay(streams ...*stream) error {
	var watched []unix.PollFd
	for _, stream := range streams {
		watched = append(watched, readable(stream.pipe[0]))
	}
	watched = append(watched, readable(b.channel.fd))
	timeoutMS := -1
	for {
		if err := poll(watched, timeoutMS); err != nil {
			return err
		}
		drained := true
		for i, stream := range streams {
			if watched[i].Revents == 0 {
				continue
			}
			drained = false
			if err := stream.pump(b.channel.buffer); err != nil {
				return err
			}
			if stream.room < 0 {
				watched[i].Fd = -1
				if err := b.channel.send(order{}); err != nil {
					return err
				}
			}
		}
		// One poll may see the reply and yet miss output that came just before it.
		if timeoutMS == 0 && drained {
			return nil
		}
		if watched[len(streams)].Revents != 0 {
			timeoutMS = 0
		}
	}
}

// stream is a counted pipe from the program.
type stream struct {
	pipe [2]int
	to   io.Writer
	// room is negative once the program has written too much.
	room int64
}

const unlimited = 1 << 62

func newStream(to io.Writer, limit int64) (*stream, error) {
	s := &stream{to: to, room: limit}
	if err := unix.Pipe2(s.pipe[:], unix.O_CLOEXEC); err != nil {
		return nil, os.NewSyscallError("pipe", err)
	}
	// Opening /dev/stdout is checked against the pipe's mode, and the program is another user.
	if err := errors.Join(unix.Fchmod(s.pipe[1], 0o622), unix.SetNonblock(s.pipe[0], true)); err != nil {
		closeAll(s.pipe[:]...)
		return nil, os.NewSyscallError("prepare pipe", err)
	}
	return s, nil
}

func (s *stream) pump(buffer []byte) error {
	n, err := unix.Read(s.pipe[0], buffer)
	if errors.Is(err, unix.EAGAIN) {
		return nil // In a user namespace the program can read its own output first.
	} else if err != nil {
		return os.NewSyscallError("read output", err)
	}
	kept := buffer[:min(int64(n), s.room)]
	s.room -= int64(n)
	if s.to != nil {
		_, err = s.to.Write(kept)
	}
	return err
}

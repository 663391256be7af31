package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/sys/unix"

	"github.com/airjudge/airjudge/internal/judge/sandbox/cgroup"
)

// setup is the first message to an init, which replies once it is ready.
type setup struct {
	// Root is an empty folder on which the init builds the view of its runs.
	Root   string
	Cgroup cgroup.Parent
}

// order starts a run, and comes with its three standard descriptors and, in a dialogue, those of its clock.
// An order with no command stops the run in progress, if there still is one.
type order struct {
	Command *Command
	// Collect asks for WorkDir's descriptor with the reply.
	Collect bool
	Party   Party
	// Core is that of a dialogue.
	Core *core
}

type reply struct {
	Result Result
	Err    string
}

func newReply(result Result, err error) reply {
	if err != nil {
		return reply{Err: err.Error()}
	}
	return reply{Result: result}
}

const maxMessageBytes = 128 << 10

// channel carries JSON messages and descriptors between a Box and its init.
type channel struct {
	fd     int
	buffer []byte
}

func newChannel(fd int) *channel { return &channel{fd: fd, buffer: make([]byte, maxMessageBytes)} }

func (c *channel) send(message any, fds ...int) error {
	body, err := json.Marshal(message)
	if err != nil {
		return err
	}
	if len(body) > maxMessageBytes {
		return fmt.Errorf("the command takes %d bytes, and at most %d fit", len(body), maxMessageBytes)
	}
	var rights []byte
	if len(fds) > 0 {
		rights = unix.UnixRights(fds...)
	}
	return os.NewSyscallError("sendmsg", uninterrupted(func() error {
		return unix.Sendmsg(c.fd, body, rights, nil, unix.MSG_NOSIGNAL)
	}))
}

// receive returns io.EOF once the other side has gone.
func (c *channel) receive(message any) (fds []int, err error) {
	rights := make([]byte, unix.CmsgSpace(dialogueFDs*4))
	var size, rightsSize int
	err = uninterrupted(func() (err error) {
		size, rightsSize, _, _, err = unix.Recvmsg(c.fd, c.buffer, rights, unix.MSG_CMSG_CLOEXEC)
		return err
	})
	if err != nil {
		return nil, os.NewSyscallError("recvmsg", err)
	}
	if size == 0 {
		return nil, io.EOF
	}
	controls, err := unix.ParseSocketControlMessage(rights[:rightsSize])
	if len(controls) > 0 {
		fds, err = unix.ParseUnixRights(&controls[0])
	}
	return fds, errors.Join(err, json.Unmarshal(c.buffer[:size], message))
}

func uninterrupted(call func() error) error {
	for {
		if err := call(); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}

// poll waits until one of watched can be read, or for timeoutMS unless that is negative.
func poll(watched []unix.PollFd, timeoutMS int) error {
	return os.NewSyscallError("poll", uninterrupted(func() error {
		_, err := unix.Poll(watched, timeoutMS)
		return err
	}))
}

func readable(fd int) unix.PollFd { return unix.PollFd{Fd: int32(fd), Events: unix.POLLIN} }

func closeAll(fds ...int) {
	for _, fd := range fds {
		_ = unix.Close(fd)
	}
}

package sandbox

// A run is charged for sleep, but not for waiting on the worker, nor in a dialogue for waiting while the
// other side works. Each init sees only its own program. So in a dialogue the two share a meter, and each
// is also shown the other's pipes.

import (
	"encoding/binary"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// meter is a small file with a reading for each party, and then the mark that repliesEnded sets.
type meter int

// reading is how one party has spent the time, up to At on the host's monotonic clock.
type reading struct{ At, CPU, Awake, Asleep time.Duration }

// meterState is the whole of a meter.
type meterState struct {
	Readings     [2]reading
	RepliesEnded bool
}

func newMeter() (meter, error) {
	fd, err := unix.MemfdCreate("meter", unix.MFD_CLOEXEC)
	return meter(fd), os.NewSyscallError("memfd_create", err)
}

// write puts a value in the place of the reading with that number.
func (m meter) write(place int, value any) error {
	encoded, err := binary.Append(nil, binary.NativeEndian, value)
	if err != nil {
		return err
	}
	_, err = unix.Pwrite(int(m), encoded, int64(place*binary.Size(reading{})))
	return os.NewSyscallError("write the meter", err)
}

// repliesEnded notes that the program can now meet the end of its input.
func (m meter) repliesEnded() {
	_ = m.write(len(meterState{}.Readings), true) // If memory is so short, the job's own deadline ends a program that sleeps.
}

// read gives zeros for what has not been written yet.
func (m meter) read() (state meterState, err error) {
	encoded := make([]byte, binary.Size(state))
	if _, err := unix.Pread(int(m), encoded, 0); err != nil {
		return state, os.NewSyscallError("read the meter", err)
	}
	_, err = binary.Decode(encoded, binary.NativeEndian, &state)
	return state, err
}

// The descriptors that come with an order. The last three come only in a dialogue.
const (
	stdinFD = iota
	stdoutFD
	stderrFD
	meterFD
	otherStdinFD
	// otherStdoutFD is the reading end of the pipe that the other side writes to.
	otherStdoutFD
	dialogueFDs
)

// sleepClock adds up how long a run has slept, from looks at it.
type sleepClock struct {
	fds   []int
	party Party
	own   reading
}

// look takes what one look found to have held for the pause before it, and returns the sleep that counts against the run.
func (c *sleepClock) look(pause, cpu time.Duration, runnable bool) (time.Duration, error) {
	if len(c.fds) == dialogueFDs {
		return c.lookInDialogue(pause, cpu, runnable)
	}
	if !runnable && !c.unread(stdoutFD) && !c.unread(stderrFD) {
		c.own.Asleep += pause
	}
	return c.own.Asleep, nil
}

func (c *sleepClock) lookInDialogue(pause, cpu time.Duration, runnable bool) (time.Duration, error) {
	var now unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_MONOTONIC, &now); err != nil {
		return 0, os.NewSyscallError("clock_gettime", err)
	}
	shared := meter(c.fds[meterFD])
	state, err := shared.read()
	if err != nil {
		return 0, err
	}
	c.own.At = time.Duration(now.Nano())
	c.own.CPU = cpu
	switch {
	case runnable:
		c.own.Awake += pause
	case !c.waitsForWorker(state):
		c.own.Asleep += pause
	}
	// Both figures come from sampling, so the other side's work is allowed for twice over.
	return max(0, c.own.Asleep-2*state.Readings[1-c.party].Awake), shared.write(int(c.party), c.own)
}

// waitsForWorker reports whether a dialogue stands still because the worker has yet to do its part.
func (c *sleepClock) waitsForWorker(state meterState) bool {
	// Something has been said, and its reader has nothing to read. With one plain pipe between them, that cannot be.
	if c.unread(stderrFD) || c.unread(stdoutFD) && !c.unread(otherStdinFD) || c.unread(otherStdoutFD) && !c.unread(stdinFD) {
		return true
	}
	// An interactor with no fresh reading is yet to start, or has ended. The worker then drains the program's output, and ends its input.
	const fresh = 200 * time.Millisecond
	absent := c.party == Program && c.own.At-state.Readings[Interactor].At > fresh
	return absent && (c.unread(stdoutFD) || !c.unread(stdinFD) && !state.RepliesEnded)
}

// unread reports whether one of the pipes holds anything.
func (c *sleepClock) unread(pipe int) bool {
	size, err := unix.IoctlGetInt(c.fds[pipe], unix.TIOCINQ)
	return err == nil && size > 0
}

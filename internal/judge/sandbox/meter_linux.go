package sandbox

import (
	"encoding/binary"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// meter is a small file in which the two inits of a dialogue note how their programs have spent
// the time. Each init sees only its own program, and so could not tell waiting from deadlock.
type meter int

// noMeter is that of a run that is alone.
const noMeter meter = -1

// reading is one party's line of a meter.
type reading struct{ Awake, Asleep time.Duration }

const readingBytes = 16

func newMeter() (meter, error) {
	fd, err := unix.MemfdCreate("meter", unix.MFD_CLOEXEC)
	return meter(fd), os.NewSyscallError("memfd_create", err)
}

func (m meter) note(party Party, r reading) error {
	if m == noMeter {
		return nil
	}
	line, err := binary.Append(nil, binary.NativeEndian, r)
	if err != nil {
		return err
	}
	_, err = unix.Pwrite(int(m), line, int64(party)*readingBytes)
	return os.NewSyscallError("write the meter", err)
}

// read gives zeros for a party that has noted nothing yet.
func (m meter) read(party Party) (r reading, err error) {
	if m == noMeter {
		return r, nil
	}
	line := make([]byte, readingBytes)
	if _, err := unix.Pread(int(m), line, int64(party)*readingBytes); err != nil {
		return r, os.NewSyscallError("read the meter", err)
	}
	_, err = binary.Decode(line, binary.NativeEndian, &r)
	return r, err
}

// sleepClock adds up how long a run has slept, from looks at it.
type sleepClock struct {
	meter meter
	party Party
	own   reading
	// unreadLooks counts the looks in a row that found its output unread.
	unreadLooks int
}

// look takes what one look found to have held for the pause before it, and returns the sleep that counts against the run.
func (c *sleepClock) look(pause time.Duration, runnable, outputUnread bool) (time.Duration, error) {
	// Unread output is the worker's delay. In a dialogue it may also be the other side's refusal to read, which lasts.
	const mostUnreadLooks = 20
	c.unreadLooks++
	if !outputUnread {
		c.unreadLooks = 0
	}
	if runnable || outputUnread && (c.meter == noMeter || c.unreadLooks <= mostUnreadLooks) {
		c.own.Awake += pause
	} else {
		c.own.Asleep += pause
	}
	if err := c.meter.note(c.party, c.own); err != nil {
		return 0, err
	}
	other, err := c.meter.read(1 - c.party)
	// Both figures come from sampling, so the other side's work is allowed for twice over.
	return max(0, c.own.Asleep-2*other.Awake), err
}

package console

import (
	"fmt"
	"strings"
	"time"
)

// Moment is a time as people type it, in this machine's zone unless it names one.
type Moment struct {
	start    time.Time
	wholeDay bool
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (m *Moment) UnmarshalText(typed []byte) error {
	written := strings.ToUpper(strings.Join(strings.Fields(string(typed)), " "))
	written = strings.ReplaceAll(strings.Replace(written, " ", "T", 1), " ", "")
	for _, clock := range []string{"", "T15:04", "T15:04:05", "T15:04Z07:00", "T15:04:05Z07:00"} {
		if at, err := time.ParseInLocation("2006-1-2"+clock, written, time.Local); err == nil {
			*m = Moment{at, clock == ""}
			return nil
		}
	}
	return fmt.Errorf("write %q as 2027-03-14, \"2027-03-14 23:59\" or 2027-03-14T23:59:00+09:00", typed)
}

// Start is the first instant of a day that was given without a time.
func (m Moment) Start() time.Time { return m.start }

// End is the last instant of a day that was given without a time.
func (m Moment) End() time.Time {
	if m.wholeDay {
		return m.start.AddDate(0, 0, 1).Add(-time.Microsecond)
	}
	return m.start
}

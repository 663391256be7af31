package console

import (
	"testing"
	"time"
)

func TestTimesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]time.Time{
		"2027-03-14":                  time.Date(2027, 3, 14, 23, 59, 59, 999999000, time.Local),
		" 2027-3-4  9:30 ":            time.Date(2027, 3, 4, 9, 30, 0, 0, time.Local),
		"2027-03-14t23:59:30z":        time.Date(2027, 3, 14, 23, 59, 30, 0, time.UTC),
		"2027-03-14 09:00 +09:00":     time.Date(2027, 3, 14, 0, 0, 0, 0, time.UTC),
		"2027-03-14T09:00:00.5+09:00": time.Date(2027, 3, 14, 0, 0, 0, 5e8, time.UTC),
		"03/04/2027":                  {},
		"2027-02-30":                  {},
	} {
		var got Moment
		if err := got.UnmarshalText([]byte(typed)); !got.End().Equal(want) || (err != nil) != want.IsZero() {
			t.Errorf("%q: got %v, %v; want %v", typed, got.End(), err, want)
		}
	}
}

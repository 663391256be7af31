package course

import (
	"cmp"
	"time"
)

// Override changes an assignment's times for one section or one student.
type Override struct {
	OpensAt *time.Time
	DueAt   *time.Time
	Extra   time.Duration
}

// Phase is where an assignment stands for one member.
type Phase string

// The phases, in their order.
const (
	Upcoming Phase = "upcoming"
	// Ready means that it is open, and the member has not started their timer.
	Ready  Phase = "ready"
	Open   Phase = "open"
	Late   Phase = "late"
	Closed Phase = "closed"
)

// TakesWork reports whether a submission in this phase counts.
func (p Phase) TakesWork() bool { return p == Open || p == Late }

// Window is an assignment's times for one member. Each span includes its start, and not its end.
type Window struct {
	OpensAt time.Time
	// DueAt is the end of the timer, if that is running and ends first.
	DueAt time.Time
	Late  []LatePeriod
	// Timer is 0 where there is none.
	Timer     time.Duration
	StartedAt *time.Time
}

// WindowFor lays the section's override over the assignment, and the student's own over that, field by field.
//
// Extra time and the time factor then move the due date. The factor stretches the timer or, with none,
// the time from opening to due; it leaves alone a due date that was given to this very student. The
// late periods keep their distance from the due date.
func (a *Assignment) WindowFor(m Member, p Participation) Window {
	own := a.UserOverrides[m.UserID]
	section := a.SectionOverrides[m.Section]
	w := Window{
		OpensAt:   *cmp.Or(own.OpensAt, section.OpensAt, &a.OpensAt),
		DueAt:     *cmp.Or(own.DueAt, section.DueAt, &a.DueAt),
		StartedAt: p.StartedAt,
	}
	extra := cmp.Or(own.Extra, section.Extra)
	stretched := cmp.Or(a.Duration, max(w.DueAt.Sub(w.OpensAt), 0))
	gained := stretch(stretched, cmp.Or(m.TimeFactor, 1))
	if own.DueAt == nil {
		w.DueAt = w.DueAt.Add(gained)
	}
	w.DueAt = w.DueAt.Add(extra)
	if a.Duration > 0 {
		w.Timer = a.Duration + gained + extra
	}
	// One who started before it was postponed, or who is given a make-up date, starts afresh.
	if w.Timer > 0 && w.StartedAt != nil && !w.StartedAt.Add(w.Timer).After(w.OpensAt) {
		w.StartedAt = nil
	}
	if w.Timer > 0 && w.StartedAt != nil && w.StartedAt.Add(w.Timer).Before(w.DueAt) {
		w.DueAt = w.StartedAt.Add(w.Timer)
	}
	if p.ReopenedUntil != nil && p.ReopenedUntil.After(w.DueAt) {
		w.DueAt = *p.ReopenedUntil
	}
	for _, period := range a.Late {
		w.Late = append(w.Late, LatePeriod{Until: w.DueAt.Add(period.Until.Sub(a.DueAt)), Percent: period.Percent})
	}
	return w
}

// stretch is the time that a factor adds to a span. The cap keeps a span of centuries from overflowing.
func stretch(span time.Duration, factor float64) time.Duration {
	const century = 100 * MaxMinutes * time.Minute
	return time.Duration(min(float64(span)*(factor-1), float64(century))).Round(time.Millisecond)
}

// CountsFrom is the first moment at which work counts.
func (w Window) CountsFrom() time.Time {
	if w.Timer > 0 && w.StartedAt != nil && w.StartedAt.After(w.OpensAt) {
		return *w.StartedAt
	}
	return w.OpensAt
}

// ClosesAt is the first moment at which work no longer counts.
func (w Window) ClosesAt() time.Time {
	if len(w.Late) == 0 || w.awaitsStart() {
		return w.DueAt
	}
	return w.Late[len(w.Late)-1].Until
}

func (w Window) awaitsStart() bool { return w.Timer > 0 && w.StartedAt == nil }

// PhaseAt says where the assignment stands at that time.
func (w Window) PhaseAt(t time.Time) Phase {
	switch {
	case t.Before(w.OpensAt):
		return Upcoming
	case !t.Before(w.ClosesAt()):
		return Closed
	case w.awaitsStart():
		return Ready
	case t.Before(w.DueAt):
		return Open
	}
	return Late
}

// PercentAt is how much of its points a submission received at that time earns. counts is false outside the window.
func (w Window) PercentAt(received time.Time) (percent float64, counts bool) {
	if !w.PhaseAt(received).TakesWork() {
		return 0, false
	}
	if received.Before(w.DueAt) {
		return 100, true
	}
	for _, period := range w.Late {
		if received.Before(period.Until) {
			return period.Percent, true
		}
	}
	return 0, false
}

package course

import (
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/airjudge/airjudge/internal/domain/submission"
)

func at(minutes int) time.Time {
	return time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC).Add(time.Duration(minutes) * time.Minute)
}

// hour opens at 0, is due at 60, and takes work for half until 90.
func hour() *Assignment {
	return &Assignment{OpensAt: at(0), DueAt: at(60), Late: []LatePeriod{{at(90), 50}}, Scoring: Points}
}

func TestWhatMovesAWindow(t *testing.T) {
	for name, c := range map[string]struct {
		section, own  Override
		factor        float64
		timer         time.Duration
		participation Participation
		opens, due    int
	}{
		"nothing":                      {due: 60},
		"extra time":                   {own: Override{Extra: 10 * time.Minute}, due: 70},
		"a factor":                     {factor: 1.5, due: 90},
		"a section's times":            {section: Override{OpensAt: new(at(100)), DueAt: new(at(120))}, factor: 2, opens: 100, due: 140},
		"one's own over a section's":   {section: Override{OpensAt: new(at(10)), DueAt: new(at(120))}, own: Override{DueAt: new(at(80))}, factor: 2, opens: 10, due: 80},
		"a timer":                      {timer: 20 * time.Minute, factor: 1.5, participation: Participation{StartedAt: new(at(5))}, due: 35},
		"a timer that is started late": {timer: 20 * time.Minute, factor: 1.5, participation: Participation{StartedAt: new(at(55))}, due: 70},
		"a reopening":                  {timer: 20 * time.Minute, participation: Participation{StartedAt: new(at(5)), ReopenedUntil: new(at(200))}, due: 200},
	} {
		a := hour()
		a.Duration = c.timer
		a.SectionOverrides = map[string]Override{"A": c.section}
		a.UserOverrides = map[int64]Override{1: c.own}
		w := a.WindowFor(Member{UserID: 1, Section: "A", TimeFactor: c.factor}, c.participation)
		if !w.OpensAt.Equal(at(c.opens)) || !w.DueAt.Equal(at(c.due)) || !w.ClosesAt().Equal(at(c.due+30)) {
			t.Errorf("%s: got %+v", name, w)
		}
	}
}

func TestEachSpanIncludesItsStartAndNotItsEnd(t *testing.T) {
	w := hour().WindowFor(Member{}, Participation{})
	for minute, want := range map[int][2]float64{0: {0, 100}, 60: {100, 50}, 90: {50, 0}} {
		before, _ := w.PercentAt(at(minute).Add(-time.Microsecond))
		after, _ := w.PercentAt(at(minute))
		if [2]float64{before, after} != want {
			t.Errorf("around minute %d: got %v and %v, want %v", minute, before, after, want)
		}
	}
}

// scored earns so much in two groups, which are worth 30 and 70.
func scored(minute int, small, large float64) Entry {
	e := Entry{ID: int64(minute) + 1, At: at(minute), Verdict: submission.WrongAnswer, FullScore: new(100.0), Rank: submission.Rank{Merit: (small + large) / 100}}
	e.Groups = []submission.GroupResult{{Name: "small", Score: small, MaxScore: new(30.0)}, {Name: "large", Score: large, MaxScore: new(70.0)}}
	if small+large == 100 {
		e.Verdict = submission.Accepted
		e.Merit = math.Inf(1)
	}
	return e
}

func pointsOf(a *Assignment, m Member, entries ...Entry) float64 {
	var g Grader
	for _, e := range entries {
		g.Add(a, a.WindowFor(m, Participation{}), e)
	}
	return g.Grade(100).Points
}

func TestEachScoring(t *testing.T) {
	for scoring, want := range map[Scoring]float64{Points: 35, ICPC: 0, IOI: 65} {
		a := hour()
		a.Scoring = scoring
		if got := pointsOf(a, Member{}, scored(1, 30, 0), scored(61, 0, 70), scored(90, 30, 70)); got != want {
			t.Errorf("%s: got %v, want %v", scoring, got, want)
		}
	}
}

func TestMoreWorkOrMoreTimeNeverLowersAGrade(t *testing.T) {
	entry := rapid.Custom(func(t *rapid.T) Entry {
		return scored(rapid.IntRange(-10, 120).Draw(t, "minute"), float64(rapid.IntRange(0, 3).Draw(t, "small")*10), float64(rapid.IntRange(0, 7).Draw(t, "large")*10))
	})
	rapid.Check(t, func(t *rapid.T) {
		a := hour()
		a.Scoring = rapid.SampledFrom([]Scoring{Points, ICPC, IOI}).Draw(t, "scoring")
		entries := rapid.SliceOfN(entry, 1, 8).Draw(t, "entries")
		points := pointsOf(a, Member{}, entries...)
		if less := pointsOf(a, Member{}, entries[1:]...); less > points || points > 100 {
			t.Fatalf("%v points, and %v without the first entry", points, less)
		}
		if longer := pointsOf(a, Member{TimeFactor: rapid.Float64Range(1, 3).Draw(t, "factor")}, entries...); longer < points {
			t.Fatalf("%v points, and %v with more time", points, longer)
		}
	})
}

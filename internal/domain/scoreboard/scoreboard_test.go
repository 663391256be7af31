package scoreboard

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/submission"
)

var start = time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC)

func contest(scoring course.Scoring, teams, problems int) (*course.Assignment, []Team) {
	a := &course.Assignment{Kind: course.Contest, Scoring: scoring, OpensAt: start, DueAt: start.Add(5 * time.Hour), PenaltyMinutes: 20}
	for id := range problems {
		a.Problems = append(a.Problems, course.Problem{ID: int64(id), Points: 100})
	}
	var all []Team
	for id := range teams {
		all = append(all, Team{UserID: int64(id), User: fmt.Sprint("team", id), Window: a.WindowFor(course.Member{}, course.Participation{})})
	}
	return a, all
}

func entry(team, problem int, after time.Duration, verdict wire.Verdict) course.Entry {
	e := course.Entry{UserID: int64(team), ProblemID: int64(problem), At: start.Add(after), Verdict: verdict}
	if verdict == wire.Accepted {
		e.Merit = math.Inf(1)
	}
	return e
}

func summary(rows []Row) (lines []string) {
	for _, r := range rows {
		lines = append(lines, fmt.Sprintf("%d %s %d %d", r.Rank, r.User, r.Solved, r.Penalty))
	}
	return lines
}

func TestICPC(t *testing.T) {
	a, teams := contest(course.ICPC, 6, 2)
	teams[4].PenaltyMinutes = -5
	ignored := entry(1, 0, time.Minute, wire.WrongAnswer)
	ignored.Ignored = true
	rows := Build(a, teams, []course.Entry{
		entry(5, 0, -time.Second, wire.Accepted),
		ignored,
		entry(0, 0, 2*time.Minute, wire.CompileError),
		entry(0, 0, 3*time.Minute, wire.MemoryLimit),
		entry(0, 1, 4*time.Minute, wire.WrongAnswer),
		entry(0, 0, 11*time.Minute-time.Millisecond, wire.Accepted),
		entry(0, 0, 12*time.Minute, wire.WrongAnswer),
		entry(3, 0, 20*time.Minute, wire.JudgeError),
		entry(2, 0, 30*time.Minute, wire.Accepted),
		entry(1, 0, 30*time.Minute+time.Second, wire.Accepted),
		entry(4, 0, 36*time.Minute, wire.Accepted),
		entry(5, 1, 5*time.Hour, wire.Accepted),
	}, nil)
	want := []string{"1 team0 1 30", "2 team1 1 30", "2 team2 1 30", "4 team4 1 31", "5 team3 0 0", "5 team5 0 0"}
	if got := summary(rows); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if first := rows[0].Cells[0]; !first.First || first.Tries != 2 || rows[1].Cells[0].First || rows[4].Cells[0].Pending != 1 {
		t.Errorf("got %+v", rows)
	}
}

func TestIOIAddsTheBestOfEachGroup(t *testing.T) {
	a, teams := contest(course.IOI, 2, 1)
	scored := func(team int, small, large float64) course.Entry {
		e := entry(team, 0, time.Minute, wire.WrongAnswer)
		e.FullScore = new(100.0)
		e.Merit = (small + large) / 100
		e.Groups = []submission.GroupResult{{Name: "small", Score: small, MaxScore: new(30.0)}, {Name: "large", Score: large, MaxScore: new(70.0)}}
		return e
	}
	rows := Build(a, teams, []course.Entry{scored(0, 0, 70), scored(1, 30, 0), scored(1, 0, 70)}, nil)
	if rows[0].User != "team1" || rows[0].Score != 100 || rows[1].Score != 70 || rows[1].Rank != 2 || rows[0].Solved != 1 || rows[1].Solved != 0 {
		t.Errorf("got %+v", rows)
	}
}

var anyVerdict = rapid.SampledFrom([]wire.Verdict{wire.Accepted, wire.WrongAnswer, wire.CompileError, wire.TimeLimit, ""})

func drawContest(t *rapid.T) (a *course.Assignment, teams []Team, entries []course.Entry) {
	a, teams = contest(rapid.SampledFrom([]course.Scoring{course.ICPC, course.Points}).Draw(t, "scoring"), 5, 3)
	a.FreezeAt = new(start.Add(4 * time.Hour))
	for _, minute := range slices.Sorted(slices.Values(rapid.SliceOf(rapid.IntRange(230, 250)).Draw(t, "minutes"))) {
		entries = append(entries, entry(rapid.IntRange(0, 4).Draw(t, "team"), rapid.IntRange(0, 2).Draw(t, "problem"), time.Duration(minute)*time.Minute, anyVerdict.Draw(t, "verdict")))
	}
	return a, teams, entries
}

func TestAFrozenBoardDoesNotDependOnLaterVerdicts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, teams, entries := drawContest(t)
		others := slices.Clone(entries)
		for i, e := range others {
			if !e.At.Before(*a.FreezeAt) {
				others[i] = entry(int(e.UserID), int(e.ProblemID), e.At.Sub(start), anyVerdict.Draw(t, "other"))
			}
		}
		one := Build(a, teams, entries, a.FreezeAt)
		if other := Build(a, teams, others, a.FreezeAt); !reflect.DeepEqual(one, other) {
			t.Fatalf("%+v\n%+v", one, other)
		}
	})
}

func TestARevealEndsOnTheFinalBoard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, teams, entries := drawContest(t)
		rows := Build(a, teams, entries, a.FreezeAt)
		final := Build(a, teams, entries, nil)
		lowest := len(rows)
		for _, step := range Reveal(a, rows, final) {
			if rows[step.From].User != step.Row.User || step.From > lowest || step.To > step.From {
				t.Fatalf("the step %+v does not follow from %+v", step, rows)
			}
			lowest = step.From
			rows = slices.Insert(slices.Delete(rows, step.From, step.From+1), step.To, step.Row)
		}
		for i, got := range rows {
			if want := final[i]; got.User != want.User || got.Score != want.Score || got.Penalty != want.Penalty {
				t.Fatalf("got %q, want %q", summary(rows), summary(final))
			}
		}
	})
}

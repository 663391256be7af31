package scoreboard

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/course"
)

type publishedContest struct {
	RankIs              string `json:"rank_is"`
	DurationMS          int    `json:"duration_ms"`
	PenaltyMinutes      int    `json:"penalty_minutes"`
	CompileErrorPenalty bool   `json:"compile_error_penalty"`
	Problems            []string
	Board               []struct{ Team, Rank, Solved, Penalty int }
	Submissions         []struct {
		Team, MS int
		Problem  string
		Verdict  wire.Verdict
	}
}

func TestRealContestsGiveTheirPublishedBoards(t *testing.T) {
	shared := os.Getenv("AIRJUDGE_TEST_SHARED")
	if shared == "" {
		t.Skip("AIRJUDGE_TEST_SHARED names no folder with contests")
	}
	for _, name := range []string{"nwerc-2007", "nwerc-2017", "nerc-2022"} {
		var published publishedContest
		content, err := os.ReadFile(filepath.Join(shared, "contests", name+".json"))
		if err == nil {
			err = json.Unmarshal(content, &published)
		}
		if err != nil || len(published.Board) == 0 {
			t.Fatalf("%s has no board: %v", name, err)
		}
		rows := replay(published)
		for _, want := range published.Board {
			got := rows[slices.IndexFunc(rows, func(r Row) bool { return r.UserID == int64(want.Team) })]
			// Where the published rank is a row's number, teams that are level may come in any order.
			if strings.Contains(published.RankIs, "row") {
				want.Rank = rows[want.Rank-1].Rank
			}
			if got.Rank != want.Rank || got.Solved != want.Solved || got.Penalty != want.Penalty {
				t.Errorf("%s: got %q, want %+v", name, summary([]Row{got}), want)
			}
		}
	}
}

func replay(published publishedContest) []Row {
	a, _ := contest(course.ICPC, 0, len(published.Problems))
	a.DueAt = start.Add(time.Duration(published.DurationMS) * time.Millisecond)
	a.PenaltyMinutes = published.PenaltyMinutes
	a.CompileErrorPenalty = published.CompileErrorPenalty
	var teams []Team
	for _, row := range published.Board {
		teams = append(teams, Team{UserID: int64(row.Team), Window: a.WindowFor(course.Member{}, course.Participation{})})
	}
	var entries []course.Entry
	for _, s := range published.Submissions {
		entries = append(entries, entry(s.Team, slices.Index(published.Problems, s.Problem), time.Duration(s.MS)*time.Millisecond, s.Verdict))
	}
	return Build(a, teams, entries, nil)
}

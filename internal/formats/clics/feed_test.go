package clics

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/scoreboard"
)

var start = time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC)

func sample() Contest {
	a := &course.Assignment{
		Slug: "final", Title: "The Final", Scoring: course.ICPC, PenaltyMinutes: 20, Problems: []course.Problem{{ID: 5, Slug: strings.Repeat("p", 40), Points: 100}},
		OpensAt: start, DueAt: start.Add(5 * time.Hour), FreezeAt: new(start.Add(4 * time.Hour)),
	}
	sent := func(id, user int64, after time.Duration, verdict wire.Verdict) Submission {
		e := course.Entry{ID: id, UserID: user, ProblemID: 5, At: start.Add(after), Verdict: verdict}
		e.Merit = math.Inf(1)
		return Submission{Entry: e, Language: "java", JudgedAt: e.At.Add(1500 * time.Millisecond)}
	}
	return Contest{
		Assignment: a, Now: start.Add(6 * time.Hour), Details: []Problem{{"Sum", 3}},
		Teams: []scoreboard.Team{{UserID: 1, User: "mina", DisplayName: "Mina", Window: a.WindowFor(course.Member{}, course.Participation{})}},
		Submissions: []Submission{
			sent(1, 1, time.Minute, wire.Partial), sent(2, 9, time.Hour, wire.Accepted),
			sent(3, 1, 4*time.Hour+61*time.Second, wire.Accepted), sent(4, 1, 5*time.Hour, wire.WrongAnswer),
		},
	}
}

// events has each type's data, in order.
func events(t *testing.T, contest Contest) map[string][]object {
	t.Helper()
	var feed strings.Builder
	if err := WriteFeed(&feed, contest); err != nil {
		t.Fatal(err)
	}
	byType := map[string][]object{}
	for line := range strings.Lines(feed.String()) {
		var event struct {
			Type string
			Data object
		}
		if err := json.Unmarshal([]byte(line), &event); err != nil {
			t.Fatal(err)
		}
		byType[event.Type] = append(byType[event.Type], event.Data)
	}
	return byType
}

func TestAFeedHasWhatAResolverNeeds(t *testing.T) {
	got := events(t, sample())
	if len(got["submissions"]) != 2 || len(got["judgements"]) != 2 {
		t.Fatalf("staff's and late submissions must be left out: %v", got["submissions"])
	}
	for _, c := range []struct {
		of          object
		field, want string
	}{
		{got["contest"][0], "duration", "5:00:00.000"},
		{got["contest"][0], "scoreboard_freeze_duration", "1:00:00.000"},
		{got["contest"][0], "penalty_time", "0:20:00.000"},
		{got["problems"][0], "id", "_5"},
		{got["submissions"][1], "problem_id", "_5"},
		{got["submissions"][1], "team_id", "mina"},
		{got["submissions"][1], "contest_time", "4:01:01.000"},
		{got["judgements"][0], "judgement_type_id", "WA"},
		{got["judgements"][1], "judgement_type_id", "AC"},
		{got["judgements"][1], "end_time", "2027-03-01T13:01:02.500Z"},
		{got["state"][1], "finalized", "2027-03-01T15:00:00.000Z"},
	} {
		if c.of[c.field] != c.want {
			t.Errorf("%s is %v, want %s", c.field, c.of[c.field], c.want)
		}
	}
	if state := got["state"][1]; state["thawed"] != nil || state["end_of_updates"] != nil {
		t.Errorf("before the thaw: %v", state)
	}
}

func TestAContestIsNotFinalTooSoon(t *testing.T) {
	running := sample()
	running.Now = start.Add(290 * time.Minute)
	unjudged := sample()
	unjudged.Submissions[0].Verdict = wire.JudgeError
	extended := sample()
	extended.Teams[0].Window.DueAt = start.Add(7 * time.Hour)
	for name, contest := range map[string]Contest{"running": running, "with a judge error": unjudged, "extended for one team": extended} {
		if state := events(t, contest)["state"][1]; state["finalized"] != nil {
			t.Errorf("%s: %v", name, state)
		}
	}
}

func TestPartialPointsComeWithATypeThatAResolverCounts(t *testing.T) {
	contest := sample()
	contest.Scoring = course.IOI
	contest.Submissions[0].FullScore = new(100.0)
	contest.Submissions[0].Merit = 0.3
	got := events(t, contest)
	judgement := got["judgements"][0]
	types := got["judgement-types"]
	if last := types[len(types)-1]; judgement["score"] != 30.0 || judgement["judgement_type_id"] != last["id"] || last["solved"] != true {
		t.Errorf("got %v, of the types %v", judgement, types)
	}
}

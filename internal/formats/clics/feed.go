// Package clics writes a contest as the event feed of the CLICS Contest API, release 2026-01.
package clics

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"time"

	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/scoreboard"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/language"
)

// Contest is all that a feed tells.
type Contest struct {
	*course.Assignment
	Now   time.Time
	Teams []scoreboard.Team
	// Details has one for each of the assignment's problems, in order.
	Details     []Problem
	Submissions []Submission
}

// Problem is what the assignment itself does not know of one.
type Problem struct {
	Title string
	Tests int
}

// Submission is an entry with the judgement that counts.
type Submission struct {
	course.Entry
	// Language is empty for answers.
	Language string
	JudgedAt time.Time
}

// answers is the language of a submission that is no program.
const answers = "answers"

// partialScore is the type of a judgement that adds points without solving. ICPC's resolver ignores
// the score of any whose type does not say "solved".
const partialScore = "PS"

// judgementTypes has every verdict that the feed tells apart. Any other rejection is a wrong answer.
var judgementTypes = []struct {
	verdict  submission.Verdict
	id, name string
}{
	{submission.Accepted, "AC", "Accepted"},
	{submission.WrongAnswer, "WA", "Wrong answer"},
	{submission.TimeLimit, "TLE", "Time limit exceeded"},
	{submission.MemoryLimit, "MLE", "Memory limit exceeded"},
	{submission.OutputLimit, "OLE", "Output limit exceeded"},
	{submission.RuntimeError, "RTE", "Run-time error"},
	{submission.CompileError, "CE", "Compile error"},
}

type object map[string]any

type feed struct {
	Contest
	out *json.Encoder
	err error
}

// WriteFeed writes everything that exists, one event to a line. Submissions that do not count are left out.
func WriteFeed(w io.Writer, contest Contest) error {
	buffered := bufio.NewWriter(w)
	f := &feed{Contest: contest, out: json.NewEncoder(buffered)}
	f.writeContest()
	f.writeJudgementTypes()
	f.writeLanguages()
	f.writeProblems()
	for _, team := range f.Teams {
		f.write("teams", object{"id": teamID(team), "name": cmp.Or(team.DisplayName, team.User), "label": team.User})
	}
	// A reader takes no submission before the contest has started.
	f.write("state", object{"started": f.once(&f.OpensAt), "frozen": nil, "ended": nil, "thawed": nil, "finalized": nil, "end_of_updates": nil})
	f.writeState(f.writeSubmissions())
	if f.err != nil {
		return f.err
	}
	return buffered.Flush()
}

func (f *feed) write(kind string, data object) {
	event := struct {
		Type string `json:"type"`
		ID   any    `json:"id"`
		Data object `json:"data"`
	}{kind, data["id"], data}
	if kind == "contest" {
		event.ID = nil
	}
	if f.err == nil {
		f.err = f.out.Encode(event)
	}
}

// end is when the last team's time is up, since a reader drops whatever comes after it.
func (f *feed) end() time.Time {
	end := f.DueAt
	for _, team := range f.Teams {
		if team.Window.ClosesAt().After(end) {
			end = team.Window.ClosesAt()
		}
	}
	return end
}

func (f *feed) writeContest() {
	contest := object{
		"id": identifier(f.Slug, f.ID), "name": f.Title, "start_time": absolute(f.OpensAt),
		"duration": relative(f.end().Sub(f.OpensAt)), "scoreboard_type": "score",
	}
	if f.Scoring == course.ICPC {
		contest["scoreboard_type"] = "pass-fail"
		contest["penalty_time"] = relative(time.Duration(f.PenaltyMinutes) * time.Minute)
	}
	if f.FreezeAt != nil {
		contest["scoreboard_freeze_duration"] = relative(max(f.end().Sub(*f.FreezeAt), 0))
	}
	f.write("contest", contest)
}

func (f *feed) writeJudgementTypes() {
	for _, t := range judgementTypes {
		solved := t.verdict == submission.Accepted
		free := solved || t.verdict == submission.CompileError && !f.CompileErrorPenalty
		f.write("judgement-types", object{"id": t.id, "name": t.name, "solved": solved, "penalty": !free})
	}
	if f.Scoring != course.ICPC {
		f.write("judgement-types", object{"id": partialScore, "name": "Partial score", "solved": true, "penalty": false})
	}
}

func (f *feed) writeLanguages() {
	written := map[string]bool{}
	for _, s := range f.Submissions {
		id := cmp.Or(s.Language, answers)
		if written[id] {
			continue
		}
		written[id] = true
		known, _ := language.ByID(id) // One that is unknown goes by its id.
		extensions := []string{}
		for _, extension := range known.Extensions {
			extensions = append(extensions, extension[len("."):])
		}
		f.write("languages", object{"id": id, "name": cmp.Or(known.Name, id), "entry_point_required": false, "extensions": extensions})
	}
}

func (f *feed) writeProblems() {
	for i, p := range f.Problems {
		problem := object{
			"id": identifier(p.Slug, p.ID), "label": course.Label(i), "ordinal": i,
			"name": f.Details[i].Title, "test_data_count": f.Details[i].Tests,
		}
		if f.Scoring != course.ICPC {
			problem["max_score"] = p.Points
		}
		f.write("problems", problem)
	}
}

// writeSubmissions reports whether every one has its verdict.
func (f *feed) writeSubmissions() (allJudged bool) {
	teams := map[int64]scoreboard.Team{}
	for _, team := range f.Teams {
		teams[team.UserID] = team
	}
	problems := map[int64]course.Problem{}
	for _, p := range f.Problems {
		problems[p.ID] = p
	}
	graders := map[[2]int64]course.Grader{}
	allJudged = true
	for _, s := range f.Submissions {
		team, isTeam := teams[s.UserID]
		p, isProblem := problems[s.ProblemID]
		if !isTeam || !isProblem || !team.Counts(s.Entry) {
			continue
		}
		id := strconv.FormatInt(s.ID, 10)
		sent := team.Elapsed(s.Entry)
		f.write("submissions", object{
			"id": id, "language_id": cmp.Or(s.Language, answers), "problem_id": identifier(p.Slug, p.ID), "team_id": teamID(team),
			"time": absolute(s.At), "contest_time": relative(sent), "entry_point": nil, "files": []object{},
		})
		if s.Pending() {
			allJudged = false
			continue
		}
		judgement := object{
			"id": id, "submission_id": id, "judgement_type_id": judgementType(s.Entry),
			"start_time": absolute(s.At), "start_contest_time": relative(sent),
			"end_time": absolute(s.JudgedAt), "end_contest_time": relative(sent + s.JudgedAt.Sub(s.At)),
		}
		if f.Scoring != course.ICPC {
			// The feed has no subtasks. With the team's total so far, a reader's best score is ours.
			cell := [2]int64{s.UserID, s.ProblemID}
			grader := graders[cell]
			before := grader.Grade(p.Points).Points
			grader.Add(f.Assignment, team.Window, s.Entry)
			graders[cell] = grader
			score := grader.Grade(p.Points).Points
			judgement["score"] = score
			if score > before && !s.Solves() {
				judgement["judgement_type_id"] = partialScore
			}
		}
		f.write("judgements", judgement)
	}
	return allJudged
}

func judgementType(e course.Entry) string {
	for _, t := range judgementTypes {
		if t.verdict == e.Verdict && (t.verdict != submission.Accepted || e.Solves()) {
			return t.id
		}
	}
	return "WA"
}

// writeState calls the contest final once it has ended and every submission is judged, which a resolver insists on.
func (f *feed) writeState(allJudged bool) {
	state := object{
		"started": f.once(&f.OpensAt), "frozen": f.once(f.FreezeAt), "ended": f.once(new(f.end())),
		"thawed": nil, "finalized": nil, "end_of_updates": nil,
	}
	if state["ended"] != nil && state["frozen"] != nil {
		state["thawed"] = f.once(f.ThawedAt)
	}
	if state["ended"] != nil && allJudged {
		state["finalized"] = absolute(f.Now)
		if !f.FrozenAt(f.Now) {
			state["end_of_updates"] = absolute(f.Now)
		}
	}
	f.write("state", state)
}

// once is nil until the time has come.
func (f *feed) once(t *time.Time) any {
	if t == nil || t.After(f.Now) {
		return nil
	}
	return absolute(*t)
}

var validID = regexp.MustCompile(`^[A-Za-z0-9]([A-Za-z0-9_.-]{0,34}[A-Za-z0-9_-])?$`)

// identifier is the name where the format allows it.
func identifier(name string, id int64) string {
	if validID.MatchString(name) {
		return name
	}
	return fmt.Sprint("_", id)
}

func teamID(team scoreboard.Team) string { return identifier(team.User, team.UserID) }

func absolute(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }

func relative(d time.Duration) string {
	ms := max(d.Milliseconds(), 0)
	return fmt.Sprintf("%d:%02d:%02d.%03d", ms/3_600_000, ms/60_000%60, ms/1000%60, ms%1000)
}

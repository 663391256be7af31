//go:build unix

package service_test

import (
	"bufio"
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/internal/base/config"
	"github.com/airjudge/airjudge/internal/testenv"
)

// boardStream is what keeps the page of the contest "final" current.
type boardStream struct {
	t      *testing.T
	status int
	lines  *bufio.Scanner
}

func followBoard(t *testing.T, s *stack.Stack, token, query string) boardStream {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), testenv.Patience)
	t.Cleanup(cancel)
	request := must(http.NewRequestWithContext(ctx, http.MethodGet, s.URL+"/courses/open/assignments/final/scoreboard/events"+query, nil))(t)
	request.Header.Set("Cookie", "airjudge_session="+token)
	reply := must(http.DefaultClient.Do(request))(t) //nolint:bodyclose // The test's end does.
	t.Cleanup(func() { reply.Body.Close() })
	return boardStream{t, reply.StatusCode, bufio.NewScanner(reply.Body)}
}

// next returns the rows of the next change that has any, each as its user, its solves and whether a cell is pending.
// It is nil at the end of the stream.
func (b boardStream) next() (rows [][]any) {
	b.t.Helper()
	for rows == nil && b.lines.Scan() {
		data, isChange := strings.CutPrefix(b.lines.Text(), "data: {")
		if !isChange {
			continue
		}
		var change struct {
			Rows []struct{ User, Result, Cells string }
		}
		must(0, json.Unmarshal([]byte("{"+data), &change))(b.t)
		for _, r := range change.Rows {
			rows = append(rows, row(r.User, strings.Fields(r.Result)[0], strings.Contains(r.Cells, "pending")))
		}
	}
	must(0, b.lines.Err())(b.t)
	return rows
}

func TestTheFreezeHoldsForAllWhoShareABoard(t *testing.T) {
	s, ctx := start(t)
	addSum(t, s)
	teams := heldIn(t, s, "contest", "sum", "jun", "mina")
	assistant := s.User("sora")
	must(s.Admin.SetMember(ctx, "open", "sora", wire.Membership{Role: "assistant"}))(t)
	staff := followBoard(t, s, assistant.Token(), "")
	public := []boardStream{followBoard(t, s, "", ""), followBoard(t, s, teams[1].Token(), ""), followBoard(t, s, s.AdminToken, "?public=1")}
	for _, stream := range append(public, staff) {
		equal(t, "the first board", stream.next(), [][]any{row("jun", "0", false), row("mina", "0", false)})
	}

	// The freeze is set after they have begun to watch, and the worker is away so that the verdict is an event of its own.
	s.Worker.Stop()
	changeFinal(t, s, wire.AssignmentSettings{FreezeAt: new(time.Now())})
	must(teams[1].Submit(ctx, toSum(rightAnswers)))(t)
	for _, stream := range append(public, staff) {
		equal(t, "the submission", stream.next(), [][]any{row("mina", "0", true)})
	}
	s.StartWorker()
	equal(t, "staff's verdict", staff.next(), [][]any{row("mina", "1", false)})
	equal(t, "a newcomer's board", followBoard(t, s, "", "").next(), [][]any{row("jun", "0", false), row("mina", "0", true)})

	must(s.Admin.SetMember(ctx, "open", "sora", wire.Membership{Role: "student"}))(t)
	for _, stream := range public {
		equal(t, "the change after a frozen verdict", stream.next(), [][]any{row("sora", "0", false)})
	}
	// The board may have been read just before the new student, or just after.
	equal(t, "the board of one who is staff no longer", staff.next()[0], row("mina", "0", true))

	changeFinal(t, s, wire.AssignmentSettings{DueAt: new(time.Now())})
	must(s.Admin.Thaw(ctx, "open", "final"))(t)
	for _, stream := range public {
		equal(t, "the thaw", stream.next(), [][]any{row("mina", "1", false)})
	}

	must(s.Admin.UpdateCourse(ctx, "open", wire.CoursePatch{Enrolment: new("roster")}))(t)
	equal(t, "a visitor's stream, once the course is closed", public[0].next(), nil)
	equal(t, "a new visitor's status", followBoard(t, s, "", "").status, http.StatusNotFound)
}

func TestVisitorsWhoWatchLeaveRoomForUsers(t *testing.T) {
	s, _ := start(t, stack.NoWorker(), stack.API(func(settings *config.API) { settings.MaxRequests = 8 }))
	team := heldIn(t, s, "contest", "warm-air", "jun")[0]
	statuses := each([]string{"", "", "", team.Token()}, func(token string) int { return followBoard(t, s, token, "").status })
	equal(t, "the statuses", statuses, []int{200, 200, 503, 200})
}

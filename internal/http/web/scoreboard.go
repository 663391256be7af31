package web

import (
	"net/url"
	"slices"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/contests"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/http/transport"
)

const (
	// scoreboardRows keeps the page small in a contest of thousands. The reader's own row is always on it.
	scoreboardRows = 500
	// firstScreenRows need no copy of the reader's row above them.
	firstScreenRows = 10
	// quietFor is less than the time after which proxies close a quiet stream.
	quietFor = 15 * time.Second
)

type scoreboardPage struct {
	Status boardStatus
	Public bool
	Reader string
	// Events is the address of the stream that keeps the page current.
	Events  string
	Drawing *drawing
	// Rows are those from the place From on, and at most Size.
	Rows                    []drawnRow
	From, Size, FirstScreen int
	// Own is the reader's row, where it is far down or on another page.
	Own  *drawnRow
	More string
}

// boardStatus is the line above a board.
type boardStatus struct {
	Assignment wire.Assignment
	Frozen     bool
	// Secret means that the board shows what is frozen for others.
	Secret bool
}

func statusOf(seen contests.Watched) boardStatus {
	a := seen.Assignment
	inFreeze := a.FreezeAt != nil && a.ThawedAt == nil && !a.Now.Before(*a.FreezeAt)
	return boardStatus{Assignment: a, Frozen: seen.Board.Frozen, Secret: inFreeze && !seen.Board.Frozen}
}

// looksLike ignores the clock, since a countdown runs by itself.
func (s boardStatus) looksLike(other boardStatus) bool {
	a := s.Assignment
	b := other.Assignment
	return s.Frozen == other.Frozen && s.Secret == other.Secret && a.Phase == b.Phase &&
		sameTime(a.FreezeAt, b.FreezeAt) && sameTime(nextTime(a), nextTime(b))
}

func sameTime(a, b *time.Time) bool { return a == b || a != nil && b != nil && a.Equal(*b) }

func (r *request) scoreboardOptions() wire.ScoreboardOptions {
	return wire.ScoreboardOptions{Public: r.Query("public") != ""}
}

func (d *drawings) showScoreboard(r *request) error {
	options := r.scoreboardOptions()
	seen, err := r.app.Contests.Watch(r.ctx, r.caller, r.course(), r.assignment(), options)
	if err != nil {
		return err
	}
	drawn, err := d.draw(seen, r.lang)
	if err != nil {
		return err
	}
	page := scoreboardPage{
		Status: statusOf(seen), Public: options.Public, Reader: r.caller.Name,
		Events:  withQuery(&url.URL{Path: r.courseTab("/scoreboard/events")}, "public", r.Query("public")),
		Drawing: drawn, Size: scoreboardRows, FirstScreen: firstScreenRows,
	}
	own := slices.IndexFunc(drawn.Rows, func(row drawnRow) bool { return row.User == r.caller.Name })
	if own >= firstScreenRows {
		page.Own = &drawn.Rows[own]
	}
	page.From = windowStart(r, len(drawn.Rows))
	page.Rows, page.More = window(r, drawn.Rows, scoreboardRows)
	return r.renderInCourse("scoreboard", page)
}

// followScoreboard sends the whole board, and then what changes. While nothing that the reader may see
// changes, nothing but heartbeats is sent, so the time of an event tells nothing of a frozen verdict.
func (d *drawings) followScoreboard(r *request) error {
	send := transport.Events(r.Writer)
	var shown *drawing
	var status boardStatus
	var lastSent time.Time
	return r.app.Contests.Follow(r.ctx, r.caller, r.course(), r.assignment(), r.scoreboardOptions(), r.identify, func(seen contests.Watched) error {
		var events []transfer.Event
		if next := statusOf(seen); !next.looksLike(status) {
			html, err := execute(r.lang, "scoreboard", "board-status", next)
			if err != nil {
				return err
			}
			events = append(events, transfer.Event{Name: "status", Data: string(html)})
			status = next
		}
		drawn, err := d.draw(seen, r.lang)
		if err != nil {
			return err
		}
		if change := drawn.changeFrom(shown); change != nil {
			events = append(events, transfer.Event{Name: "board", Data: change})
		}
		shown = drawn
		if len(events) == 0 && time.Since(lastSent) > quietFor {
			events = append(events, transfer.Event{})
		}
		for _, event := range events {
			if err := send(event); err != nil {
				return err
			}
			lastSent = time.Now()
		}
		return nil
	})
}

func thaw(r *request) error {
	_, err := r.app.Contests.Thaw(r.ctx, r.caller, r.course(), r.assignment())
	return r.finish(err, phrase("Everyone now sees the whole board."), r.courseTab("/scoreboard"))
}

func showReveal(r *request) error {
	reveal, err := r.app.Contests.Reveal(r.ctx, r.caller, r.course(), r.assignment())
	if err != nil {
		return err
	}
	return r.renderInCourse("reveal", reveal)
}

func sendEventFeed(r *request) error {
	return r.download(r.app.Contests.EventFeed(r.ctx, r.caller, r.course(), r.assignment()))
}

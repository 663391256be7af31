package web

// A board is drawn once for all who see it in one language, and only in the rows that have changed.
// One solve may move a hundred teams down by a rank, so a row's rank is no part of its drawing: the
// page's script moves the changed rows to their places, and counts the ranks itself.

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html/template"
	"reflect"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/expirable"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/contests"
	"github.com/airjudge/airjudge/internal/base/must"
	"github.com/airjudge/airjudge/internal/http/transport"
)

const (
	maxDrawings     = 128
	drawingLifetime = time.Minute
)

// drawings has the latest drawing of each board that is being watched.
type drawings struct {
	mutex  sync.Mutex
	latest *expirable.LRU[drawingKey, *drawing]
}

type drawingKey struct {
	series contests.Series
	lang   locale
}

func newDrawings() *drawings {
	return &drawings{latest: expirable.NewLRU[drawingKey, *drawing](maxDrawings, nil, drawingLifetime)}
}

// drawing is a board as HTML. It never changes.
type drawing struct {
	Head template.HTML
	Rows []drawnRow

	board  *wire.Scoreboard
	places map[string]int
	// whole is the change from nothing, and step that from the drawing of the board before.
	whole  func() transport.Encoded
	step   transport.Encoded
	before *wire.Scoreboard
}

type drawnRow struct {
	wire.ScoreboardRow
	// Cells are all but the rank, and Result is the same for rows that are level.
	Cells  template.HTML
	Result string
}

// draw gives what the board alone decides. The drawing before it only saves work.
func (d *drawings) draw(seen contests.Watched, lang locale) (*drawing, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	key := drawingKey{seen.Series, lang}
	last, _ := d.latest.Get(key)
	if last != nil && last.board == seen.Board {
		return last, nil
	}
	drawn, err := newDrawing(seen.Board, lang, last)
	if err != nil {
		return nil, err
	}
	d.latest.Add(key, drawn)
	return drawn, nil
}

func newDrawing(board *wire.Scoreboard, lang locale, last *drawing) (*drawing, error) {
	head, err := execute(lang, "scoreboard", "board-head", board)
	if err != nil {
		return nil, err
	}
	drawn := &drawing{Head: template.HTML(head), board: board, places: make(map[string]int, len(board.Rows))} //nolint:gosec // A template made it.
	for place, row := range board.Rows {
		next, isDrawn := last.rowLike(row, board.Scoring)
		if !isDrawn {
			cells, err := execute(lang, "scoreboard", "board-cells", dict("Row", row, "Scoring", board.Scoring))
			if err != nil {
				return nil, err
			}
			next.Cells = template.HTML(cells) //nolint:gosec // A template made it.
			next.Result = resultOf(row, board.Scoring)
		}
		next.ScoreboardRow = row
		drawn.Rows = append(drawn.Rows, next)
		drawn.places[row.User] = place
	}
	drawn.whole = sync.OnceValue(func() transport.Encoded { return drawn.compare(&drawing{}) })
	if last != nil {
		drawn.before = last.board
		drawn.step = drawn.compare(last)
	}
	return drawn, nil
}

// rowLike finds the row, if it has changed in nothing but its rank.
func (d *drawing) rowLike(row wire.ScoreboardRow, scoring string) (drawnRow, bool) {
	if d == nil || d.board.Scoring != scoring {
		return drawnRow{}, false
	}
	place, found := d.places[row.User]
	if !found {
		return drawnRow{}, false
	}
	row.Rank = d.Rows[place].Rank
	return d.Rows[place], reflect.DeepEqual(d.Rows[place].ScoreboardRow, row)
}

// resultOf is the same for rows that are level.
func resultOf(row wire.ScoreboardRow, scoring string) string {
	if scoring == "icpc" {
		return fmt.Sprint(row.Solved, row.PenaltyMinutes, row.LastSolveMinute)
	}
	return fmt.Sprint(row.Score)
}

// boardChange leads from one drawing to another. The rows that it does not name keep their order.
type boardChange struct {
	Head template.HTML `json:"head,omitempty"`
	// Gone are user names, and Rows are in the order of their places.
	Gone []string    `json:"gone,omitempty"`
	Rows []rowChange `json:"rows,omitempty"`
}

type rowChange struct {
	Place  int           `json:"place"`
	User   string        `json:"user"`
	Result string        `json:"result"`
	Cells  template.HTML `json:"cells"`
}

// changeFrom is a boardChange for one who has been shown that drawing, or none yet. It is nil where nothing differs.
func (d *drawing) changeFrom(shown *drawing) transport.Encoded {
	switch {
	case shown == nil:
		return d.whole()
	case shown.board == d.before:
		return d.step
	}
	return d.compare(shown)
}

func (d *drawing) compare(shown *drawing) transport.Encoded {
	var change boardChange
	if d.Head != shown.Head {
		change.Head = d.Head
	}
	for _, row := range shown.Rows {
		if _, stays := d.places[row.User]; !stays {
			change.Gone = append(change.Gone, row.User)
		}
	}
	for place, row := range d.Rows {
		was, found := shown.places[row.User]
		if !found || shown.Rows[was].Cells != row.Cells || shown.Rows[was].Result != row.Result {
			change.Rows = append(change.Rows, rowChange{Place: place, User: row.User, Result: row.Result, Cells: row.Cells})
		}
	}
	if change.Head == "" && change.Gone == nil && change.Rows == nil {
		return nil
	}
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	must.Get(0, encoder.Encode(change)) // These are plain types.
	return bytes.TrimSpace(encoded.Bytes())
}

package web

import "github.com/airjudge/airjudge/client/wire"

// scoreboardRows keeps the page small in a contest of thousands. The reader's own row is always on it.
const scoreboardRows = 500

func showScoreboard(r *request) error {
	options := wire.ScoreboardOptions{Public: r.Query("public") != ""}
	board, err := r.app.Contests.Watch(r.ctx, r.caller, r.course(), r.assignment(), options)
	if err != nil {
		return err
	}
	body := struct {
		wire.Scoreboard
		Public bool
		Reader string
		// Own is the reader's row, where it is far down or on another page.
		Own  *wire.ScoreboardRow
		More string
	}{Scoreboard: board, Public: options.Public, Reader: r.caller.Name}
	const firstScreen = 10
	for i, row := range board.Rows {
		if row.User == r.caller.Name && i >= firstScreen {
			body.Own = &row
		}
	}
	body.Rows, body.More = window(r, board.Rows, scoreboardRows)
	return r.renderInCourse("scoreboard", body)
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

package web

import (
	"strconv"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/submissions"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/app/wait"
	"github.com/airjudge/airjudge/internal/http/transport"
)

// The events of the submission page carry HTML, so that its script needs no templates and no words.
type (
	tileEvent struct {
		Index int    `json:"index"`
		Total int    `json:"total"`
		HTML  string `json:"html"`
	}
	updateEvent struct {
		// Regions has the content of elements by their ids, which are their templates' names too.
		Regions map[string]string `json:"regions"`
		Title   string            `json:"title"`
		// News is for a screen reader.
		News  string `json:"news"`
		Final bool   `json:"final"`
	}
)

// stampOf tells one judgement of a submission from another. It is empty before the first.
func stampOf(s wire.Submission) string {
	switch {
	case !s.State.Ended():
		return ""
	case s.JudgedAt == nil:
		return "withheld"
	}
	return strconv.FormatInt(s.JudgedAt.UnixMicro(), 10)
}

// regionsToSend leaves alone a verdict that the page shows. To replace it would lose a click, the focus or a selection.
func regionsToSend(shown, stamp string) []string {
	switch stamp {
	case "":
		return []string{"headline"}
	case shown:
		return []string{"explanation"}
	}
	return []string{"headline", "tiles", "explanation", "challenge", "results"}
}

func followSubmission(r *request) error {
	after, _ := strconv.Atoi(r.GetHeader("Last-Event-ID")) // Anything else is the start.
	shown := r.Query("shown")
	send := transport.Events(r.Writer)
	return r.app.Submissions.Follow(r.ctx, r.caller, r.Param("id"), submissions.Following{After: after}, func(event transfer.Event) (err error) {
		switch data := event.Data.(type) {
		case wire.TestEvent:
			if shown != "" {
				return nil
			}
			var html []byte
			html, err = execute(r.lang, "submission", "tile", data)
			event.Name = "tile"
			event.Data = tileEvent{data.Index, data.Total, string(html)}
		case wire.Submission:
			event.Data, err = r.renderUpdate(data, regionsToSend(shown, stampOf(data)))
			shown = stampOf(data)
			event.Name = "update"
		}
		if err != nil {
			return err
		}
		return send(event)
	})
}

// sendChallenge is polled. A challenge may wait without limit, and a browser has only six connections to hold streams on.
func sendChallenge(r *request) error {
	s, err := r.app.Submissions.Get(r.ctx, r.caller, r.Param("id"), wait.Options{})
	if err != nil {
		return err
	}
	page, err := r.describeSubmission(s)
	if err != nil {
		return err
	}
	return r.fragment("submission", "challenge", page)
}

func (r *request) renderUpdate(s wire.Submission, regions []string) (updateEvent, error) {
	page, err := r.describeSubmission(s)
	if err != nil {
		return updateEvent{}, err
	}
	update := updateEvent{Regions: map[string]string{}, Title: r.t("Judging"), Final: s.Explained()}
	if s.Verdict != "" {
		update.Title = r.t(styleOf(s.Verdict).name)
	}
	update.News = update.Title
	if s.Explanation != nil {
		update.News += ". " + s.Explanation.Summary
	}
	if s.Challenge != nil && s.Challenge.Counterexample != nil {
		update.News += ". " + s.Challenge.Summary
	}
	update.Title += " · " + page.Title
	for _, region := range regions {
		html, err := execute(r.lang, "submission", region, page)
		if err != nil {
			return update, err
		}
		update.Regions[region] = string(html)
	}
	return update, nil
}

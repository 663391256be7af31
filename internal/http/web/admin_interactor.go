package web

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/transfer"
)

// judgeOptions reads the form of a checker or an interactor.
func judgeOptions(form url.Values) (options wire.CheckerOptions, err error) {
	options = wire.CheckerOptions{Protocol: form.Get("protocol"), Language: form.Get("language"), Encoding: form.Get("encoding")}
	passes := strings.TrimSpace(form.Get("passes"))
	if passes == "" {
		options.Passes = 1 // The field shows the present number, so somebody has cleared it.
		return options, nil
	}
	if options.Passes, err = strconv.Atoi(passes); err != nil {
		return options, badField("passes must be a whole number, not %.40q", passes)
	}
	return options, nil
}

func setInteractor(r *request) error {
	return r.withOptions(func(form url.Values, files transfer.Parts) error {
		options, err := judgeOptions(form)
		if err == nil {
			_, err = r.app.Problems.SetInteractor(r.ctx, r.caller, r.Param("slug"), files, options)
		}
		return r.finish(err, phrase("The interactor is built and saved. Submit a right program to see that it works."), r.problemTab("/judging"))
	})
}

func removeInteractor(r *request) error {
	_, err := r.app.Problems.RemoveInteractor(r.ctx, r.caller, r.Param("slug"))
	return r.finish(err, phrase("The interactor is removed."), r.problemTab("/judging"))
}

// saveDialogues leaves out the rows that have no text.
func saveDialogues(r *request) error {
	var dialogues wire.Dialogues
	for row, name := range r.Request.PostForm["name"] {
		typed := r.field("text:" + strconv.Itoa(row))
		if typed != "" {
			dialogues.Items = append(dialogues.Items, wire.Dialogue{Name: strings.TrimSpace(name), Text: typed})
		}
	}
	_, err := r.app.Problems.SetDialogues(r.ctx, r.caller, r.Param("slug"), dialogues)
	return r.finish(err, phrase("The dialogues are saved."), r.problemTab("/judging"))
}

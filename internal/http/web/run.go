package web

import (
	"slices"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/wait"
)

// runWait is short enough for any proxy. The script asks again.
const runWait = 10

type runView struct {
	wire.Run
	FirstFailure int
	Player       *player
}

func createRun(r *request) error {
	program, err := r.programEntry()
	if err != nil {
		return err
	}
	wanted := wire.NewRun{Problem: r.Param("slug"), Language: program.Language, Source: program.Source}
	if r.PostForm("on") == "input" {
		wanted.Input = &program.Input
	}
	run, err := r.app.Runs.Create(r.ctx, r.caller, wanted, wait.Options{})
	switch {
	case err != nil:
		return r.refuseEntry(program, err)
	case r.wantsFragment():
		return r.renderRun(run)
	}
	return r.redirect("/runs/" + run.ID)
}

func showRun(r *request) error {
	var options wait.Options
	if r.wantsFragment() {
		options.Seconds = runWait
	}
	run, err := r.app.Runs.Get(r.ctx, r.caller, r.Param("id"), options)
	if err != nil {
		return err
	}
	return r.renderRun(run)
}

func (r *request) renderRun(run wire.Run) (err error) {
	shown := runView{Run: run, FirstFailure: slices.IndexFunc(run.Cases, func(c wire.RunCase) bool { return c.Verdict != wire.Accepted })}
	if len(run.Cases) == 1 && run.Cases[0].Trace != nil {
		shown.Player, err = openPlayer(r.lang, "/runs/"+run.ID+"/trace", func(rounds wire.TraceRange) (wire.Trace, error) {
			return r.app.Runs.Trace(r.ctx, r.caller, run.ID, rounds)
		})
	}
	switch {
	case err != nil:
		return err
	case r.wantsFragment():
		return r.fragment("run", "run", shown)
	}
	return r.render("run", shown)
}

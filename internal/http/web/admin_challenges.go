package web

import (
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/wait"
)

func showChallenges(r *request) error {
	p, err := r.managedProblem()
	if err != nil {
		return err
	}
	failed, err := r.app.Challenges.Failed(r.ctx, r.caller, p.Slug, r.page(20))
	if err != nil {
		return err
	}
	return r.render("admin_challenges", struct {
		wire.Problem
		listing[wire.FailedChallenge]
	}{p, listed(r, failed)})
}

func addChallengeTest(r *request) error {
	added, err := r.app.Challenges.AddTest(r.ctx, r.caller, r.Param("id"), wait.Options{})
	return r.finish(err, phrase("The hidden test is added. No verdict changes until you apply this preview."), "/admin/rejudges/"+added.Rejudge.ID)
}

func explainClass(r *request) error {
	err := r.app.Mistakes.ExplainClass(r.ctx, r.caller, r.Param("slug"), "")
	return r.finish(err, phrase("They are being explained, and are counted as each is done."), r.problemTab(""))
}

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
	groups, err := r.app.Tests.GroupsToChoose(r.ctx, r.caller, p.Slug)
	if err != nil {
		return err
	}
	return r.render("admin_challenges", struct {
		wire.Problem
		listing[wire.FailedChallenge]
		TestGroups []string
	}{p, listed(r, failed), groups})
}

func addChallengeTest(r *request) error {
	added, err := r.app.Challenges.AddTest(r.ctx, r.caller, r.Param("id"), r.field("group"), wait.Options{})
	return r.finish(err, phrase("The hidden test is added. No verdict changes until you apply this preview."), "/admin/rejudges/"+added.Rejudge.ID)
}

package web

import (
	"html/template"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/wait"
	"github.com/airjudge/airjudge/internal/domain/refusal"
)

type submissionPage struct {
	wire.Submission
	Title      string
	MaxScore   *float64
	Player     *player
	Source     template.HTML
	Answers    []wire.SubmittedAnswer
	Judgements []wire.Judgement
	// Interactive means that the inputs of its tests are not for solvers.
	Interactive bool
}

func showSubmission(r *request) error {
	s, err := r.app.Submissions.Get(r.ctx, r.caller, r.Param("id"), wait.Options{})
	if err != nil {
		return err
	}
	page, err := r.describeSubmission(s)
	if err != nil {
		return err
	}
	if err := page.addContent(r); err != nil {
		return err
	}
	judgements, err := r.app.Submissions.Judgements(r.ctx, r.caller, s.ID, wire.Page{})
	if err != nil {
		return err
	}
	page.Judgements = judgements.Items
	return r.render("submission", page)
}

// describeSubmission fills in the parts of the page that change while it is graded.
func (r *request) describeSubmission(s wire.Submission) (submissionPage, error) {
	page := submissionPage{Submission: s, Title: s.Problem}
	// The problem may have become a draft since. The page then shows its slug for a title.
	p, err := r.app.Problems.Get(r.ctx, r.caller, s.Problem)
	if err != nil && !refusal.Is(err, refusal.NotFound) {
		return page, err
	}
	if err == nil {
		page.Title = p.Title
		page.Interactive = p.Interactor != nil
		if p.Revision == s.Revision {
			page.MaxScore = p.MaxScore
		}
	}
	if s.Explanation == nil || s.Explanation.Counterexample == nil {
		return page, nil
	}
	page.Player, err = optionalPlayer(r.lang, "/submissions/"+s.ID+"/trace", func(rounds wire.TraceRange) (wire.Trace, error) {
		return submissionTrace(r, rounds)
	})
	return page, err
}

func (p *submissionPage) addContent(r *request) error {
	if p.Language == nil {
		answers, err := r.app.Submissions.Answers(r.ctx, r.caller, p.ID)
		p.Answers = answers.Items
		return err
	}
	source, err := r.readableSource(p.ID)
	p.Source = highlight(*p.Language, source)
	return err
}

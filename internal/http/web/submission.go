package web

import (
	"html/template"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/wait"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/domain/submission"
)

type submissionPage struct {
	wire.Submission
	Title     string
	MaxScore  *float64
	MayManage bool
	// MayIgnore is for the staff of its assignment.
	MayIgnore  bool
	Player     *player
	Source     template.HTML
	Answers    []wire.SubmittedAnswer
	Judgements []wire.Judgement
	// Interactive means that the inputs of its tests are not for solvers.
	Interactive bool
	// Unsearched means that an explanation has no failing input, so the tests are what to look at.
	Unsearched bool
	// TestGroups are those of which staff choose one for a failed challenge's test.
	TestGroups []string
	// HasEngine means that submitted answers can be diagnosed.
	HasEngine bool
	// MayShrink offers staff the hidden test, shrunk. Shrunk means that Explanation is that, and not what the author sees.
	MayShrink, Shrunk bool
}

// Stamp names the judgement that the page shows, for its stream of events.
func (p submissionPage) Stamp() string { return stampOf(p.Submission) }

// IsTaught reports whether the mistake is a sentence of staff's, which need not account for the failing input.
func (p submissionPage) IsTaught() bool {
	return p.Explanation != nil && p.Explanation.Mistake != nil && submission.IsTaught(*p.Explanation.Mistake)
}

func showSubmission(r *request) error {
	page, err := r.wholeSubmission()
	if err != nil {
		return err
	}
	return r.render("submission", page)
}

// wholeSubmission is the page of the submission that the address names.
func (r *request) wholeSubmission() (submissionPage, error) {
	s, err := r.app.Submissions.Get(r.ctx, r.caller, r.Param("id"), wait.Options{})
	if err != nil {
		return submissionPage{}, err
	}
	page, err := r.describeSubmission(s)
	if err != nil {
		return page, err
	}
	if err := page.addContent(r); err != nil {
		return page, err
	}
	judgements, err := r.app.Submissions.Judgements(r.ctx, r.caller, s.ID, wire.Page{})
	page.Judgements = judgements.Items
	if err != nil || s.Assignment == nil {
		return page, err
	}
	course, _, _ := strings.Cut(*s.Assignment, "/")
	grant, err := r.app.Courses.Grant(r.ctx, r.caller, course)
	page.MayIgnore = grant.MayAssist
	// Its author may have left the course.
	if refusal.Is(err, refusal.NotFound) {
		err = nil
	}
	return page, err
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
		page.Unsearched = p.Explains.State == wire.ExplainsOff
		page.HasEngine = p.Engine != nil
		page.MayManage = p.MayManage
		page.MayShrink = p.MayManage && s.Language != nil
		if p.Revision == s.Revision {
			page.MaxScore = p.MaxScore
		}
	}
	if page.MayManage && s.Challenge != nil && s.Challenge.Counterexample != nil {
		if page.TestGroups, err = r.app.Tests.GroupsToChoose(r.ctx, r.caller, s.Problem); err != nil {
			return page, err
		}
	}
	// The input of an unfinished explanation may change while the player is fetching its rounds.
	if s.Explanation == nil || s.Explanation.Counterexample == nil || !s.Explanation.State.Ended() {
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
	p.Source = markLine(highlight(*p.Language, source), faultyLine(p.Explanation))
	return err
}

// faultyLine is the line of the source that a finding is about, or 0.
func faultyLine(why *wire.Explanation) int {
	if why == nil {
		return 0
	}
	for _, finding := range why.Findings {
		if finding.Line > 0 {
			return finding.Line
		}
	}
	return 0
}

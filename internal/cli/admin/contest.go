package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
	"github.com/airjudge/airjudge/internal/domain/problem"
)

// contestFlags make a contest of what an import brings.
type contestFlags struct {
	Contest string          `group:"A contest" placeholder:"SLUG" help:"Make the problems this contest of the course. New ones are then drafts, which only the contest shows."`
	Title   string          `group:"A contest" help:"The name that people see: its slug, unless given."`
	Opens   *console.Moment `group:"A contest" placeholder:"TIME" help:"When it starts: at once, unless given."`
	Due     *console.Moment `group:"A contest" placeholder:"TIME" help:"When it ends. A date means the end of that day."`
}

func (f contestFlags) validate(course string) error {
	switch {
	case f.Contest == "" && (f.Title != "" || f.Opens != nil || f.Due != nil):
		return errors.New("--title, --opens and --due go with --contest")
	case f.Contest == "":
		return nil
	case course == "" || f.Due == nil:
		return errors.New("a contest needs --course and --due")
	case f.Opens != nil && !f.Due.End().After(f.Opens.Start()), f.Opens == nil && !f.Due.End().After(time.Now()):
		return errors.New("--due must be later than the contest's start")
	}
	return problem.CheckSlug(f.Contest)
}

func (f contestFlags) create(ctx context.Context, s *remote.Session, course string, job wire.Import) error {
	var problems []wire.ProblemPoints
	for _, slug := range job.Slugs() {
		problems = append(problems, wire.ProblemPoints{Problem: slug})
	}
	wanted := wire.NewAssignment{Slug: f.Contest, AssignmentSettings: wire.AssignmentSettings{
		Title: new(cmp.Or(f.Title, f.Contest)), Kind: new("contest"), Problems: &problems, DueAt: new(f.Due.End()),
	}}
	if f.Opens != nil {
		wanted.OpensAt = new(f.Opens.Start())
	}
	contest, err := s.CreateAssignment(ctx, course, wanted)
	if err != nil {
		next := "The problems are saved. `airjudge assignment create` can make the contest, with --kind contest --problems " + strings.Join(job.Slugs(), ",")
		return console.WithNextStep(fmt.Errorf("make the contest: %w", err), next)
	}
	s.Out.Notef("Made the contest %s/%s, with %s.\n", contest.Course, contest.Slug, console.Plural(len(contest.Problems), "problem"))
	return nil
}

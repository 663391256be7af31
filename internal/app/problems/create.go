package problems

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/engine/builtin"
	"github.com/airjudge/airjudge/internal/store"
)

func checkTitle(title string) error {
	if strings.TrimSpace(title) == "" {
		return refusal.Invalidf("title_required", "a problem needs a title")
	}
	return check.Text("title", title, problem.MaxTitleLength)
}

// Create makes a problem with no tests, or a copy of another.
func (svc *Service) Create(ctx context.Context, c caller.Caller, in wire.NewProblem) (wire.Problem, error) {
	if err := c.Require(access.ProblemManagers); err != nil {
		return wire.Problem{}, err
	}
	courseID, err := CourseFor(ctx, svc.store, c, in.Course)
	if err != nil {
		return wire.Problem{}, err
	}
	if err := check.Slug(in.Slug); err != nil {
		return wire.Problem{}, err
	}
	policy := newPolicy(in)
	if err := checkPolicy(policy); err != nil {
		return wire.Problem{}, err
	}
	if in.WithTests && in.CopyOf == "" {
		return wire.Problem{}, refusal.Invalidf("copy_of_required", "with_tests needs copy_of, the problem to take them from")
	}
	model, revision, err := svc.startingPoint(ctx, c, in)
	if err != nil {
		return wire.Problem{}, err
	}
	if in.Title != "" || in.CopyOf == "" {
		if err := checkTitle(in.Title); err != nil {
			return wire.Problem{}, err
		}
		model.Title = problem.Text{cmp.Or(c.Lang, "en"): in.Title}
	}
	_, err = svc.store.MakeOnce(ctx, c.Once("problem", in), func(tx *store.Store) (int64, error) {
		made, err := tx.EditProblem(ctx, store.Edit{
			Slug: in.Slug, Create: true, AuthorID: c.ID, Action: "problem.create", Note: "created the problem",
			Apply: func(e *store.Editable) error {
				if !e.New {
					return refusal.New(refusal.Conflict, "slug_taken", "the problem %q exists already", in.Slug)
				}
				e.Engine = model.Engine
				e.Title = model.Title
				e.Statement = model.Statement
				e.Attachments = model.Attachments
				e.Draft = in.Draft
				e.CourseID = courseID
				e.TextEdited = true
				e.Current = revision
				e.Accepts = policy.Accepts
				return nil
			},
		})
		if err != nil {
			return 0, err
		}
		return made.ID, nil
	})
	if err != nil {
		return wire.Problem{}, err
	}
	return svc.Get(ctx, c, in.Slug)
}

func newPolicy(in wire.NewProblem) problem.Policy {
	policy := problem.Policy{Accepts: problem.AcceptsBoth, Feedback: problem.FeedbackFull}
	switch {
	case in.Accepts != "":
		policy.Accepts = problem.Accepts(in.Accepts)
	case in.CopyOf != "" || in.Engine != "":
		// Answers prove nothing where an engine, or the original's solvers, can supply them.
		policy.Accepts = problem.AcceptsPrograms
	}
	return policy
}

// startingPoint is what a new problem starts from.
func (svc *Service) startingPoint(ctx context.Context, c caller.Caller, in wire.NewProblem) (problem.Problem, *problem.Revision, error) {
	if in.CopyOf != "" {
		original, revision, err := WithText(ctx, svc.store, c, in.CopyOf)
		switch {
		case refusal.Is(err, refusal.NotFound):
			return problem.Problem{}, nil, refusal.Invalidf("unknown_problem", "copy_of: %v", err)
		case err != nil:
			return problem.Problem{}, nil, err
		case !c.GrantOn(original.Problem).MayManageProblem && (in.WithTests || len(revision.Files()) > 0):
			// Whoever manages the copy can read all of it.
			return problem.Problem{}, nil, refusal.Forbid("only those who manage a problem may copy its tests or its programs")
		case in.Engine != "" && in.Engine != original.Engine:
			return problem.Problem{}, nil, refusal.Invalidf("engine_conflict", "a copy has the engine of its original, so leave engine out")
		}
		copied := &problem.Revision{
			Tests: problem.TestsThatAre(revision.Tests, problem.Sample), Limits: revision.Limits, ValidatorFlags: revision.ValidatorFlags, Checker: revision.Checker,
			Interactor: revision.Interactor, Dialogues: revision.Dialogues,
			Programs: revision.Programs, InputFormat: revision.InputFormat, Origin: revision.Origin,
		}
		copied.Origin.UUID = "" // The copy is another problem.
		if in.WithTests {
			copied.Tests = revision.Tests
		}
		// A checker's score is a judge error where there is no scoring.
		if in.WithTests || revision.CheckerMayScore() {
			copied.Scoring = revision.Scoring
		}
		if !in.WithTests && copied.CheckScoring() != nil {
			return problem.Problem{}, nil, refusal.Invalidf("with_tests_required",
				"the checker of %s may give points, and their groups need its tests: copy it with with_tests (--with-tests)", in.CopyOf)
		}
		return original.Problem, copied, nil
	}
	engineLimits := map[string]problem.Limits{}
	for _, shipped := range builtin.Problems() {
		engineLimits[shipped.Engine.ID()] = shipped.Limits
	}
	if in.Engine == "" {
		return problem.Problem{}, &problem.Revision{Limits: problem.DefaultLimits()}, nil
	}
	if _, known := engineLimits[in.Engine]; !known {
		return problem.Problem{}, nil, refusal.Invalidf("unknown_engine", "there is no engine %.80q; the engines are %s", in.Engine, problem.SomeOf(slices.Sorted(maps.Keys(engineLimits))))
	}
	return problem.Problem{Engine: in.Engine}, &problem.Revision{Limits: engineLimits[in.Engine]}, nil
}

// Install makes or updates a built-in problem, but undoes nothing that an admin did.
func Install(ctx context.Context, s *store.Store, shipped builtin.Problem) error {
	revision, blobs := shipped.Revision()
	_, err := s.EditProblem(ctx, store.Edit{
		Slug: shipped.Slug, Create: true, Action: "problem.install", Note: "built-in tests", Blobs: blobs,
		Apply: func(e *store.Editable) error {
			if !e.TextEdited {
				e.Title = shipped.Title
				e.Statement = shipped.Statement
			}
			if !e.Revised {
				e.Engine = shipped.Engine.ID()
				e.Current = revision
			}
			return nil
		},
	})
	return err
}

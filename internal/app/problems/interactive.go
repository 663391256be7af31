package problems

import (
	"context"
	"slices"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/store"
)

// SetInteractor has the files of a form talk with each submission, once a worker has built them.
func (svc *Service) SetInteractor(ctx context.Context, c caller.Caller, slug string, parts transfer.Parts, options wire.CheckerOptions) (wire.Problem, error) {
	edit := store.Edit{Slug: slug, Action: "interactor.set", Note: "set an interactor"}
	return svc.setJudge(ctx, c, edit, parts, options, func(revision *problem.Revision) **problem.Checker { return &revision.Interactor })
}

// RemoveInteractor has programs read the tests' inputs again.
func (svc *Service) RemoveInteractor(ctx context.Context, c caller.Caller, slug string) (wire.Problem, error) {
	_, err := Edit(ctx, svc.store, c, store.Edit{Slug: slug, Action: "interactor.remove", Note: "removed the interactor", Apply: func(e *store.Editable) error {
		e.Current.Interactor = nil
		return checkFlags(e.Current)
	}})
	if err != nil {
		return wire.Problem{}, err
	}
	return svc.Get(ctx, c, slug)
}

// SetDialogues replaces the sample dialogues.
func (svc *Service) SetDialogues(ctx context.Context, c caller.Caller, slug string, in wire.Dialogues) (wire.Problem, error) {
	_, err := Edit(ctx, svc.store, c, store.Edit{Slug: slug, Action: "dialogues.set", Note: "set the sample dialogues", Apply: func(e *store.Editable) (err error) {
		if len(in.Items) > 0 && !e.Current.HasDialogue() {
			return refusal.Invalidf("not_interactive", "%s is neither interactive nor multi-pass, so its samples are its tests: set an interactor first", slug)
		}
		e.Current.Dialogues, err = newDialogues(in.Items)
		return err
	}})
	if err != nil {
		return wire.Problem{}, err
	}
	return svc.Get(ctx, c, slug)
}

func newDialogues(given []wire.Dialogue) ([]problem.Dialogue, error) {
	if len(given) > problem.MaxDialogues {
		return nil, refusal.Invalidf("invalid_dialogue", "a problem may have %d dialogues, not %d", problem.MaxDialogues, len(given))
	}
	var dialogues []problem.Dialogue
	for _, each := range given {
		dialogue, err := problem.NewDialogue(each.Name, []byte(each.Text))
		if err != nil {
			return nil, refusal.Invalidf("invalid_dialogue", "%v", err)
		}
		if hasDialogueNamed(dialogues, each.Name) {
			return nil, refusal.Invalidf("invalid_dialogue", "two dialogues have the name %s", each.Name)
		}
		dialogues = append(dialogues, dialogue)
	}
	return dialogues, nil
}

func hasDialogueNamed(dialogues []problem.Dialogue, name string) bool {
	return slices.ContainsFunc(dialogues, func(d problem.Dialogue) bool { return d.Name == name })
}

// checkInteractive refuses an edit that does not fit an interactive or multi-pass problem. accepted is what the problem took before it.
func checkInteractive(e *store.Editable, accepted problem.Accepts) error {
	switch {
	case !e.Current.HasDialogue():
		return nil
	case e.Engine != "":
		return refusal.Invalidf("has_engine", "%s has an engine, so it cannot be interactive or multi-pass", e.Slug)
	case e.Accepts != accepted && e.Accepts != problem.AcceptsPrograms:
		return ErrProgramsOnly(e.Slug)
	}
	return nil
}

// ErrProgramsOnly refuses answers to an interactive or multi-pass problem.
func ErrProgramsOnly(slug string) error {
	return refusal.Invalidf("answers_not_accepted", "%s is interactive or multi-pass, so no file answers a test: it takes programs only", slug)
}

// showsFiles reports whether the statement shows a sample as its input and answer.
func showsFiles(revision *problem.Revision, sample problem.Test) bool {
	return revision.Interactor == nil && (!revision.HasDialogue() || !hasDialogueNamed(revision.Dialogues, sample.Name))
}

func viewJudge(judge *problem.Checker) *wire.Checker {
	if judge == nil {
		return nil
	}
	return &wire.Checker{Protocol: string(judge.Protocol), Language: judge.Language, Files: fileNames(judge.Files)}
}

// addJudges says what judges a submission, and how.
func addJudges(view *wire.Problem, revision *problem.Revision) {
	view.Checker = viewJudge(revision.Checker)
	view.Interactor = viewJudge(revision.Interactor)
	if revision.Passes() > 1 {
		view.Passes = revision.Passes()
	}
	if revision.HasDialogue() {
		view.Dialogues = list.Map(revision.Dialogues, func(d problem.Dialogue) wire.Dialogue { return wire.Dialogue(d) })
	}
}

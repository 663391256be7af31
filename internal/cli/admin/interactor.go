package admin

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/remote"
	"github.com/airjudge/airjudge/internal/domain/problem"
)

type interactorCommand struct {
	judgeFlags
	Remove bool `help:"Have programs read the tests' inputs again."`
}

func (interactorCommand) Help() string {
	return `A kattis interactor gives the verdict. What a testlib one writes to tout goes to the problem's checker.

Examples:

	airjudge admin interactor guess validator.py --protocol kattis
	airjudge admin interactor guess interactor.cpp testlib.h --protocol testlib
	airjudge admin interactor guess --remove`
}

func (i *interactorCommand) Validate() error { return i.check("interactor", i.Remove) }

func (i *interactorCommand) Run(ctx context.Context, s *remote.Session) error {
	if !i.Remove {
		return i.set(ctx, s, "interactor", s.SetInteractor)
	}
	changed, err := s.RemoveInteractor(ctx, i.Problem)
	if err != nil {
		return err
	}
	return problemResult(s, changed)
}

type dialoguesCommand struct {
	Problem string   `arg:"" help:"The problem."`
	Files   []string `arg:"" optional:"" name:"file" help:"One file for each dialogue. Together they replace all that the problem has."`
	Remove  bool     `help:"Remove them all."`
}

func (dialoguesCommand) Help() string {
	return `A line starts with < if the judge sends it, and with > if the program does. A line of --- ends a pass.

Examples:

	airjudge admin dialogues guess 1.interaction 2.interaction`
}

func (d *dialoguesCommand) Validate() error {
	if d.Remove == (len(d.Files) > 0) {
		return errors.New("give the dialogues' files, or --remove")
	}
	return nil
}

func (d *dialoguesCommand) Run(ctx context.Context, s *remote.Session) error {
	var dialogues []wire.Dialogue
	for _, file := range d.Files {
		content, err := remote.ReadPath(ctx, s.Out, file)
		if err != nil {
			return err
		}
		// JSON would replace bytes that are not UTF-8 in silence, so the file is checked here.
		dialogue, err := problem.NewDialogue(problem.FlattenTestName(strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))), content)
		if err != nil {
			return err
		}
		dialogues = append(dialogues, wire.Dialogue(dialogue))
	}
	changed, err := s.SetDialogues(ctx, d.Problem, dialogues)
	if err != nil {
		return err
	}
	return problemResult(s, changed)
}

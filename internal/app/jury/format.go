package jury

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/inquiries"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/engine/inputformat"
	"github.com/airjudge/airjudge/internal/store"
)

const shownExamples = 5

// InputFormat returns the confirmed format or, if there is none, a draft that is inferred from the tests.
func (svc *Service) InputFormat(ctx context.Context, c caller.Caller, slug string) (wire.InputFormat, error) {
	p, revision, err := svc.withoutEngine(ctx, c, slug)
	if err != nil {
		return wire.InputFormat{}, err
	}
	view := wire.InputFormat{Text: revision.InputFormat, Confirmed: revision.InputFormat != "", Revision: revision.Number, Examples: []string{}}
	var warnings []problem.Finding
	if !view.Confirmed && len(revision.Tests) > 0 {
		inquiry := store.Inquiry{Question: store.DraftFormat, ProblemID: p.ID, Revision: revision.Number}
		report, err := svc.asker.Reply(ctx, c, inquiries.Request{Inquiry: inquiry})
		if err != nil {
			return wire.InputFormat{}, err
		}
		view.Text = report.Reply.Text
		warnings = report.Warnings
	}
	view.Warnings = convert.Findings(warnings)
	if view.Text == "" {
		return view, nil
	}
	format, err := inputformat.Parse(view.Text)
	if err != nil {
		return wire.InputFormat{}, err
	}
	addExamples(&view, format)
	return view, nil
}

func addExamples(view *wire.InputFormat, format *inputformat.Format) {
	view.Examples = list.Map(format.Examples(shownExamples), func(input []byte) string { return string(input) })
	if len(view.Examples) == 0 {
		view.Warnings = append(view.Warnings, wire.Finding{
			Code: "no_examples", Message: "no small input could be generated from the format, so explanations will have only the samples to start from",
		})
	}
}

// SetInputFormat confirms a format, provided that it accepts every test.
func (svc *Service) SetInputFormat(ctx context.Context, c caller.Caller, slug string, in wire.NewInputFormat) (wire.InputFormat, error) {
	p, revision, err := svc.withoutEngine(ctx, c, slug)
	if err != nil {
		return wire.InputFormat{}, err
	}
	source, format, err := readFormat(in.Text)
	if err != nil {
		return wire.InputFormat{}, err
	}
	inquiry := store.Inquiry{Question: store.CheckFormat, ProblemID: p.ID, Revision: revision.Number, Text: source}
	report, err := svc.asker.Reply(ctx, c, inquiries.Request{Inquiry: inquiry})
	if err != nil {
		return wire.InputFormat{}, err
	}
	if len(report.Errors) > 0 {
		return wire.InputFormat{}, refusal.WithFindings(refusal.Invalid, "format_rejects_tests", report.Errors, report.Warnings)
	}
	view := wire.InputFormat{Text: source, Confirmed: source == revision.InputFormat, Revision: revision.Number, Warnings: convert.Findings(report.Warnings)}
	addExamples(&view, format)
	if in.DryRun {
		return view, nil
	}
	edited, err := problems.Edit(ctx, svc.store, c, store.Edit{Slug: slug, Action: "format.set", Note: "confirmed an input format", Apply: func(e *store.Editable) error {
		if !haveSameInputs(e.Current, revision) {
			return inquiries.ErrChanged
		}
		e.Current.InputFormat = source
		return nil
	}})
	if err != nil {
		return wire.InputFormat{}, err
	}
	view.Confirmed = true
	view.Revision = edited.Revision
	return view, nil
}

// readFormat takes a format as people save or type it, and returns it as it is stored.
func readFormat(typed string) (source string, format *inputformat.Format, err error) {
	if err := check.Size("an input format", int64(len(typed)), inputformat.MaxSourceBytes); err != nil {
		return "", nil, err
	}
	source = strings.TrimRight(text.WithLF(string(text.Decode([]byte(typed)))), " \t\n") + "\n"
	if err := check.Text("text", source, inputformat.MaxSourceBytes); err != nil {
		return "", nil, err
	}
	format, err = inputformat.Parse(source)
	if err == nil {
		return source, format, nil
	}
	finding := problem.Finding{Code: "invalid_format", Message: err.Error()}
	if syntax, located := errors.AsType[*inputformat.SyntaxError](err); located {
		finding.Line = syntax.Line
	}
	return "", nil, refusal.WithFindings(refusal.Invalid, finding.Code, []problem.Finding{finding}, nil)
}

func haveSameInputs(a, b *problem.Revision) bool {
	return slices.EqualFunc(a.Tests, b.Tests, func(x, y problem.Test) bool { return x.Input == y.Input })
}

// RemoveInputFormat makes a revision with no format.
func (svc *Service) RemoveInputFormat(ctx context.Context, c caller.Caller, slug string) error {
	_, err := problems.Edit(ctx, svc.store, c, store.Edit{Slug: slug, Action: "format.remove", Note: "removed the input format", Apply: func(e *store.Editable) error {
		e.Current.InputFormat = ""
		return nil
	}})
	return err
}

// withoutEngine is problems.Managed for a problem that has a use for programs and a format of its own.
func (svc *Service) withoutEngine(ctx context.Context, c caller.Caller, slug string) (problem.Problem, *problem.Revision, error) {
	p, revision, err := problems.Managed(ctx, svc.store, c, slug)
	if err == nil && p.Engine != "" {
		err = refusal.Invalidf("has_engine", "the engine of %s checks its inputs, answers them and knows its mistakes", slug)
	}
	return p, revision, err
}

package imports

import (
	"bytes"
	"context"
	"embed"
	"io"
	"path"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/icpc"
	"github.com/airjudge/airjudge/internal/judge/language"
)

// Export returns a problem as an ICPC package.
func (svc *Service) Export(ctx context.Context, c caller.Caller, slug string, options wire.ExportOptions) (transfer.Download, error) {
	if _, _, err := problems.Managed(ctx, svc.store, c, slug); err != nil {
		return transfer.Download{}, err
	}
	p, revision, err := problems.WithText(ctx, svc.store, c, slug)
	return transfer.Download{Name: slug + ".zip", ContentType: "application/zip", Size: -1, Revision: p.Revision, Write: func(w io.Writer) error {
		if options.Legacy {
			return writeLegacy(ctx, w, svc.store, &p.Problem, *revision)
		}
		return icpc.Write(ctx, w, svc.store, &p.Problem, revision)
	}}, err
}

// enginePrograms has, for each built-in engine, a solution and an input validator. Other judges
// have no engine, and their tools refuse a package without both.
//
//go:embed programs
var enginePrograms embed.FS

// writeLegacy gives a revision that has no programs those of its engine.
func writeLegacy(ctx context.Context, out io.Writer, stored blob.Source, p *problem.Problem, revision problem.Revision) error {
	if p.Engine == "" || len(revision.Programs) > 0 {
		return icpc.WriteLegacy(ctx, out, stored, p, &revision)
	}
	spool, err := blob.NewSpool()
	if err != nil {
		return err
	}
	defer spool.Close()
	for _, program := range []problem.JuryProgram{
		{Name: "solution.c", Role: problem.Solution},
		{Name: "validator.py", Role: problem.Validator, Protocol: problem.Kattis},
	} {
		source, err := enginePrograms.ReadFile(path.Join("programs", p.Engine, program.Name))
		if err != nil {
			continue // This engine has none.
		}
		content, err := spool.Add(bytes.NewReader(source))
		if err != nil {
			return err
		}
		l, _ := language.ByExtension(program.Name)
		program.Program = problem.Program{Language: l.ID, Files: []problem.File{{Name: program.Name, Content: content}}}
		revision.SetProgram(program)
	}
	return icpc.WriteLegacy(ctx, out, spool.Over(stored), p, &revision)
}

// Package folder reads a problem from this machine's disk, for work with no server.
// The folder is an ICPC or Polygon package, or holds tests beside a solution (tests.go).
package folder

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/engine/inputformat"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/formats/bundle"
	"github.com/airjudge/airjudge/internal/formats/icpc"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// Options add to what a folder has. The first two name files.
type Options struct {
	Solution, Format string
	TimeLimitMS      int
}

// Problem is what a folder holds. Its programs are not fit for use until Prepare.
type Problem struct {
	Revision problem.Revision
	// Blobs has every file.
	Blobs *blob.Spool
	// IsPackage is false of a folder of tests, all of which are samples.
	IsPackage bool
	// pkg is nil for a folder of tests.
	pkg *icpc.Package
}

// Read takes a folder, or an archive of one. The caller must Close the problem.
func Read(ctx context.Context, out *console.Console, path string, options Options) (*Problem, error) {
	spool, err := blob.NewSpool()
	if err != nil {
		return nil, err
	}
	p := &Problem{Blobs: spool}
	if err := p.read(ctx, out, path, options); err != nil {
		return nil, errors.Join(fmt.Errorf("read %s: %w", path, err), spool.Close())
	}
	return p, nil
}

// Close removes the copy of the files.
func (p *Problem) Close() error { return p.Blobs.Close() }

func (p *Problem) read(ctx context.Context, out *console.Console, path string, options Options) error {
	found, err := remote.GatherPackages(ctx, out, []string{path})
	if err != nil {
		return err
	}
	collector := archive.NewCollector(p.Blobs)
	for _, file := range found {
		if err := collect(collector, file); err != nil {
			return err
		}
	}
	p.IsPackage = bundle.HasPackage(collector.Files())
	if p.IsPackage {
		err = p.readPackage(ctx, collector.Files())
	} else {
		err = p.readTests(ctx, collector.Files())
	}
	if err != nil {
		return err
	}
	return p.apply(ctx, out, options)
}

func collect(collector *archive.Collector, file client.File) error {
	content, err := file.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	return collector.Add(file.Name, content)
}

// refusal is nil where there are no findings. It tells only the first few.
func refusal(findings []problem.Finding) error {
	const maxTold = 5
	if len(findings) == 0 {
		return nil
	}
	return &archive.Error{Findings: findings[:min(len(findings), maxTold)]}
}

func (p *Problem) readPackage(ctx context.Context, files []archive.File) error {
	members, err := bundle.Split(ctx, p.Blobs, files)
	if err != nil {
		return err
	}
	if len(members) > 1 {
		return fmt.Errorf("it holds %d packages: name one, such as %s", len(members), members[0].Root)
	}
	if p.pkg, err = members[0].Read(ctx, p.Blobs); err != nil {
		return err
	}
	p.Revision = p.pkg.Revision
	return refusal(p.pkg.Errors)
}

func (p *Problem) apply(ctx context.Context, out *console.Console, options Options) error {
	if options.TimeLimitMS != 0 {
		p.Revision.Limits.TimeMS = options.TimeLimitMS
	}
	if options.Solution != "" {
		if err := p.useSolution(ctx, out, options.Solution); err != nil {
			return err
		}
	}
	if options.Format == "" {
		return nil
	}
	source, err := remote.ReadPath(ctx, out, options.Format)
	if err != nil {
		return err
	}
	return p.setFormat(options.Format, source)
}

func (p *Problem) setFormat(name string, source []byte) error {
	if _, err := inputformat.Parse(string(source)); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	p.Revision.InputFormat = string(text.Decode(source))
	return nil
}

// Languages lists those that the checker, the interactor, the solutions, the validators and the known mistakes are in.
func (p *Problem) Languages() []string {
	languages := judge.Needs(&p.Revision)
	for _, program := range p.Revision.Programs {
		if program.Unused == "" && isNeeded(program) && program.Protocol != problem.Checktestdata {
			languages = append(languages, runner.Needs(program.Program)...)
		}
	}
	if p.pkg != nil {
		languages = append(languages, p.pkg.GenerateNeeds...)
	}
	slices.Sort(languages)
	return slices.Compact(languages)
}

// isNeeded is true of the programs that an explanation runs.
func isNeeded(program problem.JuryProgram) bool {
	return program.Role == problem.Solution || program.Role == problem.Validator || len(program.Summary) > 0
}

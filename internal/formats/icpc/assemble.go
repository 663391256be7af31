package icpc

// The reader of another format fills a Package by these methods, and so shares Verify and the statements' conversion.

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/archive"
)

// NewPackage returns one with nothing but the defaults. Its slug comes from name.
func NewPackage(name string) *Package {
	return &Package{
		Slug:     slugOf(name),
		Problem:  problem.Problem{Title: problem.Text{}, Statement: problem.Text{}, Policy: problem.Policy{Accepts: problem.AcceptsBoth, Feedback: problem.FeedbackFull}},
		Revision: problem.Revision{Limits: problem.DefaultLimits()},
	}
}

// Source is a program at a path of the package.
type Source struct {
	Path string
	problem.Program
	// Unusable says why it cannot be run, if so.
	Unusable string
}

// Label is what is expected of a solution. Its verdicts are among AC, WA, TLE and RTE, with spaces between.
type Label struct {
	Name string
	// Some test must give one of Required, and every test one of Permitted. With neither, the label is unknown.
	Required, Permitted string
}

// AddSolution adds an example submission. It is a wrong solution unless its label is "accepted".
func (p *Package) AddSolution(source Source, label Label) {
	kept := problem.JuryProgram{Role: problem.WrongSolution, Label: archive.Display(label.Name)}
	if label.Name == "accepted" {
		kept = problem.JuryProgram{Role: problem.Solution}
	}
	e := example{program: p.add(source, kept), label: label.Name}
	if label.Required+label.Permitted != "" {
		e.wants = []expectation{{required: strings.Fields(label.Required), permitted: strings.Fields(label.Permitted)}}
	}
	p.examples = append(p.examples, e)
}

// AddValidator adds an input validator.
func (p *Package) AddValidator(source Source, protocol problem.Protocol) {
	p.inputValidators = append(p.inputValidators, p.add(source, problem.JuryProgram{Role: problem.Validator, Protocol: protocol}))
}

// AddGenerator adds a program that Verify tries as a generator.
func (p *Package) AddGenerator(source Source) {
	p.generators = append(p.generators, p.add(source, problem.JuryProgram{Role: problem.Generator}))
}

func (p *Package) add(source Source, kept problem.JuryProgram) program {
	added := program{path: source.Path, Program: source.Program, unusable: source.Unusable, protocol: kept.Protocol}
	if source.Files == nil {
		return added
	}
	taken := archive.Names{}
	for _, other := range p.Revision.Programs {
		taken[other.Name]++
	}
	added.name = taken.Take(path.Base(source.Path))
	kept.Name = added.name
	kept.Program = source.Program
	kept.Unused = archive.Display(source.Unusable)
	p.Revision.Programs = append(p.Revision.Programs, kept)
	return added
}

// ReadStatements takes files that are named as in a package's folder statement/. titles are by language.
func (p *Package) ReadStatements(ctx context.Context, spool *blob.Spool, files []archive.File, titles problem.Text) error {
	r := &reader{Package: p, tree: newTree(files, ""), ctx: ctx, spool: spool}
	for lang, title := range titles {
		r.setTitle(lang, title)
	}
	r.readStatements(p.Slug)
	r.keepTeX("statement")
	slices.SortFunc(p.Revision.Origin.Files, func(a, b problem.File) int { return strings.Compare(a.Name, b.Name) })
	return r.err
}

// Package builtin lists the engines, with the statements and tests that ship with them.
package builtin

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/must"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/finedust"
	"github.com/airjudge/airjudge/internal/engine/warmair"
)

//go:generate go run ../../explain/writebuiltin

// Problem is a problem that every server starts with.
type Problem struct {
	Slug   string
	Engine engine.Engine
	Title  problem.Text
	// Statement is Markdown, without the samples and limits that pages add.
	Statement problem.Text
	Limits    problem.Limits
	// Tests are the samples, then the open tests, then the hidden ones.
	Tests []Test
}

// Test is a built-in test. Input and Answer are canonical, each with a final newline.
type Test struct {
	Name          string
	Visibility    problem.Visibility
	Input, Answer []byte
}

// files has a folder for each problem, named by its slug.
//
//go:embed problems
var files embed.FS

func catalogue() []Problem {
	return []Problem{
		{
			Engine: warmair.Engine{},
			Title:  problem.Text{"en": "Warm Air", "ko": "온풍기 안녕!"},
			Limits: problem.Limits{TimeMS: 2000, MemoryMiB: 1024, OutputMiB: 8},
		},
		{
			Engine: finedust.Engine{},
			Title:  problem.Text{"en": "Fine Dust", "ko": "미세먼지 안녕!"},
			// Correct CPython programs need over the usual 5 s for the largest input on a slow core.
			Limits: problem.Limits{TimeMS: 1000, MemoryMiB: 512, OutputMiB: 8, AllowancesMS: map[string]int{"python": 15000}},
		},
	}
}

// Engine finds an engine by its id.
func Engine(id string) (engine.Engine, bool) {
	for _, p := range catalogue() {
		if p.Engine.ID() == id {
			return p.Engine, true
		}
	}
	return nil, false
}

// Problems returns one problem for each engine, whose id is its slug.
func Problems() []Problem {
	problems := catalogue()
	for i := range problems {
		p := &problems[i]
		p.Slug = p.Engine.ID()
		folder := path.Join("problems", p.Slug)
		p.Statement = problem.Text{}
		for lang := range p.Title {
			p.Statement[lang] = string(must.Get(files.ReadFile(path.Join(folder, "statement."+lang+".md"))))
		}
		p.Tests = readTests(path.Join(folder, "tests"))
	}
	return problems
}

// Revision lets a problem be graded with no database.
func (p Problem) Revision() (*problem.Revision, blob.Memory) {
	revision := &problem.Revision{Limits: p.Limits}
	blobs := blob.Memory{}
	for _, test := range p.Tests {
		revision.Tests = append(revision.Tests, problem.Test{
			Name: test.Name, Visibility: test.Visibility, Input: blobs.Add(test.Input), Answer: blobs.Add(test.Answer),
		})
	}
	return revision, blobs
}

func readTests(folder string) []Test {
	var tests []Test
	for _, visibility := range []problem.Visibility{problem.Sample, problem.Open, problem.Hidden} {
		for _, inputFile := range must.Get(fs.Glob(files, path.Join(folder, string(visibility)+"-*.in"))) {
			stem := strings.TrimSuffix(inputFile, ".in")
			tests = append(tests, Test{
				Name: path.Base(stem), Visibility: visibility,
				Input: must.Get(files.ReadFile(inputFile)), Answer: must.Get(files.ReadFile(stem + ".ans")),
			})
		}
	}
	return tests
}

var shippedInputs = sync.OnceValue(func() map[blob.Ref]bool {
	inputs := map[blob.Ref]bool{}
	for _, p := range Problems() {
		for _, test := range p.Tests {
			inputs[blob.RefOf(test.Input)] = true
		}
	}
	return inputs
})

// GradesPrivateAnswers reports whether a problem takes answers to open tests of
// its own. Those that ship with airjudge are public, answers and all.
func GradesPrivateAnswers(p problem.Problem, revision *problem.Revision) bool {
	return p.Accepts != problem.AcceptsPrograms && slices.ContainsFunc(revision.Tests, func(test problem.Test) bool {
		return test.Visibility == problem.Open && !shippedInputs()[test.Input]
	})
}

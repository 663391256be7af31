package polygon

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/icpc"
	"github.com/airjudge/airjudge/internal/judge/language"
)

// maxPrograms bounds a package's solutions, its validators, its generators and its resources.
const maxPrograms = 200

// labels restates each tag of a solution. Any other is an unknown label.
var labels = map[string]icpc.Label{
	"main":                            {Name: "accepted", Permitted: "AC"},
	"accepted":                        {Name: "accepted", Permitted: "AC"},
	"rejected":                        {Name: "rejected", Required: "WA TLE RTE"},
	"wrong-answer":                    {Name: "wrong_answer", Required: "WA", Permitted: "AC WA"},
	"presentation-error":              {Name: "wrong_answer", Required: "WA", Permitted: "AC WA"},
	"time-limit-exceeded":             {Name: "time_limit_exceeded", Required: "TLE", Permitted: "AC TLE"},
	"memory-limit-exceeded":           {Name: "run_time_error", Required: "RTE", Permitted: "AC RTE"},
	"time-limit-exceeded-or-accepted": {Name: "time_limit_exceeded_or_accepted", Permitted: "AC TLE"},
	"time-limit-exceeded-or-memory-limit-exceeded": {Name: "brute_force", Required: "TLE RTE", Permitted: "AC TLE RTE"},
}

var (
	// oldDialect matches the types of source whose extension is that of a later version of their language.
	oldDialect = regexp.MustCompile(`^python\.(pypy)?2`)
	// givesPoints matches testlib's ways to give a test part of its points.
	givesPoints = regexp.MustCompile(`\bquitp\s*\(|\b_points\b`)
	// asksForGroup matches what a checker calls to learn what only Polygon tells it.
	asksForGroup = regexp.MustCompile(`\bchecker\.(group|testset)\(`)
)

// source reads a program that stands alone, as a solution does.
func (r *reader) source(a asset) icpc.Source {
	source := icpc.Source{Path: strings.ReplaceAll(a.Source.Path, `\`, "/")}
	content, found := r.find(source.Path)
	if !found {
		source.Unusable = "it is not in the package"
		return source
	}
	source.Files = []problem.File{{Name: path.Base(source.Path), Content: content}}
	l, known := language.ByExtension(source.Path)
	switch {
	case !known:
		source.Unusable = fmt.Sprintf("it is in no language that airjudge has (%.20s)", cmp.Or(a.Source.Type, path.Ext(source.Path)))
	case oldDialect.MatchString(a.Source.Type):
		source.Unusable = "it is written in " + l.Packages.Dialect.Name
	default:
		source.Language = l.ID
	}
	return source
}

// tool reads one of the jury's programs, with the resources that it may use, such as testlib.h.
func (r *reader) tool(a asset) icpc.Source {
	source := r.source(a)
	l, known := language.ByID(source.Language)
	if !known {
		return source
	}
	resources := append([]resource{{Path: "files/testlib.h"}}, r.Resources[:min(len(r.Resources), maxPrograms)]...)
	for _, resource := range resources {
		name := path.Base(strings.ReplaceAll(resource.Path, `\`, "/"))
		content, found := r.find(resource.Path)
		if !found || slices.ContainsFunc(source.Files, func(f problem.File) bool { return f.Name == name }) {
			continue
		}
		switch {
		case l.TakesHeaders() && language.IsHeader(name):
			source.Files = append(source.Files, problem.File{Name: name, Content: content})
		case !l.TakesHeaders() && l.HasExtensionOf(name):
			source.Files = append(source.Files, problem.File{Name: name, Content: content})
			source.Entry = source.Files[0].Name
		}
	}
	return source
}

func (r *reader) readJudges() {
	r.Revision.Checker = r.judge("checker", r.Checker)
	r.Revision.Interactor = r.judge("interactor", r.Interactor)
	if r.judgesUse(asksForGroup) {
		r.refuse("a checker that is told the group of each test")
	}
	if r.Interactor != nil {
		r.Problem.Accepts = problem.AcceptsPrograms
	}
	if r.Checker == nil {
		r.warn(Descriptor, "missing_file", "the package has no checker, so outputs are compared with the answers token by token")
	}
}

func (r *reader) judge(what string, a *asset) *problem.Checker {
	if a == nil {
		return nil
	}
	source := r.tool(*a)
	if source.Unusable != "" {
		r.fail(source.Path, "unusable_validator", "the %s %s cannot be run: %s", what, source.Path, source.Unusable)
		return nil
	}
	return &problem.Checker{Protocol: problem.Testlib, Program: source.Program}
}

// judgesUse looks in the sources of the checker and the interactor, and in the resources that they name.
func (r *reader) judgesUse(call *regexp.Regexp) bool {
	const longestSource = 1 << 20
	for _, judge := range r.Revision.Judges() {
		source := r.start(judge.Files[0].Content, longestSource)
		if call.Match(source) {
			return true
		}
		for _, resource := range judge.Files[1:] {
			isNamed := bytes.Contains(source, []byte(strings.TrimSuffix(resource.Name, path.Ext(resource.Name))))
			if isNamed && resource.Name != "testlib.h" && call.Match(r.start(resource.Content, longestSource)) {
				return true
			}
		}
	}
	return false
}

func (r *reader) readPrograms(set testset) {
	// The main solution goes first, so that it answers new inputs where others are as fast.
	if i := slices.IndexFunc(r.Solutions, func(a asset) bool { return a.Tag == "main" }); i >= 0 {
		r.Solutions = slices.Concat(r.Solutions[i:i+1], r.Solutions[:i], r.Solutions[i+1:])
		r.script.main = new(r.solution(r.Solutions[0]))
	}
	for _, a := range r.atMostAllowed("solutions", r.Solutions) {
		label, known := labels[a.Tag]
		if !known {
			label.Name = strings.ReplaceAll(fmt.Sprintf("%.60s", cmp.Or(a.Tag, "untagged")), "-", "_")
		}
		r.AddSolution(r.solution(a), label)
	}
	for _, a := range r.atMostAllowed("validators", slices.Concat(r.Validators, r.Validator)) {
		r.AddValidator(r.tool(a), problem.Testlib)
	}
	r.readGenerators(set)
}

// solution is run in the faster of two languages where its type names that one.
func (r *reader) solution(a asset) icpc.Source {
	source := r.source(a)
	if l, _ := language.ByID(source.Language); l.Faster != "" && strings.Contains(a.Source.Type, l.Faster) {
		source.Language = l.Faster
	}
	if a.Tag == "do-not-run" {
		source.Unusable = "its tag is do-not-run"
	}
	return source
}

// readGenerators takes the executables that some test's command names.
func (r *reader) readGenerators(set testset) {
	called := map[string]bool{}
	for _, listed := range set.Tests {
		if words := strings.Fields(listed.Command); len(words) > 0 {
			called[stemOf(words[0])] = true
		}
	}
	generators := slices.DeleteFunc(slices.Clone(r.Executables), func(a asset) bool { return !called[stemOf(a.Source.Path)] })
	r.script.generators = map[string]icpc.Source{}
	for _, a := range r.atMostAllowed("generators", generators) {
		source := r.tool(a)
		r.script.generators[stemOf(source.Path)] = source
		r.AddGenerator(source)
	}
}

// stemOf is what a command calls a source by: gen for files/gen.cpp.
func stemOf(name string) string {
	name = path.Base(strings.ReplaceAll(name, `\`, "/"))
	if _, isSource := language.ByExtension(name); isSource || path.Ext(name) == ".exe" {
		return strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

func (r *reader) atMostAllowed(what string, assets []asset) []asset {
	if len(assets) > maxPrograms {
		r.warn(Descriptor, "too_many_programs", "only the first %d %s are taken", maxPrograms, what)
	}
	return assets[:min(len(assets), maxPrograms)]
}

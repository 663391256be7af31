package icpc

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/judge/compare"
)

const (
	groupYAML       = "test_group.yaml"
	legacyGroupYAML = "testdata.yaml"

	groupKeys = `on_reject grading grader_flags input_validator_flags output_validator_flags accept_score reject_score range scoring
		max_score score_aggregation require_pass args input_validator_args output_validator_args full_feedback hint description
		static_validator_args static_validation_score input_visualizer_args output_visualizer_args`
)

// testCase is what a package says of a test beyond what a revision keeps.
type testCase struct {
	// path counts from data/, and has no extension.
	path               string
	inputValidatorArgs value
}

var (
	validName   = regexp.MustCompile(`^[A-Za-z0-9_][A-Za-z0-9_.-]*$`)
	shownSample = regexp.MustCompile(`^sample/.*\.(out|statement|download)$`)
)

func invalidName(name string) bool { return !validName.MatchString(name) }

func (r *reader) readTests() {
	names := archive.Names{}
	for _, steps := range r.testPaths() {
		if r.ctx.Err() != nil {
			return
		}
		r.readTest(strings.Join(steps, "/"), names)
	}
	last := len(r.Revision.Tests) - 1
	switch {
	case r.extras != nil || len(r.Errors) > 0:
	case last < 0:
		r.fail("data/", "no_tests", "the package has no test: they are pairs such as data/secret/1.in and data/secret/1.ans")
	case r.Revision.Tests[last].Visibility == problem.Sample:
		r.warnMissing("data/secret/", "secret test, so only its samples are judged")
	}
}

// testPaths lists the tests in the format's order: in each folder, tests and subfolders together by the bytes of their names.
func (r *reader) testPaths() [][]string {
	var paths [][]string
	for _, name := range r.under("data") {
		file := "data/" + name
		stem, isInput := strings.CutSuffix(name, ".in")
		steps := strings.Split(stem, "/")
		extension := path.Ext(name)
		switch {
		case steps[0] != "sample" && steps[0] != "secret":
			if isInput && !strings.Contains(steps[0], "valid") && steps[0] != "bad" {
				r.warn(file, "test_ignored", "%s is passed over, since it is in neither data/sample nor data/secret", file)
			}
		case strings.Contains(name, ".files/"):
			r.refuse(file, "input files beside standard input")
		case isInput && slices.ContainsFunc(steps, invalidName):
			r.warn(file, "test_ignored", "%s is passed over, since the format allows only A-Z, a-z, 0-9, '_', '.' and '-' in a name, and no '-' at its start", file)
		case isInput && len(steps) > 1:
			paths = append(paths, steps)
		case extension == ".ans" && !r.has(strings.TrimSuffix(file, ".ans")+".in"), extension != ".in" && strings.EqualFold(extension, ".in"):
			r.warn(file, "test_ignored", "%s is passed over, since a test is a pair of files that end in .in and .ans", file)
		case extension == "":
			// A link that leads nowhere may have stood for a whole group.
			r.need(file)
		case shownSample.MatchString(name) && !r.interactive():
			r.warn(file, "sample_not_replaced", "%s is passed over: solvers see the sample's own .in and .ans", file)
		}
	}
	slices.SortFunc(paths, slices.Compare)
	return paths
}

func (r *reader) readTest(testPath string, names archive.Names) {
	stem := "data/" + testPath
	group := path.Dir(testPath)
	if !r.has(stem + ".ans") {
		r.fail(stem+".in", "missing_answer", "no answer goes with the input %s.in: it would be %s.ans", stem, stem)
		return
	}
	test := problem.Test{
		Name: names.Take(testPath), Visibility: problem.Hidden, Group: group,
		Input: r.testFile(stem+".in", "input"), Answer: r.testFile(stem+".ans", "answer"),
	}
	if strings.HasPrefix(testPath, "sample/") {
		test.Visibility = problem.Sample
	}
	own := r.yaml(stem + ".yaml")
	setting := func(keys ...string) value { return or(own.get(keys[0]), r.inherited(group, keys...)) }
	if args := setting("args"); len(args.words()) > 0 && !r.refused(args.file) {
		r.refuse(args.file, "arguments to the submission (args)")
	}
	test.ValidatorArgs = r.outputValidatorArgs(setting("output_validator_args", "output_validator_flags"))
	r.Revision.Tests = append(r.Revision.Tests, test)
	r.cases = append(r.cases, testCase{path: testPath, inputValidatorArgs: setting("input_validator_args", "input_validator_flags")})
}

func (r *reader) refused(file string) bool {
	return len(r.Errors) > 0 && r.Errors[len(r.Errors)-1].Test == file
}

func (r *reader) testFile(name, part string) blob.Ref {
	content, ok := r.need(name)
	if !ok || r.raw() {
		return content
	}
	content, warnings, err := archive.Convert(r.spool, name, part, content)
	r.Warnings = append(r.Warnings, warnings...)
	r.keepError(err)
	return content
}

// config returns the settings in one folder of data/.
func (r *reader) config(group string) value {
	config, known := r.configs[group]
	if !known {
		config = r.yaml(r.configFile(group))
		r.warnOfUnknownKeys(config, groupKeys)
		r.configs[group] = config
	}
	return config
}

func (r *reader) configFile(group string) string {
	if name := path.Join("data", group, groupYAML); r.has(name) {
		return name
	}
	return path.Join("data", group, legacyGroupYAML)
}

// inherited returns one of keys from the nearest folder that has any, at or above group.
func (r *reader) inherited(group string, keys ...string) value {
	for {
		config := r.config(group)
		for _, key := range keys {
			// Drafts of the newer format put the legacy grader's keys beneath "grading".
			if v := or(config.get(key), config.get("grading").get(key)); v.given() {
				return v
			}
		}
		if group == "" {
			return value{}
		}
		group = parent(group)
	}
}

func parent(group string) string { return group[:max(0, strings.LastIndexByte(group, '/'))] }

// maxArgBytes bounds the arguments of a validator, which every test keeps a copy of.
const maxArgBytes = 1 << 10

func (r *reader) outputValidatorArgs(v value) []string {
	args := or(v.get("flags"), v).words()
	if len(strings.Join(args, " ")) > maxArgBytes {
		if !r.refused(v.file) {
			r.reject(v, "is longer than the %d bytes allowed", maxArgBytes)
		}
		return nil
	}
	if len(args) == 0 {
		return nil
	}
	return args
}

// checkValidatorArgs also makes what all tests share the problem's own flags, where an admin can see and change it.
func (r *reader) checkValidatorArgs() {
	tests := r.Revision.Tests
	flags := r.outputValidatorArgs(r.metadata.get("validator_flags"))
	var shared []string
	switch {
	case r.extras != nil && r.extras.ValidatorFlags != nil && allStartWith(tests, strings.Fields(string(*r.extras.ValidatorFlags))):
		shared = strings.Fields(string(*r.extras.ValidatorFlags))
	case len(tests) > 0 && !slices.ContainsFunc(tests, func(t problem.Test) bool { return !slices.Equal(t.ValidatorArgs, tests[0].ValidatorArgs) }):
		// Flags are split at spaces, so an argument with one in it must stay with its test.
		if args := tests[0].ValidatorArgs; slices.Equal(args, strings.Fields(strings.Join(args, " "))) {
			shared = args
		}
	}
	flags = append(flags, shared...)
	r.Revision.ValidatorFlags = strings.Join(flags, " ")
	reported := map[string]bool{}
	for i := range tests {
		tests[i].ValidatorArgs = tests[i].ValidatorArgs[len(shared):]
		if len(tests[i].ValidatorArgs) == 0 {
			tests[i].ValidatorArgs = nil
		}
		if _, err := compare.Parse(slices.Concat(flags, tests[i].ValidatorArgs)); err != nil && (!r.custom || r.Revision.Interactor != nil && r.Revision.UsesDefaultValidator()) && !reported[err.Error()] {
			reported[err.Error()] = true
			r.fail("data/"+r.cases[i].path+".in", "bad_validator_flags", "for data/%s, %v", r.cases[i].path, err)
		}
	}
}

func allStartWith(tests []problem.Test, prefix []string) bool {
	return !slices.ContainsFunc(tests, func(t problem.Test) bool {
		return !slices.Equal(t.ValidatorArgs[:min(len(prefix), len(t.ValidatorArgs))], prefix)
	})
}

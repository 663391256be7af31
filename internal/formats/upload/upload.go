// Package upload checks uploaded tests, and merges them into a problem's.
package upload

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/archive"
)

// MaxTests bounds the tests of a problem.
const MaxTests = 20_000

// Set is the tests of one upload. A test with no Answer has none yet, and one
// with no Visibility was given none. With any Errors, none may be stored.
type Set struct {
	Tests            []problem.Test
	Errors, Warnings []problem.Finding
	Ignored          []string
	// SetAside says why, for each of the problem's solutions that fails a test.
	SetAside map[string]string
	// inputFiles names the file of each test that came as one.
	inputFiles map[string]string
}

// Pair finds the tests among uploaded files.
func Pair(spool *blob.Spool, files []archive.File, options archive.Options) (Set, error) {
	if archive.IsPackage(files) {
		return Set{Errors: []problem.Finding{{Code: "is_package", Message: "this is a problem package, with a problem.yaml: import it instead"}}}, nil
	}
	paired, err := archive.Pair(spool, files, options)
	set := Set{Errors: paired.Errors, Warnings: paired.Warnings, Ignored: paired.Ignored, inputFiles: map[string]string{}}
	for _, test := range paired.Tests {
		set.inputFiles[test.Name] = test.InputFile
		answer := cmp.Or(test.Answer, &blob.Ref{})
		set.Tests = append(set.Tests, problem.Test{Name: test.Name, Group: test.Group, Input: test.Input, Answer: *answer})
	}
	return set, err
}

// Fail notes what is wrong with one test.
func (s *Set) Fail(test, code, format string, args ...any) {
	s.Errors = append(s.Errors, archive.Finding(test, code, format, args...))
}

// Merge returns a problem's tests after an upload, and the uploaded ones as they
// then are. A test of a known name takes the old one's place, and whatever it does not say itself.
func Merge(old, uploaded []problem.Test, visibility problem.Visibility, replace bool) (all, settled []problem.Test) {
	places := make(map[string]int, len(old))
	for i, test := range old {
		places[test.Name] = i
	}
	// A new test is held to the constraints of its group or, failing that, to the widest.
	widest := (&problem.Revision{Tests: old}).ModelTest().InputArgs
	groupArgs := map[string]map[string][]string{}
	for _, test := range old {
		groupArgs[test.Group] = test.InputArgs
	}
	all = slices.Clone(old)
	for _, test := range uploaded {
		place, known := places[test.Name]
		if !known {
			place = len(all)
			args, hasGroup := groupArgs[test.Group]
			if !hasGroup {
				args = widest
			}
			all = append(all, problem.Test{Visibility: problem.Hidden, InputArgs: args})
		}
		test.Visibility = cmp.Or(test.Visibility, visibility, all[place].Visibility)
		test.Group = cmp.Or(test.Group, all[place].Group)
		test.ValidatorArgs = all[place].ValidatorArgs
		test.InputArgs = all[place].InputArgs
		all[place] = test
		settled = append(settled, test)
	}
	if replace {
		return settled, settled
	}
	return all, settled
}

// CheckRevision says why a revision's tests cannot be stored, or returns nil.
func CheckRevision(revision *problem.Revision) error {
	if len(revision.Tests) > MaxTests {
		return fmt.Errorf("a problem may have %d tests, and this would have %d", MaxTests, len(revision.Tests))
	}
	if len(revision.Programs) > problem.MaxPrograms {
		return fmt.Errorf("a problem may keep %d programs, and this would have %d", problem.MaxPrograms, len(revision.Programs))
	}
	if err := revision.CheckScoring(); err != nil {
		return fmt.Errorf("the problem's groups would not fit its tests: %w", err)
	}
	return revision.CheckJudges()
}

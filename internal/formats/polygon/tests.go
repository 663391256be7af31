package polygon

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/formats/upload"
)

// pathPattern has one place for a test's number.
var pathPattern = regexp.MustCompile(`^[^%]*%(0\d)?d[^%]*$`)

// maxGroupBytes bounds a group's name, of which every test keeps copies.
const maxGroupBytes = 64

// readTests leaves the Input or the Answer of a test unset where the package lacks it.
func (r *reader) readTests(set testset) {
	inputs := cmp.Or(strings.TrimSpace(set.InputPattern), "tests/%02d")
	answers := cmp.Or(strings.TrimSpace(set.AnswerPattern), inputs+".a")
	count := max(set.Count, len(set.Tests))
	switch {
	case !pathPattern.MatchString(inputs) || !pathPattern.MatchString(answers):
		r.fail(Descriptor, "bad_setting", "in problem.xml, a path pattern must have one place for the test's number, as tests/%%02d has")
		return
	case count == 0:
		r.fail(Descriptor, "no_tests", "problem.xml lists no test")
		return
	case count > upload.MaxTests:
		r.fail(Descriptor, "too_many_tests", "a problem may have %d tests, and this would have %d", upload.MaxTests, count)
		return
	}
	for i := 0; i < count && r.ctx.Err() == nil; i++ {
		var listed test
		if i < len(set.Tests) {
			listed = set.Tests[i]
		}
		if len(listed.Group) > maxGroupBytes {
			r.fail(Descriptor, "bad_setting", "in problem.xml, the name of the group %.40q is longer than %d bytes", listed.Group, maxGroupBytes)
			return
		}
		inputPath := fmt.Sprintf(inputs, i+1)
		added := problem.Test{
			Name: fmt.Sprintf("%02d", i+1), Visibility: problem.Hidden,
			Input: r.testFile(inputPath, "input"), Answer: r.testFile(fmt.Sprintf(answers, i+1), "answer"),
		}
		if listed.Sample {
			added.Visibility = problem.Sample
		}
		if listed.Group != "" {
			added.InputArgs = map[string][]string{"": {"--testset", "tests", "--group", listed.Group}}
		}
		r.Revision.Tests = append(r.Revision.Tests, added)
		switch {
		case added.Input != (blob.Ref{}):
		case strings.TrimSpace(listed.Command) == "":
			r.fail(inputPath, "missing_file", "the package lacks %s, and has no command that generates it", inputPath)
		default:
			r.script.add(listed, i)
		}
	}
}

func (r *reader) testFile(name, part string) blob.Ref {
	content, found := r.find(name)
	if !found {
		return blob.Ref{}
	}
	// Every file of a package from Windows has CRLF, so a warning for each would say nothing.
	content, _, err := archive.Convert(r.spool, name, part, content)
	r.keepError(err)
	return content
}

package icpc

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/language"
)

// example is one of the package's submissions.
type example struct {
	program
	label string
	// wants is empty where nothing says how the example should fare.
	wants []expectation
	// boundsLimit means that the time limit must leave room for this example.
	boundsLimit bool
	// faster, unless it is empty, is a language that runs the same source in less time, and that the package may mean as well.
	faster string
}

// expectation is what must hold of an example's results, in the format's four verdicts.
type expectation struct {
	// scope picks tests and groups, or with no text all.
	scope glob
	// Every test must have one of permitted, and some test one of required. Empty means any.
	permitted, required []string
	// score is empty, or holds the least and the most.
	score []float64
	// partial wants some points but not all.
	partial bool
}

func (e expectation) permits(verdict string) bool {
	return len(e.permitted) == 0 || slices.Contains(e.permitted, verdict)
}

func (e expectation) wantsFailure() bool {
	return len(e.required) > 0 || len(e.score) > 0 || e.partial || !e.permits("AC")
}

func (e expectation) wantsTooSlow() bool { return slices.Equal(e.required, []string{"TLE"}) }

func labelExpectation(label string, legacy bool) (expectation, bool) {
	want := func(required, permitted string) (expectation, bool) {
		return expectation{required: strings.Fields(required), permitted: strings.Fields(permitted)}, true
	}
	switch {
	case label == "accepted":
		return want("", "AC")
	case label == "wrong_answer":
		return want("WA", "AC WA")
	case label == "time_limit_exceeded" && legacy:
		return want("TLE", "AC WA TLE")
	case label == "time_limit_exceeded":
		return want("TLE", "AC TLE")
	case label == "run_time_error" && legacy:
		return want("RTE", "")
	case label == "run_time_error":
		return want("RTE", "AC RTE")
	case label == "rejected":
		return want("WA TLE RTE", "")
	case label == "brute_force":
		return want("TLE RTE", "AC TLE RTE")
	}
	return expectation{partial: true}, label == "partially_accepted"
}

func (r *reader) readExamples() {
	overrides := r.yaml(submissionsYAML)
	globs := list.Map(overrides.keys(), newGlob)
	for _, label := range r.children("submissions") {
		for _, p := range r.programs("submissions/" + label) {
			if len(r.examples) == maxPrograms {
				r.warn("submissions/", "too_many_programs", "only the first %d example submissions are run", maxPrograms)
				return
			}
			e := r.readExample(p, label, overrides, globs)
			if label == "accepted" {
				r.keep(&e.program, problem.Solution, "")
			} else {
				r.keep(&e.program, problem.WrongSolution, label)
			}
			// The format has one name for both, and other judges take it to mean the faster.
			if l, _ := language.ByID(e.Language); r.programSettings(e.path).Language == "" && r.Problem.AllowsLanguage(l.Faster) {
				e.faster = l.Faster
			}
			r.examples = append(r.examples, e)
		}
	}
	if !slices.ContainsFunc(r.examples, func(e example) bool { return e.label == "accepted" }) {
		r.warnMissing("submissions/accepted/", "accepted submission")
	}
}

func (r *reader) readExample(p program, label string, overrides value, globs []glob) example {
	e := example{program: p, label: label}
	if want, known := labelExpectation(label, r.legacy); known {
		e.wants = []expectation{want}
	}
	var use value
	for _, programs := range globs {
		rule := overrides.get(programs.text)
		if !programs.matches(strings.TrimPrefix(p.path, "submissions/")) {
			continue
		}
		use = or(rule.get("use_for_time_limit"), use)
		if code := rule.get("language"); code.given() && e.Files != nil {
			e.setLanguage(code.text)
		}
		e.Entry = cmp.Or(rule.get("entrypoint").text, e.Entry)
		// A rule for the folder itself redefines its label. Any other adds to it.
		if programs.text == label && len(e.wants) > 0 && rule.get("permitted").given() {
			e.wants[0].permitted = nil
		}
		if programs.text == label && len(e.wants) > 0 && rule.get("required").given() {
			e.wants[0].required = nil
		}
		e.expect("", rule)
		for _, scope := range rule.keys() {
			e.expect(scope, rule.get(scope))
		}
	}
	neverSlow := slices.ContainsFunc(e.wants, func(want expectation) bool { return want.scope.text == "" && !want.permits("TLE") })
	e.boundsLimit = label == "accepted" || !r.legacy && neverSlow
	if use.given() {
		e.boundsLimit = use.text == "lower" || neverSlow && slices.Contains([]string{"true", "yes"}, strings.ToLower(use.text))
	}
	return e
}

func (e *example) setLanguage(code string) {
	l, known := language.ByCode(code)
	e.Language = l.ID
	if known {
		e.unusable = ""
	} else {
		e.unusable = fmt.Sprintf("it is in no language that airjudge has (%.20s)", code)
	}
}

func (e *example) expect(scope string, rule value) {
	want := expectation{permitted: rule.get("permitted").words(), required: rule.get("required").words()}
	score := rule.get("score")
	for _, end := range append([]value{score}, score.items...) {
		if number, ok := end.float(); ok {
			want.score = append(want.score, number)
		}
	}
	if len(want.permitted)+len(want.required)+len(want.score) > 0 {
		want.scope = newGlob(scope)
		e.wants = append(e.wants, want)
	}
}

// formatVerdicts restates a test's verdict in the four that labels know.
var formatVerdicts = map[submission.Verdict]string{
	submission.Accepted: "AC", submission.WrongAnswer: "WA", submission.TimeLimit: "TLE",
	submission.RuntimeError: "RTE", submission.MemoryLimit: "RTE", submission.OutputLimit: "RTE",
}

// shortfall says how a result falls short of what is wanted of it, or returns "".
func (p *Package) shortfall(want expectation, result submission.Result) string {
	met := len(want.required) == 0
	for i, test := range result.Tests {
		verdict, run := formatVerdicts[test.Verdict]
		if !run || want.scope.text != "" && !want.scope.matches(p.cases[i].path) {
			continue
		}
		if !want.permits(verdict) {
			return fmt.Sprintf("it got %s on %s", test.Verdict, test.Name)
		}
		met = met || slices.Contains(want.required, verdict)
	}
	if !met {
		return fmt.Sprintf("no test %sgave %.60s", inScope(want.scope.text), strings.Join(want.required, " or "))
	}
	return p.scoreShortfall(want, result)
}

func inScope(scope string) string {
	if scope == "" {
		return ""
	}
	return fmt.Sprintf("in %.60s ", scope)
}

func (p *Package) scoreShortfall(want expectation, result submission.Result) string {
	const slack = 1e-6
	score := result.Score
	if want.scope.text != "" {
		score = nil
		if i := slices.IndexFunc(result.Groups, func(g submission.GroupResult) bool { return g.Name == want.scope.text }); i >= 0 {
			score = &result.Groups[i].Score
		}
	}
	switch {
	case score == nil && want.partial:
		return "the problem gives no scores"
	case score == nil:
	case len(want.score) > 0 && (*score < slices.Min(want.score)-slack || *score > slices.Max(want.score)+slack):
		return fmt.Sprintf("it scored %v %sand should score %v", *score, inScope(want.scope.text), want.score)
	case want.partial && *score == 0 && result.Verdict != submission.Accepted:
		return "it earned no points"
	case want.partial && !p.Revision.Scoring.Minimize:
		if best := p.Revision.MaxScore(); best != nil && *score >= *best-slack {
			return "it earned every point"
		}
	}
	return ""
}

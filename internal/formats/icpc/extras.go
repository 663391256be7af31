package icpc

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"

	"slices"
	"strconv"
	"strings"

	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/scoring"
	"github.com/airjudge/airjudge/internal/engine/inputformat"
	"github.com/airjudge/airjudge/internal/judge/language"
)

const (
	extrasYAML     = "airjudge.yaml"
	maxExtrasBytes = 16 << 20
)

// extras is airjudge.yaml, which has what the format cannot say. Every key is optional.
type extras struct {
	Slug         string           `json:"slug,omitempty"`
	Engine       string           `json:"engine,omitempty"`
	Draft        bool             `json:"draft,omitempty"`
	Accepts      problem.Accepts  `json:"accepts,omitempty"`
	Feedback     problem.Feedback `json:"feedback,omitempty"`
	AttemptLimit int              `json:"attempt_limit,omitempty"`
	AllowancesMS map[string]int   `json:"allowances_ms,omitempty"`
	// Titles is for a legacy package, whose name is in one language.
	Titles map[string]quoted `json:"titles,omitempty"`
	// Languages is for a legacy package too, whose problem.yaml has no such key.
	Languages []string `json:"languages,omitempty"`
	// MadeTeX has, by language, the SHA-256 of each statement that a legacy export made from Markdown.
	MadeTeX map[string]quoted `json:"made_tex,omitempty"`
	// Raw keeps the bytes of tests and of Markdown statements.
	Raw bool `json:"raw,omitempty"`
	// ValidatorFlags says which of the arguments that every test starts with are the problem's own.
	ValidatorFlags *quoted          `json:"validator_flags,omitempty"`
	Checker        *checkerExtras   `json:"checker,omitempty"`
	Interactor     *checkerExtras   `json:"interactor,omitempty"`
	Dialogues      []dialogueExtras `json:"dialogues,omitempty"`
	Scoring        *scoring.Scheme  `json:"scoring,omitempty"`
	// InputFormat counts as confirmed.
	InputFormat quoted `json:"input_format,omitempty"`
	// Programs are by their paths in the package.
	Programs map[string]programExtras `json:"programs,omitempty"`
	// Tests has a line for each test, in order: its path, its visibility, and perhaps its name and
	// quoted group. As a YAML list, tens of thousands would take the parser gigabytes.
	Tests string `json:"tests,omitempty"`
}

type checkerExtras struct {
	Protocol problem.Protocol `json:"protocol"`
	Language string           `json:"language,omitempty"`
	Entry    string           `json:"entry,omitempty"`
	// Folder holds the checker, where the validator's own folder has scripts that adapt it for other judges.
	Folder string `json:"folder,omitempty"`
}

// check passes one that is not given.
func (c *checkerExtras) check(key string) error {
	if c == nil {
		return nil
	}
	if c.Protocol != problem.Kattis && c.Protocol != problem.Testlib {
		return fmt.Errorf("the %s's protocol must be kattis or testlib, not %.40q", key, c.Protocol)
	}
	if _, known := language.ByID(c.Language); c.Language != "" && !known {
		return fmt.Errorf("the %s's language %.40q is not known", key, c.Language)
	}
	return nil
}

// programExtras describes a submission, an input validator or a generator.
type programExtras struct {
	Name     string           `json:"name,omitempty"`
	Language string           `json:"language,omitempty"`
	Entry    string           `json:"entry,omitempty"`
	Protocol problem.Protocol `json:"protocol,omitempty"`
	// Summary makes a wrong solution a known mistake.
	Summary map[string]quoted `json:"summary,omitempty"`
	// Folder is as a checker's.
	Folder string `json:"folder,omitempty"`
}

func (p programExtras) check() error {
	if _, known := language.ByID(p.Language); p.Language != "" && !known {
		return fmt.Errorf("the language %.40q is not known", p.Language)
	}
	if !slices.Contains([]problem.Protocol{"", problem.Kattis, problem.Testlib, problem.Checktestdata}, p.Protocol) {
		return fmt.Errorf("the protocol must be kattis, testlib or checktestdata, not %.40q", p.Protocol)
	}
	for lang, sentence := range p.Summary {
		if !isLanguage(lang) {
			return fmt.Errorf("%.40q is not the code of a language, such as en", lang)
		}
		if err := problem.CheckSummary(string(sentence)); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) raw() bool { return r.extras != nil && r.extras.Raw }

func (r *reader) readExtras() {
	if !r.has(extrasYAML) {
		return
	}
	r.extras = &extras{}
	body := r.parseYAML(extrasYAML, maxExtrasBytes)
	switch {
	case body == nil:
	case len(ast.Filter(ast.AliasType, body)) > 0:
		r.fail(extrasYAML, "bad_yaml", "airjudge.yaml may not use aliases")
	default:
		if err := yaml.NodeToValue(body, r.extras, yaml.DisallowUnknownField()); err != nil {
			r.failYAML(extrasYAML, err)
		} else if err := r.extras.check(); err != nil {
			r.fail(extrasYAML, "bad_setting", "in airjudge.yaml, %v", err)
		}
	}
}

// policy gives each key that is left out its default. The languages come from problem.yaml.
func (e *extras) policy(languages []string) problem.Policy {
	accepts := problem.AcceptsBoth
	if e.Engine != "" {
		accepts = problem.AcceptsPrograms // Anyone can have an engine compute the answers.
	}
	return problem.Policy{
		Accepts:      cmp.Or(e.Accepts, accepts),
		Languages:    languages,
		Feedback:     cmp.Or(e.Feedback, problem.FeedbackFull),
		AttemptLimit: e.AttemptLimit,
	}
}

func (e *extras) check() error {
	if e.Slug != "" {
		if err := problem.CheckSlug(e.Slug); err != nil {
			return err
		}
	}
	if e.Engine != "" && problem.CheckSlug(e.Engine) != nil {
		return fmt.Errorf("%.40q is not the name of an engine", e.Engine)
	}
	if err := e.policy(nil).Validate(nil); err != nil {
		return err
	}
	if err := errors.Join(e.Checker.check("checker"), e.Interactor.check("interactor")); err != nil {
		return err
	}
	if _, err := inputformat.Parse(string(e.InputFormat)); err != nil && e.InputFormat != "" {
		return fmt.Errorf("input_format cannot be read: %w", err)
	}
	for programPath, settings := range e.Programs {
		if err := settings.check(); err != nil {
			return fmt.Errorf("for the program %.200s, %w", programPath, err)
		}
	}
	for _, id := range e.Languages {
		if _, known := language.ByID(id); !known {
			return fmt.Errorf("the language %.40q is not known", id)
		}
	}
	for id, ms := range e.AllowancesMS {
		if _, known := language.ByID(id); !known || ms < problem.MinTimeMS || ms > problem.MaxTimeMS {
			return fmt.Errorf("allowances_ms must give a known language from %d to %d ms, and has %.40q with %d", problem.MinTimeMS, problem.MaxTimeMS, id, ms)
		}
	}
	return nil
}

func (r *reader) applyExtras() {
	e := r.extras
	p := &r.Problem
	if e == nil || len(r.Errors) > 0 {
		return
	}
	r.Slug = cmp.Or(e.Slug, r.Slug)
	p.Engine = e.Engine
	p.Draft = e.Draft
	if len(p.Languages) == 0 {
		p.Languages = e.Languages
	}
	p.Policy = e.policy(p.Languages)
	r.Revision.Limits.AllowancesMS = e.AllowancesMS
	r.Revision.InputFormat = string(e.InputFormat)
	if len(e.Titles) > 0 {
		clear(p.Title)
	}
	for lang, title := range e.Titles {
		r.setTitle(lang, string(title))
	}
	r.arrangeTests()
	if e.Scoring != nil {
		r.Revision.Scoring = e.Scoring
		if err := e.Scoring.CheckRules(); err != nil {
			r.fail(extrasYAML, "bad_scoring", "in airjudge.yaml, %v", err)
		}
	}
}

// arrangeTests puts the tests that airjudge.yaml lists first, in its order.
func (r *reader) arrangeTests() {
	unlisted := make(map[string]int, len(r.cases))
	for i, c := range r.cases {
		unlisted[c.path] = i
	}
	var order []int
	for line := range strings.Lines(r.extras.Tests) {
		fields := strings.Fields(line)
		if len(fields) == 0 {
			continue
		}
		i, found := unlisted[fields[0]]
		if !found {
			r.warn(extrasYAML, "test_ignored", "airjudge.yaml lists %.200s, which is not in data/ or is listed twice", fields[0])
			continue
		}
		if err := describe(&r.Revision.Tests[i], line, fields); err != nil {
			r.fail(extrasYAML, "bad_setting", "in airjudge.yaml, for the test %s, %v", fields[0], err)
		}
		delete(unlisted, fields[0])
		order = append(order, i)
	}
	for i, c := range r.cases {
		if _, ok := unlisted[c.path]; ok {
			order = append(order, i)
		}
	}
	tests := make([]problem.Test, len(order))
	cases := make([]testCase, len(order))
	named := map[string]bool{}
	for place, i := range order {
		tests[place] = r.Revision.Tests[i]
		cases[place] = r.cases[i]
		if name := tests[place].Name; named[name] {
			r.fail(extrasYAML, "repeated_name", "with airjudge.yaml, two tests have the name %s", name)
		}
		named[tests[place].Name] = true
	}
	r.Revision.Tests = tests
	r.cases = cases
}

func testLine(testPath string, test problem.Test) string {
	return fmt.Sprintf("%s %s %s %q\n", testPath, test.Visibility, test.Name, test.Group)
}

// describe is the reverse of testLine.
func describe(test *problem.Test, line string, fields []string) error {
	if len(fields) > 1 {
		test.Visibility = problem.Visibility(fields[1])
	}
	if len(fields) > 2 {
		test.Name = fields[2]
	}
	if len(fields) > 3 {
		group, err := strconv.Unquote(strings.TrimSpace(line[max(0, strings.IndexByte(line, '"')):]))
		if err != nil || !text.Storable(group) {
			return fmt.Errorf("the group must be text in double quotes, not %.60s", fields[3])
		}
		test.Group = group
	}
	if !slices.Contains([]problem.Visibility{problem.Sample, problem.Open, problem.Hidden}, test.Visibility) {
		return fmt.Errorf("the visibility must be sample, open or hidden, not %.40q", test.Visibility)
	}
	return problem.CheckTestName(test.Name)
}

package testcases

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log/slog"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/inquiries"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/formats/upload"
	"github.com/airjudge/airjudge/internal/store"
)

const (
	maxGenerated = 200
	maxSeed      = 200
	// maxTestsWarnedOf keeps the check for weakness from slowing a huge upload.
	maxTestsWarnedOf = 1000
)

func viewStrength(lang string, report explain.Report, revision int) wire.Strength {
	missed := list.Map(report.Missed, func(m explain.Mistake) wire.Mistake { return explain.Summary(m, lang) })
	return wire.Strength{Caught: report.Caught, Total: report.Total, Missed: missed, Revision: revision}
}

func strengthOf(ctx context.Context, p explain.Problem, blobs blob.Source, tests []problem.Test) (explain.Report, error) {
	inputs, err := explain.Inputs(ctx, p.Oracle, blobs, tests)
	if err != nil {
		return explain.Report{}, err
	}
	return p.Strength(ctx, inputs)
}

// warnIfWeak warns of a set that lets known mistakes pass. It never fails an upload.
func (svc *Service) warnIfWeak(ctx context.Context, p explain.Problem, spool *blob.Spool, tests []problem.Test) []problem.Finding {
	if len(tests) > maxTestsWarnedOf {
		return nil
	}
	strength, err := strengthOf(ctx, p, spool.Over(svc.store), tests)
	if err != nil {
		slog.WarnContext(ctx, "could not measure an upload's strength", "error", err)
		return nil
	}
	if len(strength.Missed) == 0 {
		return nil
	}
	return []problem.Finding{{Code: "weak_tests", Message: fmt.Sprintf("the tests are weak: they catch %d of %d known mistakes, and strengthen would add tests for %s",
		strength.Caught, strength.Total, problem.SomeOf(list.Map(strength.Missed, func(m explain.Mistake) string { return m.ID })))}}
}

// Strength says which known mistakes a problem's tests catch.
func (svc *Service) Strength(ctx context.Context, c caller.Caller, slug string) (wire.Strength, error) {
	found, err := svc.withOracle(ctx, c, slug)
	if err != nil {
		return wire.Strength{}, err
	}
	if found.Engine == "" {
		return svc.strengthByPrograms(ctx, c, found)
	}
	p, err := found.engine()
	if err != nil {
		return wire.Strength{}, err
	}
	report, err := strengthOf(ctx, p, svc.store, p.Revision.Tests)
	if err != nil {
		return wire.Strength{}, err
	}
	return viewStrength(c.Lang, report, p.Revision.Number), nil
}

// Strengthen adds hidden tests that catch the known mistakes which the others miss.
func (svc *Service) Strengthen(ctx context.Context, c caller.Caller, slug string) (wire.Strength, error) {
	found, err := svc.withOracle(ctx, c, slug)
	if err != nil {
		return wire.Strength{}, err
	}
	if found.Engine == "" {
		return svc.strengthenByPrograms(ctx, c, found)
	}
	p, err := found.engine()
	if err != nil {
		return wire.Strength{}, err
	}
	inputs, err := explain.Inputs(ctx, p.Oracle, svc.store, p.Revision.Tests)
	if err != nil {
		return wire.Strength{}, err
	}
	fresh, err := p.Strengthen(ctx, inputs, []byte(rand.Text()))
	if err != nil {
		return wire.Strength{}, err
	}
	added, err := svc.addInputs(ctx, c, found, strongTests, p.Oracle, fresh)
	if err != nil {
		return wire.Strength{}, err
	}
	report, err := p.Strength(ctx, append(inputs, fresh...))
	if err != nil {
		return wire.Strength{}, err
	}
	strength := viewStrength(c.Lang, report, added.Revision)
	strength.Added = added.Tests
	return strength, nil
}

// Generate adds fresh strong tests.
func (svc *Service) Generate(ctx context.Context, c caller.Caller, slug string, in wire.Generate) (wire.Upload, error) {
	found, err := svc.withOracle(ctx, c, slug)
	if err != nil {
		return wire.Upload{}, err
	}
	if err := checkGenerate(in); err != nil {
		return wire.Upload{}, err
	}
	seed := cmp.Or(string(in.Seed), rand.Text())
	how := addition{prefix: "generated", visibility: cmp.Or(problem.Visibility(in.Visibility), problem.Hidden), once: c.Once("generate", slug, in)}
	if found.Engine == "" {
		return svc.addByPrograms(ctx, c, found, store.Inquiry{Question: store.GenerateTests, Count: in.Count, Text: seed}, how)
	}
	p, err := found.engine()
	if err != nil {
		return wire.Upload{}, err
	}
	fresh, err := p.Generate(ctx, in.Count, []byte(seed))
	if err != nil {
		return wire.Upload{}, err
	}
	return svc.addInputs(ctx, c, found, how, p.Oracle, fresh)
}

func checkGenerate(in wire.Generate) error {
	if err := check.Within("count", in.Count, 1, maxGenerated); err != nil {
		return err
	}
	if err := checkVisibility(in.Visibility); err != nil {
		return err
	}
	return check.Text("seed", string(in.Seed), maxSeed)
}

// addition says how tests that the judge has made are added.
type addition struct {
	// prefix starts their names.
	prefix     string
	visibility problem.Visibility
	// once keeps a repeat of the request from adding a second set.
	once store.Once
	// model, unless nil, gives them its group and its arguments.
	model *problem.Test
}

func (how addition) arranged(test problem.Test) problem.Test {
	test.Visibility = how.visibility
	if how.model != nil {
		test.Group = how.model.Group
		test.ValidatorArgs = how.model.ValidatorArgs
		test.InputArgs = how.model.InputArgs
	}
	return test
}

var strongTests = addition{prefix: "strong", visibility: problem.Hidden}

// addInputs is addTests for an engine's inputs.
func (svc *Service) addInputs(ctx context.Context, c caller.Caller, p managed, how addition, oracle explain.Oracle, inputs []explain.Input) (wire.Upload, error) {
	blobs := blob.Memory{}
	var tests []problem.Test
	for _, input := range inputs {
		answer, err := oracle.Answer(ctx, input)
		if err != nil {
			return wire.Upload{}, err
		}
		tests = append(tests, problem.Test{Input: blobs.Add(input.Canonical()), Answer: blobs.Add([]byte(answer + "\n"))})
	}
	return svc.addTests(ctx, c, p, how, tests, blobs)
}

// addTests names tests by prefix and the first free numbers. It skips an input that the problem already has:
// added as an open test, it could reveal a hidden one. blobs may be nil where the files are stored already.
func (svc *Service) addTests(ctx context.Context, c caller.Caller, p managed, how addition, tests []problem.Test, blobs blob.Source) (wire.Upload, error) {
	result := wire.Upload{Tests: []wire.Test{}, Warnings: []wire.Finding{}, Ignored: []string{}}
	if how.model == nil && how.visibility != problem.Sample {
		// Generated tests span the whole range of inputs, and so fit no one of several groups.
		if model, safe := defaultModel(p.revision); safe {
			how.model = &model
		} else {
			result.Warnings = append(result.Warnings, wire.Finding{
				Code: "no_group", Message: "the new tests are in no group, so they decide the verdict but earn no points: give each the group whose rules it keeps",
			})
		}
	}
	edit := store.Edit{Slug: p.Slug, Action: "tests.generate", Note: "added " + how.prefix + " tests", Blobs: blobs, Apply: func(e *store.Editable) error {
		if !e.Current.AnswersInputsAs(p.revision) {
			return inquiries.ErrChanged
		}
		taken := map[string]bool{}
		nameOf := map[blob.Ref]string{}
		number := 0
		for _, test := range e.Current.Tests {
			taken[test.Name] = true
			nameOf[test.Input] = test.Name
		}
		for _, test := range tests {
			if twin, exists := nameOf[test.Input]; exists {
				result.Warnings = append(result.Warnings, wire.Finding{Test: twin, Code: "already_there", Message: "a generated input is that of " + twin + ", so it was not added again"})
				continue
			}
			for test.Name == "" || taken[test.Name] {
				number++
				test.Name = fmt.Sprintf("%s-%02d", how.prefix, number)
			}
			test = how.arranged(test)
			e.Current.Tests = append(e.Current.Tests, test)
			result.Tests = append(result.Tests, viewTest(test))
		}
		return nil
	}}
	isRepeat := true
	revision, err := svc.store.MakeOnce(ctx, how.once, func(tx *store.Store) (int64, error) {
		isRepeat = false
		edited, err := problems.Edit(ctx, tx, c, edit)
		if err != nil {
			return 0, err
		}
		return int64(edited.Revision), nil
	})
	if err != nil {
		return wire.Upload{}, err
	}
	if isRepeat {
		result.Warnings = append(result.Warnings, wire.Finding{Code: "already_there", Message: "an earlier request with this key has added the tests, so none was added again"})
	}
	result.Revision = int(revision)
	return result, nil
}

// Solve returns the answer to an input, by the engine or the problem's solution.
func (svc *Service) Solve(ctx context.Context, c caller.Caller, slug string, body io.Reader) (wire.Solution, error) {
	found, err := svc.withOracle(ctx, c, slug)
	if err != nil {
		return wire.Solution{}, err
	}
	content, err := transfer.ReadAtMost(c.Counted(body), "an input", engine.MaxInputBytes)
	if err != nil {
		return wire.Solution{}, err
	}
	if found.Engine == "" {
		return svc.solveByPrograms(ctx, c, found, []byte(text.WithLF(string(text.Decode(content)))))
	}
	p, err := found.engine()
	if err != nil {
		return wire.Solution{}, err
	}
	input, err := p.Oracle.Validate(ctx, content)
	if finding, isInvalid := upload.InputFinding("", err); isInvalid {
		refused := refusal.New(refusal.Invalid, "invalid_input", "%v", err)
		refused.Errors = []problem.Finding{finding}
		return wire.Solution{}, refused
	}
	if err != nil {
		return wire.Solution{}, err
	}
	answer, err := p.Oracle.Answer(ctx, input)
	return wire.Solution{Answer: answer}, err
}

package icpc

import (
	"context"
	"fmt"
	"slices"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// Report is what Verify found. With any Errors, the package must not be installed.
type Report struct {
	Examples         []Example
	Errors, Warnings []problem.Finding
}

// Example is how one of the package's submissions fared. Its JSON form may be stored.
type Example struct {
	Path     string `json:"path"`
	Language string `json:"language"`
	Label    string `json:"label"`
	// Verdict is empty where the program was not run.
	Verdict string   `json:"verdict"`
	Score   *float64 `json:"score,omitempty"`
	OK      bool     `json:"ok"`
	Note    string   `json:"note,omitempty"`
	// Unlabelled means that nothing says how it should fare, so any verdict of its tests is OK.
	Unlabelled bool `json:"unlabelled,omitempty"`
}

// verifier is the state of one Verify.
type verifier struct {
	*Package
	report   Report
	slot     *runner.Slot
	blobs    blob.Source
	ready    []string
	progress func(stage string, done, total int)
}

// Verify builds the output validator, runs the input validators, and grades
// the example submissions in the ready languages. It also sets
// p.Revision.Limits.TimeMS where that was 0, and marks as Unused the programs that are unfit. slot is nil on a host with no
// sandbox, and progress may be nil.
func (p *Package) Verify(ctx context.Context, slot *runner.Slot, blobs blob.Source, ready []string, progress func(stage string, done, total int)) (Report, error) {
	v := &verifier{Package: p, slot: slot, blobs: blobs, ready: ready, progress: progress}
	if progress == nil {
		v.progress = func(string, int, int) {}
	}
	for _, step := range []func(context.Context) error{v.buildJudges, v.checkFormat, v.validateInputs, v.gradeExamples, v.tryGenerators} {
		if err := step(ctx); err != nil {
			return Report{}, err
		}
		if len(v.report.Errors) > 0 {
			break
		}
	}
	return v.report, nil
}

func (v *verifier) buildJudges(ctx context.Context) error {
	for _, each := range v.Revision.Judges() {
		if err := v.buildChecker(ctx, each); err != nil {
			return err
		}
	}
	return nil
}

func (v *verifier) buildChecker(ctx context.Context, checker *problem.Checker) error {
	if reason := v.whyUnrunnable(program{Program: checker.Program}); reason != "" {
		v.fail("", "unusable_validator", "the output validator cannot be run: %s", reason)
		return nil
	}
	v.progress("output validator", 0, 1)
	built, output, err := judge.BuildChecker(ctx, v.slot, v.blobs, checker)
	if err != nil {
		return fmt.Errorf("build the output validator: %w", err)
	}
	if !built {
		v.fail("", "checker_compile_error", "the output validator does not build:\n%.2000s", output)
	}
	return nil
}

// whyUnrunnable says why a program cannot be run here, or returns "".
func (v *verifier) whyUnrunnable(p program) string {
	switch {
	case p.unusable != "":
		return p.unusable
	case p.protocol == problem.Checktestdata:
		return ""
	case v.slot == nil:
		return "this worker has no sandbox"
	}
	for _, id := range runner.Needs(p.Program) {
		if !slices.Contains(v.ready, id) {
			return "this worker does not have " + id
		}
	}
	return ""
}

func (v *verifier) fail(file, code, format string, args ...any) {
	v.report.Errors = append(v.report.Errors, archive.Finding(file, code, format, args...))
}

func (v *verifier) warn(file, code, format string, args ...any) {
	v.report.Warnings = append(v.report.Warnings, archive.Finding(file, code, format, args...))
}

// generousMS bounds a run that is made to see how long it takes.
const generousMS = 60_000

// gradeExamples takes those that decide a missing time limit first, so that each example is graded once.
func (v *verifier) gradeExamples(ctx context.Context) error {
	v.report.Examples = make([]Example, len(v.examples))
	deriving := v.Revision.Limits.TimeMS == 0
	graded := 0
	grade := func(stage string, revision *problem.Revision, first bool) (slowestMS int, err error) {
		slowestMS = -1
		for i, e := range v.examples {
			if first != (deriving && e.boundsLimit) {
				continue
			}
			v.progress(stage, graded, len(v.examples))
			result, err := v.gradeExample(ctx, e, revision, &v.report.Examples[i])
			if err != nil {
				return 0, fmt.Errorf("grade %s: %w", e.path, err)
			}
			graded++
			slowestMS = max(slowestMS, slowestRunMS(result))
		}
		return slowestMS, nil
	}
	if deriving {
		slowestMS, err := grade("time limit", withTimeLimit(v.Revision, generousMS), true)
		if err != nil {
			return err
		}
		v.deriveTimeLimit(slowestMS)
	}
	_, err := grade("example submissions", &v.Revision, false)
	return err
}

// withTimeLimit gives every language the same time.
func withTimeLimit(revision problem.Revision, ms int) *problem.Revision {
	revision.Limits.TimeMS = ms
	revision.Limits.AllowancesMS = map[string]int{}
	for _, l := range language.All() {
		revision.Limits.AllowancesMS[l.ID] = ms
	}
	return &revision
}

// slowestRunMS is -1 where no run ended by itself.
func slowestRunMS(result submission.Result) int {
	slowest := -1
	for _, test := range result.Tests {
		if test.Usage != nil && test.Verdict != submission.TimeLimit {
			slowest = max(slowest, test.Usage.CPUMS)
		}
	}
	return slowest
}

func (v *verifier) deriveTimeLimit(slowestMS int) {
	limits := &v.Revision.Limits
	if slowestMS < 0 {
		limits.TimeMS = problem.DefaultLimits().TimeMS
		v.warn("", "time_limit_assumed", "the package states no time limit, and has no accepted submission that runs here, so it gets %d ms", limits.TimeMS)
		return
	}
	limits.TimeMS = min(v.timing.limitMS(slowestMS), problem.MaxTimeMS)
	v.warn("", "time_limit_derived", "the package states no time limit, so it gets %d ms: the slowest run of its solutions took %d ms, and the multiplier is %v",
		limits.TimeMS, slowestMS, v.timing.multiplier)
}

// gradeExample fills in report. The result is empty where the example was not run.
func (v *verifier) gradeExample(ctx context.Context, e example, revision *problem.Revision, report *Example) (submission.Result, error) {
	*report = Example{Path: archive.Display(e.path), Language: e.Language, Label: archive.Display(e.label)}
	report.Note = archive.Display(v.whyUnrunnable(e.program))
	report.Unlabelled = len(e.wants) == 0
	if report.Note != "" {
		v.warn(e.path, "example_skipped", "%s is not run: %s", e.path, report.Note)
		v.kept(e.program).Unused = report.Note
		return submission.Result{}, nil
	}
	e, result, err := v.runInFastestLanguage(ctx, e, revision)
	if err != nil {
		return submission.Result{}, err
	}
	v.noteResult(e, result)
	report.Language = e.Language
	report.Verdict = string(result.Verdict)
	report.Score = result.Score
	report.Note = archive.Display(v.mismatch(e, revision, result))
	report.OK = report.Note == ""
	if result.Verdict == submission.JudgeError && e.label == "accepted" {
		v.fail(e.path, "checker_failed", "the output validator cannot judge %s: %.1000s", e.path, result.Fault)
		return result, nil
	}
	if !report.OK {
		complaint := "does not fit its label"
		if report.Unlabelled {
			complaint = "has no result"
		}
		v.warn(e.path, "example_mismatch", "%s %s: %s", e.path, complaint, report.Note)
		return result, nil
	}
	return result, v.checkMargin(ctx, e, revision, result)
}

// runInFastestLanguage returns the example with the language that it ran in. One that fails in the faster
// language, against its label, runs again in its own: it may rely on what only that one does.
func (v *verifier) runInFastestLanguage(ctx context.Context, e example, revision *problem.Revision) (example, submission.Result, error) {
	if slices.Contains(v.ready, e.faster) {
		fast := e
		fast.Language = e.faster
		result, err := v.run(ctx, fast, revision)
		failed := result.Verdict != submission.Accepted || result.Passed < result.Total
		if err != nil || !failed || v.mismatch(fast, revision, result) == "" {
			return fast, result, err
		}
	}
	result, err := v.run(ctx, e, revision)
	return e, result, err
}

func (v *verifier) run(ctx context.Context, e example, revision *problem.Revision) (submission.Result, error) {
	compiled, err := v.slot.Build(ctx, v.blobs, e.Program)
	if err != nil || compiled.Executable == nil {
		return submission.Result{Verdict: submission.CompileError, CompileOutput: compiled.Output}, err
	}
	defer compiled.Executable.Close()
	return judge.GradeExecutable(ctx, v.slot, v.blobs, revision, compiled.Executable, nil)
}

func (v *verifier) mismatch(e example, revision *problem.Revision, result submission.Result) string {
	switch result.Verdict {
	case submission.CompileError:
		return fmt.Sprintf("it does not compile:\n%.1000s", result.CompileOutput)
	case submission.JudgeError:
		return fmt.Sprintf("it could not be judged: %.1000s", result.Fault)
	}
	for _, want := range e.wants {
		shortfall := v.shortfall(want, result)
		if shortfall != "" && want.wantsTooSlow() {
			return fmt.Sprintf("%s, with the %d ms that its language gets", shortfall, timeLimitMS(e, revision))
		}
		if shortfall != "" {
			return shortfall
		}
	}
	return ""
}

func timeLimitMS(e example, revision *problem.Revision) int {
	if l, ok := language.ByID(e.Language); ok {
		return l.TimeLimitMS(revision.Limits)
	}
	return revision.Limits.TimeMS
}

// checkMargin warns where a program that should be too slow is only just so.
func (v *verifier) checkMargin(ctx context.Context, e example, revision *problem.Revision, result submission.Result) error {
	marginMS := int(float64(revision.Limits.TimeMS) * v.timing.margin)
	// A slower language's allowance may be past the margin already.
	if !slices.ContainsFunc(e.wants, expectation.wantsTooSlow) || marginMS <= timeLimitMS(e, revision) || marginMS > generousMS {
		return nil
	}
	compiled, err := v.slot.Build(ctx, v.blobs, e.Program)
	if err != nil || compiled.Executable == nil {
		return err
	}
	defer compiled.Executable.Close()
	// The last tests tend to be the largest, and the first that is still too slow settles it.
	for i, test := range slices.Backward(result.Tests) {
		if test.Verdict != submission.TimeLimit && test.Verdict != submission.Skipped {
			continue
		}
		again, err := judge.RunTest(ctx, v.slot, v.blobs, withTimeLimit(*revision, marginMS), compiled.Executable, revision.Tests[i])
		if err != nil || again.Verdict == submission.TimeLimit {
			return err
		}
	}
	v.warn(e.path, "thin_margin", "%s is too slow, but only just: it ends within %d ms, which is %v times the limit", e.path, marginMS, v.timing.margin)
	return nil
}

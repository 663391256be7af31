//go:build unix

package service_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/e2e/trial"
	"github.com/airjudge/airjudge/internal/testenv"
)

// The problem largest asks for the largest of some numbers.
const (
	largestFormat = "n in 1..1000\na[n] in -1000..1000\n"
	// jurySecret is in each of the jury's sources, so that a leak shows.
	jurySecret   = "/* for the jury alone */"
	startsAtZero = "A list of negative numbers has a negative largest."
)

// largest is in C. It starts from first, and takes a value where the condition holds.
func largest(first, condition string) string {
	return fmt.Sprintf(`#include <stdio.h>
%s
int main(void) { int n, a, best = %s; scanf("%%d", &n); for (int i = 0; i < n; i++) { scanf("%%d", &a); if (%s) best = a; } printf("%%d\n", best); }`,
		jurySecret, first, condition)
}

var (
	rightLargest = largest("-5000", "a > best")
	fromZero     = largest("0", "a > best")
	skipsLast    = largest("-5000", "a > best && (i < n - 1 || n == 1)")
)

func toLargest(source string) wire.NewSubmission {
	return wire.NewSubmission{Problem: "largest", Language: "c", Source: strings.Replace(source, jurySecret, "", 1)}
}

func addLargest(t *testing.T, s *stack.Stack) {
	t.Helper()
	must(s.Admin.CreateProblem(t.Context(), wire.NewProblem{Slug: "largest", Title: "Largest", Accepts: "programs"}))(t)
	upload(t, s, "largest", test("example", "sample", "3\n1 7 4", "7"),
		test("negative", "hidden", "6\n-917 -853 -771 -629 -583 -947", "-583"), test("rare", "hidden", "4\n913 -77 613 12", "913"))
}

func setProgram(t *testing.T, s *stack.Stack, name, source string, how wire.ProgramOptions) (wire.Programs, error) {
	return s.Admin.SetProgram(t.Context(), "largest", name, []client.File{file(name, source)}, how)
}

var (
	asSolution  = wire.ProgramOptions{Role: "solution"}
	asWrong     = wire.ProgramOptions{Role: "wrong_solution"}
	asValidator = wire.ProgramOptions{Role: "validator"}
)

func prepared(t *testing.T, s *stack.Stack, slug string) wire.Programs {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*testenv.Patience)
	defer cancel()
	for {
		programs := must(s.Admin.Programs(ctx, slug))(t)
		if programs.Explains.State != wire.ExplainsPreparing {
			return programs
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func TestAProblemKeepsOnlyFitProgramsAndChecksUploadsByThem(t *testing.T) {
	s, ctx := start(t, stack.Languages("c"))
	addLargest(t, s)
	mina := s.User("mina")
	early := graded(t, mina, toLargest(fromZero), client.UntilExplained())
	equal(t, "the explanation with no programs", early.Explanation, nil)
	equal(t, "what is missing", must(mina.Problem(ctx, "largest"))(t).Explains.Code, "no_solution")
	refused(t, errOf(s.Admin.Strength(ctx, "largest")), 422, "no_engine", "no accepted solution")
	inputAlone := []wire.NewTest{{Name: "alone", Input: new("2\n5 9\n")}}
	refused(t, errOf(s.Admin.UploadTests(ctx, "largest", inputAlone, wire.UploadOptions{})), 422, "invalid_tests", "no answer")

	refused(t, errOf(setProgram(t, s, "a.c", "int main( {", asSolution)), 422, "unfit_program", "does not compile")
	refused(t, errOf(setProgram(t, s, "a.c", fromZero, asSolution)), 422, "unfit_program", "wrong_answer on negative")
	refused(t, errOf(setProgram(t, s, "a.c", rightLargest, wire.ProgramOptions{})), 422, "invalid_value", "role")
	refused(t, errOf(setProgram(t, s, "a.ctd", "INT(1, 5) NEWLINE", asValidator)), 422, "validator_rejects_tests", "line 2")
	refused(t, errOf(setProgram(t, s, "a.ctd", "INT(", asValidator)), 422, "unfit_program", "Checktestdata")
	refused(t, errOf(setProgram(t, s, "a.c", rightLargest, wire.ProgramOptions{Role: "generator"})), 422, "unfit_program")
	equal(t, "the revision after refusals", must(s.Admin.Programs(ctx, "largest"))(t).Revision, 2)

	added := must(setProgram(t, s, "right.c", rightLargest, asSolution))(t)
	equal(t, "what is missing with a solution", added.Explains.Code, "no_input_check")
	refused(t, errOf(setProgram(t, s, "right.c", fromZero, asWrong)), 409, "program_exists")
	equal(t, "its source", must(text(s.Admin.ProgramSource(ctx, "largest", "right.c", "")))(t), rightLargest)
	upload(t, s, "largest", inputAlone...)
	equal(t, "the computed answer", must(text(s.Admin.TestAnswer(ctx, "largest", "alone")))(t), "9\n")
	differing := must(s.Admin.UploadTests(ctx, "largest", []wire.NewTest{test("odd", "", "1\n3", "4")}, wire.UploadOptions{DryRun: true}))(t)
	equal(t, "an answer that is not the solution's", each(differing.Warnings, func(f wire.Finding) string { return f.Code }), []string{"answer_differs"})
	must(s.Admin.DeleteTest(ctx, "largest", "alone"))(t)
	must(s.Admin.RemoveProgram(ctx, "largest", "right.c"))(t)

	// It exits as testlib's do, and prints as they do.
	const testlib = `#include <stdio.h>
int main(void) { int n; if (scanf("%d", &n) == 1 && n < 10) return 0; fputs("FAIL n is too large (stdin, line 1)", stderr); return 3; }`
	equal(t, "the protocol", must(setProgram(t, s, "few.c", testlib, asValidator))(t).Items[0].Protocol, "testlib")
	must(setProgram(t, s, "shape.ctd", "INT(1, 1000, n) NEWLINE REP(n, SPACE) INT(-999, 999) END NEWLINE EOF", asValidator))(t)
	refused(t, errOf(s.Admin.SetInputFormat(ctx, "largest", wire.NewInputFormat{Text: "n in 1..5\na[n] in -1000..1000"})), 422, "format_rejects_tests", "negative: line 1")
	refused(t, errOf(s.Admin.SetInputFormat(ctx, "largest", wire.NewInputFormat{Text: "n in 1..5\na[m] in 1..2"})), 422, "invalid_format", "line 2")
	longest := strings.Repeat("\n", 60<<10) + "a[m] in 1..2"
	refused(t, errOf(s.Admin.SetInputFormat(ctx, "largest", wire.NewInputFormat{Text: longest})), 422, "invalid_format", "line 61441")
	draft := must(s.Admin.InputFormat(ctx, "largest"))(t)
	equal(t, "the draft", row(draft.Confirmed, len(draft.Examples)), row(false, 5))
	tried := must(s.Admin.SetInputFormat(ctx, "largest", wire.NewInputFormat{Text: draft.Text, DryRun: true}))(t)
	equal(t, "a dry run", row(tried.Confirmed, tried.Revision), row(false, draft.Revision))
	typed := "\ufeff" + strings.ReplaceAll(largestFormat, "\n", "\r\n") + "\r\n"
	equal(t, "the stored format", must(s.Admin.SetInputFormat(ctx, "largest", wire.NewInputFormat{Text: typed}))(t).Text, largestFormat)

	_, err := s.Admin.UploadTests(ctx, "largest", []wire.NewTest{
		test("fine", "", "1\n5", "5"), test("by-format", "", "1\n1001", "1001"), test("by-script", "", "1\n1000", "1000"),
		test("by-program", "", "10\n1 1 1 1 1 1 1 1 1 1", "1"),
	}, wire.UploadOptions{})
	refused(t, err, 422, "invalid_tests", "1001", "-1000..1000")
	equal(t, "the errors", each(err.(*wire.Error).Errors, func(f wire.Finding) string { return fmt.Sprint(f.Test, ":", f.Line) }), //nolint:errorlint // The client does not wrap a refusal.
		[]string{"by-format:2", "by-script:2", "by-program:1"})
	equal(t, "outdated by programs and a format", must(mina.Submission(ctx, early.ID))(t).Outdated, false)
}

func TestAProblemIsExplainedByItsOwnPrograms(t *testing.T) {
	s, ctx := start(t, stack.Languages("c"))
	addLargest(t, s)
	mina := s.User("mina")
	must(setProgram(t, s, "right.c", rightLargest, asSolution))(t)
	// It passes every test, and is wrong on a lone negative number.
	must(setProgram(t, s, "also.c", largest("-5000", "a > best && (n > 1 || a >= 0)"), asSolution))(t)
	must(setProgram(t, s, "zero.c", fromZero, wire.ProgramOptions{Role: "wrong_solution", Summary: startsAtZero}))(t)
	equal(t, "a wrong solution that passes", must(setProgram(t, s, "last.c", skipsLast, asWrong))(t).Warnings[0].Code, "weak_tests")
	must(s.Admin.SetInputFormat(ctx, "largest", wire.NewInputFormat{Text: largestFormat}))(t)

	// It is sent at once, so as a rule before the pool is ready.
	named := graded(t, mina, toLargest(fromZero), client.UntilExplained())
	equal(t, "the state once it has explained", must(mina.Problem(ctx, "largest"))(t).Explains, wire.Explains{State: "on"})
	equal(t, "the mistake", named.Explanation.Mistake, wire.Mistake{ID: "zero.c", Summary: startsAtZero})
	found := named.Explanation.Counterexample
	equal(t, "the counterexample's size and output", row(strings.Fields(found.Input)[0], strings.TrimSpace(found.Output)), row("2", "0"))
	equal(t, "its answer", strings.TrimSpace(found.Answer), must(s.Admin.Solve(ctx, "largest", []byte(found.Input)))(t).Answer)
	equal(t, "the commonest mistakes", each(all(t, s.Admin.Mistakes(ctx, "largest")), func(m wire.MistakeCount) string { return m.Summary }), []string{startsAtZero})
	disagreements := prepared(t, s, "largest").Disagreements
	if len(disagreements) == 0 || !strings.HasPrefix(disagreements[0].Input, "1\n-") {
		t.Errorf("staff are not told where the solutions disagree: %+v", disagreements)
	}

	rare := graded(t, mina, toLargest(largest("-5000", "a > best && !(a == 913 && n == 4 && i == 0)")), client.UntilExplained())
	equal(t, "a fault that only a hidden test shows", row(rare.Explanation.Outcome, rare.Explanation.Counterexample), row("not_found", nil))
	trial.Contains(t, must(s.Admin.ShrinkHiddenTest(ctx, rare.ID))(t).Counterexample.Input, "4\n913 ")
	lacks(t, "what the solver gets", asJSON(t, row(named, must(mina.Submission(ctx, rare.ID))(t), must(mina.Problem(ctx, "largest"))(t))),
		"913 ", "jury alone", "right.c", "a[n]")

	own := func(c *client.Client, source, input string) []any {
		run := ran(t, c, runOf(toLargest(source), &input))
		return row(run.Verdict, run.Cases[0].Answer, run.Cases[0].Withheld)
	}
	equal(t, "a run on one's own input", own(mina, fromZero, "2\r\n-3  -4"), row("wrong_answer", "-3", ""))
	equal(t, "a right run", own(mina, rightLargest, "2\n-3 -4\n"), row("accepted", "-3", ""))
	equal(t, "where the solutions disagree", own(mina, rightLargest, "1\n-3\n"), row(nil, nil, "no_engine"))
	equal(t, "an illegal input", own(mina, rightLargest, "0\n"), row(nil, nil, "invalid_input"))

	weak := must(s.Admin.Strength(ctx, "largest"))(t)
	equal(t, "the strength", row(weak.Caught, weak.Total, weak.Missed[0].ID), row(1, 2, "last.c"))
	strong := must(s.Admin.Strengthen(ctx, "largest"))(t)
	equal(t, "strengthened", row(strong.Caught, strong.Total, len(strong.Added)), row(2, 2, 1))
	generated := must(s.Admin.Generate(ctx, "largest", wire.Generate{Count: 6}, client.IdempotencyKey("six")))(t)
	repeat := must(s.Admin.Generate(ctx, "largest", wire.Generate{Count: 6}, client.IdempotencyKey("six")))(t)
	equal(t, "a repeat of the request", row(len(repeat.Tests), repeat.Revision), row(0, generated.Revision))
	longest := 0
	for _, name := range testNames(generated.Tests) {
		longest = max(longest, len(strings.Fields(must(text(s.Admin.TestInput(ctx, "largest", name)))(t))))
	}
	equal(t, "the generated tests, and whether one is large", row(len(generated.Tests), longest > 500), row(6, true))
	equal(t, "the solution on them", graded(t, mina, toLargest(rightLargest)).Verdict, wire.Accepted)

	// A copy that grades answers must not have them given away by the original.
	must(s.Admin.CreateProblem(ctx, wire.NewProblem{Slug: "by-answers", CopyOf: "largest", Accepts: "both"}))(t)
	upload(t, s, "by-answers", wire.NewTest{Name: "open", Visibility: "open", Input: new("3\n5 6 2\n")})
	equal(t, "a copy's open test", own(mina, rightLargest, "3\n2 5 6"), row(nil, nil, "graded_input"))
	must(s.Admin.CreateCourse(ctx, wire.NewCourse{Slug: "cs101", Title: "Algorithms"}))(t)
	must(s.Admin.CreateAssignment(ctx, "cs101", homework("week", "by-answers")))(t)
	patch(t, s, "by-answers", wire.ProblemPatch{Draft: new(true)})
	equal(t, "the same of a draft in an assignment", own(mina, rightLargest, "3\n2 5 6"), row(nil, nil, "graded_input"))
	patch(t, s, "largest", wire.ProblemPatch{Accepts: new("both")})
	equal(t, "a run where answers are taken", own(mina, fromZero, "2\n-3 -4\n"), row(nil, nil, "graded_answers"))
	equal(t, "the same for staff", own(s.Admin, fromZero, "2\n-3 -4\n"), row("wrong_answer", "-3", ""))
	patch(t, s, "largest", wire.ProblemPatch{Accepts: new("programs"), Feedback: new("tests")})
	equal(t, "a run with less feedback", own(mina, fromZero, "2\n-3 -4\n"), row(nil, nil, "feedback"))
}

func TestAProblemImportedWithoutItsProgramsSaysSoUntilItIsImportedAgain(t *testing.T) {
	s, ctx := start(t, stack.Languages("c"))
	files := map[string]string{
		"problem.yaml": "name: Largest\nauthor: Ann\nlicense: cc0\n", "data/sample/1.in": "2\n1 2\n", "data/sample/1.ans": "2\n",
		"data/secret/1.in": "1\n-4\n", "data/secret/1.ans": "-4\n", ".timelimit": "1",
	}
	take := func() wire.Import {
		sent := must(s.Admin.CreateImport(ctx, []client.File{zipOf(t, "largest.zip", files)}, wire.ImportOptions{}))(t)
		return must(s.Admin.AwaitImport(ctx, sent.ID))(t)
	}
	take()
	must(database(t, s).Exec(ctx, `update revisions set lost_programs = true`))(t) // As the migration does.
	equal(t, "before", must(s.Admin.Problem(ctx, "largest"))(t).Explains.Code, "import_again")

	files["submissions/wrong_answer/zero.c"] = fromZero
	take()
	equal(t, "after", must(s.Admin.Problem(ctx, "largest"))(t).Explains.Code, "no_solution")
	must(s.Admin.UpdateProgram(ctx, "largest", "zero.c", wire.ProgramPatch{Summary: new(startsAtZero)}))(t)
	must(s.Admin.SetInputFormat(ctx, "largest", wire.NewInputFormat{Text: largestFormat}))(t)
	take()
	kept := must(s.Admin.Programs(ctx, "largest"))(t)
	equal(t, "what staff wrote", row(kept.Items[0].Summary, kept.HasInputFormat), row(startsAtZero, true))
	equal(t, "the credit", must(s.Visitor.Problem(ctx, "largest"))(t).Credit, wire.Credit{Author: "Ann", License: "cc0"})
}

func TestNoSolutionThatIsKnownToBeWrongGivesAnswers(t *testing.T) {
	s, ctx := start(t, stack.Languages("c"))
	addLargest(t, s)
	inUse := func() []string {
		programs := slices.DeleteFunc(must(s.Admin.Programs(ctx, "largest"))(t).Items, func(p wire.Program) bool { return p.Unused != "" })
		return each(programs, func(p wire.Program) string { return p.Name })
	}
	answeredBy := func(name, source, input string) {
		inputs := []client.File{file("new.in", input)}
		job := must(s.Admin.UploadWithSolution(ctx, "largest", inputs, file(name, source), "c", wire.UploadOptions{}))(t)
		equal(t, "the upload's errors", len(must(s.Admin.AwaitImport(ctx, job.ID))(t).Errors), 0)
	}
	must(setProgram(t, s, "last.c", skipsLast, asSolution))(t)
	must(setProgram(t, s, "right.c", rightLargest, asSolution))(t)
	inputAlone := []wire.NewTest{{Name: "alone", Input: new("2\n5 9\n")}}
	refused(t, errOf(s.Admin.UploadTests(ctx, "largest", inputAlone, wire.UploadOptions{})), 422, "invalid_tests", "disagrees")

	answeredBy("right.c", rightLargest, "2\n5 9\n")
	equal(t, "the solutions once one fails a new test", inUse(), []string{"right.c"})
	answeredBy("right.c", fromZero, "2\n5 8\n")
	equal(t, "the solution after an unfit one of its name", must(text(s.Admin.ProgramSource(ctx, "largest", "right.c", "")))(t), rightLargest)
	upload(t, s, "largest", test("odd", "", "1\n3", "4"))
	equal(t, "the solutions once an answer contradicts the last", len(inUse()), 0)

	must(s.Admin.CreateProblem(ctx, wire.NewProblem{Slug: "empty", Title: "Empty"}))(t)
	unknown := []client.File{file("v.c", "int main(void) { return 0; }")}
	refused(t, errOf(s.Admin.SetProgram(ctx, "empty", "v.c", unknown, asValidator)), 422, "unfit_program", "protocol")
}

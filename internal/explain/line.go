package explain

import (
	"context"
	"fmt"

	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// failure is a run that a solver may see, and that went wrong.
type failure struct {
	verdict submission.Verdict
	stderr  string
	// input is nil where the run cannot be repeated.
	input []byte
	// test is the name to give it, and is empty for a counterexample.
	test string
}

// lineFindings has the line at which a program goes wrong in a failure, or is empty.
func lineFindings(ctx context.Context, slot *runner.Slot, request Request, failed failure) ([]submission.Finding, error) {
	fault, err := findFault(ctx, slot, request, failed)
	if err != nil {
		return nil, fmt.Errorf("look for the line of a fault: %w", err)
	}
	if fault == nil {
		return nil, nil
	}
	return []submission.Finding{{Kind: submission.FindingLine, Line: fault.Line, Summary: faultSentence(*fault, failed.test)}}, nil
}

// findFault runs the program again only for sanitizers, or for a trace that was too long to keep.
func findFault(ctx context.Context, slot *runner.Slot, request Request, failed failure) (*language.Fault, error) {
	lang, _ := language.ByID(request.Program.Language)
	crashed := failed.verdict == submission.RuntimeError
	mayRun := slot != nil && failed.input != nil
	isCut := len(failed.stderr) > maxWholeOutput
	switch {
	case !lang.Faults.Frame.Given():
		return nil, nil
	case mayRun && (lang.Faults.Sanitizes() || crashed && isCut):
		return slot.FindFault(ctx, request.Program, failed.input, request.Revision.Limits)
	case crashed:
		return lang.FindFault(request.Program.Source, []byte(failed.stderr)), nil
	}
	return nil, nil
}

// faultWords follow "Line 23" and "23번째 줄에서".
var faultWords = map[language.FaultKind]problem.Text{
	language.BadIndex:      {"en": "uses an index that is out of range", "ko": "범위를 벗어난 인덱스를 씁니다"},
	language.ReadsOutside:  {"en": "reads outside the memory of an array or a variable", "ko": "배열이나 변수의 메모리 밖을 읽습니다"},
	language.WritesOutside: {"en": "writes outside the memory of an array or a variable", "ko": "배열이나 변수의 메모리 밖에 값을 씁니다"},
	language.BadAddress:    {"en": "uses memory that is not the program's, as a bad pointer or index does", "ko": "잘못된 포인터나 인덱스를 쓸 때처럼 프로그램의 것이 아닌 메모리에 접근합니다"},
	language.Freed:         {"en": "uses memory that has been freed or has gone out of scope", "ko": "이미 해제되었거나 수명이 끝난 메모리를 씁니다"},
	language.Overflow:      {"en": "computes a value that does not fit in its type", "ko": "자료형에 담을 수 없는 값을 계산합니다"},
	language.BadShift:      {"en": "shifts by a negative number of bits, or by at least as many as its type has", "ko": "음수만큼, 또는 자료형의 비트 수 이상으로 시프트합니다"},
	language.ZeroDivisor:   {"en": "divides by zero", "ko": "0으로 나눕니다"},
	language.Null:          {"en": "uses a value that is null or undefined", "ko": "null이거나 정의되지 않은 값을 씁니다"},
	language.Empty:         {"en": "takes an element from something that is empty", "ko": "비어 있는 것에서 원소를 꺼냅니다"},
	language.MissingKey:    {"en": "looks up a key that is not there", "ko": "없는 키를 찾습니다"},
	language.DeepRecursion: {"en": "makes calls that nest too deeply", "ko": "호출이 너무 깊게 중첩됩니다"},
	language.NoReturn:      {"en": "starts a function that reaches its end without returning a value", "ko": "시작하는 함수가 값을 반환하지 않고 끝납니다"},
	language.BadNumber:     {"en": "converts text that is not a number of that type", "ko": "그 자료형의 수가 아닌 문자열을 수로 바꾸려 합니다"},
	language.EndOfInput:    {"en": "reads past the end of the input", "ko": "입력이 끝난 뒤에도 읽으려 합니다"},
	language.Assertion:     {"en": "has an assertion that fails", "ko": "단언(assert)이 실패합니다"},
	language.Exception:     {"en": "stops the program with an error", "ko": "오류가 나서 프로그램이 멈춥니다"},
}

// faultSentence names the test unless that is empty.
func faultSentence(fault language.Fault, test string) problem.Text {
	words := detailedWords(fault)
	if test == "" {
		return problem.Text{
			"en": fmt.Sprintf("Line %d %s.", fault.Line, words["en"]),
			"ko": fmt.Sprintf("%d번째 줄에서 %s.", fault.Line, words["ko"]),
		}
	}
	return problem.Text{
		"en": fmt.Sprintf("On %s, line %d %s.", test, fault.Line, words["en"]),
		"ko": fmt.Sprintf("%s 실행 중 %d번째 줄에서 %s.", test, fault.Line, words["ko"]),
	}
}

// detailedWords uses as much as the message told. A program can print any message, so it is made fit to store.
func detailedWords(fault language.Fault) problem.Text {
	const mostBytes = 80
	detail := func(name string) string { return text.Printable(text.Excerpt([]byte(fault.Details[name]), mostBytes)) }
	say := func(english, korean string, values ...any) problem.Text {
		return problem.Text{"en": fmt.Sprintf(english, values...), "ko": fmt.Sprintf(korean, values...)}
	}
	index := detail("index")
	size := detail("size")
	elements := " elements"
	if size == "1" {
		elements = " element"
	}
	hasIndex := fault.Kind == language.BadIndex && index != ""
	switch {
	case hasIndex && size != "" && detail("array") != "":
		return say("uses %[1]s[%[2]s], and %[1]s has %[3]s"+elements, "%[1]s[%[2]s]에 접근하는데, %[1]s의 원소는 %[3]s개입니다", detail("array"), index, size)
	case hasIndex && size != "":
		return say("uses index %s of something that has %s"+elements, "인덱스 %s에 접근하는데, 원소는 %s개입니다", index, size)
	case hasIndex:
		return say("uses index %s, which is out of range", "범위를 벗어난 인덱스 %s에 접근합니다", index)
	case fault.Kind == language.Overflow && detail("expression") != "" && detail("type") != "":
		return say("computes %s, which does not fit in %s", "계산하는 %s의 값이 %s의 범위를 넘습니다", detail("expression"), detail("type"))
	case fault.Kind == language.Exception && detail("name") != "":
		return say("stops the program with %s", "%s 오류가 나서 프로그램이 멈춥니다", detail("name"))
	}
	return faultWords[fault.Kind]
}

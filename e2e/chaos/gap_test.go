//go:build unix

package chaos

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
)

// The problem gap asks how far apart two numbers are. It has few inputs, so that its pools and searches are quick.
const (
	gapFormat = "a in -4..4, b in -4..4\n"
	rightGap  = "a > b ? a - b : b - a"
	keepsSign = "a - b"
	// luckyGap passes the tests.
	luckyGap = "a == b ? 1 : " + rightGap
)

func gapSource(expression string) string {
	return fmt.Sprintf("#include <stdio.h>\nint main(void) { int a, b; scanf(\"%%d %%d\", &a, &b); printf(\"%%d\\n\", %s); }\n", expression)
}

func gapPackage(t *testing.T) client.File {
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	for name, content := range map[string]string{
		"problem.yaml": "name: Gap\n", ".timelimit": "5", "submissions/accepted/right.c": gapSource(rightGap),
		"data/sample/1.in": "2 1\n", "data/sample/1.ans": "1\n", "data/secret/1.in": "1 4\n", "data/secret/1.ans": "3\n",
	} {
		must(io.WriteString(must(archive.Create(name))(t), content))(t)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return client.FileOf("gap.zip", zipped.Bytes())
}

// addGap leaves the pool to be prepared among the first faults.
func addGap(t *testing.T, s *stack.Stack) {
	sent := must(s.Admin.CreateImport(t.Context(), []client.File{gapPackage(t)}, wire.ImportOptions{}))(t)
	must(s.Admin.AwaitImport(t.Context(), sent.ID))(t)
	must(s.Admin.UpdateProblem(t.Context(), "gap", wire.ProblemPatch{Draft: new(false), Feedback: new("full")}))(t)
	must(s.Admin.SetInputFormat(t.Context(), "gap", wire.NewInputFormat{Text: gapFormat}))(t)
}

// shows reports whether a counterexample is true of a program that prints output(a, b).
func shows(found *wire.Counterexample, output func(a, b int) int) bool {
	if found == nil {
		return false
	}
	var a, b, answer, printed int
	_, err := fmt.Sscan(strings.Join([]string{found.Input, found.Answer, found.Output}, " "), &a, &b, &answer, &printed)
	return err == nil && answer == max(a-b, b-a) && printed == output(a, b) && printed != answer
}

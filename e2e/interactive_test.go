//go:build linux

package e2e_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
)

func TestAnInteractiveProblemFromTheShell(t *testing.T) {
	server, admin := shellServer(t, stack.Languages("c", "python", "pypy"))
	admin.write("talk.c", judgetest.GuessInteractor, "sample/one.in", "625\n", "secret/two.in", "3\n", "one.interaction", "\ufeff>500\r\n<correct\r\n", "bad.txt", "500")
	admin.run("admin create guess", 0)
	admin.run("admin dialogues guess one.interaction", 2, "set an interactor first")
	admin.run("admin interactor guess talk.c --protocol testlib --passes 2", 2, "only the kattis protocol")
	admin.run("admin interactor guess talk.c --protocol kattis --passes 3", 0)
	admin.run("admin interactor guess talk.c --protocol kattis --json", 0, `"passes": 3`)
	admin.run("admin interactor guess talk.c --protocol kattis --passes 1", 0, "interactive", "talk.c (kattis)")
	admin.run("admin checker guess talk.c --protocol kattis", 2, "cannot have a checker too")
	admin.run("admin upload guess sample --visibility sample", 0)
	admin.run("admin upload guess secret", 0)
	admin.run("admin dialogues guess bad.txt", 2, "line 1")
	admin.run("admin dialogues guess one.interaction", 0, "1 sample dialogue")
	admin.run("admin edit guess --accepts both", 2, "programs only")
	admin.run("admin edit guess --time-limit-ms 100", 0)
	admin.run("admin export guess --output guess.zip", 0)
	admin.run("admin import guess.zip --slug again", 0)
	admin.run("admin publish again", 0)

	mina := admin.signedUp(server, "mina")
	mina.write("right.c", judgetest.Guesser("search();"), "stuck.c", judgetest.Guesser("flushes = 0; search();"), "own.txt", "1\n")
	seen := mina.run("problems again", 0, "Kind: interactive", "not explained", "program | 500", "judge   | correct") + mina.run("problems again --json", 0)
	mina.run("download again", 0)
	if strings.Contains(seen, "625") || mina.has("again/one.in") || mina.has("again/one.ans") {
		t.Errorf("a solver got the sample's files:\n%s", seen)
	}
	mina.run("try again right.c", 0, "Dialogue on one", "judge   | higher")
	mina.run("try again right.c --input own.txt", 2, "is interactive")
	mina.run("submit again --answer one=625", 2, "programs only")
	mina.run("submit again stuck.c", 1, "Time limit", "fflush(stdout)")
	right := shellJSON[wire.Submission](mina, "submit again right.c", 0)
	if right.Tests[0].Transcript == "" || right.Tests[1].Transcript != "" || right.Explanation != nil {
		t.Errorf("got %+v", right)
	}

	admin.run("admin edit again --allowances-ms python=300", 0)
	mina.write("slow.py", "while True: pass\n")
	mina.run("submit again slow.py", 1, "try it as pypy")
	admin.run("admin edit again --languages python", 0)
	if said := mina.run("try again slow.py", 1, "CPU time"); strings.Contains(said, "PyPy") {
		t.Errorf("a language that the problem does not take is suggested:\n%s", said)
	}
}

func TestAnOperatorsLanguageFiles(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	put := func(name, content string) {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	operator := newShellUser(t, "AIRJUDGE_LANGUAGE_DIR="+folder, "AIRJUDGE_DATA_DIR="+judgetest.DataDir())
	put("shell.yaml", "name: Shell\nextensions: [.sh]\ninstall: {tool: sh}\nversion: echo POSIX\nbuild: '\"$TOOL\" -n \"$ENTRY\"'\n"+
		"run: $TOOL /program/$ENTRY\nself_test: read a b; echo $((a + b))\n")
	operator.run("doctor --languages shell", 0, "POSIX", "shell.yaml")
	operator.write("zero.sh", "echo 0\n")
	operator.run("check warm-air zero.sh", 1, "Wrong answer")

	put("c.yaml", "flags: --no-such-flag\n")
	operator.run("doctor --languages c", 2, "no-such-flag", "c.yaml")
	put("c.yaml", "\nflag: -O3\n")
	operator.run("doctor --languages shell", 2, `c.yaml: line 2: unknown field "flag"`)
	operator.run("up", 2, `c.yaml: line 2: unknown field "flag"`)
}

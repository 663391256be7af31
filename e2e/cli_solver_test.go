//go:build linux

package e2e_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/internal/testenv"
)

func TestCLILogin(t *testing.T) {
	server, admin := shellServer(t, stack.NoWorker())
	mina := admin.signedUp(server, "mina")
	file := filepath.Join(mina.home, ".config", "airjudge", "login.json")
	mina.wantPrivate(file)
	mina.run("whoami", 0, "mina (user)", server)
	mina.run("admin users", 2, "only an admin", "airjudge login")

	var saved struct{ Token string }
	if content, err := os.ReadFile(file); err != nil || json.Unmarshal(content, &saved) != nil {
		t.Fatalf("the login file holds %q: %v", content, err)
	}
	mina.typing("a long password\nanother password\n").run("password", 0)
	mina.run("logout", 0)
	if _, err := client.New(server, saved.Token).Me(t.Context()); client.Code(err) != "invalid_token" {
		t.Errorf("after logout, the token gets %v", err)
	}
	mina.run("whoami --url "+server, 2, "not logged in", "airjudge login")
	mina.typing("a long password\n").run("login "+server+" --name mina", 2, "wrong", "--signup")
	mina.run("login "+server+" --name mina", 2, "ended before the password")
	mina.typing("\ufeffMina\r\nanother password\r\n").run("login "+server, 0, "as mina")

	if err := os.WriteFile(file, []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	mina.run("problems --url "+server, 2, "damaged", "airjudge login")
	mina.run("login "+server+" --token wrong", 2, "whole token")
}

func TestCLIProgram(t *testing.T) {
	server, admin := shellServer(t, stack.Languages("c"))
	user := admin.signedUp(server, "mina")
	user.run("problems", 0, "warm-air", "fine-dust")
	user.run("problems warm-air --lang ko", 0, "온풍기")
	user.run("submit warm-air "+shellSolution(t, "correct/solution.c"), 0, "Accepted", "tests passed")
	user.run("problems", 0, "solved")

	user.run("submit warm-air "+shellSolution(t, "wrong/02-corners-cooled-twice.c"), 1,
		"Wrong answer", "corners-cooled-twice", "Smallest failing input", "Right answer", "Your output")
	wrong := shellJSON[wire.Submission](user, "status last", 1)
	user.write("small.txt", wrong.Explanation.Counterexample.Input)
	user.run("try warm-air "+shellSolution(t, "wrong/02-corners-cooled-twice.c")+" --input small.txt", 1,
		"Right answer: "+strings.TrimSpace(wrong.Explanation.Counterexample.Answer))

	const broken = "int main( // \xb0\xa1\r\n"
	queued := shellJSON[wire.Submission](user.typing(broken), "submit warm-air - --language C --no-wait", 0)
	user.run("status "+queued.ID, 1, "Compile error", "error")
	user.run("status "+queued.ID+" --source > copy.c", 0)
	if user.read("copy.c") != broken {
		t.Errorf("the source came back as %q", user.read("copy.c"))
	}
	if listed := shellJSON[wire.List[wire.SubmissionSummary]](user, "status", 0); len(listed.Items) != 3 || listed.Items[0].ID != queued.ID {
		t.Errorf("listed %+v", listed.Items)
	}

	user.write("a.lua", "puts 1\n")
	user.run("submit warm-air a.lua", 2, "--run")
	user.run("submit warm-air missing.c", 2, "missing.c: no such file")
	if refusal := shellJSON[map[string]any](user, "submit warm copy.c", 2); refusal["code"] != "not_found" || refusal["next"] == nil {
		t.Errorf("got %v", refusal)
	}
}

func TestCLIAnswers(t *testing.T) {
	server, admin := shellServer(t)
	admin.withSum()
	user := admin.signedUp(server, "mina")
	user.run("download sum sum", 0, "1 sample", "2 open inputs")
	if user.read("sum/2.in") != "20 22\n" || user.read("sum/s.ans") != "2\n" || user.has("sum/2.ans") || !strings.Contains(user.read("sum/statement.md"), "A + B") {
		t.Error("the download is not the statement and the public tests")
	}
	user.run("submit sum sum", 2, "holds no outputs")
	user.write("sum/1.out", "3\n", "sum/s.out", "2\n", "sum/sum.c", shellSumC, "sum/a.out", "\x7fELF")
	user.run("submit sum sum", 1, "Partial", "1 of 2", "missing")
	user.write("sum/2.out", "\xff\xfe4\x002\x00\r\x00\n\x00") // as PowerShell's > writes it
	user.run("submit sum sum/", 0, "Accepted")
	user.run("submit sum --answer 1=3 --answer 2=41", 1, "Wrong answer")
	user.run("submit sum --answer 1=3 --answer 1=3", 2, "1.out came twice")

	admin.write("new/2.in", "5 5\n", "new/2.ans", "10\n")
	admin.run("admin upload sum new", 0)
	admin.run("admin tests sum s --delete", 0)
	user.run("submit sum sum/1.out sum/2.out", 2, "have changed", "airjudge download sum")
	if statement := user.read("sum/statement.md"); !strings.Contains(statement, "java 2064 MiB") {
		t.Errorf("the statement lacks Java's memory:\n%s", statement)
	}
	user.write("sum/statement.md", "my notes")
	user.run("download sum sum", 2, "statement.md", "--force")
	if user.read("sum/2.in") != "20 22\n" || user.read("sum/statement.md") != "my notes" {
		t.Error("a refused download changed files")
	}
	user.run("download sum sum --force", 0, "2.in has changed")
	if user.has("sum/s.in") || !user.has("sum/s.out") {
		t.Error("a download must remove its own stale files, and only those")
	}
	user.write("sum/2.out", "10\n")
	user.run("submit sum sum/1.out sum/2.out", 0, "Accepted")
}

func TestCLIRunsTheUsersCommand(t *testing.T) {
	server, admin := shellServer(t)
	admin.withSum()
	user := admin.signedUp(server, "mina")
	const failsOnTwo = `--run 'read a b; [ $a = 1 ] && echo 3 || { printf "\033[2Joops" >&2; exit 7; }'`
	user.run("submit sum "+failsOnTwo, 2, "failed on 2", "exit status 7", "oops", "--keep-going")
	user.run("submit sum --run yes", 2, "more than the 64 MiB")
	user.run("submit sum --timeout 50ms --run 'sleep 600'", 2, "longer than 50ms")

	var output bytes.Buffer
	interrupted := user.command("submit sum --run 'sleep 600 & echo $! > child.tmp; mv child.tmp child; wait'")
	interrupted.Stderr = &output
	if err := interrupted.Start(); err != nil {
		t.Fatal(err)
	}
	testenv.Eventually(t, "the command starts", func() bool { return user.has("child") })
	if err := interrupted.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	err := interrupted.Wait()
	if interrupted.ProcessState.ExitCode() != 2 || !strings.Contains(output.String(), "interrupted") {
		t.Errorf("after Ctrl-C: %v, %s", err, &output)
	}
	child, _ := strconv.Atoi(strings.TrimSpace(user.read("child")))
	testenv.Eventually(t, "the command's child ends", func() bool {
		line, _ := os.ReadFile("/proc/" + strconv.Itoa(child) + "/cmdline")
		return child != 0 && len(line) == 0
	})
	user.run("status", 0, "No submissions")

	user.run("submit sum --keep-going "+failsOnTwo, 1, "Partial")
	user.run("submit sum "+shellSumRun, 0, "Accepted")
	user.run("submit warm-air --run 'airjudge solve warm-air'", 0, "Accepted")
	admin.run("admin edit sum --accepts programs", 0)
	user.run("submit sum --run 'touch ran'", 2, "programs only")
	if user.has("ran") {
		t.Error("the command ran although its answers could not be sent")
	}
}

//go:build unix

package up

import (
	"net"
	"strings"
	"syscall"
	"testing"

	"github.com/airjudge/airjudge/e2e/trial"
	"github.com/airjudge/airjudge/internal/testenv"
)

func TestTheReadmeLeadsFromACloneToAnExplanation(t *testing.T) {
	t.Parallel()
	blocks := trial.ShellBlocks(t, "README.md", "")
	if len(blocks) != 3 {
		t.Fatalf("the README has %d sh blocks", len(blocks))
	}
	start := blocks[0]
	curl := blocks[1]
	ownProblem := blocks[2]

	clone := trial.Clone(t)
	env := []string{"AIRJUDGE_DATA_DIR=" + t.TempDir(), "AIRJUDGE_LANGUAGES=c"}
	const usual = "127.0.0.1:8080"
	if listener, err := net.Listen("tcp", usual); err == nil {
		listener.Close()
	} else {
		// Whoever runs the tests may have a judge of their own running.
		addr := trial.FreeAddr(t)
		env = append(env, "AIRJUDGE_ADDR="+addr, "AIRJUDGE_URL=http://"+addr)
		curl = strings.ReplaceAll(curl, usual, addr)
	}
	up := trial.StartUp(t, trial.Command(clone, env, "sh", "-ec", start))
	testenv.Eventually(t, "C to be ready", func() bool { return strings.Contains(up.Printed(), "Ready for programs in C.") })

	env = append(env, "AIRJUDGE_TOKEN="+up.AdminToken, "XDG_CONFIG_HOME="+t.TempDir())
	trial.Contains(t, trial.Output(t, trial.Command(clone, env, "sh", "-ec", curl)), `"verdict":"wrong_answer"`, `"mistake":{"id":`)
	// A wrong answer exits with 1.
	said := trial.Output(t, trial.Command(clone, env, "sh", "-ec", strings.TrimSpace(ownProblem)+" || test $? = 1"))
	trial.Contains(t, said, "3 of 4 tests passed", "It fails only when the values of a are all negative", "Smallest failing input\n  1\n  -1\n")

	children := descendants(t, up.PID)
	_ = up.Stop(syscall.SIGINT) // The shell and make report the interrupt.
	testenv.Eventually(t, "every process to stop", func() bool { return len(survivors(t, children)) == 0 })
}

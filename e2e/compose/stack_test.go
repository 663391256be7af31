//go:build compose

// Package compose tests the real docker-compose.yml. Run it by `make compose-test`.
package compose

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/contract"
	"github.com/airjudge/airjudge/e2e/trial"
	"github.com/airjudge/airjudge/internal/testenv"
)

// The name is fixed so that a run clears away what an interrupted one left.
const project = "airjudge-test"

type stack struct {
	tool  string // "docker compose" or "docker-compose"
	dir   string
	env   []string
	admin *client.Client
}

func newStack(t *testing.T) *stack {
	addr := trial.FreeAddr(t)
	s := &stack{
		tool: "docker compose",
		dir:  t.TempDir(),
		env: []string{
			"COMPOSE_FILE=" + filepath.Join(testenv.Root(t), "docker-compose.yml"), "COMPOSE_PROJECT_NAME=" + project,
			"COMPOSE_HTTP_TIMEOUT=300",
			"AIRJUDGE_PUBLISH=" + addr, "AIRJUDGE_LEASE=5s", "AIRJUDGE_ADMIN_TOKEN=",
			"AIRJUDGE_SUBMIT_RATE=0", // The rolling restart is under more load than one user may bring.
		},
		admin: client.New("http://"+addr, "", client.Retries(30), client.HTTPClient(contract.Client(t))),
	}
	if exec.Command("docker", "compose", "version").Run() != nil {
		s.tool = "docker-compose"
	}
	const clearAway = "docker compose down --volumes --remove-orphans"
	s.sh(t, clearAway)
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(s.sh(t, "docker compose logs --no-color --tail=40"))
		}
		s.sh(t, clearAway)
	})
	return s
}

// sh runs commands as the manual writes them, with whichever Compose is installed.
func (s *stack) sh(t *testing.T, script string) string {
	t.Helper()
	return trial.Output(t, trial.Command(s.dir, s.env, "sh", "-ec", strings.ReplaceAll(script, "docker compose", s.tool)))
}

func (s *stack) containers(t *testing.T, service string) []string {
	t.Helper()
	return strings.Fields(s.sh(t, "docker compose ps -q "+service))
}

func (s *stack) awaitHealthy(t *testing.T, containers ...string) {
	t.Helper()
	testenv.Eventually(t, "healthy containers", func() bool {
		states := s.sh(t, "docker inspect --format '[{{.State.Health.Status}}]' "+strings.Join(containers, " "))
		return strings.Count(states, "[healthy]") == len(containers)
	})
}

// awaitWorker waits until the API lists a live worker that is as wanted. Its
// Host is the id of its container.
func (s *stack) awaitWorker(t *testing.T, what string, wanted func(wire.Worker) bool) (found wire.Worker) {
	t.Helper()
	testenv.Eventually(t, what, func() bool {
		for _, found = range trial.Must(client.Collect(s.admin.Workers(t.Context())))(t) {
			if found.Live && wanted(found) {
				return true
			}
		}
		return false
	})
	return found
}

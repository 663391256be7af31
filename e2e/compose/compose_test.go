//go:build compose

package compose

import (
	"net/http"
	"net/netip"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/trial"
)

// The steps share one stack, and each builds on those before it.
func TestCompose(t *testing.T) {
	s := newStack(t)
	for _, step := range []struct {
		name string
		run  func(*testing.T)
	}{
		{"build", func(t *testing.T) { s.sh(t, "docker compose build") }},
		{"first start", s.firstStart},
		{"only the API is published", s.onlyTheAPIIsPublished},
		{"the host cannot reach Postgres or Redis", s.storesHaveNoAddress},
		{"programs in every language", s.programs},
		{"a verdict outlives the containers", s.restart},
		{"three workers", s.scale},
		{"a worker cut off in mid-job", s.cutOffAWorker},
		{"a rolling restart under load", s.rollingRestart},
		{"backup and restore", s.backupAndRestore},
		{"a lost admin token", s.lostToken},
	} {
		if !t.Run(step.name, step.run) {
			return
		}
	}
}

func (s *stack) firstStart(t *testing.T) {
	s.sh(t, "docker compose up -d")
	s.awaitHealthy(t, s.containers(t, "")...)
	logs := s.sh(t, "docker compose logs --no-color api")
	s.admin = s.admin.As(trial.AdminTokenIn(t, logs))
	trial.Upload(t, s.admin)
	trial.AcceptAnswers(t, s.admin)
}

func (s *stack) onlyTheAPIIsPublished(t *testing.T) {
	ports := s.sh(t, "for container in $(docker compose ps -q); do docker port $container; done")
	if want := "8080/tcp -> " + strings.TrimPrefix(s.admin.URL(), "http://"); ports != want {
		t.Errorf("published: %q, want %q", ports, want)
	}
}

func (s *stack) storesHaveNoAddress(t *testing.T) {
	for service, reachable := range map[string]bool{"postgres": false, "redis": false, "api": true} {
		address := s.sh(t, "docker inspect --format '{{range .NetworkSettings.Networks}}{{.IPAddress}}{{end}}' "+s.containers(t, service)[0])
		if _, err := netip.ParseAddr(address); (err == nil) != reachable {
			t.Errorf("%s has the address %q", service, address)
		}
	}
}

func (s *stack) programs(t *testing.T) {
	for _, extension := range []string{".c", ".cpp", ".java", ".py", ".js", ".go", ".rs"} {
		trial.AcceptProgram(t, s.admin, extension)
	}
}

func (s *stack) restart(t *testing.T) {
	submission := trial.AcceptAnswers(t, s.admin)
	// A volume opens whichever password it was made with.
	s.sh(t, "docker compose down; POSTGRES_PASSWORD=another docker compose up -d")
	trial.Unchanged(t, s.admin, submission)
	if strings.Contains(s.sh(t, "docker compose logs api"), s.admin.Token()) {
		t.Error("the admin token was shown again")
	}
}

func (s *stack) scale(t *testing.T) {
	s.sh(t, "POSTGRES_PASSWORD=another docker compose up -d --scale worker=3")
	workers := s.containers(t, "worker")
	if len(workers) != 3 {
		t.Fatalf("%d workers", len(workers))
	}
	for _, container := range workers {
		s.awaitWorker(t, "each worker to offer its eight languages", func(w wire.Worker) bool {
			ready := 0
			for _, language := range w.Languages {
				if language.State == "ready" {
					ready++
				}
			}
			return strings.HasPrefix(container, w.Host) && ready == 8
		})
	}
}

func (s *stack) backupAndRestore(t *testing.T) {
	manual := trial.ShellBlocks(t, "docs/operations.md", "### With compose")
	backup := manual[0]
	restore := manual[1]
	before := trial.AcceptAnswers(t, s.admin)
	s.sh(t, backup)
	after := trial.AcceptAnswers(t, s.admin)
	s.sh(t, restore)
	trial.Unchanged(t, s.admin, before)
	if _, err := s.admin.Submission(t.Context(), after.ID); client.Status(err) != http.StatusNotFound {
		t.Errorf("a submission from after the backup: %v, want 404", err)
	}
	trial.AcceptProgram(t, s.admin, ".c")
}

func (s *stack) lostToken(t *testing.T) {
	token := s.sh(t, "docker compose exec -T api api --reset-admin-token")
	if me := trial.Must(s.admin.As(token).Me(t.Context()))(t); me.Role != "admin" {
		t.Errorf("the token is that of %+v", me)
	}
}

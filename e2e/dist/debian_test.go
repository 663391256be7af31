//go:build dist

package dist

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/e2e/contract"
	"github.com/airjudge/airjudge/e2e/trial"
	"github.com/airjudge/airjudge/internal/testenv"
)

// machine is a container that runs systemd.
type machine struct {
	t  *testing.T
	id string
}

func newMachine(t *testing.T, addr string) machine {
	const image = "airjudge-test-debian"
	trial.Output(t, exec.Command("docker", "build", "--force-rm", "--build-arg=DEBIAN_IMAGE", "--tag="+image, "."))
	m := machine{t: t, id: trial.Output(t, exec.Command("docker", "run", "--detach", "--publish="+addr+":8080",
		"--cgroupns=private", "--cap-add=SYS_ADMIN", "--security-opt=apparmor=unconfined", "--tmpfs=/run", "--tmpfs=/run/lock", image))}
	t.Cleanup(func() {
		if t.Failed() {
			journal, _ := exec.Command("docker", "exec", m.id, "journalctl", "--lines=80").CombinedOutput()
			t.Logf("%s", journal)
		}
		trial.Output(t, exec.Command("docker", "rm", "--force", "--volumes", m.id))
	})
	testenv.Eventually(t, "systemd", func() bool {
		return exec.Command("docker", "exec", m.id, "systemctl", "is-active", "multi-user.target").Run() == nil
	})
	return m
}

func (m machine) sh(script string) string {
	m.t.Helper()
	return trial.Output(m.t, exec.Command("docker", "exec", m.id, "sh", "-ec", script))
}

// restrictNamespaces stands in for the AppArmor of Ubuntu 24.04, since a container cannot load a profile.
// The file /loaded gets each one that is loaded.
const restrictNamespaces = `mkdir -p /etc/apparmor.d/abi; touch /etc/apparmor.d/abi/4.0
ln -s /bin/true /usr/bin/aa-enabled
printf '#!/bin/sh\ncat "$2" >>/loaded\n' | install /dev/stdin /usr/sbin/apparmor_parser`

func (r release) debianPackage(t *testing.T) {
	addr := trial.FreeAddr(t)
	m := newMachine(t, addr)
	trial.Output(t, exec.Command("docker", "cp", only(t, r.dir, "*.deb"), m.id+":/airjudge.deb"))
	trial.Contains(t, m.sh("dpkg-deb --field /airjudge.deb Depends"), "postgresql", "redis-server")
	const start = "systemctl enable --now airjudge-api airjudge-worker"
	m.sh(restrictNamespaces)
	trial.Contains(t, m.sh("dpkg --install /airjudge.deb"), start)
	trial.Contains(t, m.sh("cat /loaded"), "/usr/bin/airjudge{,-worker}", "userns,")
	trial.Contains(t, m.sh("airjudge --version"), r.commit)

	// `airjudge up`, beside the system's own Postgres and Redis.
	m.sh("systemd-run --unit=trial --uid=nobody --setenv=AIRJUDGE_DATA_DIR=/tmp/data airjudge up")
	example := m.awaitLog("trial", "Ctrl-C")
	example, _, _ = strings.Cut(example[strings.Index(example, "curl "):], "\n")
	trial.Contains(t, m.sh(example+"; systemctl stop trial"), `"verdict":"accepted"`)

	m.sh("echo AIRJUDGE_ADDR=0.0.0.0:8080 >>/etc/airjudge/airjudge.env; " + start)
	admin := client.New("http://"+addr, trial.AdminTokenIn(t, m.awaitLog("airjudge-api", "Admin token")), client.Retries(30), client.HTTPClient(contract.Client(t)))
	trial.Must(admin.Ready(t.Context()))(t)
	trial.Upload(t, admin)
	submission := trial.AcceptAnswers(t, admin)

	// An upgrade keeps the settings, and restarts the services.
	const apiProcess = "systemctl show --property=MainPID airjudge-api"
	before := m.sh(apiProcess)
	if m.sh("dpkg --install /airjudge.deb >&2; "+apiProcess) == before {
		t.Error("the old API is still running")
	}
	trial.Unchanged(t, admin, submission)
	trial.AcceptAnswers(t, admin)

	m.sh("dpkg --purge airjudge; test ! -e /etc/apparmor.d/usr.bin.airjudge")
	if running := m.sh("systemctl list-units --state=active --no-legend 'airjudge*'"); running != "" {
		t.Errorf("after removal: %s", running)
	}
	if kept := m.sh("runuser -u postgres -- psql airjudge -Atc 'SELECT count(*) FROM submissions'"); kept != "2" {
		t.Errorf("%s submissions were kept, want 2", kept)
	}
}

func (m machine) awaitLog(unit, text string) (log string) {
	m.t.Helper()
	testenv.Eventually(m.t, text+" in the log of "+unit, func() bool {
		log = m.sh("journalctl --output=cat --unit=" + unit)
		return strings.Contains(log, text)
	})
	return log
}

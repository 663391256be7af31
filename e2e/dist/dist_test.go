//go:build dist

// Package dist tests what is released. Run it by `make dist-test`.
package dist

import (
	"archive/zip"
	"debug/macho"
	"debug/pe"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/e2e/trial"
)

// release is a folder that `make dist` filled, in a clone at a commit.
type release struct {
	dir, commit string
	gitEnv      []string
}

func TestRelease(t *testing.T) {
	var r release
	r.commit, r.gitEnv = trial.LocalOrigin(t)
	clone := trial.CloneFrom(t, r.gitEnv)
	r.dir = filepath.Join(clone, "dist")
	// One of each system: the other architectures differ only in the compiler's work.
	trial.Output(t, trial.Command(clone, []string{"PLATFORMS=linux/" + runtime.GOARCH + " darwin/arm64 windows/amd64"}, "make", "dist"))

	t.Run("checksums", r.checksums)
	t.Run("macOS", r.macOS)
	t.Run("Windows", r.windows)
	t.Run("unpacked", r.unpacked)
	t.Run("go install", r.goInstall)
	t.Run("Debian package", r.debianPackage)
}

func (r release) checksums(t *testing.T) {
	checked := trial.Output(t, trial.Command(r.dir, nil, "sha256sum", "--check", "--strict", "SHA256SUMS"))
	if strings.Count(checked, ": OK") != 4 {
		t.Errorf("want three archives and a package:\n%s", checked)
	}
}

func (r release) macOS(t *testing.T) {
	dir := r.unpack(t, "darwin")
	for _, command := range []string{"airjudge", "api", "worker"} {
		trial.Must(macho.Open(filepath.Join(dir, command)))(t).Close()
	}
}

func (r release) windows(t *testing.T) {
	path := only(t, r.dir, "*_windows_amd64.zip")
	archive := trial.Must(zip.OpenReader(path))(t)
	defer archive.Close()
	dir := t.TempDir()
	if err := os.CopyFS(dir, archive); err != nil {
		t.Fatal(err)
	}
	trial.Must(pe.Open(only(t, dir, "*/airjudge.exe")))(t).Close()
}

func (r release) unpacked(t *testing.T) {
	dir := r.unpack(t, "linux")
	only(t, dir, "LICENSE")
	r.grades(t, dir)
}

func (r release) goInstall(t *testing.T) {
	bin := t.TempDir()
	downloads := trial.Output(t, exec.Command("go", "env", "GOMODCACHE")) + "/cache/download"
	env := append([]string{
		"GOBIN=" + bin, "GOPRIVATE=github.com/airjudge",
		// A module cache of its own keeps this commit out of the user's, which serves the libraries.
		"GOMODCACHE=" + t.TempDir(), "GOPROXY=file://" + downloads, "GOSUMDB=off",
		// With the flags of the release, the libraries are compiled already.
		"CGO_ENABLED=0", "GOFLAGS=-trimpath -tags=nomsgpack -modcacherw",
	}, r.gitEnv...)
	trial.Output(t, trial.Command("/", env, "go", "install", "github.com/airjudge/airjudge/cmd/...@main"))
	r.grades(t, bin)
}

// grades tries the commands in a folder, from outside any checkout.
func (r release) grades(t *testing.T, bin string) {
	for _, command := range []string{"airjudge", "api", "worker"} {
		trial.Contains(t, trial.Output(t, exec.Command(filepath.Join(bin, command), "--version")), r.commit)
	}
	env := []string{"AIRJUDGE_DATA_DIR=" + t.TempDir(), "AIRJUDGE_ADDR=127.0.0.1:0", "AIRJUDGE_LANGUAGES=c"}
	up := trial.StartUp(t, trial.Command("/", env, filepath.Join(bin, "airjudge"), "up"))
	up.TryExample()
	admin := up.Client(up.AdminToken)
	trial.Upload(t, admin)
	trial.AcceptProgram(t, admin, ".c")
	for _, page := range []string{"/", "/problems/warm-air", "/docs"} {
		trial.Contains(t, trial.Output(t, exec.Command("curl", "--silent", "--fail", up.URL+page)), "</html>")
	}
}

func (r release) unpack(t *testing.T, system string) string {
	dir := t.TempDir()
	trial.Output(t, trial.Command(dir, nil, "tar", "-xzf", only(t, r.dir, "*_"+system+"_*.tar.gz")))
	return only(t, dir, "*")
}

func only(t *testing.T, dir, pattern string) string {
	t.Helper()
	found := trial.Must(filepath.Glob(filepath.Join(dir, pattern)))(t)
	if len(found) != 1 {
		t.Fatalf("%s matches %q", pattern, found)
	}
	return found[0]
}

package remote

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAPackagesLinksStayWithinItsRepositoryOrContest(t *testing.T) {
	for what, c := range map[string]struct{ mark, target, refusal string }{
		"in the contest":           {"home/r/c/contest.yaml", "../shared.h", ""},
		"in the repository":        {"home/r/.git/config", "../../shared.h", ""},
		"beyond the contest":       {"home/r/c/problems.yaml", "../../shared.h", "outside the folder"},
		"beyond the repository":    {"home/r/.git/config", "../../../shared.h", "outside the folder"},
		"with nothing around":      {"home/r/c/notes", "../shared.h", "outside the folder"},
		"in a home that is a repo": {"home/.git/config", "../../../shared.h", "outside the folder"},
		"to the repository's own":  {"home/r/.git/config", "../../.git/config", "hidden"},
	} {
		top := t.TempDir()
		t.Setenv("HOME", filepath.Join(top, "home"))
		for _, name := range []string{c.mark, "home/shared.h", "home/r/shared.h", "home/r/c/shared.h", "home/r/c/p/problem.yaml"} {
			if err := os.MkdirAll(filepath.Dir(filepath.Join(top, name)), 0o777); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(top, name), nil, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		folder := filepath.Join(top, "home/r/c/p")
		if err := os.Symlink(c.target, filepath.Join(folder, "linked.h")); err != nil {
			t.Fatal(err)
		}
		files, err := GatherPackages(t.Context(), nil, []string{folder})
		if c.refusal == "" && len(files) != 2 || !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("%s: got %d files and %v", what, len(files), err)
		}
	}
}

package remote

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The files that mark the top of a repository, also of one that was downloaded as an archive, and of a contest's folder.
var (
	repositoryMarks = []string{".git", ".hg", ".github", ".gitattributes"}
	contestMarks    = []string{"contest.yaml", "problems.yaml", "contest.xml"}
)

// enclosing returns the nearest repository or the nearest contest's folder around a package, whichever is the wider.
// With neither, it is the package itself.
func enclosing(root string) string {
	repository := nearestWith(root, repositoryMarks)
	contest := nearestWith(root, contestMarks)
	if len(contest) < len(repository) {
		return contest
	}
	return repository
}

// nearestWith stops short of the home folder, which some keep as a repository, and of any that all users write to.
func nearestWith(root string, marks []string) string {
	home, _ := os.UserHomeDir() // With none, it is no folder's name.
	if resolved, err := realPath(home); err == nil && home != "" {
		home = resolved
	}
	for folder := root; folder != filepath.Dir(folder) && !isWithin(folder, home); folder = filepath.Dir(folder) {
		if info, err := os.Stat(folder); err != nil || info.Mode()&os.ModeSticky != 0 {
			break
		}
		isThere := func(mark string) bool {
			_, err := os.Lstat(filepath.Join(folder, mark))
			return err == nil
		}
		if slices.ContainsFunc(marks, isThere) {
			return folder
		}
	}
	return root
}

func isWithin(folder, target string) bool {
	inside, err := filepath.Rel(folder, target)
	return err == nil && filepath.IsLocal(inside)
}

// isHiddenIn is true of the likes of .git/config and .env, which hold secrets and nothing that a package shares.
func isHiddenIn(folder, target string) bool {
	inside, _ := filepath.Rel(folder, target) // The target is within the folder.
	return strings.Contains("/"+filepath.ToSlash(inside), "/.")
}

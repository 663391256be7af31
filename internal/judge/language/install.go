package language

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/airjudge/airjudge/internal/domain/problem"
)

// Install says where people keep a language's toolchain.
type Install struct {
	// Tool is looked for on PATH first, and then in the bin folder of each of Places.
	Tool string `yaml:"tool"`
	// Package is Debian's and Ubuntu's name for it.
	Package string `yaml:"package"`
	// Ask are arguments that make a version manager's stand-in print the real tool, or its prefix.
	Ask []string `yaml:"ask"`
	// Manager is a version manager that Tool may be a link to, and ManagerInstall makes it fetch a toolchain.
	Manager        string `yaml:"manager"`
	ManagerInstall string `yaml:"manager_install"`
	// Places are patterns of prefixes, which may begin with ~ or a variable.
	Places []string `yaml:"places"`
	// Shows are patterns of what the tool needs besides itself, absolute or within its prefix.
	Shows []string `yaml:"shows"`
}

// Toolchain is one installation of a language.
type Toolchain struct {
	Tool, Prefix string
	// Paths are all of it that a sandbox is shown.
	Paths []string
}

// Stamp changes when the toolchain is upgraded or removed.
func (t Toolchain) Stamp() string {
	info, err := os.Stat(t.Tool)
	if err != nil {
		return ""
	}
	return fmt.Sprint(t.Tool, info.Size(), info.ModTime().UnixNano())
}

// Find lists this host's installations, the one on PATH first and then the newest.
func (i Install) Find(ctx context.Context) []Toolchain {
	var tools []string
	if tool, err := exec.LookPath(i.Tool); err == nil {
		if behind := i.ask(ctx, tool); behind != "" {
			tools = append(tools, behind)
		}
	}
	for _, place := range slices.Concat(i.Places, []string{"/usr/local", "/usr"}) {
		for _, prefix := range expand(place) {
			matches, _ := filepath.Glob(filepath.Join(prefix, "bin", i.Tool))
			// The newest version comes first: 3.13 before 3.9.
			slices.SortFunc(matches, func(a, b string) int { return problem.CompareNatural(b, a) })
			tools = append(tools, matches...)
		}
	}
	var found []Toolchain
	for _, tool := range tools {
		tool, err := filepath.EvalSymlinks(tool)
		if err != nil || filepath.Base(tool) == i.Manager {
			continue
		}
		if !slices.ContainsFunc(found, func(t Toolchain) bool { return t.Tool == tool }) {
			found = append(found, i.describe(tool))
		}
	}
	return found
}

// HasManager reports whether the version manager is on PATH, with or without a toolchain.
func (i Install) HasManager() bool {
	_, err := exec.LookPath(i.Manager)
	return err == nil
}

// ask returns "" where a stand-in has nothing behind it.
func (i Install) ask(ctx context.Context, tool string) string {
	if i.Ask == nil {
		return tool
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, tool, i.Ask...)
	// Away from any project's version file, and with leave to download nothing.
	command.Dir = "/"
	command.Env = append(os.Environ(), "GOTOOLCHAIN=local", "RUSTUP_AUTO_INSTALL=0")
	command.WaitDelay = time.Second
	said, _ := command.Output()
	path := strings.TrimSpace(string(said))
	if info, err := os.Stat(path); err != nil {
		return ""
	} else if info.IsDir() {
		return filepath.Join(path, "bin", i.Tool)
	}
	return path
}

func (i Install) describe(tool string) Toolchain {
	t := Toolchain{Tool: tool, Prefix: filepath.Dir(filepath.Dir(tool))}
	for _, pattern := range i.Shows {
		if pattern == "." && isShared(t.Prefix) {
			continue
		}
		if !filepath.IsAbs(pattern) {
			pattern = filepath.Join(t.Prefix, pattern)
		}
		matches, _ := filepath.Glob(pattern)
		t.Paths = append(t.Paths, matches...)
	}
	if !slices.Contains(t.Paths, t.Prefix) && !slices.Contains(t.Paths, tool) {
		t.Paths = append(t.Paths, tool)
	}
	return t
}

// isShared reports whether a prefix holds more than a toolchain, as that of ~/bin/javac does.
func isShared(prefix string) bool {
	return slices.Contains(slices.Concat([]string{"/", "/usr", "/usr/local", "/opt"}, expand("~"), expand("~/.local")), prefix)
}

// expand resolves a leading variable or ~. Under sudo, ~ is also the caller's home.
func expand(place string) []string {
	first, rest, _ := strings.Cut(place, "/")
	var roots []string
	switch {
	case first == "~":
		roots = append(roots, os.Getenv("HOME"))
		if caller, err := user.Lookup(os.Getenv("SUDO_USER")); err == nil {
			roots = append(roots, caller.HomeDir)
		}
	case strings.HasPrefix(first, "$"):
		roots = append(roots, os.Getenv(first[1:]))
	default:
		return []string{place}
	}
	var places []string
	for _, root := range roots {
		if filepath.IsAbs(root) {
			places = append(places, filepath.Join(root, rest))
		}
	}
	return places
}

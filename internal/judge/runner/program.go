package runner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/judge/language"
)

// The limits on one of a problem's programs.
const (
	maxProgramFiles = 1000
	maxProgramBytes = 32 << 20
)

// scripts is the language of a folder that brings its own build or run script.
// Both work in /tmp, so a path that one records holds for the other.
var scripts = language.Language{
	Name: "scripts", Allowance: language.Allowance{Factor: 1},
	Build: `cp -r . /tmp && cd /tmp || exit
		if [ -f build ]; then ./build || exit; fi
		[ -f run ] || { echo 'The build script left no file called run.'; exit 1; }`,
}

const runScript = `cp -rs /program/. . && exec ./run "$@"`

// Needs lists the languages that a worker must have to run one of a problem's programs.
func Needs(program problem.Program) []string {
	if program.Language != "" {
		return []string{program.Language}
	}
	var ids []string
	for _, l := range language.All() {
		if l.Packages.ForScripts {
			ids = append(ids, l.ID)
		}
	}
	for _, file := range program.Files {
		if l, known := language.ByExtension(file.Name); known {
			ids = append(ids, l.ID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// buildError carries what a compiler said out of the cache, which keeps only what builds.
type buildError string

func (e buildError) Error() string { return string(e) }

// Build builds one of a problem's programs, unless this machine has already built the same files with the
// same toolchain. The Output of one that builds is empty.
func (s *Slot) Build(ctx context.Context, blobs blob.Source, program problem.Program) (Compilation, error) {
	k, err := s.kitForProgram(ctx, program)
	if err != nil {
		return Compilation{}, err
	}
	return s.cachedBuild(ctx, k, []any{program.Files, program.Entry}, func() (Compilation, error) { return s.compileFiles(ctx, blobs, k, program) })
}

// cachedBuild calls build unless the cache has what it made of the same sources, with the same kit.
func (s *Slot) cachedBuild(ctx context.Context, k *kit, sources any, build func() (Compilation, error)) (Compilation, error) {
	key := cacheKey("program", k.stamp, k.version, k.Flags, k.Env, k.Build, fmt.Sprint(sources))
	held, dir, err := s.host.programs.get(ctx, key, func(dir string) error {
		built, err := build()
		if err != nil {
			return err
		}
		if built.Executable == nil {
			return buildError(built.Output)
		}
		defer built.Executable.Close()
		if err := os.WriteFile(filepath.Join(dir, "entry"), []byte(built.Executable.entry), 0o600); err != nil {
			return err
		}
		return os.Rename(built.Executable.dir, filepath.Join(dir, "program"))
	})
	if output, failed := errors.AsType[buildError](err); failed {
		return Compilation{Output: string(output)}, nil
	}
	if err != nil {
		return Compilation{}, err
	}
	entry, err := os.ReadFile(filepath.Join(dir, "entry"))
	if err != nil {
		held.Release()
		return Compilation{}, err
	}
	executable := newExecutable(k, filepath.Join(dir, "program"), string(entry))
	executable.cached = held
	return Compilation{Executable: executable}, nil
}

func (s *Slot) kitForProgram(ctx context.Context, program problem.Program) (*kit, error) {
	if program.Language != "" {
		return s.currentKit(ctx, program.Language)
	}
	combined := &kit{Language: scripts}
	for _, id := range Needs(program) {
		k, err := s.currentKit(ctx, id)
		if err != nil {
			return nil, err
		}
		combined.others = append(combined.others, k.toolchain)
		combined.Env = append(combined.Env, k.Packages.ScriptEnv...)
		combined.stamp += k.stamp
	}
	return combined, nil
}

func (s *Slot) compileFiles(ctx context.Context, blobs blob.Source, k *kit, program problem.Program) (Compilation, error) {
	files := program.Files
	if flaw := checkFiles(files); flaw != "" {
		return Compilation{Output: flaw}, nil
	}
	loaded := make([]language.File, len(files))
	for i, file := range files {
		content, err := blob.ReadAll(ctx, blobs, file.Content)
		if err != nil {
			return Compilation{}, err
		}
		loaded[i] = language.File{Name: file.Name, Content: content}
	}
	if k.ID == "" {
		return s.compile(ctx, k, arrangeScripts(loaded), s.host.buildLimits.admin)
	}
	layout := k.Arrange(loaded)
	if program.Entry != "" {
		layout.StartAt(program.Entry)
	}
	return s.compile(ctx, k, layout, s.host.buildLimits.admin)
}

func checkFiles(files []problem.File) (flaw string) {
	if len(files) > maxProgramFiles {
		return fmt.Sprintf("The program has %d files, and may have %d.", len(files), maxProgramFiles)
	}
	var size int64
	for _, file := range files {
		size += file.Content.Size
		isFolder := slices.ContainsFunc(files, func(other problem.File) bool { return strings.HasPrefix(other.Name, file.Name+"/") })
		if !fs.ValidPath(file.Name) || file.Name == "." || len(file.Name) > 255 || !text.Storable(file.Name) || isFolder {
			return fmt.Sprintf("%.80q cannot be the name of a file of the program.", file.Name)
		}
	}
	if size > maxProgramBytes {
		return fmt.Sprintf("The program's files have more than %d MiB.", maxProgramBytes>>20)
	}
	return ""
}

// arrangeScripts mends scripts that were saved on Windows, which no shell would run.
func arrangeScripts(files []language.File) language.Layout {
	layout := language.Layout{Files: files}
	for i, file := range files {
		isEntry := file.Name == "build" || file.Name == "run"
		if isEntry {
			layout.Sources = append(layout.Sources, file.Name)
		}
		if script := text.Decode(file.Content); (isEntry || bytes.HasPrefix(script, []byte("#!"))) && !bytes.Contains(script, []byte{0}) {
			files[i].Content = bytes.ReplaceAll(script, []byte("\r\n"), []byte("\n"))
		}
	}
	if layout.Sources == nil {
		layout.Flaw = "The program has no language, and no script called build or run."
	}
	return layout
}

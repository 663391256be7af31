package runner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/judge/sandbox"
	"github.com/airjudge/airjudge/internal/judge/sandbox/claim"
)

// Executable is a built program. Any slot of its host can run it.
type Executable struct {
	kit        *kit
	dir, entry string
	// cached holds the cache's entry for one of a problem's programs. It is nil for a submission.
	cached *claim.Dir
	// namesInputFile is asked only once a run has failed.
	namesInputFile func() bool
}

func newExecutable(k *kit, dir, entry string) *Executable {
	return &Executable{kit: k, dir: dir, entry: entry, namesInputFile: sync.OnceValue(func() bool { return namesInputFile(dir) })}
}

// Close removes the program, or leaves it to the cache if that is where it is. It may be called on nil.
func (e *Executable) Close() error {
	if e == nil {
		return nil
	}
	if e.cached != nil {
		e.cached.Release()
		return nil
	}
	return os.RemoveAll(e.dir)
}

// Compilation is the outcome of a build.
type Compilation struct {
	// Executable is nil where the program does not compile. The caller closes it.
	Executable *Executable
	// Output is what the compiler said: bounded, valid UTF-8 and free of NUL.
	Output string
}

// Compile builds a submission. It waits for its language's self-test.
func (s *Slot) Compile(ctx context.Context, program submission.Program) (Compilation, error) {
	k, err := s.currentKit(ctx, program.Language)
	if err != nil {
		return Compilation{}, err
	}
	return s.compile(ctx, k, k.Arrange(k.Submitted(program.Source)), s.host.buildLimits.submission)
}

// currentKit is kitFor, but waits for a new self-test where the toolchain has been replaced.
func (s *Slot) currentKit(ctx context.Context, id string) (*kit, error) {
	for {
		k, err := s.host.kitFor(ctx, id)
		if err != nil || k.stamp == k.toolchain.Stamp() {
			return k, err
		}
		if err := s.host.retest(ctx, k); err != nil {
			return nil, err
		}
	}
}

// retest asks for a new self-test, and returns once the kit is no longer on offer.
func (h *Host) retest(ctx context.Context, k *kit) error {
	k.requestSelfTest()
	_, err := h.Await(ctx, func(s Status) bool { return s.Languages[s.index(k.ID)].kit != k })
	return err
}

// compile blames a source only once the toolchain has shown that it still works.
func (s *Slot) compile(ctx context.Context, k *kit, layout language.Layout, limits sandbox.Limits) (Compilation, error) {
	compilation, err := s.build(ctx, k, layout, limits)
	if compilation.Executable != nil || k.SelfTest == "" {
		return compilation, err
	}
	// With no time left for the self-test, the failure must not become a verdict.
	if err := ctx.Err(); err != nil {
		return Compilation{}, err
	}
	if broken := s.selfTest(ctx, k); broken != nil {
		if ctx.Err() != nil || s.host.retest(ctx, k) != nil {
			return Compilation{}, broken
		}
		return Compilation{}, fmt.Errorf("%w: %s broke: %w", ErrUnavailable, k.Name, broken)
	}
	return compilation, err
}

const (
	compileOutputBytes = 16 << 10
	slowCompilerFactor = 3
)

// buildLimits are those of a solver's program, of an admin's, and of a warm-up.
type buildLimits struct{ submission, admin, warmup sandbox.Limits }

var usualBuildLimits = buildLimits{
	submission: compilerLimits(20*time.Second, 1024, 256),
	admin:      compilerLimits(time.Minute, 2048, 256),
	warmup:     compilerLimits(30*time.Minute, 2048, 768),
}

func compilerLimits(cpu time.Duration, memoryMiB, diskMiB int64) sandbox.Limits {
	return sandbox.Limits{
		CPU: cpu, Wall: 2 * cpu, MemoryBytes: memoryMiB << 20, StackBytes: 64 << 20,
		DiskBytes: diskMiB << 20, OutputBytes: 8 << 20, Tasks: 512,
	}
}

func (s *Slot) build(ctx context.Context, k *kit, layout language.Layout, limits sandbox.Limits) (compilation Compilation, err error) {
	if len(layout.Sources) == 0 {
		return Compilation{Output: layout.Flaw}, nil
	}
	dir, err := s.host.newFolder()
	if err != nil {
		return compilation, err
	}
	defer func() {
		if compilation.Executable == nil {
			err = errors.Join(err, os.RemoveAll(dir))
		}
	}()
	for _, file := range layout.Files {
		if _, err := writeFile(dir, file.Name, bytes.NewReader(file.Content)); err != nil {
			return compilation, err
		}
	}
	args := append(shell(k.Build), k.HeaderOptions(layout.Files)...)
	for _, source := range layout.Sources {
		args = append(args, operand(source))
	}
	if k.SlowCompiler {
		limits.CPU *= slowCompilerFactor
		limits.Wall *= slowCompilerFactor
	}
	command := k.command(dir, operand(layout.Entry), limits, args...)
	command.Dir = programDir
	ok, output, err := s.runBuild(ctx, command, dir)
	switch {
	case err != nil || !ok:
		return Compilation{Output: output}, err
	case layout.Flaw != "":
		return Compilation{Output: layout.Flaw}, nil
	}
	return Compilation{Executable: newExecutable(k, dir, layout.Entry), Output: output}, nil
}

// operand keeps a compiler from taking a file's name for an option.
func operand(name string) string {
	if strings.HasPrefix(name, "-") || strings.HasPrefix(name, "@") {
		return "./" + name
	}
	return name
}

var errTooLarge = errors.New("too large")

// A compiler meets these caps as errors of its own, in words that do not name them.
var (
	// A build can write only to its own /tmp, so a full disk is never the host's.
	outOfRoom = regexp.MustCompile(`(?i)no space left on device|file size limit exceeded|file too large`)
	// Code on x86-64 reaches its static data by 32-bit offsets.
	staticDataTooLarge = regexp.MustCompile(`relocation truncated to fit: R_X86_64_`)
)

// runBuild runs a build and, if it succeeds and dir is not empty, adds the files that it left to dir.
func (s *Slot) runBuild(ctx context.Context, command sandbox.Command, dir string) (ok bool, output string, err error) {
	said := &head{limit: compileOutputBytes}
	// Warnings may fill the head before the error comes.
	saidLast := &tail{}
	both := io.MultiWriter(said, saidLast)
	request := sandbox.Request{Command: command, Stdout: both, Stderr: both}
	if dir != "" {
		request.Collect = func(result sandbox.Result, files sandbox.Files) error {
			if !result.OK() {
				return nil
			}
			return collect(files, dir, command.Limits.DiskBytes)
		}
	}
	result, err := s.runIn(ctx, s.box, request)
	var verdict string
	limits := command.Limits
	switch {
	case errors.Is(err, errTooLarge), err == nil && !result.OK() && outOfRoom.Match(saidLast.kept):
		verdict = fmt.Sprintf("Compiling made more than %d MiB of files. "+
			"The usual cause is a large array with initial values other than 0, which is stored whole.", limits.DiskBytes>>20)
	case err != nil:
		return false, "", err
	case result.Exceeded == sandbox.CPULimit || result.Exceeded == sandbox.WallLimit:
		verdict = fmt.Sprintf("Compiling took more than %s, and was stopped.", seconds(limits.CPU))
	case result.Exceeded == sandbox.MemoryLimit:
		verdict = fmt.Sprintf("Compiling needed more than %d MiB of memory, and was stopped.", limits.MemoryBytes>>20)
	case result.Exceeded == sandbox.OutputLimit:
		verdict = fmt.Sprintf("Compiling printed more than %d MiB of messages, and was stopped.", limits.OutputBytes>>20)
	case !result.OK() && staticDataTooLarge.Match(saidLast.kept):
		verdict = "The program's global arrays take more than 2 GiB, which is the most that can be linked."
	case !result.OK() && len(said.kept) == 0:
		verdict = "Compiling ended with " + describeExit(result) + "."
	}
	output = strings.TrimSpace(text.Excerpt(said.kept, compileOutputBytes))
	if len(said.kept) > compileOutputBytes {
		output += "\n[the rest is left out]"
	}
	return result.OK() && verdict == "", strings.TrimSpace(verdict + "\n" + output), nil
}

// collect counts what it copies, since holes and links make files larger than their folder.
func collect(files sandbox.Files, dir string, room int64) error {
	return files.Each(func(name string, content io.Reader) error {
		size, err := writeFile(dir, name, io.LimitReader(content, room+1))
		room -= size
		if room < 0 {
			return errTooLarge
		}
		return err
	})
}

package runner

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/judge/sandbox"
)

// A program that checks itself is slower and larger, and gets this much more than the problem allows.
const (
	sanitizedFactor    = 3
	leastSanitizedMS   = 2000
	mostSanitizedMS    = 5000
	sanitizedExtraMiB  = 128
	mostSanitizedStack = 256 << 20
)

// FindFault runs a submission on an input, under its language's sanitizers if that has any, and says where it
// goes wrong. The sandbox is the same as for any run. It returns nil where the run shows no fault with a line.
func (s *Slot) FindFault(ctx context.Context, program submission.Program, input []byte, limits problem.Limits) (*language.Fault, error) {
	fault, _, err := s.findFault(ctx, program, bytes.NewReader(input), limits)
	lang, _ := language.ByID(program.Language)
	if err != nil || fault == nil || fault.Kind != language.DeepRecursion || !lang.Faults.Sanitizes() {
		return fault, err
	}
	// Sanitizers make each call larger, so they can run out of a stack that sufficed.
	if fills, err := s.fillsStack(ctx, program, input, limits); err != nil || !fills {
		return nil, err
	}
	return fault, nil
}

// fillsStack reports whether the usual build fails for its stack. The stack may take all of the memory, so running out
// looks like any other crash or memory limit. But only then does half the stack make it crash with far less memory used.
func (s *Slot) fillsStack(ctx context.Context, program submission.Program, input []byte, limits problem.Limits) (bool, error) {
	compilation, err := s.Recompile(ctx, program)
	if err != nil || compilation.Executable == nil {
		return false, err
	}
	defer s.Keep(program, compilation.Executable)
	command := compilation.Executable.solverCommand(limits, nil)
	run := func() (sandbox.Result, error) {
		return s.runIn(ctx, s.box, sandbox.Request{Command: command, Stdin: bytes.NewReader(input), Stdout: io.Discard, Stderr: io.Discard})
	}
	whole, err := run()
	if err != nil || whole.Exceeded != sandbox.MemoryLimit && whole.Signal != "SIGSEGV" {
		return false, err
	}
	command.Limits.StackBytes /= 2
	half, err := run()
	return err == nil && half.Signal == "SIGSEGV" && 4*half.MemoryBytes < 3*whole.MemoryBytes, err
}

// findFault also returns what the compiler or the program said.
func (s *Slot) findFault(ctx context.Context, program submission.Program, input io.Reader, limits problem.Limits) (*language.Fault, string, error) {
	k, err := s.currentKit(ctx, program.Language)
	if err != nil {
		return nil, "", err
	}
	if k.Faults.Sanitizes() {
		k = k.sanitizing()
	}
	compilation, err := s.build(ctx, k, k.Arrange(k.Submitted(program.Source)), s.host.buildLimits.submission)
	if err != nil || compilation.Executable == nil {
		return nil, compilation.Output, err
	}
	defer compilation.Executable.Close()
	command := compilation.Executable.solverCommand(limits, nil)
	if k.Faults.Sanitizes() {
		command = compilation.Executable.sanitizedCommand(limits)
	}
	stderr := &tail{}
	ended, err := s.runIn(ctx, s.box, sandbox.Request{Command: command, Stdin: input, Stderr: stderr, Stdout: io.Discard})
	if err != nil {
		return nil, "", err
	}
	said := text.Tail(stderr.kept, ExcerptBytes)
	if compilation.Executable.interpret(ended, command.Limits, stderr.kept).Verdict != submission.RuntimeError {
		return nil, said, nil
	}
	return k.FindFault(program.Source, stderr.kept), said, nil
}

func (k *kit) sanitizing() *kit {
	changed := *k
	changed.Flags += " " + k.Faults.Flags
	changed.Env = slices.Concat(k.Env, k.Faults.Env)
	return &changed
}

// sanitizedCommand has a stack that runs out before the memory does, so that endless recursion gets its report.
func (e *Executable) sanitizedCommand(limits problem.Limits) sandbox.Command {
	stack := min(int64(limits.MemoryMiB)<<20, mostSanitizedStack)
	limits.AllowancesMS = map[string]int{e.kit.ID: min(max(sanitizedFactor*e.kit.TimeLimitMS(limits), leastSanitizedMS), mostSanitizedMS)}
	limits.MemoryMiB += sanitizedExtraMiB
	command := e.solverCommand(limits, nil)
	command.Limits.StackBytes = stack
	return command
}

// TestFaults checks that the line of a fault can be found in a language that says how.
func (s *Slot) TestFaults(ctx context.Context, l language.Language) error {
	if l.Faults.SelfTest == "" {
		return nil
	}
	fault, said, err := s.findFault(ctx, submission.Program{Language: l.ID, Source: []byte(l.Faults.SelfTest)}, strings.NewReader(""), selfTestLimits())
	switch {
	case err != nil:
		return err
	case fault == nil:
		return fmt.Errorf("no line was found in the self-test of faults: %s", cmp.Or(strings.TrimSpace(said), "it ran to its end"))
	case fault.Line != 2:
		return fmt.Errorf("the self-test of faults went wrong in line %d, not 2", fault.Line)
	}
	return nil
}

package polygon

// A standard package has only the inputs that were typed in. Its generators make the others, and its main solution the answers.

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/formats/icpc"
	"github.com/airjudge/airjudge/internal/formats/upload"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// The limits on one run of a generator. The main solution gets as much time.
const (
	runMS        = 60_000
	runMemoryMiB = 2048
	// maxWrittenBytes bounds the files that a generator of several tests writes. It is the size of a sandbox's disk.
	maxWrittenBytes = 64 << 20
	maxCommandBytes = 4 << 10
)

// script makes what a package lacks of its tests.
type script struct {
	commands []*command
	// writers are the commands that write files, by their lines. Each is run once for all of its tests.
	writers    map[string]*command
	generators map[string]icpc.Source
	main       *icpc.Source
}

// command is one run of a generator.
type command struct {
	line string
	// places are the indexes of the tests that it makes, and files what it writes for each. With no files, it prints its one test.
	places []int
	files  []string
}

func (c *command) generator() string { return stemOf(strings.Fields(c.line)[0]) }

func (s *script) add(listed test, place int) {
	if listed.FromFile == "" {
		s.commands = append(s.commands, &command{line: listed.Command, places: []int{place}})
		return
	}
	if s.writers == nil {
		s.writers = map[string]*command{}
	}
	c := s.writers[listed.Command]
	if c == nil {
		c = &command{line: listed.Command}
		s.writers[c.line] = c
		s.commands = append(s.commands, c)
	}
	c.places = append(c.places, place)
	c.files = append(c.files, listed.FromFile)
}

const useFullPackage = "import Polygon's full package, which has every test"

// planGeneration refuses what can be seen to fail without running anything.
func (r *reader) planGeneration() {
	s := r.script
	tests := upload.Set{Tests: r.Revision.Tests}
	if len(s.commands) == 0 && !tests.LacksAnswers() {
		return
	}
	var needed []icpc.Source
	for _, c := range s.commands {
		generator, listed := s.generators[c.generator()]
		switch {
		case !listed:
			r.fail(Descriptor, "missing_file", "the command %.80q calls a generator that the package does not list: %s", c.line, useFullPackage)
			return
		case len(c.line) > maxCommandBytes || slices.ContainsFunc(c.files, func(name string) bool { return problem.CheckTestName(name) != nil }):
			r.fail(Descriptor, "bad_setting", "the command %.80q is longer than %d bytes, or its from-file is no plain name", c.line, maxCommandBytes)
			return
		}
		needed = append(needed, generator)
	}
	switch {
	case !tests.LacksAnswers():
	case s.main == nil:
		r.fail(Descriptor, "missing_answer", "some tests have no answer, and no solution has the tag main: %s", useFullPackage)
	case r.namedFile() != "":
		r.fail(Descriptor, "missing_answer", "some tests have no answer, and the main solution uses the file %.80s: %s", r.namedFile(), useFullPackage)
	default:
		needed = append(needed, *s.main)
	}
	for _, source := range needed {
		if source.Unusable != "" {
			r.fail(source.Path, "generation_failed", "%s is needed to make the tests, but %s: %s", source.Path, source.Unusable, useFullPackage)
			return
		}
		if !slices.Contains(r.GenerateNeeds, source.Language) {
			r.GenerateNeeds = append(r.GenerateNeeds, source.Language)
		}
	}
	r.Generate = s.run
}

// generation is one run of a script.
type generation struct {
	script
	upload.Jury
	// room is how many more bytes may be made.
	room int64
}

func refusal(file, format string, args ...any) error {
	return &archive.Error{Findings: []problem.Finding{archive.Finding(file, "generation_failed", format, args...)}}
}

// run fills in the revision's tests, and needs a slot. It stops at the first that cannot be made.
func (s script) run(ctx context.Context, jury upload.Jury) error {
	if jury.Progress == nil {
		jury.Progress = func(string, int, int) {}
	}
	g := &generation{script: s, Jury: jury, room: archive.AdminLimits().Bytes}
	for i, c := range s.commands {
		g.Progress("generating", i, len(s.commands))
		if err := g.generate(ctx, c); err != nil {
			return err
		}
	}
	return g.answer(ctx)
}

func (g *generation) build(ctx context.Context, source icpc.Source) (*runner.Executable, error) {
	compiled, err := g.Slot.Build(ctx, g.Blobs, source.Program)
	switch {
	case err != nil:
		return nil, fmt.Errorf("build %s: %w", source.Path, err)
	case compiled.Executable == nil:
		return nil, refusal(source.Path, "%s is needed to make the tests, but it does not compile:\n%.2000s", source.Path, compiled.Output)
	}
	return compiled.Executable, nil
}

func (g *generation) generate(ctx context.Context, c *command) error {
	generator, err := g.build(ctx, g.generators[c.generator()])
	if err != nil {
		return err
	}
	defer generator.Close()
	args := strings.Fields(c.line)[1:]
	limits := problem.Limits{TimeMS: runMS, MemoryMiB: runMemoryMiB, OutputMiB: problem.MaxOutputMiB}
	first := &g.Revision.Tests[c.places[0]]
	if c.files == nil {
		printed, ran, err := g.Capture(ctx, generator, runner.RunRequest{Args: args, Limits: limits})
		if err != nil {
			return fmt.Errorf("generate test %s: %w", first.Name, err)
		}
		if ran.Verdict != submission.Accepted {
			return failure(first.Name, c.line, ran)
		}
		return g.keep(&first.Input, printed)
	}
	ran, err := g.Slot.RunJury(ctx, generator, runner.JuryRequest{Args: args, Limits: limits, Collect: c.files, KeepBytes: maxWrittenBytes})
	if err != nil {
		return fmt.Errorf("generate test %s: %w", first.Name, err)
	}
	if ran.Verdict != submission.Accepted {
		ran.Stderr = string(ran.StderrEnd)
		return failure(first.Name, c.line, ran.RunResult)
	}
	return g.keepWritten(c, ran.Collected)
}

func (g *generation) keepWritten(c *command, written map[string][]byte) error {
	// A generator seldom notices a full disk, which leaves its last files cut short.
	const nearlyFull = maxWrittenBytes - maxWrittenBytes/16
	total := 0
	for _, content := range written {
		total += len(content)
	}
	if total > nearlyFull {
		return refusal("", "%.200q writes more than %d MiB of files: %s", c.line, nearlyFull>>20, useFullPackage)
	}
	for i, place := range c.places {
		test := &g.Revision.Tests[place]
		content, found := written[c.files[i]]
		if !found {
			return refusal(test.Name, "%.200q does not write the file %s, which is to be test %s", c.line, c.files[i], test.Name)
		}
		input, err := g.Spool.Add(bytes.NewReader(content))
		if err != nil {
			return err
		}
		if err := g.keep(&test.Input, input); err != nil {
			return err
		}
	}
	return nil
}

func failure(testName, what string, ran runner.RunResult) error {
	how := strings.Join(strings.Fields(ran.Detail+" "+ran.Exit+" "+ran.Stderr), " ")
	return refusal(testName, "on test %s, %.200q ended in %s: %.1000s", testName, what, ran.Verdict, how)
}

// keep sets a test's input or answer, with plain line ends.
func (g *generation) keep(part *blob.Ref, content blob.Ref) error {
	g.room -= content.Size
	if g.room < 0 {
		return refusal("", "the generated tests are larger than the %d MiB allowed", archive.AdminLimits().Bytes>>20)
	}
	converted, _, err := archive.Convert(g.Spool, "a generated test", "text", content)
	*part = converted
	return err
}

// answer gives the main solution ample time, so that a slower machine than Polygon's still gets its answers.
func (g *generation) answer(ctx context.Context) error {
	tests := g.Revision.Tests
	if set := (upload.Set{Tests: tests}); !set.LacksAnswers() {
		return nil
	}
	solution, err := g.build(ctx, *g.main)
	if err != nil {
		return err
	}
	defer solution.Close()
	ample := *g.Revision
	ample.Limits.TimeMS = max(ample.Limits.TimeMS, runMS)
	jury := g.Jury
	jury.Revision = &ample
	for i, test := range tests {
		if test.Answer != (blob.Ref{}) {
			continue
		}
		g.Progress("solving", i, len(tests))
		answer, result, err := solve(ctx, jury, solution, test)
		if err != nil {
			return fmt.Errorf("solve test %s: %w", test.Name, err)
		}
		if result.Verdict != submission.Accepted {
			return failure(test.Name, g.main.Path, runner.RunResult{Verdict: result.Verdict, Detail: result.Detail, Exit: result.Exit, Stderr: result.JuryMessage + " " + result.Stderr})
		}
		if err := g.keep(&tests[i].Answer, answer); err != nil {
			return err
		}
	}
	return nil
}

// solve takes for the answer of an interactive test what the interactor writes down, as Polygon does.
func solve(ctx context.Context, jury upload.Jury, solution *runner.Executable, test problem.Test) (blob.Ref, submission.TestResult, error) {
	if jury.Revision.Interactor == nil {
		return jury.Solve(ctx, solution, test.Input)
	}
	empty, err := jury.Spool.Add(strings.NewReader(""))
	if err != nil {
		return blob.Ref{}, submission.TestResult{}, err
	}
	test.Answer = empty
	record, result, err := judge.Record(ctx, jury.Slot, jury.Blobs, jury.Revision, solution, test)
	if err != nil {
		return blob.Ref{}, result, err
	}
	answer, err := jury.Spool.Add(bytes.NewReader(record))
	return answer, result, err
}

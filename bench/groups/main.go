// Command groups measures how wrong programs are grouped. Run it from the top of the checkout.
//
// It explains and groups each wrong program in testdata/solutions, and then a renamed copy of each. Every
// program has a fault of its own, so a group should hold one program and its copy, and nothing else.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/domain/grouping"
	"github.com/airjudge/airjudge/internal/domain/grouping/groupingtest"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine/builtin"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// shortName matches the capitals that the statements use. Renaming them also reseeds the copy's search.
var shortName = regexp.MustCompile(`\b[RCKTW]\b`)

// measurement is one program's. Its efforts are CPU time, as the budgets count it.
type measurement struct {
	grouping.Placement
	explaining, grouping time.Duration
}

func (m measurement) String() string {
	where := string(m.Reason)
	if m.GroupID != 0 {
		where = fmt.Sprint("group ", m.GroupID)
	}
	return fmt.Sprintf("%-16s %4.1f s + %3.1f s", where, m.explaining.Seconds(), m.grouping.Seconds())
}

type tally struct {
	programs, together, split, falselyJoined int
	// efforts has what grouping took, by language.
	efforts map[string][]time.Duration
}

func main() {
	only := flag.String("only", "", "keep only the programs whose paths match this regular expression")
	flag.Parse()
	pattern, err := regexp.Compile(*only)
	if err != nil {
		log.Fatal(err)
	}
	if err := run(context.Background(), pattern); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, only *regexp.Regexp) error {
	host, err := runner.Start(runner.Config{CacheDir: judgetest.CacheDir(), Languages: judgetest.Usual()})
	if err != nil {
		return err
	}
	defer host.Close()
	if _, err := host.Wait(ctx); err != nil {
		return err
	}
	slot, err := host.Acquire()
	if err != nil {
		return err
	}
	defer slot.Release()

	total := tally{efforts: map[string][]time.Duration{}}
	for _, p := range builtin.Problems() {
		files, _ := filepath.Glob(filepath.Join("testdata", "solutions", p.Slug, "wrong", "*"))
		files = slices.DeleteFunc(files, func(file string) bool { return !only.MatchString(file) })
		if err := total.add(ctx, slot, p, files); err != nil {
			return err
		}
	}
	fmt.Printf("\nof %d programs: %d with their copy, %d apart from it, %d in no group; %d joins were false\n",
		total.programs, total.together, total.split, total.programs-total.together-total.split, total.falselyJoined)
	for _, lang := range language.All() {
		if efforts := slices.Sorted(slices.Values(total.efforts[lang.ID])); len(efforts) > 0 {
			fmt.Printf("grouping in %-10s median %.2f s, most %.2f s\n", lang.ID, efforts[len(efforts)/2].Seconds(), slices.Max(efforts).Seconds())
		}
	}
	if total.programs == 0 || total.falselyJoined > 0 {
		return fmt.Errorf("wanted: some programs under testdata/solutions, and no false join")
	}
	return nil
}

// add measures the programs of one problem.
func (t *tally) add(ctx context.Context, slot *runner.Slot, p builtin.Problem, files []string) error {
	store := &groupingtest.Store{}
	startedBy := map[int64]string{}
	originals := map[string]measurement{}
	for _, isCopy := range []bool{false, true} {
		for _, file := range files {
			source, err := os.ReadFile(file)
			if err != nil {
				return err
			}
			if isCopy {
				source = shortName.ReplaceAll(source, []byte("given$0"))
			}
			lang, _ := language.ByExtension(file)
			m, err := measure(ctx, slot, p, submission.Program{Language: lang.ID, Source: source}, store)
			if err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
			t.efforts[lang.ID] = append(t.efforts[lang.ID], m.grouping)
			if first, started := startedBy[m.GroupID]; !started {
				startedBy[m.GroupID] = file
			} else if m.GroupID != 0 && first != file {
				t.falselyJoined++
			}
			if !isCopy {
				originals[file] = m
				continue
			}
			fmt.Printf("%-9s %-36s %s   copy: %s\n", p.Slug, filepath.Base(file), originals[file], m)
			t.programs++
			if m.GroupID != originals[file].GroupID {
				t.split++
			} else if m.GroupID != 0 {
				t.together++
			}
		}
	}
	return nil
}

func measure(ctx context.Context, slot *runner.Slot, p builtin.Problem, program submission.Program, store explain.GroupStore) (m measurement, err error) {
	compilation, err := slot.Compile(ctx, program)
	if err != nil {
		return m, err
	}
	if compilation.Executable == nil {
		return m, fmt.Errorf("it does not compile:\n%s", compilation.Output)
	}
	defer slot.Keep(program, compilation.Executable)
	revision, blobs := p.Revision()
	result, err := judge.GradeExecutable(ctx, slot, blobs, revision, compilation.Executable, nil)
	if err != nil {
		return m, err
	}
	request := explain.Request{
		Oracle: explain.FromEngine(p.Engine), Revision: revision, Blobs: blobs, Program: program, Tests: result.Tests,
		Unhurried: true, Runs: &explain.Runs{}, OnEffort: func(effort time.Duration) { m.explaining = effort },
	}
	explanation, err := explain.Program(ctx, slot, request)
	if err != nil {
		return m, err
	}
	request.OnEffort = func(effort time.Duration) { m.grouping = effort }
	m.Placement, err = explain.Group(ctx, slot, explain.GroupRequest{
		Request: request, Explanation: explanation, Digest: grouping.OracleDigest(p.Engine.ID(), revision), Store: store,
	})
	return m, err
}

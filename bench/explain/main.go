// Command explain measures explanations. Run it from the top of the checkout.
//
// With no argument it takes the built-in problems and the programs in testdata/solutions, or in -solutions. Given
// folders, it takes every ICPC package in them, with its own wrong submissions (packages.go).
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"path/filepath"
	"regexp"
	"time"

	"github.com/airjudge/airjudge/internal/engine/builtin"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

const ownSolutions = "testdata/solutions"

// options are the flags.
type options struct {
	only                 *regexp.Regexp
	solutions            string
	pool, unhurried, all bool
	auditRuns            int
}

func main() {
	only := flag.String("only", "", "keep only the programs whose paths match this regular expression")
	pool := flag.Bool("pool", true, "build each package's pool of inputs first, as a server does")
	unhurried := flag.Bool("unhurried", false, "on a busy machine: limit only CPU time, and not the clock")
	solutions := flag.String("solutions", ownSolutions, "a folder with wrong programs for the built-in problems, as SLUG/wrong/FILE")
	all := flag.Bool("all", false, "for packages: grade each wrong submission on every test, and also take those that fail a sample or are slow")
	auditRuns := flag.Int("audit", 400, "how many further inputs each condition is checked on")
	flag.Parse()
	pattern, err := regexp.Compile(*only)
	if err != nil {
		log.Fatal(err)
	}
	chosen := options{only: pattern, solutions: *solutions, pool: *pool, unhurried: *unhurried, all: *all, auditRuns: *auditRuns}
	if err := run(context.Background(), flag.Args(), chosen); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, folders []string, chosen options) error {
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
	if len(folders) > 0 {
		return packageBench{options: chosen, slot: slot}.run(ctx, folders)
	}

	var all []measurement
	for _, p := range builtin.Problems() {
		files, _ := filepath.Glob(filepath.Join(chosen.solutions, p.Slug, "wrong", "*"))
		for _, file := range files {
			if !chosen.only.MatchString(file) {
				continue
			}
			m, err := measure(ctx, slot, p, file, chosen)
			if err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
			fmt.Printf("%-9s %-36s %-13s %4.1f s  %-11s %s\n", p.Slug, filepath.Base(file), m.verdict, m.took.Seconds(), m.header, m.notes())
			m.said.print()
			all = append(all, m)
		}
	}
	if len(all) == 0 {
		return fmt.Errorf("no program was found under %s", chosen.solutions)
	}
	return summarise(all)
}

func summarise(all []measurement) error {
	share := func(what string, holds func(measurement) bool) int {
		count := 0
		for _, m := range all {
			if holds(m) {
				count++
			}
		}
		fmt.Printf("%-42s %2d of %d (%d%%)\n", what, count, len(all), 100*count/len(all))
		return count
	}
	fmt.Println()
	share("rejected", func(m measurement) bool { return m.rejected })
	confirmed := share("confirmed failing input within 45 s", func(m measurement) bool { return m.confirmed && m.took <= 45*time.Second })
	small := share("that input is small", func(m measurement) bool { return m.confirmed && m.small })
	share("diagnosed", func(m measurement) bool { return m.mistake != "" })
	share("diagnosed from the open answers alone", func(m measurement) bool { return m.fromAnswers != "" })
	refuted := share("a diagnosis is false", func(m measurement) bool { return len(m.refuted) > 0 })
	var slowest, slowestCompiled time.Duration
	var sayings []said
	for _, m := range all {
		sayings = append(sayings, m.said)
		slowest = max(slowest, m.took)
		if m.compiled {
			slowestCompiled = max(slowestCompiled, m.took)
		}
	}
	saysEnough := summariseFindings(sayings)
	fmt.Printf("slowest, with its compile: %.1f s; of the compiled programs: %.1f s (the target is 10 s)\n", slowest.Seconds(), slowestCompiled.Seconds())
	if confirmed < len(all) || 10*small < 7*len(all) || refuted > 0 || !saysEnough {
		return fmt.Errorf("wanted: every input confirmed, 70%% of them small, 85%% with a named mistake or a finding, and nothing false")
	}
	return nil
}

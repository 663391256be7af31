//go:build linux

// Command interactive times the judging of a test with 10,000 exchanges, beside the same two programs joined by plain pipes.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

const rounds = 31

const (
	interactor = `#include <stdio.h>
int main(void) {
	for (int i = 0, reply; i < 10000; i++) {
		printf("%d\n", i);
		fflush(stdout);
		if (scanf("%d", &reply) != 1 || reply != i + 1) return 43;
	}
	return 42;
}`
	program = `#include <stdio.h>
int main(void) {
	for (int i = 0, n; i < 10000 && scanf("%d", &n) == 1; i++) {
		printf("%d\n", n + 1);
		fflush(stdout);
	}
}`
)

func main() {
	if err := compare(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func compare(ctx context.Context) error {
	host, err := runner.Start(runner.Config{CacheDir: judgetest.CacheDir(), Languages: []string{"c"}})
	if err != nil {
		return err
	}
	defer host.Close()
	slot, err := host.Acquire()
	if err != nil {
		return err
	}
	defer slot.Release()
	built, err := slot.Compile(ctx, submission.Program{Language: "c", Source: []byte(program)})
	if built.Executable == nil {
		return errors.Join(err, errors.New(built.Output))
	}
	defer built.Executable.Close()
	dir, err := os.MkdirTemp("", "airjudge-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := errors.Join(compile(ctx, dir, "interactor", interactor), compile(ctx, dir, "program", program)); err != nil {
		return err
	}
	sides := []struct {
		name string
		run  func() error
		ms   []float64
	}{
		{name: "plain pipes", run: func() error { return joinByPipes(ctx, dir) }},
		{name: "a hidden test", run: func() error { return grade(ctx, slot, built.Executable, problem.Hidden) }},
		{name: "a sample", run: func() error { return grade(ctx, slot, built.Executable, problem.Sample) }},
	}
	for range rounds {
		for i := range sides {
			started := time.Now()
			if err := sides[i].run(); err != nil {
				return err
			}
			sides[i].ms = append(sides[i].ms, time.Since(started).Seconds()*1000)
		}
	}
	fmt.Printf("10,000 exchanges with an interactor, on the wall clock: median (quartiles) of %d rounds\n", rounds)
	for _, side := range sides {
		ms := side.ms
		slices.Sort(ms)
		fmt.Printf("%-14s %6.1f ms (%.1f–%.1f)  %.2f× plain pipes\n", side.name, ms[rounds/2], ms[rounds/4], ms[3*rounds/4], ms[rounds/2]/sides[0].ms[rounds/2])
	}
	return nil
}

// grade is all that judging one test takes. A sample's dialogue is recorded too.
func grade(ctx context.Context, slot *runner.Slot, executable *runner.Executable, visibility problem.Visibility) error {
	blobs := blob.Memory{}
	source := problem.File{Name: "interactor.c", Content: blobs.Add([]byte(interactor))}
	revision := &problem.Revision{
		Limits:     problem.DefaultLimits(),
		Interactor: &problem.Checker{Protocol: problem.Kattis, Program: problem.Program{Language: "c", Files: []problem.File{source}}},
	}
	result, err := judge.RunTest(ctx, slot, blobs, revision, executable, judgetest.NewTest(blobs, "one", visibility, "", ""))
	if err == nil && result.Verdict != submission.Accepted {
		err = fmt.Errorf("the program got %+v", result)
	}
	return err
}

func compile(ctx context.Context, dir, name, source string) error {
	gcc := exec.CommandContext(ctx, "gcc", "-O2", "-x", "c", "-o", filepath.Join(dir, name), "-")
	gcc.Stdin = strings.NewReader(source)
	gcc.Stderr = os.Stderr
	return gcc.Run()
}

func joinByPipes(ctx context.Context, dir string) error {
	asker := exec.CommandContext(ctx, filepath.Join(dir, "interactor"))
	replier := exec.CommandContext(ctx, filepath.Join(dir, "program"))
	for from, to := range map[*exec.Cmd]*exec.Cmd{asker: replier, replier: asker} {
		read, write, err := os.Pipe()
		if err != nil {
			return err
		}
		defer read.Close()
		defer write.Close()
		from.Stdout = write
		to.Stdin = read
	}
	if err := errors.Join(asker.Start(), replier.Run()); err != nil {
		return err
	}
	err := asker.Wait()
	if asker.ProcessState.ExitCode() != 42 {
		return fmt.Errorf("the interactor did not accept: %w", err)
	}
	return nil
}

package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/airjudge/airjudge/internal/base/disk"
	"github.com/airjudge/airjudge/internal/base/wait"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/judge/sandbox"
	"github.com/airjudge/airjudge/internal/judge/sandbox/claim"
)

// ErrNotInstalled is why a language fails where no toolchain was found.
var ErrNotInstalled = errors.New("is not installed")

// ErrNoToolchain comes with ErrNotInstalled where a version manager is there, but is empty.
var ErrNoToolchain = errors.New("no toolchain")

// A failed language is tested again after a pause that doubles each time, unless the disk was full.
const (
	firstRetestPause   = 15 * time.Second
	longestRetestPause = 15 * time.Minute
)

func (h *Host) testSandbox(languages []language.Language) {
	kind, err := h.trySandbox()
	for disk.Full(err) {
		if !wait.Sleep(h.closed, firstRetestPause) {
			return
		}
		kind, err = h.trySandbox()
	}
	if err != nil {
		h.failSandbox(err)
		return
	}
	h.status.update(func(s *Status) { s.Sandbox = kind })
	for _, l := range languages {
		h.background.Go(func() { h.monitorLanguage(l) })
	}
}

func (h *Host) trySandbox() (kind string, err error) {
	slot := h.newSlot()
	defer slot.close()
	_, err = slot.script(h.closed, &kit{}, "exit 0", h.buildLimits.submission, "")
	return slot.box.Kind(), err
}

func (h *Host) failSandbox(err error) {
	if h.closed.Err() == nil {
		h.log.Warn("grading answers only, not programs", "why", err)
	}
	h.status.failSandbox(err)
}

// publishSelfTest shows a self-test's result, and warns once of a toolchain that is installed but faulty.
func (h *Host) publishSelfTest(l LanguageStatus) {
	status := h.Status()
	isNews := status.Languages[status.index(l.ID)].Err == nil
	if l.Err != nil && !errors.Is(l.Err, ErrNotInstalled) && isNews {
		h.log.Warn("a toolchain is faulty; airjudge doctor says more", "language", l.ID, "state", l.State, "why", l.Err)
	}
	h.status.set(l)
}

// monitorLanguage keeps a language's status true until the host closes.
func (h *Host) monitorLanguage(l language.Language) {
	pause := firstRetestPause
	for first := true; h.closed.Err() == nil; first = false {
		search := toolchainSearch{Slot: h.newSlot(), language: l, retest: make(chan struct{}, 1), atStart: first && l.SlowCompiler && !h.thorough}
		status := search.run(h.closed)
		search.close()
		if disk.Full(status.Err) {
			pause = firstRetestPause
		}
		var pauseOver <-chan time.Time
		if status.State == Failed {
			pauseOver = time.After(pause)
			pause = min(2*pause, longestRetestPause)
		} else {
			pause = firstRetestPause
		}
		if h.closed.Err() == nil {
			h.publishSelfTest(status)
		}
		select {
		case <-search.retest:
			h.log.Warn("a toolchain changed or broke, and is tested again", "language", l.ID)
			h.status.set(LanguageStatus{Language: l, State: Testing})
		case <-pauseOver:
		case <-h.closed.Done():
		}
		if search.warm != nil {
			search.warm.Release()
		}
	}
}

// toolchainSearch tries a language's toolchains until one passes the self-test. It has a slot of its own,
// so that it holds back neither submissions nor other languages.
type toolchainSearch struct {
	*Slot
	language language.Language
	retest   chan struct{}
	warm     *claim.Dir
	// atStart keeps a slow compiler from slowing a worker's start. Its self-test is then compiled only
	// once for each toolchain, and after the other languages have had theirs.
	atStart bool
}

func (t *toolchainSearch) selfTest(ctx context.Context, k *kit) error {
	if !t.atStart {
		return t.Slot.selfTest(ctx, k)
	}
	compilation, err := t.cachedBuild(ctx, k, k.SelfTest, func() (Compilation, error) {
		_, err := t.host.Await(ctx, func(s Status) bool {
			return !slices.ContainsFunc(s.Languages, func(l LanguageStatus) bool { return l.State == Testing && !l.SlowCompiler })
		})
		if err != nil {
			return Compilation{}, err
		}
		return t.buildSelfTest(ctx, k)
	})
	if err != nil {
		return err
	}
	return t.runSelfTest(ctx, compilation)
}

func (t *toolchainSearch) run(ctx context.Context) LanguageStatus {
	var firstErr error
	for _, toolchain := range t.language.Install.Find(ctx) {
		status, err := t.try(ctx, kit{Language: t.language, toolchain: toolchain, stamp: toolchain.Stamp(), retest: t.retest})
		if err == nil {
			return status
		}
		if firstErr == nil {
			firstErr = fmt.Errorf("%s: %w", toolchain.Tool, err)
		}
	}
	if firstErr != nil {
		return LanguageStatus{Language: t.language, State: Failed, Err: firstErr}
	}
	missing := fmt.Errorf("%s %w", t.language.Install.Tool, ErrNotInstalled)
	if t.language.Install.HasManager() {
		missing = fmt.Errorf("%w: %s has %w", missing, t.language.Install.Manager, ErrNoToolchain)
	}
	return LanguageStatus{Language: t.language, State: Failed, Err: missing}
}

func (t *toolchainSearch) try(ctx context.Context, cold kit) (status LanguageStatus, err error) {
	if cold.version, err = t.script(ctx, &cold, cold.Version, t.host.buildLimits.submission, ""); err != nil {
		return status, fmt.Errorf("ask for its version: %w", err)
	}
	status = LanguageStatus{Language: t.language, State: Ready, Version: cold.version, Tool: cold.toolchain.Tool, kit: &cold}
	if cold.Warmup.Script == "" {
		return status, t.selfTest(ctx, &cold)
	}
	key := cacheKey(cold.ID, cold.stamp, cold.version, cold.Flags, cold.Env, cold.Warmup.Script)
	if !cold.Warmup.Required && !t.host.warmups.has(key) {
		if err := t.selfTest(ctx, &cold); err != nil {
			return status, err
		}
		early := status
		early.Warming = true
		t.host.status.set(early)
	}
	warm, err := t.warmUp(ctx, cold, key)
	switch {
	case err == nil:
		status.kit = warm
		return status, nil
	case cold.Warmup.Required:
		return status, err
	}
	status.Err = err
	return status, t.selfTest(ctx, &cold)
}

func (t *toolchainSearch) warmUp(ctx context.Context, k kit, key string) (*kit, error) {
	held, dir, err := t.host.warmups.get(ctx, key, func(dir string) error {
		_, err := t.script(ctx, &k, k.Warmup.Script, t.host.buildLimits.warmup, dir)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("warm up: %w", err)
	}
	k.warm = dir
	if err := t.selfTest(ctx, &k); err != nil {
		held.Release()
		if ctx.Err() == nil {
			t.host.warmups.remove(key)
		}
		return nil, err
	}
	t.warm = held
	return &k, nil
}

// script runs one of a language's own scripts, and keeps its files in dir unless that is empty.
func (s *Slot) script(ctx context.Context, k *kit, script string, limits sandbox.Limits, dir string) (string, error) {
	ok, output, err := s.runBuild(ctx, k.command("", "", limits, shell(script)...), dir)
	if err == nil && !ok {
		err = errors.New(output)
	}
	return output, err
}

func (s *Slot) selfTest(ctx context.Context, k *kit) error {
	compilation, err := s.buildSelfTest(ctx, k)
	if err != nil {
		return err
	}
	return s.runSelfTest(ctx, compilation)
}

func (s *Slot) buildSelfTest(ctx context.Context, k *kit) (Compilation, error) {
	return s.build(ctx, k, k.Arrange(k.Submitted([]byte(k.SelfTest))), s.host.buildLimits.submission)
}

func (s *Slot) runSelfTest(ctx context.Context, compilation Compilation) error {
	if compilation.Executable == nil {
		return fmt.Errorf("the self-test does not compile: %s", compilation.Output)
	}
	defer compilation.Executable.Close()
	result, err := s.Run(ctx, compilation.Executable, RunRequest{Input: strings.NewReader("20 22\n"), Limits: selfTestLimits()})
	if err == nil && (result.Verdict != submission.Accepted || result.Output != "42\n") {
		err = fmt.Errorf("the self-test printed %q, not 42: %s", result.Output, strings.TrimSpace(cmp.Or(result.Exit, result.Detail)+" "+result.Stderr))
	}
	return err
}

func selfTestLimits() problem.Limits {
	limits := problem.DefaultLimits()
	limits.TimeMS = 20_000
	return limits
}

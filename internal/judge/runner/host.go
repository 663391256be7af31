// Package runner builds and runs programs in the sandbox. It finds each language's toolchain, tests it,
// and keeps what is costly to build. It knows nothing of tests, scores or jobs.
//
// Whatever a program does is a value. An error is a fault of the host, and another try may mend it.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/judge/sandbox"
	"github.com/airjudge/airjudge/internal/judge/sandbox/claim"
)

var (
	// ErrUnavailable means that this host lacks the sandbox or a language.
	ErrUnavailable = errors.New("this host cannot run that program")

	errAnswersOnly = errors.New("it is set to grade answers only")
)

// The caps of the caches. An entry that is in use is never removed.
const (
	warmCacheBytes    = 1 << 30
	programCacheBytes = 512 << 20
)

// Config describes a Host.
type Config struct {
	// CacheDir may be shared by the hosts of one user.
	CacheDir string
	// Languages is empty for all of them, or just "none" for answers only.
	Languages []string
	// Lender says when a slot may Borrow another. If it is nil, none may.
	Lender Lender
	// Thorough has even a slow compiler compile its self-test afresh.
	Thorough bool
	Logger   *slog.Logger
}

// Host is this machine's means of running programs.
type Host struct {
	log               *slog.Logger
	scratch           *claim.Dir
	warmups, programs cache
	kept              keptBuilds
	lender            Lender
	status            *statusHolder
	buildLimits       buildLimits
	thorough          bool

	idleMutex sync.Mutex
	idle      []*Slot

	closed     context.Context
	stop       context.CancelFunc
	background sync.WaitGroup
}

// Start returns at once, and tests the sandbox and each language in the
// background. Where there is no sandbox, Status says why.
func Start(config Config) (*Host, error) {
	languages, err := chosenLanguages(config.Languages)
	if err != nil {
		return nil, err
	}
	h := &Host{
		log:         cmp.Or(config.Logger, slog.New(slog.DiscardHandler)),
		lender:      config.Lender,
		status:      newStatusHolder(languages),
		buildLimits: usualBuildLimits,
		thorough:    config.Thorough,
	}
	h.closed, h.stop = context.WithCancel(context.Background())
	if len(languages) == 0 {
		h.status.failSandbox(errAnswersOnly)
		return h, nil
	}
	if err := sandbox.Supported(); err != nil {
		h.failSandbox(err)
		return h, nil
	}
	if err := h.openFolders(config.CacheDir); err != nil {
		return nil, fmt.Errorf("prepare the cache folder: %w", err)
	}
	h.background.Go(func() { h.testSandbox(languages) })
	return h, nil
}

func chosenLanguages(ids []string) ([]language.Language, error) {
	for _, id := range ids {
		if _, known := language.ByID(id); !known && (id != "none" || len(ids) > 1) {
			return nil, fmt.Errorf("%q is not a language", id)
		}
	}
	return slices.DeleteFunc(language.All(), func(l language.Language) bool {
		return len(ids) > 0 && !slices.Contains(ids, l.ID)
	}), nil
}

func (h *Host) openFolders(dir string) (err error) {
	if dir == "" {
		return errors.New("none is set")
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	h.warmups = cache{dir: filepath.Join(dir, "warmups"), capBytes: warmCacheBytes}
	// The folder keeps its first name, so that what older workers built there is evicted in its turn.
	h.programs = cache{dir: filepath.Join(dir, "checkers"), capBytes: programCacheBytes}
	scratch := filepath.Join(dir, "scratch")
	for _, folder := range []string{h.warmups.dir, h.programs.dir, scratch} {
		if err := os.MkdirAll(folder, 0o700); err != nil {
			return err
		}
	}
	h.scratch, err = claim.New(scratch, "host-", os.RemoveAll)
	return err
}

// Close ends every run, and removes all but the caches. Calls on a slot that
// is still held fail from then on.
func (h *Host) Close() error {
	h.stop()
	h.background.Wait()
	if h.scratch == nil {
		return nil
	}
	h.closeIdle()
	defer h.scratch.Release()
	return os.RemoveAll(h.scratch.Path)
}

// untilClosed returns a context that also ends with the host.
func (h *Host) untilClosed(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	if h.closed.Err() != nil {
		cancel()
	}
	stop := context.AfterFunc(h.closed, cancel)
	return ctx, func() {
		stop()
		cancel()
	}
}

package runner

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/wait"
	"github.com/airjudge/airjudge/internal/judge/sandbox/claim"
)

// cache keeps folders that are costly to make, for all the processes that share it.
// An entry's files are in its "partial" folder until a rename makes that "whole".
type cache struct {
	dir      string
	capBytes int64
}

const (
	whole   = "whole"
	partial = "partial"
)

func cacheKey(name string, parts ...any) string {
	return name + "-" + blob.RefOf(fmt.Appendf(nil, "%q", parts)).Hash.String()[:32]
}

func (c cache) has(key string) bool {
	_, err := os.Stat(filepath.Join(c.dir, key, whole))
	return err == nil
}

// get returns an entry's folder, which stays until held is released. If there
// is none, one caller fills it while the others wait.
func (c cache) get(ctx context.Context, key string, fill func(dir string) error) (held *claim.Dir, dir string, err error) {
	filled := false
	for {
		if held, found := c.hold(key); found {
			if filled {
				c.trim()
			}
			return held, filepath.Join(held.Path, whole), nil
		}
		err := c.fill(key, fill)
		filled = err == nil
		if filled {
			continue
		}
		if !errors.Is(err, claim.ErrBusy) {
			return nil, "", err
		}
		if !wait.Sleep(ctx, 10*time.Millisecond+rand.N(40*time.Millisecond)) {
			return nil, "", ctx.Err()
		}
	}
}

func (c cache) hold(key string) (held *claim.Dir, found bool) {
	held, err := claim.Shared(filepath.Join(c.dir, key))
	if err != nil {
		return nil, false
	}
	if !c.has(key) {
		held.Release()
		return nil, false
	}
	_ = os.Chtimes(held.Path, time.Time{}, time.Now()) // Only the order of eviction depends on it.
	return held, true
}

func (c cache) fill(key string, fill func(dir string) error) error {
	entry := filepath.Join(c.dir, key)
	if err := os.MkdirAll(entry, 0o700); err != nil {
		return err
	}
	held, err := claim.Exclusive(entry)
	if err != nil {
		return err
	}
	defer held.Release()
	if c.has(key) {
		return nil
	}
	dir := filepath.Join(entry, partial)
	if err := errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o755), os.Chmod(dir, 0o755)); err != nil {
		return err
	}
	if err := fill(dir); err != nil {
		return errors.Join(err, os.RemoveAll(entry))
	}
	if err := eachFile(dir, syncFile); err != nil {
		return err
	}
	return os.Rename(dir, filepath.Join(entry, whole))
}

// remove reports whether the entry went, which it does not while it is held.
func (c cache) remove(key string) bool {
	held, err := claim.Exclusive(filepath.Join(c.dir, key))
	if err != nil {
		return false
	}
	defer held.Release()
	_ = os.Rename(filepath.Join(held.Path, whole), filepath.Join(held.Path, partial))
	return os.RemoveAll(held.Path) == nil
}

// clear removes every entry that is not held.
func (c cache) clear() {
	entries, _ := os.ReadDir(c.dir) // What cannot be listed cannot be removed either.
	for _, entry := range entries {
		c.remove(entry.Name())
	}
}

// ClearCaches frees the disk of the kept builds, and of the warm-ups and the problems' programs that no process is using.
func (h *Host) ClearCaches() {
	closeBuilds(h.kept.takeAll())
	h.warmups.clear()
	h.programs.clear()
}

// trim removes the entries that were used longest ago, until the rest fit.
func (c cache) trim() {
	listed, _ := os.ReadDir(c.dir)
	var entries []fs.FileInfo
	for _, entry := range listed {
		if info, err := entry.Info(); err == nil {
			entries = append(entries, info)
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var kept int64
	for _, entry := range entries {
		size := folderBytes(filepath.Join(c.dir, entry.Name()))
		if kept+size <= c.capBytes || !c.remove(entry.Name()) {
			kept += size
		}
	}
}

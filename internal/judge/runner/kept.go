package runner

// A submission is run again soon after its grading: to find a failing input, to shrink that, or to challenge it.
// Compiling costs more than the first of those, so the host keeps the latest builds. A grading always compiles afresh.

import (
	"context"
	"os"
	"slices"
	"sync"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/submission"
)

// The caps on kept builds. The oldest go first.
const (
	maxKeptBuilds = 1000
	maxKeptBytes  = 512 << 20
)

type keptBuild struct {
	source     blob.Hash
	executable *Executable
	bytes      int64
}

// keptBuilds are in order from the oldest. None of them is in use.
type keptBuilds struct {
	mutex  sync.Mutex
	builds []keptBuild
	bytes  int64
}

// Keep takes the place of Close for the build of a submission that may be run again.
func (s *Slot) Keep(program submission.Program, executable *Executable) {
	build := keptBuild{source: blob.RefOf(program.Source).Hash, executable: executable, bytes: folderBytes(executable.dir)}
	closeBuilds(s.host.kept.add(build))
}

// Recompile is Compile, unless the program's build was kept. The Output is then empty.
func (s *Slot) Recompile(ctx context.Context, program submission.Program) (Compilation, error) {
	k, err := s.currentKit(ctx, program.Language)
	if err != nil {
		return Compilation{}, err
	}
	executable := s.host.kept.take(k, blob.RefOf(program.Source).Hash)
	// People delete caches, even of a running worker.
	if executable != nil && executable.exists() {
		return Compilation{Executable: executable}, nil
	}
	return s.Compile(ctx, program)
}

// add returns the builds for which there is no more room.
func (k *keptBuilds) add(build keptBuild) (evicted []keptBuild) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	k.builds = append(k.builds, build)
	k.bytes += build.bytes
	for len(k.builds) > maxKeptBuilds || k.bytes > maxKeptBytes {
		evicted = append(evicted, k.builds[0])
		k.bytes -= k.builds[0].bytes
		k.builds = slices.Delete(k.builds, 0, 1)
	}
	return evicted
}

// take returns nil if no build of that source was made with that kit.
func (k *keptBuilds) take(with *kit, source blob.Hash) *Executable {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	for i, build := range k.builds {
		if build.source == source && build.executable.kit == with {
			k.bytes -= build.bytes
			k.builds = slices.Delete(k.builds, i, i+1)
			return build.executable
		}
	}
	return nil
}

func (k *keptBuilds) takeAll() []keptBuild {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	all := k.builds
	k.builds = nil
	k.bytes = 0
	return all
}

func closeBuilds(builds []keptBuild) {
	for _, build := range builds {
		_ = build.executable.Close() // What is left goes with the host's scratch folder.
	}
}

func (e *Executable) exists() bool {
	_, err := os.Stat(e.dir)
	return err == nil
}

// Package polygon reads the problem packages of Codeforces' Polygon: standard ones, which
// lack generated tests and all answers, and full ones for Linux or Windows.
package polygon

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/formats/icpc"
)

// Descriptor is the file that makes a folder a Polygon package.
const Descriptor = "problem.xml"

// reader is the state of one Read.
type reader struct {
	*icpc.Package
	descriptor
	ctx   context.Context
	spool *blob.Spool
	// files are by their paths from the package's root.
	files map[string]archive.File
	// err is the first fault of the disk. Reading goes on as if the file were empty.
	err error
	// script is what is left to run once the package is read.
	script script
}

// Read takes the package in the folder root of files. Its error is the disk's; what is wrong with the package is in its Errors.
func Read(ctx context.Context, spool *blob.Spool, files []archive.File, root string) (*icpc.Package, error) {
	r := &reader{ctx: ctx, spool: spool, files: map[string]archive.File{}}
	files, repeated := archive.Distinct(files)
	for _, file := range files {
		name, inside := strings.CutPrefix(file.Name, root+"/")
		if strings.EqualFold(name, Descriptor) {
			name = Descriptor
		}
		if inside || root == "" {
			r.files[name] = file
		}
	}
	badXML := archive.DecodeXML(spool.Section(r.files[Descriptor].Content), &r.descriptor)
	r.Package = icpc.NewPackage(cmp.Or(r.ShortName, path.Base(root)))
	r.Errors = repeated
	if badXML != nil {
		r.fail(Descriptor, "bad_xml", "problem.xml cannot be read: %.200v", badXML)
		return r.Package, nil
	}
	set := r.chooseTestset()
	r.refuseUnsupported()
	if len(r.Errors) == 0 {
		r.readLimits(set)
		r.readJudges()
		r.readTests(set)
		r.readScoring(set)
		r.readPrograms(set)
		r.readStatements()
	}
	r.keepError(ctx.Err())
	if r.err != nil {
		return nil, fmt.Errorf("read the package: %w", r.err)
	}
	if len(r.Errors) == 0 {
		r.planGeneration()
	}
	return r.Package, nil
}

func (r *reader) chooseTestset() testset {
	sets := r.Judging.Testsets
	if len(sets) == 0 {
		r.fail(Descriptor, "no_tests", "problem.xml has no testset, so it is not that of a Polygon package")
		return testset{}
	}
	chosen := max(0, slices.IndexFunc(sets, func(set testset) bool { return set.Name == "tests" }))
	if len(sets) > 1 {
		r.warn(Descriptor, "test_ignored", "of the %d testsets only %.40q is taken", len(sets), sets[chosen].Name)
	}
	return sets[chosen]
}

func (r *reader) refuseUnsupported() {
	if r.Judging.Runs > 1 {
		r.refuse("programs that run twice on each test")
	}
	for _, resource := range r.Resources {
		for _, asset := range resource.Assets {
			if strings.EqualFold(asset.Name, "solution") {
				r.refuse("files to be compiled with each submission")
				return
			}
		}
	}
	if name := r.namedFile(); name != "" {
		r.warn(Descriptor, "file_io",
			"the package's programs use the file %.80s, but here they read standard input and write standard output: say so in the statement", name)
	}
}

// namedFile is one that solutions read or write in place of a standard stream, or "".
func (r *reader) namedFile() string {
	for _, name := range []string{r.Judging.InputFile, r.Judging.OutputFile} {
		if name != "" && name != "stdin" && name != "stdout" {
			return name
		}
	}
	return ""
}

func (r *reader) readLimits(set testset) {
	limits := &r.Revision.Limits
	limits.TimeMS = set.TimeMS
	if set.TimeMS < problem.MinTimeMS || set.TimeMS > problem.MaxTimeMS {
		r.fail(Descriptor, "bad_setting", "in problem.xml, the time-limit must be from %d to %d ms, not %d", problem.MinTimeMS, problem.MaxTimeMS, set.TimeMS)
	}
	if set.MemoryBytes <= 0 {
		return
	}
	stated := (set.MemoryBytes-1)>>20 + 1
	limits.MemoryMiB = int(max(problem.MinMemoryMiB, min(stated, problem.MaxMemoryMiB)))
	if int64(limits.MemoryMiB) != stated {
		r.warn(Descriptor, "limit_changed", "the memory limit of %d MiB became %d MiB, the nearest that a problem may have", stated, limits.MemoryMiB)
	}
}

// find looks up a path that problem.xml names, which on Windows may have backslashes.
func (r *reader) find(name string) (blob.Ref, bool) {
	file, found := r.files[path.Clean(strings.ReplaceAll(name, `\`, "/"))]
	return file.Content, found && file.Broken == ""
}

// start returns at most the first limit bytes of a file.
func (r *reader) start(ref blob.Ref, limit int64) []byte {
	content, err := blob.ReadPrefix(r.ctx, r.spool, ref, limit)
	r.keepError(err)
	return content
}

func (r *reader) keepError(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) fail(file, code, format string, args ...any) {
	r.Errors = append(r.Errors, archive.Finding(file, code, format, args...))
}

func (r *reader) warn(file, code, format string, args ...any) {
	r.Warnings = append(r.Warnings, archive.Finding(file, code, format, args...))
}

// refuse names a feature without which judging would be wrong.
func (r *reader) refuse(feature string) {
	r.fail(Descriptor, "unsupported", "%s calls for %s, which airjudge does not support", Descriptor, feature)
}

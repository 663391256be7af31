// Package icpc reads, verifies and writes ICPC/Kattis problem packages, in
// the legacy format and in that of 2025-09.
package icpc

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"maps"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/formats/upload"
)

// Package is a problem as read from a package. With any Errors, it must not be installed.
type Package struct {
	// Slug is a valid slug from airjudge.yaml, the folder's name or the archive's, or else empty.
	Slug string
	// Problem has no ID, Slug or Revision. Accepts and Feedback are always set.
	Problem problem.Problem
	// Revision has a time limit of 0 until Verify, where the package states none.
	Revision         problem.Revision
	Errors, Warnings []problem.Finding
	// Generate is set where some tests have no input or no answer yet. It makes them with programs in the
	// languages GenerateNeeds, and comes before Verify. A refusal is an *archive.Error.
	Generate      func(context.Context, upload.Jury) error
	GenerateNeeds []string

	// cases has one entry for each of Revision.Tests.
	cases           []testCase
	inputValidators []program
	examples        []example
	generators      []program
	timing          timing
}

// reader is the state of one Read.
type reader struct {
	*Package
	tree
	ctx   context.Context
	spool *blob.Spool
	// err is the first fault of the disk. Reading goes on as if the file were empty.
	err error

	legacy bool
	// custom means that the package has an output validator of its own.
	custom   bool
	metadata value
	ini      map[string]string
	// extras is nil unless the package has an airjudge.yaml.
	extras  *extras
	configs map[string]value
	// yamlValues counts toward maxYAMLValues.
	yamlValues   int
	programNames archive.Names
	// texLanguages are those whose statement was made from TeX.
	texLanguages []string
}

// Read's error is the disk's; what is wrong with the package is in its Errors.
func Read(ctx context.Context, spool *blob.Spool, files []archive.File) (*Package, error) {
	r := &reader{ctx: ctx, spool: spool, configs: map[string]value{}, programNames: archive.Names{}, Package: NewPackage("")}
	files, r.Errors = archive.Distinct(files)
	root, found := r.findRoot(files)
	if !found {
		return r.Package, nil
	}
	r.tree = newTree(files, root)
	name := path.Base(cmp.Or(root, archive.Stem(files[0].Part)))
	if root == "" && files[0].Part == files[0].Name {
		name = ""
	}
	r.Slug = slugOf(name)

	// With a package that we cannot judge, further findings would only hide the one that matters.
	r.readMetadata()
	if len(r.Errors) == 0 {
		r.readExtras()
		r.substituteConstants()
		r.readLimits()
		r.restoreMarkdown()
		r.readStatements(name)
		r.readChecker()
		r.readTests()
		r.readScoring()
		r.applyExtras()
		r.readDialogues()
		r.checkValidatorArgs()
		r.readInputValidators()
		r.readInputArgs()
		r.readExamples()
		r.readGenerators()
		r.readOrigin()
	}
	r.keepError(ctx.Err())
	if r.err != nil {
		return nil, fmt.Errorf("read the package: %w", r.err)
	}
	return r.Package, nil
}

// findRoot returns the folder of problem.yaml.
func (r *reader) findRoot(files []archive.File) (string, bool) {
	stripped, top := archive.StripTop(files)
	var roots []string
	for _, file := range files {
		if folder, base := path.Split(file.Name); strings.EqualFold(base, "problem.yaml") {
			roots = append(roots, strings.TrimSuffix(folder, "/"))
		}
	}
	switch {
	case len(roots) == 1:
		return roots[0], true
	case slices.Contains(roots, top):
		return top, true
	case len(roots) > 1:
		r.fail("", "several_packages", "the upload holds %d packages, such as %s and %s: import them one at a time", len(roots), roots[0], roots[1])
	case slices.ContainsFunc(stripped, func(file archive.File) bool { return strings.HasPrefix(file.Name, "data/secret/") }):
		r.warn("problem.yaml", "missing_file", "the package has no problem.yaml, so every setting has its default")
		return top, true
	default:
		r.fail("", "not_a_package", "the upload has no problem.yaml or problem.xml, so it is not a problem package: to add plain tests, upload them to a problem")
	}
	return "", false
}

var notInSlug = regexp.MustCompile(`[^a-z0-9_]+`)

func slugOf(name string) string {
	slug := strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(name), "-"), "-_")
	return slug[:min(len(slug), problem.MaxSlugLength)]
}

// keepError keeps the first error, for Read to return.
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

// refuse names a part of the format without which judging would be wrong.
func (r *reader) refuse(file, feature string) {
	r.fail(file, "unsupported", "%s calls for %s, which airjudge does not support", file, feature)
}

// warnMissing warns of a part that the format requires, unless the package is an export, which has only what a problem keeps.
func (r *reader) warnMissing(folder, what string) {
	if r.extras == nil {
		r.warn(folder, "missing_file", "the package has no %s", what)
	}
}

// tree is the files of a package, by their paths from its root.
type tree struct {
	files  map[string]archive.File
	sorted []string
}

func newTree(files []archive.File, root string) tree {
	t := tree{files: make(map[string]archive.File, len(files))}
	for _, file := range files {
		name, inside := strings.CutPrefix(file.Name, root+"/")
		if strings.EqualFold(name, "problem.yaml") {
			name = "problem.yaml"
		}
		if inside || root == "" {
			t.files[name] = file
		}
	}
	t.sorted = slices.Sorted(maps.Keys(t.files))
	return t
}

func (t tree) has(name string) bool {
	_, ok := t.files[name]
	return ok
}

// under lists the files at any depth beneath folder, by their paths from it. Dot files count as absent.
func (t tree) under(folder string) []string {
	first, _ := slices.BinarySearch(t.sorted, folder+"/")
	end, _ := slices.BinarySearch(t.sorted, folder+"0") // '0' follows '/'
	var names []string
	for _, name := range t.sorted[first:end] {
		if inner := name[len(folder):]; !strings.Contains(inner, "/.") {
			names = append(names, inner[1:])
		}
	}
	return names
}

// children lists the files and folders directly in folder.
func (t tree) children(folder string) []string {
	names := t.under(folder)
	for i, name := range names {
		names[i], _, _ = strings.Cut(name, "/")
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// firstFolder returns the first of folders that holds a file, or else the first.
func (t tree) firstFolder(folders ...string) string {
	return folders[max(0, slices.IndexFunc(folders, func(folder string) bool { return len(t.under(folder)) > 0 }))]
}

// need returns a file that the problem cannot do without.
func (r *reader) need(name string) (blob.Ref, bool) {
	file, ok := r.files[name]
	if file.Broken != "" {
		r.fail(name, "broken_link", "%s", file.Broken)
	}
	return file.Content, ok && file.Broken == ""
}

// text returns a needed file as UTF-8 with LF line ends, or "" if it is not there.
func (r *reader) text(name string, limit int64) string {
	ref, ok := r.need(name)
	if !ok {
		return ""
	}
	if ref.Size > limit {
		r.fail(name, "file_too_large", "%s is larger than the %d KiB that it may be", name, limit>>10)
		return ""
	}
	return text.WithLF(string(text.Decode(r.start(ref, limit))))
}

// start returns at most the first limit bytes of a file.
func (r *reader) start(ref blob.Ref, limit int64) []byte {
	content, err := blob.ReadPrefix(r.ctx, r.spool, ref, limit)
	r.keepError(err)
	return content
}

// replace gives a file other contents.
func (r *reader) replace(name, content string) {
	file := r.files[name]
	ref, err := r.spool.Add(strings.NewReader(content))
	file.Content = ref
	r.keepError(err)
	r.files[name] = file
}

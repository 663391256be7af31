// Package testcases reads, uploads, generates and changes the tests of a problem.
package testcases

import (
	"archive/zip"
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/inquiries"
	"github.com/airjudge/airjudge/internal/app/limits"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/store"
)

// Service holds the use cases of tests.
type Service struct {
	store  *store.Store
	limits *limits.Limiter
	asker  *inquiries.Asker
}

// New returns a Service.
func New(db *store.Store, limiter *limits.Limiter, asker *inquiries.Asker) *Service {
	return &Service{store: db, limits: limiter, asker: asker}
}

func viewTest(test problem.Test) wire.Test {
	return wire.Test{Name: test.Name, Visibility: string(test.Visibility), Group: test.Group}
}

// Names lists the names of tests, in their order.
func Names(tests []problem.Test) []string {
	return list.Map(tests, func(test problem.Test) string { return test.Name })
}

func viewTests(grant access.Grant, revision *problem.Revision) wire.Tests {
	return wire.Tests{Revision: revision.Number, Items: list.Map(readable(grant, revision), viewTest)}
}

// findTest refuses a test that the grant does not show as if it did not exist.
func findTest(grant access.Grant, revision *problem.Revision, name string) (problem.Test, error) {
	tests := readable(grant, revision)
	i := slices.IndexFunc(tests, func(test problem.Test) bool { return test.Name == name })
	if i < 0 {
		return problem.Test{}, refusal.NoSuch("test", name)
	}
	return tests[i], nil
}

// List returns those whose inputs the caller may read.
func (svc *Service) List(ctx context.Context, c caller.Caller, slug string) (wire.Tests, error) {
	p, revision, err := problems.Current(ctx, svc.store, c, slug)
	if err != nil {
		return wire.Tests{}, err
	}
	return viewTests(c.GrantOn(p), revision), nil
}

// findFor returns a test whose input the caller may read and, with withAnswer, its answer too.
func (svc *Service) findFor(ctx context.Context, c caller.Caller, slug, name string, withAnswer bool) (problem.Problem, problem.Test, error) {
	p, revision, err := problems.Current(ctx, svc.store, c, slug)
	if err != nil {
		return p, problem.Test{}, err
	}
	grant := c.GrantOn(p)
	test, err := findTest(grant, revision, name)
	if err != nil {
		return p, problem.Test{}, err
	}
	if withAnswer && !grant.SeesAnswer(test) {
		if err := grant.Require(access.Users); err != nil {
			return p, problem.Test{}, err
		}
		return p, problem.Test{}, refusal.Forbid("only admins see the answer to an open test")
	}
	return p, test, nil
}

// Input returns a test's input.
func (svc *Service) Input(ctx context.Context, c caller.Caller, slug, name string) (transfer.Download, error) {
	p, test, err := svc.findFor(ctx, c, slug, name, false)
	file := transfer.Blob(ctx, svc.store, name+".in", transfer.PlainText, test.Input)
	file.Revision = p.Revision
	return file, err
}

// Answer returns a test's answer.
func (svc *Service) Answer(ctx context.Context, c caller.Caller, slug, name string) (transfer.Download, error) {
	p, test, err := svc.findFor(ctx, c, slug, name, true)
	file := transfer.Blob(ctx, svc.store, name+".ans", transfer.PlainText, test.Answer)
	file.Revision = p.Revision
	return file, err
}

// Zip returns every input and answer that the caller may read.
func (svc *Service) Zip(ctx context.Context, c caller.Caller, slug string) (transfer.Download, error) {
	p, revision, err := problems.Current(ctx, svc.store, c, slug)
	if err != nil {
		return transfer.Download{}, err
	}
	grant := c.GrantOn(p)
	var files []problem.File
	for _, test := range readable(grant, revision) {
		files = append(files, problem.File{Name: test.Name + ".in", Content: test.Input})
		if grant.SeesAnswer(test) {
			files = append(files, problem.File{Name: test.Name + ".ans", Content: test.Answer})
		}
	}
	write := func(w io.Writer) error { return svc.writeZip(ctx, w, files, revision.CreatedAt) }
	return transfer.Download{Name: slug + "-tests.zip", ContentType: "application/zip", Size: -1, Revision: p.Revision, Write: write}, nil
}

func (svc *Service) writeZip(ctx context.Context, w io.Writer, files []problem.File, modified time.Time) error {
	zipped := zip.NewWriter(w)
	for _, file := range files {
		entry, err := zipped.CreateHeader(&zip.FileHeader{Name: file.Name, Method: zip.Deflate, Modified: modified})
		if err != nil {
			return err
		}
		if err := transfer.CopyBlob(ctx, svc.store, entry, file.Content); err != nil {
			return err
		}
	}
	return zipped.Close()
}

func checkVisibility(given string) error {
	return check.EmptyOrOneOf("visibility", problem.Visibility(given), problem.Sample, problem.Open, problem.Hidden)
}

func checkGroup(group string) error {
	if group != "" && slices.ContainsFunc(strings.Split(group, "/"), func(name string) bool { return strings.Trim(name, ".") == "" }) {
		return refusal.Invalidf("invalid_group", "the group %.80q must be names joined by '/', such as secret/small", group)
	}
	return check.Text("group", group, archive.MaxPathBytes)
}

// Update changes a test's visibility or group.
func (svc *Service) Update(ctx context.Context, c caller.Caller, slug, name string, patch wire.TestPatch) (wire.Tests, error) {
	return svc.UpdateMany(ctx, c, slug, []string{name}, patch)
}

// UpdateMany is Update for several, in one revision.
func (svc *Service) UpdateMany(ctx context.Context, c caller.Caller, slug string, names []string, patch wire.TestPatch) (wire.Tests, error) {
	return svc.editTests(ctx, c, slug, names, "test.update", "changed", func(revision *problem.Revision, picked func(problem.Test) bool) error {
		for i := range revision.Tests {
			test := &revision.Tests[i]
			if !picked(*test) {
				continue
			}
			if patch.Group != nil {
				test.Group = *patch.Group
			}
			if patch.Visibility != nil && *patch.Visibility != "" {
				if err := checkVisibility(*patch.Visibility); err != nil {
					return err
				}
				test.Visibility = problem.Visibility(*patch.Visibility)
			}
			if err := checkGroup(test.Group); err != nil {
				return err
			}
		}
		return nil
	})
}

// Delete makes a revision without a test.
func (svc *Service) Delete(ctx context.Context, c caller.Caller, slug, name string) (wire.Tests, error) {
	return svc.DeleteMany(ctx, c, slug, []string{name})
}

// DeleteMany is Delete for several, in one revision.
func (svc *Service) DeleteMany(ctx context.Context, c caller.Caller, slug string, names []string) (wire.Tests, error) {
	return svc.editTests(ctx, c, slug, names, "test.delete", "deleted", func(revision *problem.Revision, picked func(problem.Test) bool) error {
		revision.Tests = slices.DeleteFunc(revision.Tests, picked)
		return nil
	})
}

func (svc *Service) editTests(ctx context.Context, c caller.Caller, slug string, names []string, action, did string,
	change func(revision *problem.Revision, picked func(problem.Test) bool) error,
) (wire.Tests, error) {
	note := did + " the tests " + problem.SomeOf(names)
	if len(names) == 1 {
		note = did + " the test " + names[0]
	}
	edited, err := problems.Edit(ctx, svc.store, c, store.Edit{Slug: slug, Action: action, Note: note, Apply: func(e *store.Editable) error {
		picked := map[string]bool{}
		for _, test := range e.Current.Tests {
			picked[test.Name] = false
		}
		for _, name := range names {
			if _, exists := picked[name]; !exists {
				return refusal.NoSuch("test", name)
			}
			picked[name] = true
		}
		return change(e.Current, func(test problem.Test) bool { return picked[test.Name] })
	}})
	if err != nil {
		return wire.Tests{}, err
	}
	return viewTests(c.GrantOn(edited.Problem), edited.Current), nil
}

// Trace traces a test whose answer the caller may see.
func (svc *Service) Trace(ctx context.Context, c caller.Caller, slug, name string, rounds wire.TraceRange) (wire.Trace, error) {
	p, test, err := svc.findFor(ctx, c, slug, name, true)
	if err != nil {
		return wire.Trace{}, err
	}
	if !c.GrantOn(p).SeesExplanations() {
		return wire.Trace{}, refusal.Forbid("this problem gives no traces")
	}
	if _, err := problems.OracleOf(slug, p.Engine); err != nil {
		return wire.Trace{}, err
	}
	content, err := blob.ReadAll(ctx, svc.store, test.Input)
	if err != nil {
		return wire.Trace{}, err
	}
	return problems.Trace(ctx, p.Engine, content, "", rounds)
}

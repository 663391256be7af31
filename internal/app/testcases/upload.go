package testcases

import (
	"context"
	"fmt"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/inquiries"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/formats/upload"
	"github.com/airjudge/airjudge/internal/store"
)

// Upload stores all of the tests, or none.
func (svc *Service) Upload(ctx context.Context, c caller.Caller, slug string, in wire.NewTests, options wire.UploadOptions) (wire.Upload, error) {
	return svc.upload(ctx, c, slug, options, func(spool *blob.Spool, how archive.Options) (set upload.Set, err error) {
		if len(in.Tests) == 0 {
			set.Fail("", "no_tests", "the upload holds no test")
		}
		// Each test may add a finding, so too many are refused before any is looked at.
		if len(in.Tests) > upload.MaxTests {
			return set, problems.CheckRevision(&problem.Revision{Tests: make([]problem.Test, len(in.Tests))})
		}
		seen := map[string]bool{}
		for _, given := range in.Tests {
			if err := addTest(&set, spool, given, seen[given.Name], how); err != nil {
				return set, err
			}
			seen[given.Name] = true
		}
		return set, nil
	})
}

// addTest puts a test into set, or else a finding that says what is wrong with it.
func addTest(set *upload.Set, spool *blob.Spool, given wire.NewTest, repeated bool, how archive.Options) error {
	nameErr := problem.CheckTestName(given.Name)
	badField, hasBadField := refusal.As(checkTestFields(given))
	switch {
	case nameErr != nil:
		set.Fail(fmt.Sprintf("%.200s", given.Name), "invalid_name", "%v", nameErr)
	case repeated:
		set.Fail(given.Name, "duplicate_name", "the upload has two tests named %s", given.Name)
	case hasBadField:
		set.Fail(given.Name, badField.Code, "%s", badField.Detail)
	case given.Input == nil:
		set.Fail(given.Name, "missing_input", "the test has no input")
	case given.Answer == nil && !how.AnswersOptional:
		set.Fail(given.Name, "missing_answer", "the test has no answer, and the problem has no engine or solution to compute one")
	default:
		return spoolTest(set, spool, given, how)
	}
	return nil
}

func checkTestFields(given wire.NewTest) error {
	if err := checkVisibility(given.Visibility); err != nil {
		return err
	}
	return checkGroup(given.Group)
}

func spoolTest(set *upload.Set, spool *blob.Spool, given wire.NewTest, how archive.Options) (err error) {
	add := func(part, content string) (blob.Ref, error) {
		ref, err := spool.Add(strings.NewReader(content))
		if err != nil || how.Raw {
			return ref, err
		}
		ref, warnings, err := archive.Convert(spool, given.Name, part, ref)
		set.Warnings = append(set.Warnings, warnings...)
		return ref, err
	}
	test := problem.Test{Name: given.Name, Group: given.Group, Visibility: problem.Visibility(given.Visibility)}
	if test.Input, err = add("input", *given.Input); err != nil {
		return err
	}
	if given.Answer != nil {
		if test.Answer, err = add("answer", string(*given.Answer)); err != nil {
			return err
		}
	}
	set.Tests = append(set.Tests, test)
	return nil
}

// UploadFiles is Upload for loose files and archives.
func (svc *Service) UploadFiles(ctx context.Context, c caller.Caller, slug string, parts transfer.Parts, options wire.UploadOptions) (wire.Upload, error) {
	return svc.upload(ctx, c, slug, options, func(spool *blob.Spool, how archive.Options) (upload.Set, error) {
		files, err := transfer.Collect(parts, transfer.NewCollector(c, spool, archive.AdminLimits(), options.Encoding), nil)
		if err != nil {
			return upload.Set{}, err
		}
		return upload.Pair(spool, files, how)
	})
}

// CheckUploadOptions refuses an unknown visibility or mode.
func CheckUploadOptions(options wire.UploadOptions) error {
	if err := checkVisibility(options.Visibility); err != nil {
		return err
	}
	return check.EmptyOrOneOf("mode", options.Mode, "add", "replace")
}

func (svc *Service) upload(ctx context.Context, c caller.Caller, slug string, options wire.UploadOptions,
	read func(*blob.Spool, archive.Options) (upload.Set, error),
) (result wire.Upload, err error) {
	p, revision, err := problems.Managed(ctx, svc.store, c, slug)
	if err != nil {
		return result, err
	}
	if err := CheckUploadOptions(options); err != nil {
		return result, err
	}
	oracle, hasOracle := explain.OracleOf(p.Engine)
	_, hasSolution := revision.Answerer()
	err = svc.limits.WithSpool(c, func(spool *blob.Spool) error {
		set, err := read(spool, archive.Options{Raw: options.Raw, AnswersOptional: hasOracle || hasSolution || revision.Interactor != nil})
		if err == nil && revision.Interactor != nil {
			err = giveEmptyAnswers(spool, set.Tests)
		}
		if err != nil {
			return err
		}
		if err := problems.CheckRevision(&problem.Revision{Tests: set.Tests}); err != nil {
			return err
		}
		if hasOracle {
			if err := set.Solve(ctx, oracle, spool); err != nil {
				return err
			}
		} else {
			done, err := svc.checkByPrograms(ctx, c, managed{p, revision}, &set, spool)
			if err != nil {
				return err
			}
			defer done()
		}
		if len(set.Errors) > 0 {
			return refusal.WithFindings(refusal.Invalid, "invalid_tests", set.Errors, set.Warnings)
		}
		merged, settled, err := svc.merge(ctx, c, slug, *revision, set, spool, options)
		if err != nil {
			return err
		}
		if hasOracle {
			set.Warnings = append(set.Warnings, svc.warnIfWeak(ctx, explain.Problem{Oracle: oracle, Revision: revision}, spool, merged.Tests)...)
		}
		result = wire.Upload{Revision: merged.Number, Tests: list.Map(settled, viewTest), Warnings: convert.Findings(set.Warnings), Ignored: convert.OrEmpty(set.Ignored)}
		return nil
	})
	return result, err
}

// merge returns the revision that an upload makes or, in a dry run, would make of current.
func (svc *Service) merge(ctx context.Context, c caller.Caller, slug string, current problem.Revision, set upload.Set, blobs blob.Source,
	options wire.UploadOptions,
) (merged *problem.Revision, settled []problem.Test, err error) {
	apply := func(revision *problem.Revision) {
		revision.Tests, settled = upload.Merge(revision.Tests, set.Tests, problem.Visibility(options.Visibility), options.Mode == "replace")
		revision.SetAside(set.SetAside)
		merged = revision
	}
	if options.DryRun {
		apply(&current)
		return merged, settled, problems.CheckRevision(merged)
	}
	_, err = problems.Edit(ctx, svc.store, c, store.Edit{
		Slug: slug, Action: "tests.upload", Note: "uploaded " + problem.SomeOf(Names(set.Tests)), Blobs: blobs,
		Apply: func(e *store.Editable) error {
			if !e.Current.AnswersInputsAs(&current) {
				return inquiries.ErrChanged
			}
			apply(e.Current)
			return nil
		},
	})
	return merged, settled, err
}

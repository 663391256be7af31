package submissions

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/languages"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/app/wait"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/formats/archive"
)

// SubmitFiles is Submit for a form with one source file, or with outputs named after their tests.
func (svc *Service) SubmitFiles(ctx context.Context, c caller.Caller, parts transfer.Parts, waitFor wait.Options) (wire.Submission, error) {
	if err := c.Require(access.Users); err != nil {
		return wire.Submission{}, err
	}
	var stored accepted
	err := svc.limits.WithSpool(c, func(spool *blob.Spool) error {
		var in wire.NewSubmission
		typed := map[string]blob.Ref{}
		collector := transfer.NewCollector(c, spool, archive.SolverLimits(), "")
		collector.AnyNames = true
		files, err := transfer.Collect(parts, collector, func(part transfer.Part) (err error) {
			switch {
			case part.AnswerTo != "":
				typed[part.AnswerTo], err = spool.Add(part.Content)
				return err
			case part.Field == "encoding":
				return readEncoding(collector, part)
			}
			return readSubmissionField(&in, part)
		})
		if err != nil {
			return err
		}
		outputs := &outputFiles{spool: spool, Files: files, Typed: typed}
		if len(typed) == 0 {
			if outputs, err = takeSource(ctx, &in, spool, files); err != nil {
				return err
			}
		}
		stored, err = svc.accept(ctx, c, in, outputs)
		return err
	})
	if err != nil {
		return wire.Submission{}, err
	}
	return svc.acknowledge(ctx, c, stored, waitFor)
}

func readEncoding(collector *archive.Collector, part transfer.Part) error {
	encoding, err := transfer.ReadField(part)
	if err != nil || encoding == "" {
		return err
	}
	if len(collector.Files()) > 0 {
		return refusal.Invalidf("invalid_request", "the encoding must come before the files, or in the query")
	}
	collector.Encoding = encoding
	return archive.CheckEncoding(encoding)
}

func readSubmissionField(in *wire.NewSubmission, part transfer.Part) (err error) {
	switch part.Field {
	case "problem":
		in.Problem, err = transfer.ReadField(part)
	case "language":
		in.Language, err = transfer.ReadField(part)
	case "reference":
		in.Reference, err = transfer.ReadField(part)
	case "assignment":
		in.Assignment, err = transfer.ReadField(part)
	case "user":
		in.User, err = transfer.ReadField(part)
	case "source":
		source, err := transfer.ReadAtMost(part.Content, "a source", languages.MaxSourceBytes)
		in.Source = string(source)
		in.Language = cmp.Or(in.Language, languages.OfFile(part.FileName))
		return err
	case "revision":
		value, err := transfer.ReadField(part)
		if err != nil {
			return err
		}
		if in.Revision, err = strconv.Atoi(cmp.Or(value, "0")); err != nil {
			return refusal.Invalidf("unknown_revision", "revision must be a number, not %.40q", value)
		}
	default:
		return transfer.UnknownField(part, "problem, assignment, file, language, source, reference, revision and user")
	}
	return err
}

// takeSource moves a program into in, or else returns the files as outputs.
func takeSource(ctx context.Context, in *wire.NewSubmission, spool *blob.Spool, files []archive.File) (*outputFiles, error) {
	isSource := func(file archive.File) bool { return languages.OfFile(file.Name) != "" }
	switch {
	case len(files) == 0:
		return nil, nil
	case in.Source != "" || in.Language == "" && !slices.ContainsFunc(files, isSource):
		return &outputFiles{spool: spool, Files: files}, nil
	case len(files) > 1:
		return nil, refusal.Invalidf("too_many_files", "a program is one source file, sent alone, but %d files came", len(files))
	case files[0].Broken != "":
		return nil, refusal.Invalidf("broken_link", "%s", files[0].Broken)
	}
	if err := check.Size("a source", files[0].Content.Size, languages.MaxSourceBytes); err != nil {
		return nil, err
	}
	source, err := blob.ReadAll(ctx, spool, files[0].Content)
	in.Source = string(source)
	in.Language = cmp.Or(in.Language, languages.OfFile(files[0].Name))
	return nil, err
}

// outputFiles are answers that came as files.
type outputFiles struct {
	spool *blob.Spool
	Files []archive.File
	// Typed has the answers that were typed beside them, by test.
	Typed map[string]blob.Ref `json:",omitempty"`
}

func (o *outputFiles) answers(ctx context.Context, testNames []string) (map[string]submission.Answer, error) {
	outputs, errs := archive.Outputs(o.Files, testNames)
	if len(errs) > 0 {
		if len(o.Files) == 1 && errs[0].Code == "unknown_test" {
			errs[0].Message += "; if it is a program, give its language, one of: " + strings.Join(languages.IDs(), ", ")
		}
		return nil, refusal.WithFindings(refusal.Invalid, errs[0].Code, errs, nil)
	}
	// A file wins, since a page fills its fields from a draft or an earlier submission, and a file is always chosen afresh.
	for name, typed := range o.Typed {
		if _, dropped := outputs[name]; !dropped {
			outputs[name] = typed
		}
	}
	answers := make(map[string]submission.Answer, len(outputs))
	for name, raw := range outputs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		answer, err := o.decode(raw)
		if err != nil {
			return nil, err
		}
		answers[name] = answer
	}
	return answers, nil
}

// decode turns a file into an answer, which holds its text if that is short.
func (o *outputFiles) decode(raw blob.Ref) (submission.Answer, error) {
	decoded, err := o.spool.Add(text.NewDecoder(o.spool.Section(raw)))
	if err != nil {
		return submission.Answer{}, err
	}
	if decoded.Size <= inlineAnswerBytes {
		content, err := io.ReadAll(o.spool.Section(decoded))
		if err != nil {
			return submission.Answer{}, err
		}
		if fitsInline(content) {
			return submission.Answer{Text: string(content)}, nil
		}
	}
	return submission.Answer{Blob: &decoded}, nil
}

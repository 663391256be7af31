package client

import (
	"context"
	"iter"
	"net/http"
	"strconv"

	"github.com/airjudge/airjudge/client/wire"
)

// Submit sends answers or a program. It returns once they are stored, unless told to Wait.
func (c *Client) Submit(ctx context.Context, submission wire.NewSubmission, options ...Option) (wire.Submission, error) {
	return post[wire.Submission](ctx, c, "/v1/submissions", submission, before(options, freshKey()))
}

// SubmitFiles is Submit with files in place of Answers and Source: one source
// file, or outputs named after their tests, loose or zipped.
func (c *Client) SubmitFiles(ctx context.Context, submission wire.NewSubmission, files []File, options ...Option) (wire.Submission, error) {
	fields := map[string]string{
		"problem": submission.Problem, "language": submission.Language,
		"reference": submission.Reference, "user": submission.User, "assignment": submission.Assignment,
	}
	if submission.Revision != 0 {
		fields["revision"] = strconv.Itoa(submission.Revision)
	}
	return post[wire.Submission](ctx, c, "/v1/submissions", Form{Fields: fields, Files: files}, before(options, freshKey()))
}

// Submission returns a submission with its tests.
func (c *Client) Submission(ctx context.Context, id string, options ...Option) (wire.Submission, error) {
	return get[wire.Submission](ctx, c, route("/v1/submissions/%s", id), options)
}

// UpdateSubmission has a submission ignored, or counted again. It is for the staff of its course.
func (c *Client) UpdateSubmission(ctx context.Context, id string, patch wire.SubmissionPatch, options ...Option) (wire.Submission, error) {
	return call[wire.Submission](ctx, c, http.MethodPatch, route("/v1/submissions/%s", id), patch, options)
}

// Submissions lists the submissions that the caller may see, the newest first.
func (c *Client) Submissions(ctx context.Context, filter wire.SubmissionFilter, options ...Option) iter.Seq2[wire.SubmissionSummary, error] {
	return list[wire.SubmissionSummary](ctx, c, "/v1/submissions", before(options, queryOf(filter)))
}

// Source returns the program of a submission.
func (c *Client) Source(ctx context.Context, id string, options ...Option) (*Download, error) {
	return c.download(ctx, route("/v1/submissions/%s/source", id), options)
}

// Answers lists the answers of a submission.
func (c *Client) Answers(ctx context.Context, id string, options ...Option) iter.Seq2[wire.SubmittedAnswer, error] {
	return list[wire.SubmittedAnswer](ctx, c, route("/v1/submissions/%s/answers", id), options)
}

// Judgements lists every grading of a submission.
func (c *Client) Judgements(ctx context.Context, id string, options ...Option) iter.Seq2[wire.Judgement, error] {
	return list[wire.Judgement](ctx, c, route("/v1/submissions/%s/judgements", id), options)
}

// SubmissionTrace returns the engine's steps on a submission's counterexample.
func (c *Client) SubmissionTrace(ctx context.Context, id string, rounds wire.TraceRange, options ...Option) (wire.Trace, error) {
	return get[wire.Trace](ctx, c, route("/v1/submissions/%s/trace", id), before(options, queryOf(rounds)))
}

// CreateRun tries a program on the samples or on one's own input, without submitting it.
func (c *Client) CreateRun(ctx context.Context, run wire.NewRun, options ...Option) (wire.Run, error) {
	return post[wire.Run](ctx, c, "/v1/runs", run, before(options, freshKey()))
}

// CreateRunFromBytes is CreateRun for a source or an input in any encoding, which JSON could not carry.
func (c *Client) CreateRunFromBytes(ctx context.Context, run wire.NewRun, options ...Option) (wire.Run, error) {
	form := Form{
		Fields: map[string]string{"problem": run.Problem, "language": run.Language},
		Files:  []File{FileOf("source", []byte(run.Source))},
	}
	if run.Input != nil {
		input := FileOf("input", []byte(*run.Input))
		input.Field = "input"
		form.Files = append(form.Files, input)
	}
	return post[wire.Run](ctx, c, "/v1/runs", form, before(options, freshKey()))
}

// Run returns the progress or outcome of CreateRun.
func (c *Client) Run(ctx context.Context, id string, options ...Option) (wire.Run, error) {
	return get[wire.Run](ctx, c, route("/v1/runs/%s", id), options)
}

// RunTrace returns the engine's steps on the input of a run.
func (c *Client) RunTrace(ctx context.Context, id string, rounds wire.TraceRange, options ...Option) (wire.Trace, error) {
	return get[wire.Trace](ctx, c, route("/v1/runs/%s/trace", id), before(options, queryOf(rounds)))
}

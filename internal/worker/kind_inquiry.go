package worker

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/engine/inputformat/infer"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/formats/upload"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/judge/vet"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

func init() {
	register(kind{
		name:      job.Inquiry,
		subject:   "inquiry",
		run:       func(w *worker, t *task) error { return w.answerInquiry(t, nil) },
		runInSlot: (*worker).answerInquiry,
		// Somebody waits for the reply, and can ask again.
		retry:  retry{maxTries: 2, backoff: usualRetry.backoff},
		giveUp: (*worker).giveUpImport,
		yields: true,
	})
}

// inquiry is one try at a store.Inquiry.
type inquiry struct {
	store.Inquiry
	w        *worker
	slot     *runner.Slot
	revision *problem.Revision
	// spool takes the files of the reply.
	spool  *blob.Spool
	report store.ImportReport
}

var questions = map[store.Question]func(*inquiry, context.Context) error{
	store.VetProgram:      (*inquiry).vetProgram,
	store.CheckTests:      (*inquiry).checkTests,
	store.DraftFormat:     (*inquiry).draftFormat,
	store.CheckFormat:     (*inquiry).checkFormat,
	store.MeasureStrength: (*inquiry).measureStrength,
	store.Strengthen:      (*inquiry).makeTests,
	store.GenerateTests:   (*inquiry).makeTests,
	store.ShrinkHidden:    (*inquiry).shrinkHidden,
}

// answerInquiry has no slot for one that runs no program.
func (w *worker) answerInquiry(t *task, slot *runner.Slot) error {
	ctx, cancel := context.WithTimeout(t.ctx, prepareDeadline)
	defer cancel()
	stored, err := w.store.Import(ctx, t.Subject)
	if errors.Is(err, store.ErrNotFound) {
		return w.finish(t)
	}
	if err != nil {
		return err
	}
	q := &inquiry{Inquiry: *stored.Request.Inquiry, w: w, slot: slot}
	answer, known := questions[q.Question]
	if !known {
		return fmt.Errorf("this worker is too old for the question %q", q.Question)
	}
	if q.revision, err = w.store.Revision(ctx, q.ProblemID, q.Revision); err != nil {
		return err
	}
	if q.spool, err = blob.NewSpool(); err != nil {
		return err
	}
	defer q.spool.Close()
	if err := answer(q, ctx); err != nil {
		return err
	}
	defer w.queue.Hint(queue.Import.Of(stored.ID))
	return w.store.RecordInquiry(ctx, t.Lease, stored.ID, q.report, q.spool)
}

func (q *inquiry) vetProgram(ctx context.Context) error {
	vetter := vet.Vetter{Slot: q.slot, Blobs: q.w.blobs, Revision: q.revision}
	vetted, err := vetter.Program(ctx, *q.Program)
	if err != nil {
		return err
	}
	q.report = store.ImportReport{Errors: vetted.Rejected, Warnings: vetted.Warnings, Reply: store.Reply{Program: &vetted.Program}}
	return nil
}

func (q *inquiry) checkTests(ctx context.Context) error {
	set := upload.Set{Tests: q.Tests}
	jury := upload.Jury{Slot: q.slot, Spool: q.spool, Blobs: q.spool.Over(q.w.blobs), Revision: q.revision}
	if err := set.Validate(ctx, jury); err != nil {
		return err
	}
	if err := set.AnswerByStoredSolutions(ctx, jury); err != nil {
		return err
	}
	q.report = store.ImportReport{Errors: set.Errors, Warnings: set.Warnings}
	if len(set.Errors) == 0 {
		q.report.Reply.Tests = set.Tests
		q.report.Reply.SetAside = set.SetAside
	}
	return nil
}

func (q *inquiry) checkFormat(ctx context.Context) error {
	set, err := upload.HoldToFormat(ctx, q.w.blobs, q.revision.Tests, q.Text)
	q.report = store.ImportReport{Errors: set.Errors, Warnings: set.Warnings}
	return err
}

func (q *inquiry) draftFormat(ctx context.Context) error {
	tests, err := upload.TestsForDraft(ctx, q.w.blobs, q.revision.Tests)
	if err != nil {
		return err
	}
	draft, undrafted := infer.Draft(tests)
	if undrafted != nil {
		q.report.Warnings = []problem.Finding{{Code: "no_draft", Message: undrafted.Error()}}
	}
	q.report.Reply.Text = draft
	return nil
}

// openOracle uses the pool if that is ready, and does not wait for it.
func (q *inquiry) openOracle(ctx context.Context) (*programsOracle, error) {
	pool, err := q.w.preparedPool(ctx, q.ProblemID, q.Revision)
	if err != nil && !errors.Is(err, errPoolNotReady) {
		return nil, err
	}
	return q.w.openOracle(ctx, q.slot, q.ProblemID, q.revision, explain.ProgramOptions{Pool: pool})
}

func (q *inquiry) measureStrength(ctx context.Context) error {
	oracle, err := q.openOracle(ctx)
	if err != nil {
		return err
	}
	defer oracle.close(ctx)
	report, err := oracle.Strength(ctx)
	if err != nil {
		return err
	}
	strength := store.Strength{Total: report.Total, Missed: list.Map(report.Missed, func(m explain.Mistake) string { return m.ID })}
	q.report.Reply.Strength = &strength
	return q.w.store.SetStrength(ctx, q.ProblemID, q.Revision, strength)
}

func (q *inquiry) makeTests(ctx context.Context) error {
	oracle, err := q.openOracle(ctx)
	if err != nil {
		return err
	}
	defer oracle.close(ctx)
	var made []explain.NewTest
	if q.Question == store.Strengthen {
		made, err = oracle.Strengthen(ctx, []byte(q.Text))
	} else {
		made, err = oracle.Generate(ctx, q.Count, []byte(q.Text))
	}
	if err != nil {
		return err
	}
	model := q.revision.ModelTest()
	for _, each := range made {
		test := problem.Test{ValidatorArgs: model.ValidatorArgs, InputArgs: model.InputArgs}
		if test.Input, err = q.spool.Add(bytes.NewReader(each.Input)); err != nil {
			return err
		}
		if test.Answer, err = q.spool.Add(bytes.NewReader(each.Answer)); err != nil {
			return err
		}
		q.report.Reply.Tests = append(q.report.Reply.Tests, test)
	}
	return nil
}

func (q *inquiry) shrinkHidden(ctx context.Context) error {
	s, err := q.w.store.AsJudged(ctx, q.JudgementID)
	if err != nil {
		return err
	}
	program, err := q.w.program(ctx, s.Language, s.Source)
	if err != nil {
		return err
	}
	request := explain.Request{Revision: q.revision, Blobs: q.w.blobs, Program: program, Tests: s.Judgement.Tests}
	var hasEngine bool
	request.Oracle, hasEngine = explain.OracleOf(s.Engine)
	if !hasEngine {
		oracle, err := q.openOracle(ctx)
		if err != nil {
			return err
		}
		defer oracle.close(ctx)
		request.Oracle = oracle.Programs
	}
	explanation, err := explain.ShrinkHidden(ctx, q.slot, request)
	q.report.Reply.Explanation = new(withSummary(explanation, q.revision))
	return err
}

package store

import (
	"context"
	"math"

	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/store/db"
)

// gradingKinds are the kinds of job whose subject is a submission, and whose result is a judgement.
var gradingKinds = texts(job.Grade, job.Rejudge)

// Graded is the result of a grade or a rejudge job.
type Graded struct {
	Lease    job.Lease
	Revision int
	Result   submission.Result
	Rank     submission.Rank
	// ExplainLane is empty where there is nothing to explain.
	ExplainLane job.Lane
	// Challengeable means that it has passed every test, and that fresh inputs can be made.
	Challengeable bool
}

// Recorded is what storing results did.
type Recorded struct {
	// Finished has the ids of the jobs whose lease was still held.
	Finished []int64
	// FollowUps are the explanations and deliveries that were queued. A challenge is not due at once, so it is left to the sweep.
	FollowUps []job.Ticket
}

// Record stores each result whose lease is still held, and deletes its job, in one round trip and one
// transaction. The job of a judge_error is listed as failed, so that an admin hears of it and can retry it.
func (s *Store) Record(ctx context.Context, results []Graded) (Recorded, error) {
	judgements := judgementColumns(results)
	jobs := db.FinishGradingsParams{JobIDs: judgements.JobIDs, Tokens: judgements.Tokens, Verdicts: judgements.Verdicts, Faults: judgements.Faults}
	var finished []int64
	followUps, err := s.countJudgements(ctx, math.MaxInt32,
		exec((*db.Queries).AddJudgements, judgements),
		query((*db.Queries).FinishGradings, jobs, &finished))
	if err != nil {
		return Recorded{}, wrap("record results", err)
	}
	return Recorded{Finished: finished, FollowUps: followUps}, nil
}

// countJudgements runs the first steps, one of which must name the candidates, and then makes those
// count that should and queues what follows from that. It returns up to maxTickets of each kind of job.
func (s *Store) countJudgements(ctx context.Context, maxTickets int, first ...step) ([]job.Ticket, error) {
	followUp := db.QueueFollowUpsParams{ChallengeDelay: challengeDelay, MaxRows: maxTickets}
	deliver := db.QueueDeliveriesParams{Kind: string(job.Webhook), Lane: string(job.Webhooks), MaxRows: maxTickets}
	var explanations []db.QueueFollowUpsRow
	var deliveries []db.QueueDeliveriesRow
	steps := append(first,
		(*db.Queries).DecideWhichCount,
		exec((*db.Queries).ClearFailedGradings, gradingKinds),
		query((*db.Queries).QueueFollowUps, followUp, &explanations),
		query((*db.Queries).QueueDeliveries, deliver, &deliveries))
	if err := s.onQueue(ctx, steps...); err != nil {
		return nil, err
	}
	var tickets []job.Ticket
	for _, row := range explanations {
		tickets = append(tickets, job.Ticket{ID: row.ID, Lane: job.Lane(row.Lane)})
	}
	for _, row := range deliveries {
		tickets = append(tickets, job.Ticket{ID: row.ID, Lane: job.Lane(row.Lane)})
	}
	return tickets, nil
}

func judgementColumns(results []Graded) db.AddJudgementsParams {
	var columns db.AddJudgementsParams
	for _, graded := range results {
		result := graded.Result
		columns.JobIDs = append(columns.JobIDs, graded.Lease.JobID)
		columns.Tokens = append(columns.Tokens, graded.Lease.Token)
		columns.Revisions = append(columns.Revisions, graded.Revision)
		columns.Verdicts = append(columns.Verdicts, string(result.Verdict))
		columns.Passed = append(columns.Passed, result.Passed)
		columns.Totals = append(columns.Totals, result.Total)
		columns.Scored = append(columns.Scored, result.Score != nil)
		columns.Scores = append(columns.Scores, orZero(result.Score))
		columns.Merits = append(columns.Merits, graded.Rank.Merit)
		columns.Shares = append(columns.Shares, graded.Rank.Share)
		columns.Groups = append(columns.Groups, encode(result.Groups))
		columns.Tests = append(columns.Tests, encode(result.Tests))
		columns.CompileOutputs = append(columns.CompileOutputs, result.CompileOutput)
		columns.Faults = append(columns.Faults, result.Fault)
		columns.ExplainLanes = append(columns.ExplainLanes, string(graded.ExplainLane))
		columns.Challengeable = append(columns.Challengeable, graded.Challengeable)
	}
	return columns
}

// RecordExplanation stores a judgement's explanation.
func (s *Store) RecordExplanation(ctx context.Context, lease job.Lease, judgementID int64, explanation submission.Explanation) error {
	params := db.RecordExplanationParams{ID: judgementID, Explanation: encode(explanation), MistakeID: explanation.MistakeID}
	return wrap("record an explanation", s.finishWith(ctx, lease, exec((*db.Queries).RecordExplanation, params)))
}

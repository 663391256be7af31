package store

import (
	"context"
	"slices"

	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/store/db"
)

// RecordChallenge stores what came of a judgement's challenge.
func (s *Store) RecordChallenge(ctx context.Context, lease job.Lease, judgementID int64, challenge submission.Challenge) error {
	params := db.RecordChallengeParams{ID: judgementID, Challenge: encode(challenge)}
	return wrap("record a challenge", s.finishWith(ctx, lease, exec((*db.Queries).RecordChallenge, params)))
}

// FailedChallenges lists, without their tests and newest first, a problem's accepted programs that fail on a fresh input.
func (s *Store) FailedChallenges(ctx context.Context, problemID int64, page Page) ([]Submission, error) {
	ids, err := s.sql.FailedChallenges(ctx, db.FailedChallengesParams{ProblemID: problemID, Before: page.before(), MaxRows: page.Limit})
	if err != nil || len(ids) == 0 {
		return nil, wrap("list failed challenges", err)
	}
	found, err := s.readSubmissions(ctx, db.ReadSubmissionsParams{IDs: ids})
	// A rejudge may have come in between.
	return slices.DeleteFunc(found, func(s Submission) bool { return !s.Judgement.Challenge.Failed() }), err
}

// Unshown returns those of the inputs that are the counterexample of no submission to a problem.
func (s *Store) Unshown(ctx context.Context, problemID int64, inputs []string) ([]string, error) {
	shown, err := s.sql.ShownInputs(ctx, db.ShownInputsParams{ProblemID: problemID, Inputs: inputs})
	if err != nil {
		return nil, wrap("look for inputs among counterexamples", err)
	}
	return slices.DeleteFunc(slices.Clone(inputs), func(input string) bool { return slices.Contains(shown, input) }), nil
}

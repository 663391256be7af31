package submissions

import (
	"context"
	"log/slog"

	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/redact"
	"github.com/airjudge/airjudge/internal/store"
)

// askForFollowUp sees to it that an explanation or a challenge is made, for a caller who has opened its
// submission and may see it. If that fails, the submission can still be shown, and the next look asks again.
func (svc *Service) askForFollowUp(ctx context.Context, c caller.Caller, s store.Submission) store.Submission {
	if !needsAsking(c, s) {
		return s
	}
	ctx, cancel := context.WithTimeout(ctx, store.StatementTimeout/5)
	defer cancel()
	tickets, err := svc.store.AskForFollowUp(ctx, s.Judgement.ID, isOutOfPlace(s.Judgement))
	if err != nil {
		slog.WarnContext(ctx, "could not ask for an explanation or a challenge", "submission", s.ID, "error", err)
	}
	for _, ticket := range tickets {
		svc.queue.Announce(ticket)
		s.Judgement.FollowUp.JobID = ticket.ID
	}
	return s
}

// needsAsking is false of an author who looks at their latest submission. Its job is under way
// in any case, and asking would keep it from being shelved once they submit again.
func needsAsking(c caller.Caller, s store.Submission) bool {
	grant := grantOn(c, s)
	followUp := s.Judgement.FollowUp
	if !redact.AwaitsExplanation(grant, s) && !redact.AwaitsChallenge(grant, s) || followUp.AskedBy == store.AskedByReader {
		return false
	}
	isStaff := grant.SeesJuryMessages || c.ID != s.UserID && c.ID != s.ServiceID
	return followUp.JobID == 0 || isOutOfPlace(s.Judgement) || isStaff
}

// isOutOfPlace is true of a job that may wait ahead of its author's latest, or in the backlog of a rejudge or a report.
func isOutOfPlace(j store.Judgement) bool {
	return j.FollowUp.Superseded || j.RejudgeID != nil || j.FollowUp.AskedBy == store.AskedByReport
}

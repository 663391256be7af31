package store

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/store/db"
)

// maxInlineBytes is how much of a submission's blobs may travel in the statement of a batch.
// Any program fits.
const maxInlineBytes = 256 << 10

// never stands for no deadline.
var never = time.Date(9999, time.December, 31, 0, 0, 0, 0, time.UTC)

// NewSubmission has Answers, or a Language and a Source.
type NewSubmission struct {
	ProblemID, UserID, ServiceID int64
	Revision                     int
	Reference                    string
	Answers                      []submission.Answer
	Language                     string
	Source                       blob.Ref
	// Blobs holds the source, or the long answers.
	Blobs blob.Source
	Route job.Route

	// These are 0 where there is none.
	CourseID, AssignmentID int64
	// Deadline, unless it is zero, is the moment on the database's clock from which it is refused.
	Deadline time.Time

	Once Once
	// These limits are 0 where there is none.
	MaxWaiting, AttemptLimit int
	// AttemptsWithin, unless it is 0, is the one assignment in which attempts are counted.
	AttemptsWithin int64
}

// pendingSubmission is a NewSubmission that waits for its batch.
type pendingSubmission struct {
	*NewSubmission
	refs []blob.Ref
	// inline has the contents of refs, or is empty if they are stored already.
	inline blob.Memory
}

// submitOutcome is what a batch did with one submission. It is zero where the key was taken.
type submitOutcome struct {
	queued  Queued
	refusal error
}

// Submit stores a submission with its job, or returns ErrClosed, ErrNoAttemptsLeft, ErrTooManyWaiting or ErrKeyReused.
// If its key has made a submission before, it returns that one as a Repeat, whatever the limits.
//
// Submissions that arrive together share one round trip and one commit. The limits are exact all the
// same, within a batch and between processes.
func (s *Store) Submit(ctx context.Context, n *NewSubmission) (queued Queued, err error) {
	pending := &pendingSubmission{NewSubmission: n, refs: sortedByHash(n.refs())}
	if totalSize(pending.refs) <= maxInlineBytes {
		if err := pending.readBlobs(ctx); err != nil {
			return Queued{}, err
		}
		return s.submit(ctx, pending)
	}
	// Long answers are streamed first, in a transaction of their own, where the batch is this one alone.
	err = s.Transact(ctx, func(tx *Store) error {
		if err := tx.addBlobs(ctx, pending.refs, n.Blobs); err != nil {
			return err
		}
		queued, err = tx.submit(ctx, pending)
		return err
	})
	return queued, err
}

func (n *NewSubmission) refs() (refs []blob.Ref) {
	if n.Language != "" {
		return []blob.Ref{n.Source}
	}
	for _, answer := range n.Answers {
		if answer.Blob != nil {
			refs = append(refs, *answer.Blob)
		}
	}
	return refs
}

func totalSize(refs []blob.Ref) (size int64) {
	for _, ref := range refs {
		size += ref.Size
	}
	return size
}

func (p *pendingSubmission) readBlobs(ctx context.Context) error {
	p.inline = blob.Memory{}
	for _, ref := range p.refs {
		content, err := blob.ReadAll(ctx, p.Blobs, ref)
		if err != nil {
			return err
		}
		p.inline[ref.Hash] = content
	}
	return nil
}

func (s *Store) submit(ctx context.Context, pending *pendingSubmission) (Queued, error) {
	for {
		outcome, err := batched(ctx, s, s.submits, s.addPatiently, pending)
		if sqlState(err) == lockNotAvailable && !s.inTransaction() {
			// Something that one of the batch needs is locked. Each tries alone, so that only that one waits.
			var outcomes map[*pendingSubmission]submitOutcome
			outcomes, err = s.addPatiently(ctx, []*pendingSubmission{pending})
			outcome = outcomes[pending]
		}
		if err != nil {
			return Queued{}, err
		}
		if outcome != (submitOutcome{}) {
			return outcome.queued, outcome.refusal
		}
		earlier, err := s.Made(ctx, pending.Once)
		if err != nil {
			return Queued{}, err
		}
		if earlier != 0 {
			return Queued{ID: earlier, Repeat: true}, nil
		}
		// The key is free after all: it has just expired, or the one before it in the batch was refused.
	}
}

// addShared is for a batch that others queue behind. A long upload can hold the lock on a blob for minutes.
func (s *Store) addShared(ctx context.Context, batch []*pendingSubmission) (map[*pendingSubmission]submitOutcome, error) {
	return s.addSubmissions(ctx, batch, (*db.Queries).WaitBrieflyForLocks)
}

func (s *Store) addPatiently(ctx context.Context, batch []*pendingSubmission) (map[*pendingSubmission]submitOutcome, error) {
	return s.addSubmissions(ctx, batch)
}

// addSubmissions runs after the given steps, and returns an outcome for each of the batch.
func (s *Store) addSubmissions(ctx context.Context, batch []*pendingSubmission, steps ...step) (map[*pendingSubmission]submitOutcome, error) {
	sent := firstOfEachKey(batch)
	if blobs := inlineBlobs(sent); len(blobs.Hashes) > 0 {
		steps = append(steps, exec((*db.Queries).AddSmallBlobs, blobs))
	}
	// The lock is a statement of its own, so that the counting sees what its last holder committed.
	if users := limitedUsers(sent); len(users) > 0 {
		steps = append(steps, exec((*db.Queries).LockOwners, users))
	}
	var rows []db.AddSubmissionsRow
	steps = append(steps, query((*db.Queries).AddSubmissions, submissionColumns(sent), &rows))
	if err := s.onQueue(ctx, steps...); err != nil {
		return nil, wrap("store submissions", err)
	}

	outcomes := make(map[*pendingSubmission]submitOutcome, len(batch))
	for _, pending := range batch {
		outcomes[pending] = submitOutcome{}
	}
	for _, row := range rows {
		pending := sent[row.Place-1]
		switch row.Outcome {
		case "stored":
			ticket := job.Ticket{ID: row.JobID, Lane: pending.Route.Lane}
			outcomes[pending] = submitOutcome{queued: Queued{ID: row.ID, Job: ticket, At: row.CreatedAt}}
		case "closed":
			outcomes[pending] = submitOutcome{refusal: ErrClosed}
		case "no_attempts_left":
			outcomes[pending] = submitOutcome{refusal: ErrNoAttemptsLeft}
		case "too_many_waiting":
			outcomes[pending] = submitOutcome{refusal: ErrTooManyWaiting}
		default:
			return nil, fmt.Errorf("store submissions: unknown outcome %q", row.Outcome)
		}
	}
	return outcomes, nil
}

// firstOfEachKey leaves out repeats, which must not take up the attempts of others in the batch.
func firstOfEachKey(batch []*pendingSubmission) (first []*pendingSubmission) {
	type ownedKey struct {
		userID int64
		key    string
	}
	seen := map[ownedKey]bool{}
	for _, pending := range batch {
		key := ownedKey{pending.Once.UserID, pending.Once.Key}
		if key.key == "" || !seen[key] {
			first = append(first, pending)
		}
		seen[key] = true
	}
	return first
}

func inlineBlobs(batch []*pendingSubmission) db.AddSmallBlobsParams {
	var refs []blob.Ref
	contents := blob.Memory{}
	for _, pending := range batch {
		if len(pending.inline) > 0 {
			refs = append(refs, pending.refs...)
			maps.Copy(contents, pending.inline)
		}
	}
	refs = sortedByHash(refs)
	return db.AddSmallBlobsParams{
		Hashes:   hashesOf(refs),
		Contents: list.Map(refs, func(ref blob.Ref) []byte { return contents[ref.Hash] }),
	}
}

// limitedUsers lists, in ascending order, those who are held to a limit.
func limitedUsers(batch []*pendingSubmission) (ids []int64) {
	for _, pending := range batch {
		if pending.AttemptLimit > 0 || pending.MaxWaiting > 0 {
			ids = append(ids, pending.UserID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func submissionColumns(batch []*pendingSubmission) db.AddSubmissionsParams {
	columns := db.AddSubmissionsParams{Kind: string(job.Grade), CappedLanes: cappedLanes, LaneWithoutTurns: string(job.Answers)}
	for i, pending := range batch {
		var answers, sourceHash []byte
		if pending.Language == "" {
			answers = encode(pending.Answers)
		} else {
			sourceHash = pending.Source.Hash[:]
		}
		columns.UserIDs = append(columns.UserIDs, pending.UserID)
		columns.ProblemIDs = append(columns.ProblemIDs, pending.ProblemID)
		columns.ServiceIDs = append(columns.ServiceIDs, pending.ServiceID)
		columns.Revisions = append(columns.Revisions, pending.Revision)
		columns.Refs = append(columns.Refs, pending.Reference)
		columns.Languages = append(columns.Languages, pending.Language)
		columns.SourceHashes = append(columns.SourceHashes, sourceHash)
		columns.SourceSizes = append(columns.SourceSizes, pending.Source.Size)
		columns.Answers = append(columns.Answers, answers)
		columns.Lanes = append(columns.Lanes, string(pending.Route.Lane))
		columns.Needs = append(columns.Needs, strings.Join(pending.Route.Needs, " "))
		columns.KeyOwners = append(columns.KeyOwners, pending.Once.UserID)
		columns.Keys = append(columns.Keys, pending.Once.Key)
		columns.Fingerprints = append(columns.Fingerprints, pending.Once.Fingerprint)
		columns.AttemptLimits = append(columns.AttemptLimits, pending.AttemptLimit)
		columns.MaxWaiting = append(columns.MaxWaiting, pending.MaxWaiting)
		columns.CourseIDs = append(columns.CourseIDs, pending.CourseID)
		columns.AssignmentIDs = append(columns.AssignmentIDs, pending.AssignmentID)
		columns.AttemptsWithin = append(columns.AttemptsWithin, pending.AttemptsWithin)
		columns.Deadlines = append(columns.Deadlines, cmp.Or(pending.Deadline, never))
		for _, ref := range pending.refs {
			columns.BlobPlaces = append(columns.BlobPlaces, i+1)
			columns.BlobHashes = append(columns.BlobHashes, ref.Hash[:])
		}
	}
	return columns
}

// AttemptsUsed counts waiting submissions too, until their verdict lets them off.
// Unless within is 0, it counts in that assignment alone.
func (s *Store) AttemptsUsed(ctx context.Context, userID, problemID, within int64) (int, error) {
	used, err := s.sql.CountAttempts(ctx, db.CountAttemptsParams{UserID: userID, ProblemID: problemID, Within: within})
	return used, wrap("count attempts", err)
}

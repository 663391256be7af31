package store

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/testenv"
)

// newAnswers has one answer of so many bytes, in a blob.
func (f fixture) newAnswers(userID int64, size int) *NewSubmission {
	blobs := blob.Memory{}
	ref := blobs.Add(bytes.Repeat([]byte("7"), size))
	return &NewSubmission{
		ProblemID: f.problemID, UserID: userID, Revision: 1, Answers: []submission.Answer{{Blob: &ref}}, Blobs: blobs,
		Route: job.Route{Lane: job.Answers},
	}
}

type submitted struct {
	Queued
	err error
}

// submitAtOnce spreads the submissions over three stores, as if they came to three APIs.
func (f fixture) submitAtOnce(submissions []*NewSubmission) []submitted {
	stores := make([]*Store, 3)
	for i := range stores {
		s, err := Connect(f.t.Context(), f.pool.Config().ConnString())
		f.ok(err)
		defer s.Close()
		f.ok(s.pool.Ping(f.t.Context()))
		stores[i] = s
	}
	results := make([]submitted, len(submissions))
	var sending sync.WaitGroup
	for i, n := range submissions {
		sending.Go(func() { results[i].Queued, results[i].err = stores[i%len(stores)].Submit(f.t.Context(), n) })
	}
	sending.Wait()
	return results
}

func TestLimitsAreExactAcrossAPIs(t *testing.T) {
	f := newFixture(t)
	const users, each, limit = 8, 30, 4
	var submissions []*NewSubmission
	for u := range users {
		user := f.user(fmt.Sprint("user", u))
		for i := range each {
			n := f.newProgram(user, "c", fmt.Sprint(i))
			switch i % 10 {
			case 0:
				n = f.newAnswers(user, maxInlineBytes+1)
			case 1, 2, 3:
				n = f.newAnswers(user, 100)
			}
			if u%2 == 0 {
				n.AttemptLimit = limit
			} else {
				n.MaxWaiting = limit
			}
			submissions = append(submissions, n)
		}
	}
	stored := map[int64]int{}
	for i, result := range f.submitAtOnce(submissions) {
		n := submissions[i]
		switch {
		case result.err == nil:
			stored[n.UserID]++
		case n.AttemptLimit > 0 && errors.Is(result.err, ErrNoAttemptsLeft):
		case n.MaxWaiting > 0 && errors.Is(result.err, ErrTooManyWaiting):
		default:
			t.Fatalf("submission %d: %v", i, result.err)
		}
	}
	for user, count := range stored {
		if count != limit {
			t.Errorf("user %d has %d submissions, want %d", user, count, limit)
		}
	}
	if f.count("submissions") != users*limit || f.count("jobs") != users*limit {
		t.Errorf("%d submissions and %d jobs, want %d", f.count("submissions"), f.count("jobs"), users*limit)
	}
	f.ok(f.CollectBlobs(t.Context()))
	if unheld := f.count("blobs where hash not in (select hash from blob_refs)"); unheld != 0 {
		t.Errorf("refused submissions left %d blobs", unheld)
	}
	for _, n := range submissions {
		ref := n.refs()[0]
		if f.count(fmt.Sprintf(`blob_refs where hash = '\x%s'`, ref.Hash)) == 0 {
			continue
		}
		if content, err := blob.ReadAll(t.Context(), f.Store, ref); err != nil || blob.RefOf(content) != ref {
			t.Fatalf("the blob of %d bytes came back changed (%v)", ref.Size, err)
		}
	}
}

func TestSimultaneousRepeatsMakeOneSubmissionAndUseOneAttempt(t *testing.T) {
	f := newFixture(t)
	user := f.user("a")
	const keys, repeats = 5, 12
	var submissions []*NewSubmission
	for i := range keys * repeats {
		n := f.newProgram(user, "c", "x")
		n.AttemptLimit = keys
		n.Once = Once{UserID: user, Key: fmt.Sprint(i / repeats), Fingerprint: []byte("same")}
		submissions = append(submissions, n)
	}
	results := f.submitAtOnce(submissions)
	firsts := 0
	for i, result := range results {
		if want := results[i/repeats*repeats].ID; result.err != nil || result.ID != want {
			t.Errorf("request %d gave submission %d (%v), want %d", i, result.ID, result.err, want)
		}
		if !result.Repeat {
			firsts++
		}
	}
	if firsts != keys || f.count("submissions") != keys {
		t.Errorf("%d replies were no repeat, and %d submissions are stored, want %d", firsts, f.count("submissions"), keys)
	}

	other := *submissions[0]
	other.Once.Fingerprint = []byte("other")
	if _, err := f.Submit(t.Context(), &other); !errors.Is(err, ErrKeyReused) {
		t.Errorf("another request with the same key gave %v", err)
	}
}

func TestTheWriteItselfRefusesWhatComesAfterItsDeadline(t *testing.T) {
	f := newFixture(t)
	user := f.user("a")
	for _, n := range []*NewSubmission{f.newProgram(user, "c", "x"), f.newAnswers(user, maxInlineBytes+1)} {
		n.Deadline = time.Now()
		if _, err := f.Submit(t.Context(), n); !errors.Is(err, ErrClosed) {
			t.Errorf("after the end: %v", err)
		}
		n.Deadline = time.Now().Add(time.Hour)
		if _, err := f.Submit(t.Context(), n); err != nil {
			t.Errorf("before the end: %v", err)
		}
	}
	if stored := f.count("submissions"); stored != 2 {
		t.Errorf("%d submissions are stored, want 2", stored)
	}
}

func TestABatchDecidesAsIfOneByOne(t *testing.T) {
	f := newFixture(t)
	random := rand.New(rand.NewPCG(1, 2))
	for round := range int64(40) {
		attemptLimit := random.IntN(4)
		maxWaiting := random.IntN(6)
		attempts := map[[2]int64]int{}
		waiting := map[int64]int{}
		for range 2 {
			var batch []*pendingSubmission
			var want []error
			for range 1 + random.IntN(10) {
				user := 2*round + 1 + random.Int64N(2)
				problem := 1 + random.Int64N(2)
				batch = append(batch, &pendingSubmission{NewSubmission: &NewSubmission{
					UserID: user, ProblemID: problem, Route: job.Route{Lane: job.Checks}, AttemptLimit: attemptLimit, MaxWaiting: maxWaiting,
				}})
				switch {
				case attemptLimit > 0 && attempts[[2]int64{user, problem}] == attemptLimit:
					want = append(want, ErrNoAttemptsLeft)
				case maxWaiting > 0 && waiting[user] == maxWaiting:
					want = append(want, ErrTooManyWaiting)
				default:
					want = append(want, nil)
					attempts[[2]int64{user, problem}]++
					waiting[user]++
				}
			}
			outcomes, err := f.addSubmissions(t.Context(), batch)
			f.ok(err)
			for i, pending := range batch {
				got := outcomes[pending]
				if !errors.Is(got.refusal, want[i]) || (got.queued.ID != 0) != (want[i] == nil) {
					t.Fatalf("round %d, submission %d: %+v, want %v", round, i, got, want[i])
				}
			}
		}
	}
	if shared := f.count("(select from jobs group by owner_id, turn having count(*) > 1) turns"); shared != 0 {
		t.Errorf("%d turns are shared by jobs of one user", shared)
	}
}

func TestALockedBlobHoldsUpOnlyItsOwnSubmission(t *testing.T) {
	f := newFixture(t)
	ctx := t.Context()
	blocked := f.newProgram(f.user("ann"), "c", "the same bytes")
	other := f.newProgram(f.user("bob"), "c", "other bytes")
	stored := make(chan error, 1)
	f.ok(f.Transact(ctx, func(upload *Store) error {
		f.ok(upload.addBlobs(ctx, blocked.refs(), blocked.Blobs))
		go func() {
			_, err := f.Submit(ctx, blocked)
			stored <- err
		}()
		testenv.Eventually(t, "the submission to wait", func() bool {
			return f.count(`pg_stat_activity where wait_event_type = 'Lock' and datname = current_database()`) > 0
		})
		_, err := f.Submit(ctx, other)
		return err
	}))
	f.ok(<-stored)
}

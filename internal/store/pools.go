package store

import (
	"context"
	"errors"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/store/db"
)

// maxDisagreements is how many are kept of one revision. Staff need only a few to see which solution is wrong.
const maxDisagreements = 5

// Pool is what is known of a revision that is explained by its own programs, apart from the pool's content.
type Pool struct {
	ID       int64
	Prepared bool
	// Fault says why preparing it was given up.
	Fault         string
	Disagreements []Disagreement
	// Strength is nil until somebody has asked for it.
	Strength *Strength
}

// Disagreement is a valid input on which two accepted solutions differ. Its JSON form is the stored format.
type Disagreement struct {
	Input     string    `json:"input"`
	Solutions [2]string `json:"solutions"`
	Outputs   [2]string `json:"outputs"`
}

// Strength says which of a revision's wrong solutions pass its tests. Its JSON form is the stored format.
type Strength struct {
	Total  int      `json:"total"`
	Missed []string `json:"missed"`
}

// queuePool has a new revision's pool prepared, if it needs one. Workers find the job when they next sweep.
func (s *Store) queuePool(ctx context.Context, e *Editable) error {
	if e.Engine != "" || !e.Current.Explainable() {
		return nil
	}
	id, err := s.sql.AddPool(ctx, db.AddPoolParams{ProblemID: e.ID, Revision: e.Revision})
	if err != nil {
		return wrap("add a pool to "+e.Slug, err)
	}
	_, err = s.Enqueue(ctx, job.Prepare, id, 0, job.Route{Lane: job.Background})
	return err
}

// Pool returns the zero Pool, which is Prepared, for a revision that has none and waits for none.
func (s *Store) Pool(ctx context.Context, problemID int64, revision int) (Pool, error) {
	row, err := s.sql.PoolOfRevision(ctx, db.PoolOfRevisionParams{ProblemID: problemID, Revision: revision})
	err = wrap("find a pool", err)
	if errors.Is(err, ErrNotFound) {
		return Pool{Prepared: true}, nil
	}
	if err != nil {
		return Pool{}, err
	}
	pool := Pool{ID: row.ID, Prepared: row.Prepared, Fault: row.Fault}
	return pool, wrap("read a pool", errors.Join(decode(row.Disagreements, &pool.Disagreements), decode(row.Strength, &pool.Strength)))
}

// PoolContent is nil where there is none, or none any longer.
func (s *Store) PoolContent(ctx context.Context, id int64) ([]byte, error) {
	content, err := s.sql.PoolContent(ctx, id)
	err = wrap("read a pool", err)
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	return content, err
}

// PoolToPrepare says whose a pool is.
type PoolToPrepare struct {
	ProblemID int64
	Revision  int
	Slug      string
	// Current means that no later revision has been made.
	Current bool
}

// PoolToPrepare finds the subject of a job.
func (s *Store) PoolToPrepare(ctx context.Context, id int64) (PoolToPrepare, error) {
	row, err := s.sql.PoolToPrepare(ctx, id)
	return PoolToPrepare(row), wrap("find a pool", err)
}

// RecordPool ends the wait for a pool. content may be nil.
func (s *Store) RecordPool(ctx context.Context, lease job.Lease, id int64, content []byte, fault string) error {
	params := db.RecordPoolParams{ID: id, Content: content, Fault: fault}
	return wrap("record a pool", s.finishWith(ctx, lease, exec((*db.Queries).RecordPool, params)))
}

// AddDisagreements keeps those that are new, while there is room.
func (s *Store) AddDisagreements(ctx context.Context, problemID int64, revision int, found []Disagreement) error {
	for _, one := range found[:min(len(found), maxDisagreements)] {
		params := db.AddDisagreementParams{ProblemID: problemID, Revision: revision, One: encode([]Disagreement{one}), MaxRows: maxDisagreements}
		if err := s.sql.AddDisagreement(ctx, params); err != nil {
			return wrap("note a disagreement", err)
		}
	}
	return nil
}

// SetStrength keeps a revision's strength, which takes a run of every wrong solution to measure.
func (s *Store) SetStrength(ctx context.Context, problemID int64, revision int, strength Strength) error {
	params := db.SetStrengthParams{ProblemID: problemID, Revision: revision, Strength: encode(strength)}
	return wrap("note the strength of tests", s.sql.SetStrength(ctx, params))
}

// LostPrograms reports whether the problem's last import was by a version that dropped a package's programs.
func (s *Store) LostPrograms(ctx context.Context, problemID int64) (bool, error) {
	lost, err := s.sql.LostPrograms(ctx, problemID)
	return lost, wrap("find the last import", err)
}

// PublishedRevisionsWith returns the current revision of each published or assigned problem that has held a file, as copies of a problem do.
func (s *Store) PublishedRevisionsWith(ctx context.Context, file blob.Ref) ([]*problem.Revision, error) {
	rows, err := s.sql.PublishedHolders(ctx, file.Hash[:])
	if err != nil {
		return nil, wrap("find the problems with a file", err)
	}
	return decodeAll(rows, func(row db.PublishedHoldersRow) (*problem.Revision, error) {
		return s.Revision(ctx, row.ID, row.Revision)
	})
}

package store

// A revision of 5,000 tests is a megabyte of JSON, and most edits change a few bytes of it. So a revision is stored as
// a delta from the one before, and read by applying the deltas since the last whole one. None is ever changed or deleted.

import (
	"context"
	"fmt"
	"time"

	"github.com/airjudge/airjudge/internal/base/delta"
	"github.com/airjudge/airjudge/internal/store/db"
)

// wholeEvery bounds the deltas that a read applies: the revisions 1, 501, 1001 and so on are stored whole.
const wholeEvery = 500

// readDocument returns a revision's JSON, byte for byte as it was given, and when it was made.
func (s *Store) readDocument(ctx context.Context, key revisionKey) ([]byte, time.Time, error) {
	rows, err := s.sql.RevisionChain(ctx, db.RevisionChainParams{ProblemID: key.problemID, Number: int64(key.number)})
	if err != nil {
		return nil, time.Time{}, err
	}
	if len(rows) == 0 || rows[len(rows)-1].Number != key.number {
		return nil, time.Time{}, ErrNotFound
	}
	document := rows[0].Document
	for _, row := range rows[1:] {
		document, err = applyDelta(document, row.Document)
		if err != nil {
			return nil, time.Time{}, fmt.Errorf("apply revision %d: %w", row.Number, err)
		}
	}
	return document, rows[len(rows)-1].CreatedAt, nil
}

func applyDelta(document, stored []byte) ([]byte, error) {
	var steps []delta.Step
	if err := decode(stored, &steps); err != nil {
		return nil, err
	}
	return delta.Apply(document, steps)
}

// storedForm is what to store for a new revision. It is the whole document unless a delta saves half.
func (s *Store) storedForm(ctx context.Context, key revisionKey, document []byte) (stored []byte, isDelta bool, err error) {
	if key.number%wholeEvery == 1 {
		return document, false, nil
	}
	// Encoding the previous revision again would not do, since another version may have spelled it differently.
	previous, _, err := s.readDocument(ctx, revisionKey{key.problemID, key.number - 1})
	if err != nil {
		return nil, false, err
	}
	steps := encode(delta.Between(previous, document))
	if len(steps) > len(document)/2 {
		return document, false, nil
	}
	return steps, true, nil
}

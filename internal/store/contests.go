package store

import (
	"context"
	"time"

	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/store/db"
)

// FeedDetail is what an event feed needs of a submission, beyond its entry.
type FeedDetail struct {
	ID       int64
	Language string
	JudgedAt time.Time
}

// FeedDetails has those of an assignment's submissions, by id.
func (s *Store) FeedDetails(ctx context.Context, assignmentID int64) (map[int64]FeedDetail, error) {
	rows, err := s.sql.FeedDetails(ctx, assignmentID)
	details := list.Map(rows, func(row db.FeedDetailsRow) FeedDetail { return FeedDetail(row) })
	return indexBy(details, func(d FeedDetail) int64 { return d.ID }), wrap("read a contest's submissions", err)
}

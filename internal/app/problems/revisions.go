package problems

import (
	"context"
	"fmt"
	"reflect"
	"strconv"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/paging"
	"github.com/airjudge/airjudge/internal/store"
)

// Revisions lists a problem's revisions, newest first.
func (svc *Service) Revisions(ctx context.Context, c caller.Caller, slug string, page wire.Page) (wire.List[wire.Revision], error) {
	p, _, err := Managed(ctx, svc.store, c, slug)
	if err != nil {
		return wire.List[wire.Revision]{}, err
	}
	return paging.List(page, func(page store.Page) ([]store.RevisionSummary, error) { return svc.store.Revisions(ctx, p.ID, page) },
		func(r store.RevisionSummary) (wire.Revision, string) { return wire.Revision(r), strconv.Itoa(r.Number) })
}

// RestoreRevision goes back to an earlier revision, under a new number.
func (svc *Service) RestoreRevision(ctx context.Context, c caller.Caller, slug string, in wire.Restore) (wire.Revision, error) {
	p, current, err := Managed(ctx, svc.store, c, slug)
	if err != nil {
		return wire.Revision{}, err
	}
	earlier, err := EarlierRevision(ctx, svc.store, p, in.Restore)
	if err != nil {
		return wire.Revision{}, err
	}
	for _, judge := range earlier.Judges() {
		if reflect.DeepEqual(judge, current.Checker) || reflect.DeepEqual(judge, current.Interactor) {
			continue
		}
		if err := svc.asker.Build(ctx, c, judge, nil); err != nil {
			return wire.Revision{}, err
		}
	}
	edited, err := Edit(ctx, svc.store, c, store.Edit{
		Slug: slug, AlwaysRevise: true, Action: "revision.restore", Note: fmt.Sprintf("went back to revision %d", in.Restore),
		Apply: func(e *store.Editable) error {
			*e.Current = *earlier
			return nil
		},
	})
	if err != nil {
		return wire.Revision{}, err
	}
	made, err := svc.store.Revisions(ctx, p.ID, store.Page{Cursor: int64(edited.Revision) + 1, Limit: 1})
	if err != nil {
		return wire.Revision{}, err
	}
	return wire.Revision(made[0]), nil
}

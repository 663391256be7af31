package mistakes

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/store"
)

// SetSentence makes a group a known mistake, or changes its sentence. courseSlug may be empty.
func (svc *Service) SetSentence(ctx context.Context, c caller.Caller, slug, courseSlug, id string, sentence wire.GroupSentence) (wire.Mistake, error) {
	in, groupID, err := svc.writableGroup(ctx, c, slug, courseSlug, id)
	if err != nil {
		return wire.Mistake{}, err
	}
	taught := submission.Taught{Summary: strings.TrimSpace(sentence.Summary)}
	if taught.Summary == "" {
		return wire.Mistake{}, refusal.Invalidf("invalid_value", "the sentence is empty: write one, or remove it")
	}
	if err := problem.CheckSummary(taught.Summary); err != nil {
		return wire.Mistake{}, refusal.Invalidf("invalid_value", "%v", err)
	}
	err = svc.store.Transact(ctx, func(tx *store.Store) error {
		if taught.ID, err = tx.SetGroupSentence(ctx, groupID, in.audience(), taught.Summary); err != nil {
			return err
		}
		return tx.Audit(ctx, c.ID, "group_sentence.set", in.problem.Slug, in.describe(groupID)+": "+taught.Summary)
	})
	return taught.Wire(), err
}

// RemoveSentence takes a group's sentence from all who had it.
func (svc *Service) RemoveSentence(ctx context.Context, c caller.Caller, slug, courseSlug, id string) error {
	in, groupID, err := svc.writableGroup(ctx, c, slug, courseSlug, id)
	if err != nil {
		return err
	}
	return svc.store.Transact(ctx, func(tx *store.Store) error {
		if err := tx.RemoveGroupSentence(ctx, groupID, in.audience()); err != nil {
			return check.Found(err, "sentence for the group", id)
		}
		return tx.Audit(ctx, c.ID, "group_sentence.remove", in.problem.Slug, in.describe(groupID))
	})
}

// writableGroup refuses a group as if it did not exist, unless it has a member or a sentence in the caller's scope.
func (svc *Service) writableGroup(ctx context.Context, c caller.Caller, slug, courseSlug, id string) (scope, int64, error) {
	in, err := svc.findScope(ctx, c, slug, wire.MistakeGroupFilter{Course: courseSlug})
	if err != nil {
		return in, 0, err
	}
	if err := in.requireWriter(); err != nil {
		return in, 0, err
	}
	groupID := convert.ParseID(id)
	sentences, err := svc.store.GroupSentences(ctx, in.problem.ID, in.audience())
	if err != nil {
		return in, 0, err
	}
	if slices.ContainsFunc(sentences, func(s store.GroupSentence) bool { return s.GroupID == groupID && s.CourseID == in.audience() }) {
		return in, groupID, nil
	}
	programs, err := svc.wrongPrograms(ctx, in)
	if err != nil {
		return in, 0, err
	}
	if groupID == 0 || !slices.ContainsFunc(programs, func(p store.WrongProgram) bool { return p.GroupID == groupID }) {
		return in, 0, refusal.NoSuch("group", id)
	}
	return in, groupID, nil
}

// describe is for the audit log.
func (in scope) describe(groupID int64) string {
	if in.audience() == 0 {
		return fmt.Sprintf("group %d, for everyone", groupID)
	}
	return fmt.Sprintf("group %d, for %s", groupID, in.course.Course.Slug)
}

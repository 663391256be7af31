package store

import (
	"bytes"
	"context"
	"slices"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/ptr"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/store/db"
)

// Editable is a locked problem with a copy of its current revision.
type Editable struct {
	problem.Problem
	Current *problem.Revision
	// New means that this edit makes the problem.
	New bool
	// TextEdited and Revised say what an admin has ever changed.
	TextEdited, Revised bool
}

// Edit is one change to a problem. It makes a revision if it changes the current one.
type Edit struct {
	Slug string
	// Create makes the problem where there is none.
	Create bool
	// AlwaysRevise makes a revision even if it is the same as the last.
	AlwaysRevise bool
	// AuthorID is 0 for the server itself.
	AuthorID int64
	// Action and Note go into the audit log, and Note into the revision.
	Action, Note string
	// Blobs holds whatever the edit adds that is not stored yet.
	Blobs blob.Source
	// Apply runs within the transaction, so it must be quick and must not use the store.
	Apply func(*Editable) error
}

// EditProblem does all of an edit or none of it.
func (s *Store) EditProblem(ctx context.Context, edit Edit) (edited *Editable, err error) {
	err = s.Transact(ctx, func(tx *Store) error {
		if edited, err = tx.lockProblem(ctx, edit.Slug, edit.Create); err != nil {
			return err
		}
		before := *edited.Current
		before.Tests = slices.Clone(before.Tests)
		held := map[blob.Hash]bool{}
		for _, ref := range edited.blobs() {
			held[ref.Hash] = true
		}
		oldProblem := encode(edited.Problem)
		oldRevision := encode(edited.Current)
		if err := edit.Apply(edited); err != nil {
			return err
		}
		if edited.Current.Tests == nil {
			edited.Current.Tests = []problem.Test{}
		}
		if edited.Current.HasDialogue() {
			edited.Accepts = problem.AcceptsPrograms
		}
		document := encode(edited.Current)
		if edited.New || edit.AlwaysRevise || !bytes.Equal(document, oldRevision) {
			if err := tx.addRevision(ctx, edit, edited, document, problem.Changes(&before, edited.Current)); err != nil {
				return err
			}
		}
		edited.Current.Number = edited.Revision
		if bytes.Equal(encode(edited.Problem), oldProblem) {
			return nil
		}
		added := slices.DeleteFunc(edited.blobs(), func(ref blob.Ref) bool { return held[ref.Hash] })
		if err := tx.holdBlobs(ctx, holder{problemID: &edited.ID}, added, edit.Blobs); err != nil {
			return err
		}
		return tx.saveProblem(ctx, edit, edited)
	})
	return edited, err
}

func (s *Store) lockProblem(ctx context.Context, slug string, create bool) (*Editable, error) {
	if create {
		if err := s.sql.CreateProblem(ctx, slug); err != nil {
			return nil, wrap("create problem "+slug, err)
		}
	}
	row, err := s.sql.LockProblem(ctx, slug)
	if err != nil {
		return nil, wrap("lock problem "+slug, err)
	}
	policy, err := s.Policy(ctx, slug)
	if err != nil {
		return nil, err
	}
	e := &Editable{Problem: policy, New: policy.Revision == 0, TextEdited: row.TextEdited}
	if err := decodeTexts(&e.Problem, row.Title, row.Statement, row.Attachments); err != nil {
		return nil, wrap("read problem "+slug, err)
	}
	if e.New {
		e.Current = &problem.Revision{Limits: problem.DefaultLimits()}
		return e, nil
	}
	e.Revised, err = s.sql.HasAdminRevision(ctx, e.ID)
	if err != nil {
		return nil, wrap("find an admin's revision", err)
	}
	e.Current, err = s.loadRevision(ctx, revisionKey{e.ID, e.Revision})
	return e, err
}

func (s *Store) addRevision(ctx context.Context, edit Edit, e *Editable, document []byte, changes []string) error {
	e.Revision++
	stored, isDelta, err := s.storedForm(ctx, revisionKey{e.ID, e.Revision}, document)
	if err != nil {
		return wrap("add a revision to "+e.Slug, err)
	}
	digests := e.Current.Digests()
	err = s.sql.AddRevision(ctx, db.AddRevisionParams{
		ProblemID:     e.ID,
		Number:        e.Revision,
		Document:      stored,
		IsDelta:       isDelta,
		Limits:        encode(e.Current.Limits),
		TestCounts:    encode(countTests(e.Current.Tests)),
		Changes:       changes,
		AuthorID:      ptr.OrNil(edit.AuthorID),
		Note:          edit.Note,
		ProgramDigest: digests.Program,
		AnswersDigest: digests.Answers,
		FullScore:     e.Current.FullScore(),
	})
	if err != nil {
		return wrap("add a revision to "+e.Slug, err)
	}
	return s.queuePool(ctx, e)
}

func (s *Store) saveProblem(ctx context.Context, edit Edit, e *Editable) error {
	err := s.sql.SaveProblem(ctx, db.SaveProblemParams{
		ID:           e.ID,
		Engine:       e.Engine,
		Title:        encodeOrNull(e.Title),
		Statement:    encodeOrNull(e.Statement),
		Attachments:  encodeOrNull(e.Attachments),
		TextEdited:   e.TextEdited,
		Draft:        e.Draft,
		CourseID:     ptr.OrNil(e.CourseID),
		Accepts:      string(e.Accepts),
		Languages:    e.Languages,
		Feedback:     string(e.Feedback),
		AttemptLimit: e.AttemptLimit,
		Revision:     e.Revision,
	})
	if err != nil {
		return wrap("save problem "+e.Slug, err)
	}
	return s.Audit(ctx, edit.AuthorID, edit.Action, e.Slug, edit.Note)
}

func (e *Editable) blobs() []blob.Ref {
	refs := blobsOfTests(e.Current.Tests)
	for _, file := range slices.Concat(e.Attachments, e.Current.Files()) {
		refs = append(refs, file.Content)
	}
	return refs
}

package problems

import (
	"context"
	"io"
	"mime"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/store"
)

const (
	maxAttachmentBytes = 32 << 20
	maxAttachmentName  = 200
)

// Attachment returns a file that goes with a statement.
func (svc *Service) Attachment(ctx context.Context, c caller.Caller, slug, name string) (transfer.Download, error) {
	p, _, err := WithText(ctx, svc.store, c, slug)
	if err != nil {
		return transfer.Download{}, err
	}
	i := slices.IndexFunc(p.Attachments, func(f problem.File) bool { return f.Name == name })
	if i < 0 {
		return transfer.Download{}, refusal.NoSuch("attachment", name)
	}
	return transfer.Blob(ctx, svc.store, name, mime.TypeByExtension(path.Ext(name)), p.Attachments[i].Content), nil
}

// AddAttachments makes the files of a form public with the statement: its images, or starter code.
// Each replaces one of its name. An archive stays packed.
func (svc *Service) AddAttachments(ctx context.Context, c caller.Caller, slug string, parts transfer.Parts) (wire.Problem, error) {
	if _, _, err := Managed(ctx, svc.store, c, slug); err != nil {
		return wire.Problem{}, err
	}
	err := svc.limits.WithSpool(c, func(spool *blob.Spool) error {
		var added []problem.File
		err := transfer.EachPart(parts, func(part transfer.Part) error {
			file, err := spoolAttachment(part, spool)
			if err != nil {
				return err
			}
			added = withAttachment(added, file)
			return checkAttachmentCount(added)
		}, nil)
		if err != nil {
			return err
		}
		if len(added) == 0 {
			return transfer.ErrNoFile
		}
		_, err = Edit(ctx, svc.store, c, store.Edit{Slug: slug, Action: "attachment.add", Note: "attached " + added[0].Name, Blobs: spool, Apply: func(e *store.Editable) error {
			for _, file := range added {
				e.Attachments = withAttachment(e.Attachments, file)
			}
			e.TextEdited = true
			return checkAttachmentCount(e.Attachments)
		}})
		return err
	})
	if err != nil {
		return wire.Problem{}, err
	}
	return svc.Get(ctx, c, slug)
}

func spoolAttachment(part transfer.Part, spool *blob.Spool) (problem.File, error) {
	name, err := archive.PartName(part.FileName, "")
	if err != nil {
		return problem.File{}, err
	}
	// macOS sends a name with its accents apart, and a statement's link has them joined.
	name = norm.NFC.String(path.Base(archive.Display(name)))
	if err := check.Text("a file's name", name, maxAttachmentName); err != nil {
		return problem.File{}, err
	}
	if strings.Trim(name, "./") == "" {
		return problem.File{}, refusal.Invalidf("invalid_name", "%q cannot be a file's name", name)
	}
	ref, err := spool.Add(io.LimitReader(part.Content, maxAttachmentBytes+1))
	if err != nil {
		return problem.File{}, err
	}
	return problem.File{Name: name, Content: ref}, check.Size("an attachment", ref.Size, maxAttachmentBytes)
}

func withAttachment(files []problem.File, file problem.File) []problem.File {
	files = slices.DeleteFunc(files, func(f problem.File) bool { return f.Name == file.Name })
	files = append(files, file)
	slices.SortFunc(files, func(a, b problem.File) int { return strings.Compare(a.Name, b.Name) })
	return files
}

func checkAttachmentCount(files []problem.File) error {
	if len(files) > problem.MaxAttachments {
		return refusal.New(refusal.TooLarge, "too_large", "a problem may have at most %d attachments", problem.MaxAttachments)
	}
	return nil
}

// RemoveAttachment takes one file away from the statement.
func (svc *Service) RemoveAttachment(ctx context.Context, c caller.Caller, slug, name string) (wire.Problem, error) {
	_, err := Edit(ctx, svc.store, c, store.Edit{Slug: slug, Action: "attachment.remove", Note: "removed " + name, Apply: func(e *store.Editable) error {
		i := slices.IndexFunc(e.Attachments, func(f problem.File) bool { return f.Name == name })
		if i < 0 {
			return refusal.NoSuch("attachment", name)
		}
		e.Attachments = slices.Delete(e.Attachments, i, i+1)
		e.TextEdited = true
		return nil
	}})
	if err != nil {
		return wire.Problem{}, err
	}
	return svc.Get(ctx, c, slug)
}

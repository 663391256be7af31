package transfer

import (
	"context"
	"io"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
)

// Excerpt returns the start of a stored file, as text.
func Excerpt(ctx context.Context, blobs blob.Source, ref blob.Ref, limit int) (string, error) {
	// A few bytes more let Excerpt see a character that straddles the limit.
	start, err := blob.ReadPrefix(ctx, blobs, ref, int64(limit)+4)
	return text.Excerpt(start, limit), err
}

// Download is a reply that is bytes.
type Download struct {
	Name, ContentType string
	// Size is -1 where it is not known beforehand.
	Size int64
	// Revision is that of a problem's files, or 0.
	Revision int
	Write    func(io.Writer) error
}

// PlainText is the type of tests and sources.
const PlainText = "text/plain; charset=utf-8"

// Blob returns a download of a stored file.
func Blob(ctx context.Context, blobs blob.Source, name, contentType string, ref blob.Ref) Download {
	return Download{Name: name, ContentType: contentType, Size: ref.Size, Write: func(w io.Writer) error { return CopyBlob(ctx, blobs, w, ref) }}
}

// CopyBlob writes a stored file to w.
func CopyBlob(ctx context.Context, blobs blob.Source, w io.Writer, ref blob.Ref) error {
	content, err := blobs.Open(ctx, ref)
	if err != nil {
		return err
	}
	defer content.Close()
	_, err = io.Copy(w, content)
	return err
}

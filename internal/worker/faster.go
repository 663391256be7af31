package worker

import (
	"context"
	"slices"

	"github.com/airjudge/airjudge/internal/judge/language"
)

// offersFor reports whether a program for a problem could be sent in a language.
func (w *worker) offersFor(ctx context.Context, slug string, l language.Language) (bool, error) {
	offered, err := w.store.Languages(ctx)
	if err != nil || !offered[l.ID].Tested {
		return false, err
	}
	p, err := w.store.Policy(ctx, slug)
	return len(p.Languages) == 0 || slices.Contains(p.Languages, l.ID), err
}

package worker

import (
	"context"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/language"
)

// suggestFaster is judge.SuggestFaster, among the languages in which a program for the problem could be sent.
func (w *worker) suggestFaster(ctx context.Context, slug, languageID string, limits problem.Limits, tests []submission.TestResult) error {
	return judge.SuggestFaster(tests, languageID, limits, func(faster language.Language) (bool, error) {
		offered, err := w.store.Languages(ctx)
		if err != nil || !offered[faster.ID].Tested {
			return false, err
		}
		p, err := w.store.Policy(ctx, slug)
		return p.AllowsLanguage(faster.ID), err
	})
}

// Package languages knows which languages the workers offer, and checks programs against that.
package languages

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/audit"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/store"
)

// MaxSourceBytes bounds a program.
const MaxSourceBytes = 256 << 10

// offersMaxAge is how long the list is trusted for a language that is on it.
const offersMaxAge = 2 * time.Second

// Service keeps the list of languages on offer.
type Service struct {
	store   *store.Store
	offered atomic.Pointer[offers]
}

// New returns a Service.
func New(db *store.Store) *Service {
	return &Service{store: db}
}

type offers struct {
	languages map[string]store.Language
	readAt    time.Time
}

// Offered returns the languages on offer, as they were at most maxAge ago.
func (svc *Service) Offered(ctx context.Context, maxAge time.Duration) (map[string]store.Language, error) {
	if known := svc.offered.Load(); known != nil && time.Since(known.readAt) < maxAge {
		return known.languages, nil
	}
	languages, err := svc.store.Languages(ctx)
	if err != nil {
		return nil, err
	}
	svc.offered.Store(&offers{languages: languages, readAt: time.Now()})
	return languages, nil
}

// List returns those that have passed a worker's self-test and are not withdrawn. While no worker has one, its programs wait.
func (svc *Service) List(ctx context.Context) (wire.List[wire.Language], error) {
	offered, err := svc.Offered(ctx, 0)
	languages := wire.List[wire.Language]{Items: []wire.Language{}}
	for _, l := range language.All() {
		if offered[l.ID].Tested {
			version := cmp.Or(offered[l.ID].Version, "unknown")
			languages.Items = append(languages.Items, wire.Language{ID: l.ID, Name: l.Name, Version: version, Flags: l.Flags, Extensions: l.Extensions})
		}
	}
	return languages, err
}

// Withdraw takes a language that no live worker has off the offer, until a worker has it again.
// Workers then end its waiting jobs as judge errors.
func (svc *Service) Withdraw(ctx context.Context, c caller.Caller, id string) error {
	err := audit.Change(ctx, svc.store, c, "language.withdraw", id, func(tx *store.Store) error {
		if _, known := language.ByID(id); !known {
			return store.ErrNotFound
		}
		return tx.WithdrawLanguage(ctx, id)
	})
	if errors.Is(err, store.ErrLanguageInUse) {
		return refusal.New(refusal.Conflict, "language_in_use", "a live worker has %s: stop it, or leave the language out of its AIRJUDGE_LANGUAGES", id)
	}
	if err != nil {
		return check.Found(err, "language", id)
	}
	svc.offered.Store(nil)
	return nil
}

// CheckOffered refuses a language that is not on offer. One that a starting worker
// is still testing passes, since its job can wait.
func (svc *Service) CheckOffered(ctx context.Context, id string) error {
	offered, err := svc.Offered(ctx, offersMaxAge)
	if _, found := offered[id]; found || err != nil {
		return err
	}
	// A worker may have brought it since the list was read.
	offered, err = svc.Offered(ctx, 0)
	if _, found := offered[id]; found || err != nil {
		return err
	}
	ids := slices.DeleteFunc(IDs(), func(id string) bool {
		_, found := offered[id]
		return !found
	})
	onOffer := cmp.Or(strings.Join(ids, ", "), "none, since no worker with a sandbox has run yet")
	if _, known := language.ByID(id); known {
		return refusal.Invalidf("language_unavailable", "no worker has ever had %s, or it was withdrawn; the languages on offer are: %s", id, onOffer)
	}
	if id == "" {
		return refusal.Invalidf("language_required", "give the program's language; those on offer are: %s", onOffer)
	}
	return refusal.Invalidf("unknown_language", "there is no language %.40q; those on offer are: %s", id, onOffer)
}

// CheckProgram refuses a program that the problem does not take, for submissions and runs alike.
func (svc *Service) CheckProgram(ctx context.Context, p problem.Problem, languageID, source string) error {
	_, known := language.ByID(languageID)
	switch {
	case p.Accepts == problem.AcceptsAnswers:
		return refusal.Invalidf("programs_not_accepted", "%s takes answers only", p.Slug)
	case strings.TrimSpace(source) == "":
		return refusal.Invalidf("source_required", "the source is empty")
	case known && !p.AllowsLanguage(languageID):
		return refusal.Invalidf("language_not_allowed", "%s takes programs only in: %s", p.Slug, strings.Join(p.Languages, ", "))
	}
	if err := check.Size("a source", int64(len(source)), MaxSourceBytes); err != nil {
		return err
	}
	return svc.CheckOffered(ctx, languageID)
}

// CheckerNeeds returns the languages of a revision's checker and interactor, once sure that they are on offer.
func (svc *Service) CheckerNeeds(ctx context.Context, revision *problem.Revision) ([]string, error) {
	needs := judge.Needs(revision)
	for _, id := range needs {
		err := svc.CheckOffered(ctx, id)
		if _, known := language.ByID(id); known && refusal.Is(err, refusal.Invalid) {
			return nil, refusal.Invalidf("language_unavailable", "the problem's checker or interactor cannot run: %v", err)
		}
		if err != nil {
			return nil, err
		}
	}
	return needs, nil
}

// IDs lists every language that airjudge knows, on offer or not.
func IDs() []string {
	return list.Map(language.All(), func(l language.Language) string { return l.ID })
}

// CheckIDs refuses a language that airjudge does not know.
func CheckIDs(field string, ids []string) error {
	for _, id := range ids {
		if _, known := language.ByID(id); !known {
			return refusal.Invalidf("unknown_language", "%s: there is no language %.40q; the languages are: %s", field, id, strings.Join(IDs(), ", "))
		}
	}
	return nil
}

// OfFile returns the language that a file's extension tells, or "".
func OfFile(name string) string {
	l, _ := language.ByExtension(name)
	return l.ID
}

package server

import (
	"context"
	"sync"

	"github.com/airjudge/airjudge/internal/app/accounts"
	"github.com/airjudge/airjudge/internal/base/config"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

type backend struct {
	store *store.Store
	queue queue.Queue
}

// ballast is never touched, so it takes no memory itself. It lets garbage reach
// its size before a collection, where a heap as small as ours would be collected all the time.
var ballast = sync.OnceValue(func() []byte { return make([]byte, 24<<20) })

func connect(ctx context.Context, settings config.Service) (backend, error) {
	ballast()
	s, err := store.Open(ctx, settings.DatabaseURL)
	if err != nil {
		return backend{}, err
	}
	q, err := queue.Open(ctx, settings.RedisURL, s.Installation)
	if err != nil {
		s.Close()
	}
	return backend{s, q}, err
}

func (b backend) close() error {
	b.store.Close()
	return b.queue.Close()
}

// ResetAdminToken returns a new token for the user admin, whose others it revokes.
func ResetAdminToken(ctx context.Context, settings config.Service) (string, error) {
	if err := settings.Check(); err != nil {
		return "", err
	}
	s, err := store.Open(ctx, settings.DatabaseURL)
	if err != nil {
		return "", err
	}
	defer s.Close()
	return accounts.ResetAdminToken(ctx, s)
}

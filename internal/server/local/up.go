//go:build unix

package local

import (
	"context"
	"errors"
	"fmt"
	"net"
	"syscall"

	"golang.org/x/sync/errgroup"

	"github.com/airjudge/airjudge/internal/base/config"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/server"
)

// Settings are those of the API and the worker. Up fills in the two URLs.
type Settings struct {
	Service config.Service
	API     config.APIOptions
	Worker  config.WorkerOptions
}

// Started describes a judge that has begun to take requests.
type Started struct {
	URL     string `json:"url"`
	DataDir string `json:"data_dir"`
	// AdminToken is set only by the start that made it.
	AdminToken string `json:"admin_token,omitempty"`
	// Example is a shell command that gets a verdict.
	Example string `json:"example"`
}

// Up runs Postgres, Redis, the API and a worker until ctx ends, and returns
// once all have stopped. It calls say with what it is waiting for.
func Up(ctx context.Context, settings Settings, onStart func(Started), say func(string)) error {
	if err := errors.Join(settings.API.Check(), server.CheckWorkerOptions(settings.Worker)); err != nil {
		return err
	}
	home, err := claimHome(settings.Worker.Dir())
	if err != nil {
		return err
	}
	defer home.release()
	if err := checkFree(ctx, settings.API.Addr); err != nil {
		return err
	}
	say("Starting Postgres and Redis.")
	servers, err := home.startServers(ctx)
	if err != nil {
		return err
	}
	defer servers.close()
	settings.Service.DatabaseURL = servers.postgres.URL
	settings.Service.RedisURL = servers.redis.URL
	settings.Worker.DataDir = home.workerDir()

	// Whichever part fails first stops the others.
	parts, ctx := errgroup.WithContext(ctx)
	parts.Go(func() error { return servers.postgres.Keep(ctx) })
	parts.Go(func() error { return servers.redis.Keep(ctx) })
	parts.Go(func() error {
		api, err := server.StartAPI(ctx, config.API{Service: settings.Service, APIOptions: settings.API})
		if err != nil {
			return err
		}
		parts.Go(api.Wait)
		welcomed := make(chan struct{})
		defer close(welcomed)
		parts.Go(func() error {
			return server.RunWatchedWorker(ctx, config.Worker{Service: settings.Service, WorkerOptions: settings.Worker}, func(host *runner.Host) {
				<-welcomed
				reportLanguages(ctx, host, say)
			})
		})
		err = home.announce(holder{URL: api.URL, DatabaseURL: servers.postgres.URL, RedisURL: servers.redis.URL})
		onStart(Started{
			URL: api.URL, DataDir: home.path, AdminToken: api.NewAdminToken,
			Example: example(ctx, api.URL, exampleToken(api.URL, api.NewAdminToken, settings.API)),
		})
		return err
	})
	return parts.Wait()
}

// checkFree refuses a busy port at once, before a database is made for nothing.
func checkFree(ctx context.Context, addr string) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		return fmt.Errorf("%s is already in use by another program; stop that one, or choose another port with AIRJUDGE_ADDR=HOST:PORT", addr)
	case err != nil:
		return fmt.Errorf("cannot listen on AIRJUDGE_ADDR: %w", err)
	}
	return listener.Close()
}

// ResetAdminToken gives the user admin a new token, whether or not the judge is running.
func ResetAdminToken(ctx context.Context, dataDir string) (token string, err error) {
	err = withServers(ctx, dataDir, func(service config.Service) error {
		token, err = server.ResetAdminToken(ctx, service)
		return err
	})
	return token, err
}

// Package server assembles the API and the worker.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/airjudge/airjudge/internal/app"
	"github.com/airjudge/airjudge/internal/app/accounts"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/base/config"
	"github.com/airjudge/airjudge/internal/base/metrics"
	"github.com/airjudge/airjudge/internal/engine/builtin"
	"github.com/airjudge/airjudge/internal/http/transport"
	"github.com/airjudge/airjudge/internal/judge/language"
)

// shutdownGrace is for requests in progress. Those that only wait are answered at once.
const shutdownGrace = 8 * time.Second

// spareConnections, beyond those of requests in progress, are idle or being refused.
const spareConnections = 5000

// API is a running API.
type API struct {
	URL string
	// NewAdminToken is set at the first start at which the settings give none.
	NewAdminToken string

	serving errgroup.Group
}

// Wait returns once the context of StartAPI has ended and all is closed.
func (a *API) Wait() error { return a.serving.Wait() }

// StartAPI returns once requests are being served.
func StartAPI(ctx context.Context, settings config.API) (*API, error) {
	if err := settings.Service.Check(); err != nil {
		return nil, err
	}
	if err := errors.Join(settings.APIOptions.Check(), language.Known().Err()); err != nil {
		return nil, err
	}
	backend, err := connect(ctx, settings.Service)
	if err != nil {
		return nil, err
	}
	api := &API{}
	servers, err := api.assemble(ctx, settings, backend)
	if err != nil {
		for _, s := range servers {
			s.listener.Close()
		}
		return nil, errors.Join(err, backend.close())
	}
	api.serving.Go(func() error {
		return errors.Join(serve(ctx, servers, settings.MaxRequests+spareConnections), backend.close())
	})
	slog.Info("the API is listening", "url", api.URL)
	return api, nil
}

type listening struct {
	listener net.Listener
	handler  http.Handler
}

// assemble makes the admin's token last, so that no failure can lose it unseen.
func (a *API) assemble(ctx context.Context, settings config.API, b backend) (servers []listening, err error) {
	for _, shipped := range builtin.Problems() {
		if err := problems.Install(ctx, b.store, shipped); err != nil {
			return nil, fmt.Errorf("install %s: %w", shipped.Slug, err)
		}
	}
	b.queue.Listen()
	application := app.New(ctx, b.store, b.queue, settings)
	registry := metrics.NewRegistry(application.Operations.Metrics)
	router, err := newRouter(application, registry, settings.APIOptions)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", settings.Addr)
	if err != nil {
		return nil, fmt.Errorf("AIRJUDGE_ADDR: %w", err)
	}
	a.URL = localURL(listener.Addr().String())
	servers = []listening{{listener, router}}
	if settings.MetricsAddr != "" {
		if listener, err = net.Listen("tcp", settings.MetricsAddr); err != nil {
			return servers, fmt.Errorf("AIRJUDGE_METRICS_ADDR: %w", err)
		}
		servers = append(servers, listening{listener, registry})
	}
	a.NewAdminToken, err = accounts.InstallAdmin(ctx, b.store, settings.AdminToken)
	return servers, err
}

func serve(ctx context.Context, servers []listening, maxConnections int) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, s := range servers {
		server := &http.Server{Handler: s.handler, ReadHeaderTimeout: 15 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10}
		group.Go(func() error {
			if err := transport.Serve(server, s.listener, maxConnections); !errors.Is(err, http.ErrServerClosed) {
				return err
			}
			return nil
		})
		group.Go(func() error {
			<-ctx.Done()
			grace, cancel := context.WithTimeout(context.Background(), shutdownGrace)
			defer cancel()
			if server.Shutdown(grace) != nil {
				return server.Close()
			}
			return nil
		})
	}
	return group.Wait()
}

// localURL is how this machine reaches an address that the API listens on.
func localURL(address string) string {
	host, port, _ := net.SplitHostPort(address) // The settings have been checked.
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, port)
}

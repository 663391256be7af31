package server

import (
	"context"
	"errors"
	"fmt"

	"github.com/airjudge/airjudge/internal/base/config"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/worker"
)

// RunWorker works until ctx ends, and then finishes or hands back its jobs.
func RunWorker(ctx context.Context, settings config.Worker) error {
	return RunWatchedWorker(ctx, settings, nil)
}

// RunWatchedWorker is RunWorker, with watch following how its languages get ready.
func RunWatchedWorker(ctx context.Context, settings config.Worker, watch func(*runner.Host)) error {
	if err := settings.Service.Check(); err != nil {
		return err
	}
	if err := CheckWorkerOptions(settings.WorkerOptions); err != nil {
		return err
	}
	b, err := connect(ctx, settings.Service)
	if err != nil {
		return err
	}
	return errors.Join(worker.Run(ctx, b.store, b.queue, settings, watch), b.close())
}

// CheckWorkerOptions names the first setting that is wrong, a language or its file among them.
func CheckWorkerOptions(options config.WorkerOptions) error {
	if err := language.Known().Err(); err != nil {
		return err
	}
	for _, id := range options.Languages {
		if _, known := language.ByID(id); !known && (id != "none" || len(options.Languages) > 1) {
			return fmt.Errorf("AIRJUDGE_LANGUAGES: %q is not a language: list ids such as cpp,python, or say none", id)
		}
	}
	return options.Check()
}

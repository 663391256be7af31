// Package app assembles the use cases, which the API and the pages share.
//
// Each subject has a package beneath this one, with a Service that App lists.
// The other packages there are what the subjects have in common: caller (who
// asks), limits, wait, inquiries (what a worker does while a request waits),
// transfer (forms and downloads), redact (what may be seen of a judgement),
// paging, standing, audit, check and convert. Who may do what is decided in
// domain/access, and an error meant for the caller is a *refusal.Error.
package app

import (
	"context"

	"github.com/airjudge/airjudge/internal/app/accounts"
	"github.com/airjudge/airjudge/internal/app/challenges"
	"github.com/airjudge/airjudge/internal/app/contests"
	"github.com/airjudge/airjudge/internal/app/courses"
	"github.com/airjudge/airjudge/internal/app/grades"
	"github.com/airjudge/airjudge/internal/app/imports"
	"github.com/airjudge/airjudge/internal/app/inquiries"
	"github.com/airjudge/airjudge/internal/app/jury"
	"github.com/airjudge/airjudge/internal/app/languages"
	"github.com/airjudge/airjudge/internal/app/limits"
	"github.com/airjudge/airjudge/internal/app/mistakes"
	"github.com/airjudge/airjudge/internal/app/operations"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/app/rejudges"
	"github.com/airjudge/airjudge/internal/app/runs"
	"github.com/airjudge/airjudge/internal/app/similar"
	"github.com/airjudge/airjudge/internal/app/submissions"
	"github.com/airjudge/airjudge/internal/app/testcases"
	"github.com/airjudge/airjudge/internal/app/wait"
	"github.com/airjudge/airjudge/internal/app/webhooks"
	"github.com/airjudge/airjudge/internal/base/config"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

// App is the service, apart from HTTP.
type App struct {
	Accounts    *accounts.Service
	Problems    *problems.Service
	Tests       *testcases.Service
	Jury        *jury.Service
	Imports     *imports.Service
	Submissions *submissions.Service
	Runs        *runs.Service
	Rejudges    *rejudges.Service
	Challenges  *challenges.Service
	Courses     *courses.Service
	Grades      *grades.Service
	Contests    *contests.Service
	Similar     *similar.Service
	Mistakes    *mistakes.Service
	Languages   *languages.Service
	Operations  *operations.Service
	Webhooks    *webhooks.Service
	Limits      *limits.Limiter
}

// New returns an App whose waits end with ctx.
func New(ctx context.Context, db *store.Store, q queue.Queue, settings config.API) *App {
	limiter := limits.New(q, settings.APIOptions)
	waiter := wait.New(ctx, q, limiter, settings.MaxRequests)
	offered := languages.New(db)
	asker := inquiries.New(db, q, waiter)
	submitted := submissions.New(db, q, limiter, waiter, offered)
	users := accounts.New(db, limiter, settings.Signup == "open")
	terms := courses.New(db, q, limiter, waiter, users)
	gradebook := grades.New(db)
	tests := testcases.New(db, limiter, asker)
	rejudging := rejudges.New(db, q, waiter)
	return &App{
		Accounts:    users,
		Problems:    problems.New(db, limiter, asker),
		Tests:       tests,
		Jury:        jury.New(db, limiter, asker, submitted),
		Imports:     imports.New(db, limiter, waiter, offered),
		Submissions: submitted,
		Runs:        runs.New(db, limiter, waiter, offered),
		Rejudges:    rejudging,
		Challenges:  challenges.New(db, submitted, tests, rejudging),
		Courses:     terms,
		Grades:      gradebook,
		Contests:    contests.New(db, terms, waiter),
		Similar:     similar.New(db, q, waiter, gradebook),
		Mistakes:    mistakes.New(db, waiter),
		Languages:   offered,
		Operations:  operations.New(db, q),
		Webhooks:    webhooks.New(db, q, settings.PrivateWebhooks),
		Limits:      limiter,
	}
}

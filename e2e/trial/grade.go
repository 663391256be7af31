//go:build unix

package trial

import (
	"context"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/testenv"
)

// Slug is the problem that Upload makes.
const Slug = "trial"

// Upload makes a problem with one open test, whose answer the engine supplies.
func Upload(tb testing.TB, admin *client.Client) {
	tb.Helper()
	Must(admin.CreateProblem(tb.Context(), wire.NewProblem{Slug: Slug, Title: "Trial", Engine: "fine-dust", Accepts: "both"}))(tb)
	// In one second the 4 neither spreads nor reaches the purifier.
	input := "6 6 1\n0 0 0 0 0 0\n0 0 0 4 0 0\n-1 0 0 0 0 0\n-1 0 0 0 0 0\n0 0 0 0 0 0\n0 0 0 0 0 0\n"
	Must(admin.UploadTests(tb.Context(), Slug, []wire.NewTest{{Name: "calm", Input: &input, Visibility: "open"}}, wire.UploadOptions{}))(tb)
}

// RightAnswers solve the problem of Upload.
func RightAnswers() wire.NewSubmission {
	return wire.NewSubmission{Problem: Slug, Answers: map[string]wire.Output{"calm": "4"}}
}

// AcceptAnswers submits RightAnswers, and returns the accepted submission.
func AcceptAnswers(tb testing.TB, user *client.Client) wire.Submission {
	tb.Helper()
	return Accepted(tb, user, Must(user.Submit(tb.Context(), RightAnswers()))(tb).ID)
}

// AcceptProgram submits the right program with an extension, once a worker
// offers its language, and returns the accepted submission.
func AcceptProgram(tb testing.TB, user *client.Client, extension string) wire.Submission {
	tb.Helper()
	testenv.Eventually(tb, "a worker that takes "+extension, func() bool {
		return slices.ContainsFunc(Must(client.Collect(user.Languages(tb.Context())))(tb),
			func(l wire.Language) bool { return slices.Contains(l.Extensions, extension) })
	})
	source := Must(client.FileAt(filepath.Join(testenv.Root(tb), "testdata/solutions/fine-dust/correct/solution"+extension)))(tb)
	return Accepted(tb, user, Must(user.SubmitFiles(tb.Context(), wire.NewSubmission{Problem: Slug}, []client.File{source}))(tb).ID)
}

// Accepted waits for a submission, which must be accepted by exactly one judgement.
func Accepted(tb testing.TB, user *client.Client, id string) wire.Submission {
	tb.Helper()
	// A new worker first warms its compilers' caches.
	ctx, cancel := context.WithTimeout(tb.Context(), 4*testenv.Patience)
	defer cancel()
	submission := Must(user.AwaitSubmission(ctx, id))(tb)
	if submission.Verdict != wire.Accepted {
		tb.Fatalf("not accepted: %+v", submission)
	}
	if judgements := Must(client.Collect(user.Judgements(ctx, id)))(tb); len(judgements) != 1 {
		tb.Fatalf("submission %s has %d judgements", id, len(judgements))
	}
	return submission
}

// Unchanged fails the test unless the server has a submission just as it was.
func Unchanged(tb testing.TB, user *client.Client, before wire.Submission) {
	tb.Helper()
	now := Accepted(tb, user, before.ID)
	if before.Challenge != nil && !before.Challenge.State.Ended() {
		now.Challenge = before.Challenge // It may have run since.
	}
	if diff := cmp.Diff(before, now); diff != "" {
		tb.Fatalf("the submission changed (-before +now):\n%s", diff)
	}
}

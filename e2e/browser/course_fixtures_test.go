//go:build linux

package browser

import (
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
)

const sumInC = `#include <stdio.h>
int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b); }`

// member makes an account in the course algo.
func member(t *testing.T, s *stack.Stack, name, displayName, role, section string) *client.Client {
	t.Helper()
	created := must(s.Admin.CreateUser(t.Context(), wire.NewUser{Name: name, DisplayName: displayName}))(t)
	must(s.Admin.SetMember(t.Context(), "algo", name, wire.Membership{Role: role, Section: &section}))(t)
	return s.Admin.As(created.Token)
}

// tabOf is in Seoul, so that a time read or written in the wrong zone shows.
func tabOf(t *testing.T, s *stack.Stack, user *client.Client) *tab {
	t.Helper()
	b := newTab(t, s.URL)
	call(b, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Seoul"})
	b.logInWithToken(user.Token())
	return b
}

func inSeoul(at time.Time) string {
	return at.In(time.FixedZone("", 9*60*60)).Format("2006-01-02T15:04")
}

// courseProblem is a draft of the course algo, whose answer is 7 and which takes both programs and answers.
func courseProblem(t *testing.T, s *stack.Stack, slug, title string) wire.ProblemPoints {
	t.Helper()
	must(s.Admin.CreateProblem(t.Context(), wire.NewProblem{Slug: slug, Title: title, Course: "algo", Draft: true}))(t)
	must(s.Admin.UpdateProblem(t.Context(), slug, wire.ProblemPatch{Statement: new("Add two numbers."), Accepts: new("both")}))(t)
	must(s.Admin.UploadTests(t.Context(), slug, []wire.NewTest{test("sample", "sample", "1 2\n", "3\n"), test("one", "open", "3 4\n", "7\n")}, wire.UploadOptions{}))(t)
	return wire.ProblemPoints{Problem: slug}
}

func answer(t *testing.T, user *client.Client, problem, output string) wire.Submission {
	t.Helper()
	return judged(t, user, wire.NewSubmission{Problem: problem, Answers: map[string]wire.Output{"one": wire.Output(output)}})
}

func reschedule(t *testing.T, s *stack.Stack, slug string, settings wire.AssignmentSettings) {
	t.Helper()
	must(s.Admin.UpdateAssignment(t.Context(), "algo", slug, wire.AssignmentPatch{AssignmentSettings: settings}))(t)
}

func fromNow(d time.Duration) *time.Time { return new(time.Now().Add(d)) }

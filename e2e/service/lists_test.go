//go:build unix

package service_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
)

func TestWaitHoldsAReplyUntilTheVerdict(t *testing.T) {
	s, ctx := start(t, stack.NoWorker())
	addSum(t, s)
	mina := s.User("mina")
	began := time.Now()
	pending := must(mina.Submit(ctx, toSum(rightAnswers), client.Wait(time.Second)))(t)
	if waited := time.Since(began); waited < time.Second {
		t.Errorf("the reply came after %v", waited)
	}
	equal(t, "what is pending", row(pending.State, pending.Verdict, pending.Passed, pending.Total, pending.Score, pending.Tests, pending.JudgedAt, pending.Ahead),
		row(wire.Queued, nil, nil, nil, nil, nil, nil, 0))
	equal(t, "ahead of the next", must(mina.Submit(ctx, toSum(rightAnswers)))(t).Ahead, 1)

	var got wire.Submission
	waiting := make(chan error)
	elsewhere := s.Client(s.StartAPI(), mina.Token())
	go func() { waiting <- elsewhere.Do(ctx, "GET", "/v1/submissions/"+pending.ID+"?wait=3600", nil, &got) }()
	s.StartWorker()
	succeeds(t, <-waiting)
	equal(t, "after the wait", row(got.State, got.Verdict, got.Ahead, got.JudgedAt != nil), row(wire.Done, wire.Accepted, nil, true))
}

func TestListsFilterAndPage(t *testing.T) {
	s, ctx := start(t)
	addSum(t, s)
	mina := s.User("mina")
	jun := s.User("jun")
	var newestFirst []wire.Submission
	for i := range 12 {
		submission := []wire.NewSubmission{toSum(rightAnswers), toSum(wrongAnswers), {Problem: "warm-air", Answers: answers{"open-01": "0"}}}[i%3]
		submission.Reference = []string{"", "", "", "숙제 1&2;", "hw"}[i%5]
		newestFirst = slices.Insert(newestFirst, 0, graded(t, []*client.Client{mina, jun}[i%2], submission))
	}
	choices := []wire.SubmissionFilter{{}, {Problem: "sum", User: "mina", Verdict: "accepted", Reference: "숙제 1&2;"}, {Problem: "warm-air", User: "jun", Verdict: "wrong_answer", Reference: "hw"}}
	allows := func(wanted, value string) bool { return wanted == "" || wanted == value }
	for n := range 81 {
		f := wire.SubmissionFilter{Problem: choices[n%3].Problem, User: choices[n/3%3].User, Verdict: choices[n/9%3].Verdict, Reference: choices[n/27].Reference}
		for c, owner := range map[*client.Client]string{s.Admin: "", mina: "mina"} {
			want := []string{}
			for _, one := range newestFirst {
				if allows(owner, one.User) && allows(f.User, one.User) && allows(f.Problem, one.Problem) &&
					allows(f.Verdict, string(one.Verdict)) && allows(f.Reference, *cmp.Or(one.Reference, new(""))) {
					want = append(want, one.ID)
				}
			}
			equal(t, fmt.Sprintf("%+v for %q", f, owner), ids(all(t, c.Submissions(ctx, f, client.PageSize(2)))), want)
		}
	}
	for _, query := range []string{"problem=nothing", "user=nobody"} {
		equal(t, query, strings.TrimSpace(send(t, s.Admin, "GET", "/v1/submissions?"+query, nil).body), `{"items":[],"next":null}`)
	}
	lacks(t, "a list", send(t, mina, "GET", "/v1/submissions", nil).body, `"tests"`)

	var first, second wire.List[wire.SubmissionSummary]
	succeeds(t, s.Admin.Do(ctx, "GET", "/v1/submissions?limit=6", nil, &first))
	graded(t, mina, toSum(rightAnswers))
	succeeds(t, s.Admin.Do(ctx, "GET", "/v1/submissions?limit=6&cursor="+*first.Next, nil, &second))
	equal(t, "a full last page, after a new submission", row(ids(second.Items), second.Next),
		row(each(newestFirst[6:], func(s wire.Submission) string { return s.ID }), nil))
	refused(t, mina.Do(ctx, "GET", "/v1/submissions?cursor=junk", nil, nil), 422, "invalid_cursor")
}

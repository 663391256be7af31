//go:build unix

package chaos

// A chore is what staff and students do that makes the other kinds of job. Each goes on through the faults, and checks
// that it ends as it does when nothing fails.

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
)

// chores are one cycle's.
type chores struct {
	*ledger
	class []user
	// slug names the cycle's homework, and the problem that it imports.
	slug    string
	archive client.File
}

func (c chores) start(ctx context.Context, working *sync.WaitGroup) {
	must(c.admin.CreateAssignment(ctx, homeworkCourse, wire.NewAssignment{Slug: c.slug, AssignmentSettings: wire.AssignmentSettings{
		Title: new("Homework"), Problems: &[]wire.ProblemPoints{{Problem: "guess"}, {Problem: "gap"}},
		OpensAt: new(time.Now().Add(-time.Hour)), DueAt: new(time.Now().Add(24 * time.Hour)),
	}}))(c.t)
	for name, chore := range map[string]func(context.Context) error{
		"import": c.importAndPrepare, "explain": c.explainAndGroup, "challenge": c.challenge, "compare": c.compare,
	} {
		working.Go(func() {
			if err := chore(ctx); err != nil {
				c.t.Errorf("%s, %s: %v", c.slug, name, err)
			}
		})
	}
}

// asAdmin also asks again until a reply has ended.
func asAdmin[T any](ctx context.Context, c chores, call func(context.Context, *client.Client) (T, error), ended func(T) bool) (T, error) {
	for {
		reply, err := insist(ctx, c.cluster, c.AdminToken, call)
		if err != nil || ended(reply) {
			return reply, err
		}
		time.Sleep(200 * time.Millisecond) // Some of these calls cannot wait.
	}
}

func always[T any](T) bool { return true }

// importAndPrepare makes an import, an inquiry and a pool.
func (c chores) importAndPrepare(ctx context.Context) error {
	imported, err := asAdmin(ctx, c, func(ctx context.Context, admin *client.Client) (wire.Import, error) {
		sent, err := admin.CreateImport(ctx, []client.File{c.archive}, wire.ImportOptions{Slug: c.slug}, client.IdempotencyKey(c.slug))
		if err != nil {
			return sent, err
		}
		return admin.AwaitImport(ctx, sent.ID)
	}, always)
	if err != nil {
		return err
	}
	if imported.State != wire.Done || *imported.Revision != 1 {
		return fmt.Errorf("the import ended as %s", asJSON(imported))
	}
	_, err = asAdmin(ctx, c, func(ctx context.Context, admin *client.Client) (wire.InputFormat, error) {
		return admin.SetInputFormat(ctx, c.slug, wire.NewInputFormat{Text: gapFormat})
	}, always)
	if err != nil {
		return err
	}
	programs, err := asAdmin(ctx, c, func(ctx context.Context, admin *client.Client) (wire.Programs, error) {
		return admin.Programs(ctx, c.slug)
	}, func(p wire.Programs) bool { return p.Explains.State != wire.ExplainsPreparing })
	if err != nil {
		return err
	}
	if programs.Revision != 2 || programs.Explains.State != "on" || len(programs.Items) != 1 || programs.Items[0].Unused != "" {
		return fmt.Errorf("the problem ended as %s", asJSON(programs))
	}
	return nil
}

func (c chores) handIn(ctx context.Context, r request) string {
	r.submission.Assignment = homeworkCourse + "/" + c.slug
	return c.send(ctx, r).id
}

func (c chores) handInGap(ctx context.Context, seat int, expression string, verdict wire.Verdict) string {
	program := wire.NewSubmission{Problem: "gap", Language: "c", Source: gapSource(expression)}
	return c.handIn(ctx, request{user: c.class[seat], submission: program, verdict: verdict, keyed: true})
}

func (c chores) await(ctx context.Context, id string, until ...client.Option) (wire.Submission, error) {
	return asAdmin(ctx, c, func(ctx context.Context, admin *client.Client) (wire.Submission, error) {
		return admin.AwaitSubmission(ctx, id, until...)
	}, always)
}

// explainAndGroup makes searches and explanations, and a job that groups one program.
func (c chores) explainAndGroup(ctx context.Context) error {
	ids := []string{c.handInGap(ctx, 0, keepsSign, wire.WrongAnswer), c.handInGap(ctx, 1, "-(b - a)", wire.WrongAnswer)}
	for _, id := range ids {
		got, err := c.await(ctx, id, client.UntilExplained())
		if err != nil {
			return err
		}
		if got.Explanation == nil || !shows(got.Explanation.Counterexample, func(a, b int) int { return a - b }) {
			return fmt.Errorf("submission %s is explained as %s", id, asJSON(got.Explanation))
		}
	}
	// An explanation places its program as a rule, so one is made to look older than groups.
	_, err := asAdmin(ctx, c, func(ctx context.Context, _ *client.Client) ([]string, error) {
		return c.query(ctx, `delete from placements using judgements j where j.id = judgement_id and j.submission_id::text = $1 returning reason`, ids[0])
	}, always)
	if err != nil {
		return err
	}
	groups, err := asAdmin(ctx, c, func(ctx context.Context, admin *client.Client) (wire.MistakeGroups, error) {
		return admin.MistakeGroups(ctx, "gap", wire.MistakeGroupFilter{Course: homeworkCourse, Assignment: c.slug}, client.Wait(client.MaxWait))
	}, func(g wire.MistakeGroups) bool { return g.State.Ended() })
	if err != nil {
		return err
	}
	if len(groups.Items) != 1 || len(groups.Items[0].Students) != len(ids) {
		return fmt.Errorf("two programs with one mistake are grouped as %s", asJSON(groups))
	}
	return nil
}

func (c chores) challenge(ctx context.Context) error {
	got, err := c.await(ctx, c.handInGap(ctx, 2, luckyGap, wire.Accepted), client.UntilChallenged())
	if err != nil {
		return err
	}
	if got.Challenge == nil || !shows(got.Challenge.Counterexample, func(int, int) int { return 1 }) {
		return fmt.Errorf("submission %s is challenged as %s", got.ID, asJSON(got.Challenge))
	}
	return nil
}

func (c chores) compare(ctx context.Context) error {
	copiers := c.class[2:]
	for _, id := range []string{c.handIn(ctx, guesser(copiers[0], true)), c.handIn(ctx, guesser(copiers[1], true))} {
		if _, err := c.await(ctx, id); err != nil {
			return err
		}
	}
	found, err := asAdmin(ctx, c, func(ctx context.Context, admin *client.Client) (wire.Similarity, error) {
		return admin.Similarity(ctx, homeworkCourse, c.slug, client.Wait(client.MaxWait))
	}, func(s wire.Similarity) bool { return s.State.Ended() })
	if err != nil {
		return err
	}
	pairs := slices.DeleteFunc(found.Items, func(p wire.SimilarPair) bool { return p.Problem != "guess" })
	if len(pairs) != 1 || pairs[0].Score != 1 || !slices.Equal(pairs[0].Users, []string{copiers[0].name, copiers[1].name}) {
		return fmt.Errorf("two copies of a program are compared as %s", asJSON(found))
	}
	return nil
}

func asJSON(reply any) []byte {
	encoded, _ := json.Marshal(reply) // It came from JSON.
	return encoded
}

//go:build unix

package service_test

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
)

// callerNames are in the order of statuses. The author and the classmate are students of the course that the assistant and the teacher run.
var callerNames = [...]string{"nobody", "the author", "another user", "a service", "an admin", "an assistant", "a teacher", "a classmate", "another course's teacher"}

// The places of some callers.
const (
	anotherUser    = 2
	anAdmin        = 4
	anAssistant    = 5
	aTeacher       = 6
	anotherTeacher = 8
)

// statuses has one for each caller. Where it is 0, a place in a course gives no more than another user has.
type statuses [len(callerNames)]int

func (s statuses) filled() statuses {
	for i := range s {
		s[i] = cmp.Or(s[i], s[anotherUser])
	}
	return s
}

// forTeachers gives what both teachers get.
func (s statuses) forTeachers(status int) statuses {
	s[aTeacher] = status
	s[anotherTeacher] = status
	return s
}

func anyone(ok int) statuses  { return statuses{ok, ok, ok, ok, ok} }
func users(ok int) statuses   { return statuses{401, ok, ok, ok, ok} }
func admins(ok int) statuses  { return statuses{401, 403, 403, 403, ok} }
func authors(ok int) statuses { return statuses{401, ok, 404, 404, ok} }

// request is a valid one for a route. A body that is a function is made afresh for each caller.
type request struct {
	route  string
	values []string
	body   any
	want   statuses
}

var placeholder = regexp.MustCompile(`\{\w+\}`)

func (r request) method() string { return strings.Fields(r.route)[0] }

// path fills in the values. One that is left over is the query.
func (r request) path() string {
	values := r.values
	path := placeholder.ReplaceAllStringFunc(strings.Fields(r.route)[1], func(string) (value string) {
		value = values[0]
		values = values[1:]
		return value
	})
	return path + strings.Join(values, "")
}

// remake stands in for the body of a request that deletes something. It makes that again, for the next caller.
type remake func()

func (r request) content() any {
	if _, isRemake := r.body.(remake); isRemake {
		return nil
	}
	if fresh, isFresh := r.body.(func() any); isFresh {
		return fresh()
	}
	return r.body
}

const acceptEverything = "int main(void) { return 42; }"

// everyRoute makes one of each thing, and returns the callers and a request to each route.
func everyRoute(t *testing.T) (*stack.Stack, [len(callerNames)]*client.Client, []request) {
	s, ctx := start(t, stack.Languages("c"), stack.PrivateWebhooks())
	addSum(t, s)
	addLargest(t, s)
	mina := s.User("mina")
	r := newReceiver(t, nil)
	s.User("target")
	must(database(t, s).Exec(ctx, `insert into languages (id, version) values ('java', '21')`))(t)
	hook := must(s.Admin.CreateWebhook(ctx, r.URL))(t).ID
	doomedHook := must(s.Admin.CreateWebhook(ctx, r.URL))(t).ID
	explained := graded(t, mina, mistakenAnswers(t), client.UntilExplained()).ID
	program := graded(t, mina, sumProgram(printSum)).ID
	mistaken := graded(t, mina, wire.NewSubmission{Problem: "warm-air", Language: "c", Source: "int main(void) { return 0; }"}).ID
	addSquare(t, s)
	solveSquare(t, s)
	challenged := graded(t, mina, lucky, client.UntilChallenged()).ID
	run := ran(t, mina, runOf(warmAir(t, "correct/solution.c"), new(smallRoom))).ID
	token := must(mina.CreateToken(ctx, wire.NewToken{}))(t).ID
	delivery := delivered(t, s, hook, 1).ID
	applied := rejudged(t, s, wire.NewRejudge{Preview: true}).ID
	cancelled := rejudged(t, s, wire.NewRejudge{Preview: true}).ID
	must(s.Admin.CreateProblem(ctx, wire.NewProblem{Slug: "dust", CopyOf: "fine-dust"}))(t)
	bundle := zipOf(t, "packed.zip", map[string]string{
		"problem.yaml": "name: Packed\n", "problem_statement/problem.en.md": "Add.", "attachments/note.txt": "A note.",
		"data/secret/a.in": "1 2\n", "data/secret/a.ans": "3\n", "data/secret/b.in": "2 2\n", "data/secret/b.ans": "4\n",
	})
	imported := must(s.Admin.AwaitImport(ctx, must(s.Admin.CreateImport(ctx, []client.File{bundle}, wire.ImportOptions{}))(t).ID))(t)
	equal(t, "the import", row(imported.State, imported.Errors), row(wire.Done, []any{}))
	// Making a job really fail takes five tries, and is a test of its own.
	must(database(t, s).Exec(ctx, `insert into failed_jobs (id, kind, subject, lane, needs, cause) values (999999, 'webhook', 0, 'webhooks', '{}', '')`))(t)

	at := func(values ...string) []string { return values }
	form := func(files ...client.File) client.Form { return client.Form{Files: files} }
	solution := file("sum.c", sumProgram(printSum).Source)
	made := 0
	solution.Field = "solution"
	newName := func() string { made++; return fmt.Sprint("new-", made) }
	sum := at("sum")
	assistant, teacher, classmate, stranger := courseStaff(t, s)
	callers := [...]*client.Client{s.Visitor, mina, s.User("jun"), s.Account("site", "service"), s.Admin, assistant, teacher, classmate, stranger}
	return s, callers, append([]request{
		{"GET /healthz", nil, nil, anyone(200)},
		{"GET /readyz", nil, nil, anyone(200)},
		{"GET /metrics", nil, nil, admins(200)},
		{"GET /v1/languages", nil, nil, anyone(200)},

		{"POST /v1/users", nil, func() any { return wire.NewUser{Name: newName(), Password: stack.Password} }, anyone(201)},
		{"GET /v1/users", nil, nil, admins(200)},
		{"POST /v1/tokens", nil, wire.NewToken{Name: "target", Password: stack.Password}, anyone(201)},
		{"GET /v1/tokens", nil, nil, users(200)},
		{"DELETE /v1/tokens/{id}", at(token), nil, statuses{401, 204, 404, 404, 404}},
		{"PATCH /v1/users/{name}", at("target"), wire.UserPatch{Role: new("admin")}, admins(200)},
		{"POST /v1/users/{name}/password", at("target"), wire.Password{}, admins(200)},
		{"GET /v1/me", nil, nil, users(200)},
		{"POST /v1/me/password", nil, wire.PasswordChange{Current: stack.Password, New: stack.Password}, users(204)},
		{"POST /v1/roster", nil, form(file("class.csv", "student number,name\n20260001,Ara\n")), admins(200)},
		{"GET /v1/grades", nil, nil, admins(200)},
		{"GET /v1/grades.csv", nil, nil, admins(200)},

		{"POST /v1/submissions", nil, toSum(rightAnswers), users(201)},
		{"GET /v1/submissions", nil, nil, users(200)},
		{"GET /v1/submissions/{id}", at(program), nil, authors(200)},
		{"GET /v1/submissions/{id}/events", at(program), nil, authors(200)},
		{"GET /v1/submissions/{id}/source", at(program), nil, authors(200)},
		{"GET /v1/submissions/{id}/judgements", at(program), nil, authors(200)},
		{"GET /v1/submissions/{id}/answers", at(explained), nil, authors(200)},
		{"GET /v1/submissions/{id}/trace", at(explained), nil, authors(200)},
		{"POST /v1/runs", nil, runOf(sumProgram(printSum), nil), users(201)},
		{"GET /v1/runs/{id}", at(run), nil, authors(200)},
		{"GET /v1/runs/{id}/trace", at(run), nil, authors(200)},

		{"GET /v1/problems", nil, nil, anyone(200)},
		{"POST /v1/problems", nil, func() any { return wire.NewProblem{Slug: newName(), Title: "New"} }, admins(201)},
		{"GET /v1/problems/{slug}", sum, nil, anyone(200)},
		{"PATCH /v1/problems/{slug}", at("packed"), wire.ProblemPatch{Title: new("Changed")}, admins(200)},
		{"GET /v1/problems/{slug}/attachments/{name}", at("packed", "note.txt"), nil, anyone(200)},
		{"GET /v1/problems/{slug}/export", sum, nil, admins(200)},
		{"GET /v1/problems/{slug}/mistakes", at("warm-air"), nil, admins(200)},
		{"GET /v1/problems/{slug}/tests", sum, nil, anyone(200)},
		{"GET /v1/problems/{slug}/tests.zip", sum, nil, anyone(200)},
		{"GET /v1/problems/{slug}/tests/{name}/input", at("sum", "first"), nil, anyone(200)},
		{"GET /v1/problems/{slug}/tests/{name}/input", at("sum", "third"), nil, statuses{404, 404, 404, 404, 200}},
		{"GET /v1/problems/{slug}/tests/{name}/answer", at("sum", "example"), nil, anyone(200)},
		{"GET /v1/problems/{slug}/tests/{name}/answer", at("sum", "first"), nil, admins(200)},
		{"GET /v1/problems/{slug}/tests/{name}/answer", at("sum", "third"), nil, statuses{404, 404, 404, 404, 200}},
		{"GET /v1/problems/{slug}/tests/{name}/trace", at("dust", "sample-01"), nil, anyone(200)},
		{"POST /v1/problems/{slug}/tests", at("packed"), wire.NewTests{Tests: []wire.NewTest{test("c", "", "1 1", "2")}}, admins(201)},
		{"PATCH /v1/problems/{slug}/tests/{name}", at("packed", "c"), wire.TestPatch{Visibility: new("open")}, admins(200)},
		{"DELETE /v1/problems/{slug}/tests/{name}", at("packed", "c"), nil, admins(200)},
		{"POST /v1/problems/{slug}/tests/from-solution", at("packed"), form(file("d.in", "3 4\n"), solution), admins(201)},
		{"PUT /v1/problems/{slug}/checker", at("packed", "?protocol=kattis"), form(file("check.c", acceptEverything)), admins(200)},
		{"DELETE /v1/problems/{slug}/checker", at("packed"), nil, admins(200)},
		{"PUT /v1/problems/{slug}/interactor", at("packed", "?protocol=kattis"), form(file("talk.c", acceptEverything)), admins(200)},
		{"PUT /v1/problems/{slug}/dialogues", at("packed"), wire.Dialogues{Items: []wire.Dialogue{{Name: "1", Text: ">1"}}}, admins(200)},
		{"DELETE /v1/problems/{slug}/interactor", at("packed"), nil, admins(200)},
		{"GET /v1/problems/{slug}/revisions", sum, nil, admins(200)},
		{"POST /v1/problems/{slug}/revisions", at("packed"), wire.Restore{Restore: 1}, admins(201)},
		{"POST /v1/problems/{slug}/solve", at("warm-air"), client.Raw{ContentType: "text/plain", Content: []byte(smallRoom)}, admins(200)},
		{"GET /v1/problems/{slug}/strength", at("dust"), nil, admins(200)},
		{"POST /v1/problems/{slug}/strengthen", at("dust"), nil, admins(200)},
		{"POST /v1/problems/{slug}/generate", at("dust"), wire.Generate{Count: 1}, admins(201)},
		{"PUT /v1/problems/{slug}/programs/{name}", at("largest", "zero.c", "?role=wrong_solution"), form(file("zero.c", fromZero)), admins(200)},
		{"PATCH /v1/problems/{slug}/programs/{name}", at("largest", "zero.c"), wire.ProgramPatch{Summary: new(startsAtZero)}, admins(200)},
		{"GET /v1/problems/{slug}/programs", at("largest"), nil, admins(200)},
		{"GET /v1/problems/{slug}/programs/{name}", at("largest", "zero.c"), nil, admins(200)},
		{"DELETE /v1/problems/{slug}/programs/{name}", at("largest", "zero.c"), nil, admins(200)},
		{"GET /v1/problems/{slug}/input-format", at("largest"), nil, admins(200)},
		{"PUT /v1/problems/{slug}/input-format", at("largest"), wire.NewInputFormat{Text: largestFormat}, admins(200)},
		{"DELETE /v1/problems/{slug}/input-format", at("largest"), nil, admins(200)},
		{"GET /v1/problems/{slug}/challenges", at("warm-air"), nil, admins(200)},
		{"POST /v1/submissions/{id}/challenge/test", at(challenged), nil, admins(200).forTeachers(404)},
		{"POST /v1/submissions/{id}/shrink", at(mistaken), nil, admins(200).forTeachers(404)},
		{"POST /v1/imports", nil, form(bundle), admins(201)},
		{"GET /v1/imports/{id}", at(imported.ID), nil, admins(200).forTeachers(404)},

		{"POST /v1/rejudges", nil, wire.NewRejudge{Problem: "sum", User: "jun"}, admins(201)},
		{"GET /v1/rejudges", nil, nil, admins(200).forTeachers(200)},
		{"GET /v1/rejudges/{id}", at(applied), nil, admins(200).forTeachers(404)},
		{"GET /v1/rejudges/{id}/changes", at(applied), nil, admins(200).forTeachers(404)},
		{"POST /v1/rejudges/{id}/apply", at(applied), nil, admins(200).forTeachers(404)},
		{"POST /v1/rejudges/{id}/cancel", at(cancelled), nil, admins(200).forTeachers(404)},

		{"GET /v1/workers", nil, nil, admins(200)},
		{"DELETE /v1/languages/{id}", at("java"), nil, admins(204)},
		{"GET /v1/queue", nil, nil, admins(200)},
		{"GET /v1/failed-jobs", nil, nil, admins(200)},
		{"POST /v1/failed-jobs/{id}/retry", at("999999"), nil, admins(204)},
		{"GET /v1/audit", nil, nil, admins(200)},
		{"POST /v1/webhooks", nil, wire.NewWebhook{URL: r.URL}, admins(201)},
		{"GET /v1/webhooks", nil, nil, admins(200)},
		{"GET /v1/webhooks/{id}/deliveries", at(hook), nil, admins(200)},
		{"POST /v1/deliveries/{id}/redeliver", at(delivery), nil, admins(200)},
		{"DELETE /v1/webhooks/{id}", at(doomedHook), nil, admins(204)},
	}, courseRoutes(t, s, mina, newName)...)
}

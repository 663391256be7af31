//go:build unix

package service_test

import (
	"testing"
	"time"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
)

// These are the statuses in the course cs101, which no one else may know of. The service has no user in it.
func members(ok int) statuses     { return statuses{401, ok, 404, 403, ok, ok, ok, ok, 404} }
func staff(ok int) statuses       { return statuses{401, 403, 404, 403, ok, ok, ok, 403, 404} }
func teachers(ok int) statuses    { return statuses{401, 403, 404, 403, ok, 403, ok, 403, 404} }
func readers(ok int) statuses     { return statuses{401, ok, 404, ok, ok, ok, ok, ok, 404} }
func courseSeers(ok int) statuses { return statuses{404, ok, 404, ok, ok, ok, ok, ok, 404} }

// courseStaff makes the course cs101 with mina in it, and returns its assistant, its teacher, a classmate, and another course's teacher.
func courseStaff(t *testing.T, s *stack.Stack) (assistant, teacher, classmate, stranger *client.Client) {
	t.Helper()
	ctx := t.Context()
	must(s.Admin.CreateCourse(ctx, wire.NewCourse{Slug: "cs101", Title: "Programming"}))(t)
	must(s.Admin.CreateCourse(ctx, wire.NewCourse{Slug: "club", Title: "Club", Enrolment: "open"}))(t)
	must(s.Admin.SetMember(ctx, "cs101", "mina", wire.Membership{}))(t)
	return member(t, s, "cs101", "ta", "assistant"), member(t, s, "cs101", "kim", "teacher"),
		member(t, s, "cs101", "ara", "student"), member(t, s, "club", "lee", "teacher")
}

func member(t *testing.T, s *stack.Stack, course, name, role string) *client.Client {
	t.Helper()
	user := s.User(name)
	must(s.Admin.SetMember(t.Context(), course, name, wire.Membership{Role: role}))(t)
	return user
}

// homework is open, and due in a day.
func homework(slug string, problems ...string) wire.NewAssignment {
	held := each(problems, func(slug string) wire.ProblemPoints { return wire.ProblemPoints{Problem: slug} })
	return wire.NewAssignment{Slug: slug, AssignmentSettings: wire.AssignmentSettings{Title: &slug, Problems: &held, DueAt: fromNow(24 * time.Hour)}}
}

func fromNow(span time.Duration) *time.Time {
	return new(time.Now().Add(span).Truncate(time.Millisecond).UTC())
}

// courseRoutes returns a request to each route of a course, after courseStaff. mina has homework there.
func courseRoutes(t *testing.T, s *stack.Stack, mina *client.Client, newName func() string) []request {
	ctx := t.Context()
	const c, a = "/v1/courses/{course}", "/v1/courses/{course}/assignments/{assignment}"
	in := func(values ...string) []string { return append([]string{"cs101"}, values...) }
	week := func(values ...string) []string { return append(in("week"), values...) }
	must(s.Admin.CreateProblem(ctx, wire.NewProblem{Slug: "own", Course: "cs101", CopyOf: "sum", WithTests: true, Draft: true}))(t)
	must(s.Admin.CreateAssignment(ctx, "cs101", homework("week", "own")))(t)
	program := sumProgram(printSum)
	program.Problem = "own"
	work := []string{graded(t, mina, program).ID}
	question := must(mina.Ask(ctx, "cs101", wire.NewMessage{Text: "When?"}))(t).ID
	s.User("guest")
	extension := wire.OverrideTimes{ExtraMinutes: 5}
	grade := wire.NewGrade{Points: 1, Comment: "For effort"}
	ofWork := statuses{401, 200, 404, 404, 200, 200, 200, 404, 404}

	enrol := remake(func() { must(s.Admin.SetMember(ctx, "cs101", "guest", wire.Membership{}))(t) })
	set := remake(func() { must(s.Admin.CreateAssignment(ctx, "cs101", homework("spare", "own")))(t) })
	extend := remake(func() { must(s.Admin.SetUserOverride(ctx, "cs101", "week", "mina", extension))(t) })
	extendSection := remake(func() { must(s.Admin.SetSectionOverride(ctx, "cs101", "week", "A", extension))(t) })
	override := remake(func() { must(s.Admin.OverrideGrade(ctx, "cs101", "week", "mina", grade))(t) })
	starter := client.Form{Files: []client.File{file("main.c", "int main;")}}
	attach := remake(func() { must(s.Admin.AddAttachments(ctx, "own", starter.Files))(t) })
	ownersOfOwn := statuses{401, 403, 403, 403, 200, 403, 200, 403, 404}
	// Nothing explains the problem own, so its group is put straight into the database.
	db := database(t, s)
	must(db.Exec(ctx, `insert into mistake_groups (id, problem_id, series, pattern, behaviour) overriding system value
		select 900, id, 900, '', '{}' from problems where slug = 'own'`))(t)
	describe := remake(func() {
		must(db.Exec(ctx, `insert into group_sentences (group_id, course_id, summary) values (900, 0, 'Add.') on conflict do nothing`))(t)
	})
	describe()
	ownsStaff := statuses{401, 403, 403, 403, 200, 200, 200, 403, 404}
	cup := homework("cup", "fine-dust")
	cup.Kind = new("contest")
	cup.OpensAt = fromNow(-3 * time.Hour)
	cup.FreezeAt = fromNow(-2 * time.Hour)
	cup.DueAt = fromNow(-time.Hour)
	must(s.Admin.CreateAssignment(ctx, "cs101", cup))(t)

	return []request{
		{"GET /v1/courses", nil, nil, anyone(200)},
		{"POST /v1/courses", nil, func() any { return wire.NewCourse{Slug: newName(), Title: "New"} }, admins(201)},
		{"GET " + c, in(), nil, courseSeers(200)},
		{"GET " + c, []string{"club"}, nil, anyone(200)},
		{"POST " + c + "/copy", in(), func() any { return wire.CourseCopy{Slug: newName(), ShiftDays: 7} }, teachers(201)},
		{"POST " + c + "/join", in(), nil, statuses{401, 200, 404, 403, 403, 200, 200, 200, 404}},
		{"POST " + c + "/join", []string{"club"}, nil, statuses{401, 200, 200, 422, 422}},
		{"GET " + c + "/members", in(), nil, statuses{401, 403, 404, 200, 200, 200, 200, 403, 404}},
		{"PUT " + c + "/members/{user}", in("guest"), wire.Membership{Role: "assistant"}, teachers(200)},
		{"PUT " + c + "/members/{user}", in("mina"), wire.Membership{TimeFactor: new(2.0)}, teachers(200)},
		{"DELETE " + c + "/members/{user}", in("guest"), enrol, teachers(204)},
		{"GET " + c + "/sections", in(), nil, staff(200)},
		{"POST " + c + "/roster", in(), client.Form{Files: []client.File{file("class.csv", "학번,분반\n20260002,A\n")}}, teachers(200)},

		{"GET " + c + "/assignments", in(), nil, courseSeers(200)},
		{"POST " + c + "/assignments", in(), func() any { return homework(newName(), "fine-dust") }, teachers(201)},
		{"GET " + a, week(), nil, courseSeers(200)},
		{"PATCH " + a, week(), map[string]any{"title": "Changed"}, teachers(200)},
		{"DELETE " + a, in("spare"), set, teachers(204)},
		{"POST " + a + "/start", week(), nil, members(200)},
		{"GET " + a + "/overrides", week(), nil, staff(200)},
		{"PUT " + a + "/overrides/users/{user}", week("mina"), extension, staff(200)},
		{"DELETE " + a + "/overrides/users/{user}", week("mina"), extend, staff(204)},
		{"PUT " + a + "/overrides/sections/{section}", week("A"), extension, staff(200)},
		{"DELETE " + a + "/overrides/sections/{section}", week("A"), extendSection, staff(204)},
		{"GET " + a + "/participants", week(), nil, staff(200)},
		{"POST " + a + "/participants/{user}/reopen", week("mina"), wire.Reopening{Minutes: 5}, staff(200)},
		{"PUT " + a + "/participants/{user}/penalty", week("mina"), wire.Penalty{Minutes: 5}, staff(200)},

		{"GET " + c + "/messages", in(), nil, members(200)},
		{"GET " + c + "/events", in(), nil, members(200)},
		{"POST " + c + "/announcements", in(), wire.NewMessage{Text: "Hello"}, staff(201)},
		{"POST " + c + "/questions", in(), wire.NewMessage{Text: "Why?"}, members(201)},
		{"PUT " + c + "/questions/{id}/answer", in(question), wire.Answer{Text: "Soon"}, staff(200)},

		{"GET /v1/me/agenda", nil, nil, users(200)},
		{"GET " + c + "/grades", in(), nil, readers(200)},
		{"GET " + c + "/grades.csv", in(), nil, readers(200)},
		{"GET " + c + "/sources.zip", in(), nil, staff(200)},
		{"GET " + a + "/grades", week(), nil, readers(200)},
		{"GET " + a + "/grades.csv", week(), nil, readers(200)},
		{"GET " + a + "/sources.zip", week(), nil, staff(200)},
		{"PUT " + a + "/grades/{user}", week("mina"), grade, staff(200)},
		{"DELETE " + a + "/grades/{user}", week("mina"), override, staff(204)},

		{"GET " + a + "/scoreboard", week(), nil, statuses{404, 403, 404, 403, 200, 200, 200, 403, 404}},
		{"GET " + a + "/scoreboard", in("cup"), nil, courseSeers(200)},
		{"POST " + a + "/thaw", in("cup"), nil, teachers(200)},
		{"GET " + a + "/reveal", in("cup"), nil, staff(200)},
		{"GET " + a + "/event-feed", in("cup"), nil, staff(200)},
		{"GET " + a + "/similarity", week(), nil, staff(200)},
		{"GET " + a + "/similarity/{problem}/{user}/{other}", week("own", "mina", "mina"), nil, staff(200)},
		{"GET /v1/problems/{slug}/mistakes", []string{"own"}, nil, ownersOfOwn},
		{"GET /v1/problems/{slug}/mistake-groups", []string{"own"}, nil, ownsStaff},
		{"GET /v1/problems/{slug}/mistake-groups", []string{"sum", "?course=cs101"}, nil, ownsStaff},
		{"PUT /v1/problems/{slug}/mistake-groups/{id}/sentence", []string{"own", "900"}, wire.GroupSentence{Summary: "Add both."}, ownersOfOwn},
		{"DELETE /v1/problems/{slug}/mistake-groups/{id}/sentence", []string{"own", "900"}, describe, statuses{401, 403, 403, 403, 204, 403, 204, 403, 404}},
		{"POST /v1/problems/{slug}/attachments", []string{"own"}, starter, ownersOfOwn},
		{"DELETE /v1/problems/{slug}/attachments/{name}", []string{"own", "main.c"}, attach, ownersOfOwn},

		{"GET /v1/submissions/{id}", work, nil, ofWork},
		{"GET /v1/submissions/{id}/events", work, nil, ofWork},
		{"GET /v1/submissions/{id}/source", work, nil, ofWork},
		{"GET /v1/submissions/{id}/judgements", work, nil, ofWork},
		{"GET /v1/submissions/{id}/answers", work, nil, ofWork},
		{"PATCH /v1/submissions/{id}", work, wire.SubmissionPatch{Ignored: true}, statuses{401, 403, 404, 404, 200, 200, 200, 404, 404}},
		{"GET /v1/problems/{slug}", []string{"own"}, nil, statuses{404, 200, 404, 404, 200, 200, 200, 200, 404}},
		{"GET /v1/problems/{slug}/tests/{name}/answer", []string{"own", "third"}, nil, statuses{404, 404, 404, 404, 200, 200, 200, 404, 404}},
		{"POST /v1/problems", nil, func() any { return wire.NewProblem{Slug: newName(), Title: "New", Course: "cs101"} },
			statuses{401, 403, 403, 403, 201, 403, 201, 403, 404}},

		// This is last, since odd values can archive the course.
		{"PATCH " + c, in(), wire.CoursePatch{Title: new("Changed")}, teachers(200)},
	}
}

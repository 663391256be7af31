package web

import (
	"cmp"
	"html/template"
	"strings"
	"time"

	"github.com/airjudge/airjudge/internal/judge/language"
)

// adminFunctions are what the admin pages' templates may call, beyond functions.
func adminFunctions(lang locale) template.FuncMap {
	return template.FuncMap{
		"list":         func(items ...string) []string { return items },
		"trimPrefix":   strings.TrimPrefix,
		"allLanguages": language.All,
		"duration":     func(seconds float64) string { return (time.Duration(seconds) * time.Second).String() },
		"term":         func(kind, id string) string { return cmp.Or(lang.translate(terms[kind][id]), id) },
	}
}

// terms put app's identifiers into words. One that is not here is shown as it is.
var terms = map[string]map[string]string{
	"role":      {"user": phrase("Student"), "admin": phrase("Administrator"), "service": phrase("Service")},
	"accepts":   {"both": phrase("Programs and answers"), "programs": phrase("Programs only"), "answers": phrase("Answers only")},
	"feedback":  {"full": phrase("Tests and explanation"), "tests": phrase("Each test's result"), "verdict": phrase("The verdict only")},
	"kind":      {"homework": phrase("Homework"), "exam": phrase("Exam"), "contest": phrase("Contest")},
	"member":    {"student": phrase("Student"), "assistant": phrase("Assistant"), "teacher": phrase("Teacher")},
	"enrolment": {"roster": phrase("By roster"), "open": phrase("Open to all")},
	"message":   {"announcement": phrase("Announcement"), "question": phrase("Question")},
	"phase": {
		"upcoming": phrase("Upcoming"), "ready": phrase("Ready to start"), "open": phrase("Under way"), "late": phrase("Late"), "closed": phrase("Closed"),
	},
	"scoring": {
		"points": phrase("The best submission"), "icpc": phrase("ICPC: solved, then penalty"), "ioi": phrase("IOI: the best of each group"),
	},
	"aggregation": {
		"pass-fail": phrase("passing all its tests"), "sum": phrase("each test's share"), "min": phrase("the lowest of its tests"),
	},
	"lane": {
		"answers": phrase("Answers"), "checks": phrase("Answers for a checker"), "programs": phrase("Programs and trial runs"),
		"light": phrase("Background, with no sandbox"), "background": phrase("Background, in the sandbox"), "webhooks": phrase("Webhooks"),
		"searches": phrase("First failing inputs"), "challenges": phrase("Challenges"),
	},
	"program": {
		"solution": phrase("Accepted solution"), "wrong_solution": phrase("Wrong solution"), "validator": phrase("Input validator"), "generator": phrase("Generator"),
	},
	"stage": {
		"solutions": phrase("Running the stored solutions"), "generators": phrase("Trying the generators"),
		"solving": phrase("Computing the answers"), "other tests": phrase("Running the solution on the other tests"),
		"input validators": phrase("Validating the inputs"), "output validator": phrase("Building the checker"),
		"generating": phrase("Generating the tests"),
		"time limit": phrase("Finding a time limit"), "example submissions": phrase("Running the example submissions"),
	},
}

// adminSummaries are summaries for the refusals that only admins meet.
var adminSummaries = map[string]string{
	"checker_compile_error":   phrase("The program does not build, so nothing was changed."),
	"unfit_program":           phrase("The program is not saved."),
	"validator_rejects_tests": phrase("The validator rejects some of the tests, so it is not saved."),
	"invalid_program_name":    phrase("That name cannot be used."),
	"program_exists":          phrase("Another program has that name."),
	"no_worker":               phrase("No worker could do that."),
	"invalid_slug":            phrase("That short name cannot be used."),
	"slug_taken":              phrase("Another problem has that short name."),
	"title_required":          phrase("Give the problem a title."),
	"out_of_range":            phrase("A number is out of range."),
	"invalid_validator_flags": phrase("Those flags cannot be used."),
	"invalid_revision":        phrase("The tests and the groups would not fit together."),
	"no_file":                 phrase("Choose a file first."),
	"nothing_selected":        phrase("Select some tests first."),
	"solution_required":       phrase("Choose the reference solution."),
	"language_required":       phrase("Choose the language."),
	"own_account":             phrase("Only another admin can do that to your account."),
	"unknown_user":            phrase("There is no such user."),
	"invalid_url":             phrase("That address cannot be used."),
	"wrong_state":             phrase("It is too early or too late for that."),
}

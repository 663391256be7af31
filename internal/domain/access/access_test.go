package access

import (
	"slices"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/domain/account"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
)

var users = map[string]account.User{
	"visitor": {},
	"user":    {ID: 1, Role: account.RoleUser},
	"service": {ID: 2, Role: account.RoleService},
	"admin":   {ID: 3, Role: account.RoleAdmin},
}

func TestWhoMayDoWhat(t *testing.T) {
	sample := problem.Test{Visibility: problem.Sample}
	open := problem.Test{Visibility: problem.Open}
	hidden := problem.Test{Visibility: problem.Hidden}
	const everyone = "visitor user service admin"
	rights := []struct {
		name    string
		holds   func(Grant) bool
		holders string
	}{
		{"is signed in", func(g Grant) bool { return g.SignedIn }, "user service admin"},
		{"administers", func(g Grant) bool { return g.MayAdminister }, "admin"},
		{"manages the problem", func(g Grant) bool { return g.MayManageProblem }, "admin"},
		{"creates users", func(g Grant) bool { return g.MayCreateUsers }, "service admin"},
		{"submits for a user", func(g Grant) bool { return g.MaySubmitFor(users["user"]) }, "service admin"},
		{"submits for a service", func(g Grant) bool { return g.MaySubmitFor(users["service"]) }, "admin"},
		{"submits for an admin", func(g Grant) bool { return g.MaySubmitFor(users["admin"]) }, "admin"},
		{"sees a draft", func(g Grant) bool { return g.SeesProblem }, "admin"},
		{"sees jury messages", func(g Grant) bool { return g.SeesJuryMessages }, "admin"},
		{"sees a sample's input", func(g Grant) bool { return g.SeesInput(sample) }, everyone},
		{"sees a sample's answer", func(g Grant) bool { return g.SeesAnswer(sample) }, everyone},
		{"sees an open input", func(g Grant) bool { return g.SeesInput(open) }, everyone},
		{"sees an open answer", func(g Grant) bool { return g.SeesAnswer(open) }, "admin"},
		{"sees a hidden input", func(g Grant) bool { return g.SeesInput(hidden) }, "admin"},
		{"sees a hidden answer", func(g Grant) bool { return g.SeesAnswer(hidden) }, "admin"},
		{"reads what the user wrote", func(g Grant) bool { return g.Scope.Includes(Work{AuthorID: 1}) }, "user admin"},
		{"reads what the service sent for the user", func(g Grant) bool { return g.Scope.Includes(Work{AuthorID: 1, ServiceID: 2}) }, "user service admin"},
		{"reads what the user sent while a service", func(g Grant) bool { return g.Scope.Includes(Work{AuthorID: 9, ServiceID: 1}) }, "admin"},
		{"reads what a stranger wrote", func(g Grant) bool { return g.Scope.Includes(Work{AuthorID: 9}) }, "admin"},
		{"is held to limits", func(g Grant) bool { return g.HeldToLimits }, "visitor user"},
		{"is held to the attempt limit", func(g Grant) bool { return g.HeldToAttemptLimit }, "visitor user service"},
	}
	for _, right := range rights {
		for name, user := range users {
			got := right.holds(For(Person{User: user}, problem.Problem{Draft: true, Policy: problem.Policy{Feedback: problem.FeedbackFull}}))
			if want := slices.Contains(strings.Fields(right.holders), name); got != want {
				t.Errorf("%s %s: got %t, want %t", name, right.name, got, want)
			}
		}
	}
}

func TestFeedbackFollowsThePolicyForAllButAdmins(t *testing.T) {
	for _, c := range []struct {
		feedback            problem.Feedback
		tests, explanations bool
	}{
		{"", false, false},
		{problem.FeedbackVerdict, false, false},
		{problem.FeedbackTests, true, false},
		{problem.FeedbackFull, true, true},
	} {
		policy := problem.Policy{Feedback: c.feedback}
		for _, grant := range []Grant{For(Person{User: users["user"]}, problem.Problem{Policy: policy}), For(Person{User: users["service"]}, problem.Problem{Policy: policy}), ForSolver(policy)} {
			if grant.SeesTestResults() != c.tests || grant.SeesExplanations() != c.explanations {
				t.Errorf("feedback %q gives %+v", c.feedback, grant)
			}
		}
		if admin := For(Person{User: users["admin"]}, problem.Problem{Policy: policy}); !admin.SeesTestResults() || !admin.SeesExplanations() {
			t.Errorf("feedback %q holds back an admin", c.feedback)
		}
	}
}

func TestRequire(t *testing.T) {
	codes := map[string][4]string{ // by level
		"visitor": {"", "token_required", "token_required", "token_required"},
		"user":    {"", "", "forbidden", "forbidden"},
		"service": {"", "", "forbidden", "forbidden"},
		"admin":   {"", "", "", ""},
	}
	for name, user := range users {
		for level, want := range codes[name] {
			got := ""
			if refused, ok := refusal.As(For(Person{User: user}, problem.Problem{}).Require(Level(level))); ok {
				got = refused.Code
			}
			if got != want {
				t.Errorf("%s at level %d: got %q, want %q", name, level, got, want)
			}
		}
	}
}

//go:build unix

package service_test

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestEveryRouteAsEveryCaller(t *testing.T) {
	s, callers, requests := everyRoute(t)
	operations := describe(t, s).operations()
	for route := range operations {
		if !slices.ContainsFunc(requests, func(r request) bool { return r.route == route }) {
			t.Errorf("%s has no row in everyRoute", route)
		}
	}
	for _, r := range requests {
		r.want = r.want.filled()
		documented := operations[r.route]
		if _, has := documented.Responses[strconv.Itoa(slices.Min(r.want[:]))]; !has || len(documented.Security) > 0 && r.want[0] != http.StatusUnauthorized {
			t.Errorf("%s is documented as %+v", r.route, documented)
		}
		equal(t, r.route+" with a bad token", send(t, s.Visitor.As("unknown"), r.method(), r.path(), r.content()).status, 401)

		// Those who are refused go first, while there is still something to delete.
		for _, allowed := range []bool{false, true} {
			for i, name := range callerNames {
				if allowed != (r.want[i] < http.StatusBadRequest) {
					continue
				}
				if again, isRemake := r.body.(remake); isRemake && allowed {
					again()
				}
				if got := send(t, callers[i], r.method(), r.path(), r.content()); got.status != r.want[i] {
					t.Errorf("%s %s as %s: got %d, want %d: %.300s", r.method(), r.path(), name, got.status, r.want[i], got.body)
				}
			}
		}
	}
}

// Every problem is moved into the course, and each route that had been for admins alone is tried again.
func TestOnlyItsOwnTeacherManagesACoursesProblem(t *testing.T) {
	s, callers, requests := everyRoute(t)
	must(database(t, s).Exec(t.Context(), `update problems set course_id = (select id from courses where slug = 'cs101')`))(t)
	for _, r := range requests {
		_, path, _ := strings.Cut(r.route, " ")
		onProblem := strings.HasPrefix(path, "/v1/problems/") || strings.HasPrefix(path, "/v1/rejudges")
		isManaging := r.want[anotherUser] == http.StatusForbidden && r.want[aTeacher] != http.StatusOK && !strings.HasSuffix(path, "/answer")
		if !onProblem || !isManaging {
			continue
		}
		for _, caller := range []int{anAssistant, anotherTeacher, aTeacher} {
			want := map[int]int{anAssistant: http.StatusForbidden, anotherTeacher: http.StatusNotFound, aTeacher: r.want[anAdmin]}[caller]
			if got := send(t, callers[caller], r.method(), r.path(), r.content()); got.status != want {
				t.Errorf("%s %s as %s: got %d, want %d: %.300s", r.method(), r.path(), callerNames[caller], got.status, want, got.body)
			}
		}
	}
}

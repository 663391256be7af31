//go:build unix

package worker

import (
	"testing"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/store"
)

func TestOpenTestsAreAvoidedWhereTheAssignmentTakesAnswers(t *testing.T) {
	p := problem.Problem{Policy: problem.Policy{Accepts: problem.AcceptsPrograms}}
	revision := &problem.Revision{Tests: []problem.Test{{Visibility: problem.Open, Input: blob.RefOf([]byte("1 2\n"))}}}
	for accepts, want := range map[problem.Accepts]bool{"": false, problem.AcceptsPrograms: false, problem.AcceptsBoth: true, problem.AcceptsAnswers: true} {
		s := store.Submission{Assignment: &course.Assignment{Accepts: accepts}}
		if got := avoidsOpenTests(p, revision, s); got != want {
			t.Errorf("in an assignment that accepts %q: got %t, want %t", accepts, got, want)
		}
	}
}

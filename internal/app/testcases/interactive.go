package testcases

import (
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/problem"
)

// readable lists the tests whose inputs the grant shows. Those of an interactive problem are its interactor's secrets, samples too.
func readable(grant access.Grant, revision *problem.Revision) []problem.Test {
	if revision.Interactor != nil && !grant.SeesHiddenTests {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(revision.Tests), func(test problem.Test) bool { return !grant.SeesInput(test) })
}

// giveEmptyAnswers is for an interactive problem, whose interactor seldom needs more than the input.
func giveEmptyAnswers(spool *blob.Spool, tests []problem.Test) error {
	empty, err := spool.Add(strings.NewReader(""))
	for i := range tests {
		if tests[i].Answer == (blob.Ref{}) {
			tests[i].Answer = empty
		}
	}
	return err
}

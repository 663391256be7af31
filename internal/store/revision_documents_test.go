package store

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
)

// editor changes the fixture's problem, and remembers each revision as it was given.
type editor struct {
	fixture
	blobs blob.Memory
	given map[int][]byte
}

func newEditor(t *testing.T, tests int) editor {
	e := editor{fixture: newFixture(t), blobs: blob.Memory{}, given: map[int][]byte{}}
	e.edit(func(r *problem.Revision) {
		for i := range tests {
			r.Tests = append(r.Tests, e.test(fmt.Sprint(i)))
		}
		r.Dialogues = []problem.Dialogue{{Name: "long", Text: strings.Repeat("<한 줄\n", tests)}}
	})
	return e
}

// test has one of a few answers, as tests often do.
func (e editor) test(name string) problem.Test {
	return problem.Test{Name: name, Visibility: problem.Hidden, Input: e.blobs.Add([]byte(name)), Answer: e.blobs.Add([]byte(name[:1]))}
}

func (e editor) edit(change func(*problem.Revision)) {
	edited, err := e.EditProblem(e.t.Context(), Edit{Slug: "p", Blobs: e.blobs, Apply: func(p *Editable) error {
		change(p.Current)
		return nil
	}})
	e.ok(err)
	e.given[edited.Revision] = encode(edited.Current)
}

func (e editor) expectAsGiven(numbers ...int) {
	e.t.Helper()
	for _, number := range numbers {
		revision, err := e.Revision(e.t.Context(), e.problemID, number)
		e.ok(err)
		if revision.Number != number || !bytes.Equal(encode(revision), e.given[number]) {
			e.t.Errorf("revision %d came back changed", number)
		}
	}
}

// storedBytes adds up the rows of every table.
func (e editor) storedBytes() (total int) {
	for _, table := range column[string](e.fixture, `select tablename::text from pg_tables where schemaname = current_schema()`) {
		total += column[int](e.fixture, `select coalesce(sum(pg_column_size(t.*)), 0) from `+table+` t`)[0]
	}
	return total
}

func TestARevisionStoresAboutWhatChanged(t *testing.T) {
	e := newEditor(t, 5000)
	for i, c := range []struct {
		name   string
		most   int
		change func(*problem.Revision)
	}{
		{"a limit", 1 << 10, func(r *problem.Revision) { r.Limits.TimeMS = 500 }},
		{"a new test", 2 << 10, func(r *problem.Revision) { r.Tests = slices.Insert(r.Tests, 0, e.test("new")) }},
		{"a removed test", 1 << 10, func(r *problem.Revision) { r.Tests = slices.Delete(r.Tests, 2500, 2501) }},
		{"a new answer", 2 << 10, func(r *problem.Revision) { r.Tests[1000].Answer = e.blobs.Add([]byte("other")) }},
		{"a moved test", 1 << 10, func(r *problem.Revision) { r.Tests = append(r.Tests[1:], r.Tests[0]) }},
		{"two tests far apart, and a limit", 2 << 10, func(r *problem.Revision) {
			r.Tests[1].Visibility = problem.Sample
			r.Tests[4000].Group = "large"
			r.Limits.MemoryMiB = 64
		}},
	} {
		before := e.storedBytes()
		e.edit(c.change)
		stored := e.storedBytes() - before
		t.Logf("%s stored %d bytes", c.name, stored)
		if stored <= 0 || stored > c.most {
			t.Errorf("%s must store at most %d bytes", c.name, c.most)
		}
		e.expectAsGiven(3 + i)
	}
	e.expectAsGiven(2)
}

func TestRevisionsOpenOnBothSidesOfAWholeOne(t *testing.T) {
	e := newEditor(t, 10)
	for number := 3; number <= wholeEvery+2; number++ {
		e.edit(func(r *problem.Revision) { r.Limits.TimeMS = number })
	}
	if whole := column[int](e.fixture, `select number from revisions where not is_delta order by number`); !slices.Equal(whole, []int{1, 2, wholeEvery + 1}) {
		t.Errorf("the whole revisions are %v", whole)
	}
	e.expectAsGiven(2, 3, wholeEvery, wholeEvery+1, wholeEvery+2)
	for _, number := range []int{0, wholeEvery + 3, 1 << 40} {
		if _, err := e.Revision(t.Context(), e.problemID, number); !errors.Is(err, ErrNotFound) {
			t.Errorf("revision %d gave %v", number, err)
		}
	}
}

func TestADeltaFollowsARevisionThatAnotherVersionSpelled(t *testing.T) {
	e := newEditor(t, 100)
	e.exec(`update revisions set document = ('{"unknown": 1, ' || substr(document::text, 2))::json where number = 2`)
	e.edit(func(r *problem.Revision) { r.Limits.TimeMS = 500 })
	if e.count("revisions where is_delta") != 1 {
		t.Error("the change was stored whole")
	}
	e.expectAsGiven(2, 3)
}

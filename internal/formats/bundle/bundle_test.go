package bundle_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/formats/archive/archivetest"
	"github.com/airjudge/airjudge/internal/formats/bundle"
)

type files = archivetest.Files

func TestSplit(t *testing.T) {
	one := files{"problem.yaml": "", "data/secret/1.in": ""}
	contest := one.In("c/p10").With(one.In("c/p2")).With(files{"c/p1/Problem.XML": "", "c/shared.h": ""})
	for want, parts := range map[string]map[string]files{
		":2":                       {"a.zip": one},
		":1":                       {"a.zip": {"1.in": ""}},
		"a:3":                      {"a.zip": one.With(files{"old/problem.yaml": ""}).In("a")},
		"c/p1:1 c/p2:2 c/p10:2":    {"a.zip": contest},
		"c/p10:2 c/p1:1 c/p2:2":    {"a.zip": contest.With(files{"c/problems.yaml": "\ufeff- label: A\r\n  id: p10\r\n- id: 'p1'\r\n"})},
		"c/p2:2 c/p1:1 c/p10:2":    {"a.zip": contest.With(files{"c/contest.xml": `<problem index="A" url="https://example.org/u/p2"/>`})},
		"a:2 b/b:2":                {"a.zip": one, "b.zip": one.In("b")},
		"inner/a:2 inner/b:2":      {"c.zip": {"inner/a.zip": string(one.Zip(t)), "inner/b.zip": string(one.Zip(t))}},
		"the upload holds 101 pac": {"a.zip": many(bundle.MaxPackages + 1)},
	} {
		spool := archivetest.Spool(t)
		collector := archive.NewCollector(spool)
		for name, f := range parts {
			if err := collector.Add(name, bytes.NewReader(f.Zip(t))); err != nil {
				t.Fatal(err)
			}
		}
		members, err := bundle.Split(t.Context(), spool, collector.Files())
		var got []string
		for _, m := range members {
			got = append(got, fmt.Sprint(m.Root, ":", len(m.Files)))
		}
		if strings.Join(got, " ") != want && !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got %q, %v; want %s", got, err, want)
		}
	}
}

func many(count int) files {
	all := files{}
	for i := range count {
		all[fmt.Sprint(i, "/problem.yaml")] = ""
	}
	return all
}

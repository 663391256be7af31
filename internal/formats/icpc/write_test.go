package icpc_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/scoring"
	"github.com/airjudge/airjudge/internal/formats/archive/archivetest"
	"github.com/airjudge/airjudge/internal/formats/icpc"
)

func export(t *testing.T, blobs blob.Source, p problem.Problem, r problem.Revision) []byte {
	t.Helper()
	return exportBy(t, icpc.Write, blobs, p, r)
}

type writeFunc = func(context.Context, io.Writer, blob.Source, *problem.Problem, *problem.Revision) error

func exportBy(t *testing.T, write writeFunc, blobs blob.Source, p problem.Problem, r problem.Revision) []byte {
	t.Helper()
	var packed bytes.Buffer
	p.Slug = "twice"
	if err := write(t.Context(), &packed, blobs, &p, &r); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}

// forOtherJudges is an export as a judge sees it that knows nothing of airjudge.yaml.
func forOtherJudges(t *testing.T, packed []byte) files {
	t.Helper()
	return archivetest.Unzip(t, packed).Without("twice/airjudge.yaml")
}

func wantRoundTrip(t *testing.T, blobs blob.Source, p problem.Problem, r problem.Revision) {
	t.Helper()
	for _, write := range []writeFunc{icpc.Write, icpc.WriteLegacy} {
		again, _ := readZip(t, exportBy(t, write, blobs, p, r))
		wantCodes(t, append(again.Errors, again.Warnings...))
		wantEqual(t, "slug", "twice", again.Slug)
		wantEqual(t, "problem", p, again.Problem)
		if r.Origin.UUID == "" {
			r.Origin.UUID = again.Revision.Origin.UUID // An export makes one up.
		}
		wantEqual(t, "revision", r, again.Revision)
	}
}

func TestImportedPackagesSurviveExport(t *testing.T) {
	pictured := files{"problem_statement/problem.ko.tex": `\problemname{두 배} \includegraphics{a}`, "problem_statement/a.png": "png", "problem.pdf": "%PDF"}
	checked := files{
		"problem.yaml":             "type: scoring\nvalidation: custom score\nvalidator_flags: a b\ngrading: {objective: min}",
		"output_validators/v/v.py": "", "data/secret/hard/testdata.yaml": "output_validator_flags: c",
	}
	for _, f := range []files{legacy, modern, modernScored, legacyScored.With(pictured), legacyScored.With(checked)} {
		p, spool := readSound(t, f)
		wantRoundTrip(t, spool, p.Problem, p.Revision)
	}
}

func TestAFractionalTimeLimitIsExportedWithItsResolution(t *testing.T) {
	p, spool := readSound(t, modern)
	for ms, want := range map[int]bool{1500: true, 2000: false} {
		p.Revision.Limits.TimeMS = ms
		metadata := forOtherJudges(t, export(t, spool, p.Problem, p.Revision))["twice/problem.yaml"]
		wantEqual(t, metadata, want, strings.Contains(metadata, "time_resolution: 1.5"))
	}
}

func TestOtherJudgesGetTheSameScores(t *testing.T) {
	for _, f := range []files{legacyScored, modernScored} {
		p, spool := readSound(t, f)
		other, _ := readSound(t, forOtherJudges(t, export(t, spool, p.Problem, p.Revision)))
		wantEqual(t, "limits", p.Revision.Limits, other.Revision.Limits)
		for passed := range 16 {
			results := strings.NewReplacer("0", "-", "1", "+").Replace(fmt.Sprintf("%04b", passed))
			wantEqual(t, results, score(&p.Revision, results), score(&other.Revision, results))
		}
	}
}

func TestAnyProblemSurvivesExport(t *testing.T) {
	one := func(rt *rapid.T, choices ...string) string { return rapid.SampledFrom(choices).Draw(rt, "") }
	rapid.Check(t, func(rt *rapid.T) {
		blobs := blob.Memory{}
		content := func() blob.Ref { return blobs.Add([]byte(one(rt, "", "1\n", "1\r\n", "\ufeff2", "\xff\x00"))) }
		p := problem.Problem{
			Engine:      one(rt, "", "warm-air"),
			Title:       problem.Text{one(rt, "en", "ko", "no"): one(rt, "1e3", "null", `a: "b" \ #c`, "온풍기 😀", "- x")},
			Statement:   problem.Text{"en": one(rt, "![](a.png)\n", "<!-- kept --> {{nextsample}}")},
			Attachments: []problem.File{{Name: "a.png", Content: content()}, {Name: "tools.zip", Content: content()}},
			Draft:       rapid.Bool().Draw(rt, "draft"),
			Policy: problem.Policy{
				Accepts:      problem.Accepts(one(rt, "answers", "programs", "both")),
				Feedback:     problem.Feedback(one(rt, "verdict", "tests", "full")),
				Languages:    strings.Fields(one(rt, "", "python c")),
				AttemptLimit: rapid.IntRange(0, 3).Draw(rt, "attempts"),
			},
		}
		r := problem.Revision{
			Limits:         problem.Limits{TimeMS: rapid.IntRange(problem.MinTimeMS, problem.MaxTimeMS).Draw(rt, "time"), MemoryMiB: 64, OutputMiB: 3, AllowancesMS: map[string]int{"java": 700}},
			ValidatorFlags: one(rt, "", "float_tolerance 1e-06"),
		}
		names := rapid.SampledFrom([]string{"1", "10", "2", "a", "A", "a.in", "x.files", "시험", "test_group", "sample", "tools.zip", "easy"})
		for _, name := range rapid.SliceOfDistinct(names, rapid.ID).Draw(rt, "names") {
			r.Tests = append(r.Tests, problem.Test{
				Name: name, Input: content(), Answer: content(), Visibility: problem.Visibility(one(rt, "sample", "open", "hidden")),
				Group: one(rt, "", "easy", "easy/a b", "sample", "secret/easy", `쉬움 "1"`, ".git"), ValidatorArgs: strings.Fields(one(rt, "", "", "case_sensitive")),
			})
		}
		if rapid.Bool().Draw(rt, "scored") {
			r.Scoring = &scoring.Scheme{Groups: []scoring.Group{
				{Name: "easy", Points: 12.5},
				{Name: one(rt, "", "sample", `쉬움 "1"`), Points: 1e7, Aggregation: scoring.Sum, RequirePass: []string{"easy"}},
			}}
		}
		if protocol := one(rt, "", "kattis", "testlib"); protocol != "" {
			r.Checker = &problem.Checker{Protocol: problem.Protocol(protocol), Program: problem.Program{Language: "cpp", Files: []problem.File{{Name: one(rt, "check.cpp", "check.txt", "sub/check.cpp"), Content: content()}}}}
			r.Checker.Entry = one(rt, "", r.Checker.Files[0].Name)
		}
		wantRoundTrip(t, blobs, p, r)
		if t.Failed() {
			rt.FailNow()
		}
	})
}

func BenchmarkRoundTrip(b *testing.B) {
	for _, tests := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(tests), func(b *testing.B) {
			blobs := blob.Memory{}
			r := problem.Revision{Limits: problem.DefaultLimits()}
			for i := range tests {
				ref := blobs.Add(fmt.Append(nil, i))
				r.Tests = append(r.Tests, problem.Test{Name: fmt.Sprint(i), Visibility: problem.Hidden, Input: ref, Answer: ref})
			}
			for b.Loop() {
				var packed bytes.Buffer
				if err := icpc.Write(b.Context(), &packed, blobs, &problem.Problem{Slug: "many"}, &r); err != nil {
					b.Fatal(err)
				}
				spool, unpacked := archivetest.Collect(b, "many.zip", packed.Bytes())
				if p, err := icpc.Read(b.Context(), spool, unpacked); err != nil || len(p.Revision.Tests) != tests {
					b.Fatal(err)
				}
			}
		})
	}
}

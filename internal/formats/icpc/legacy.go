package icpc

// The legacy format has neither Markdown nor groups with points. An export restates the one as TeX and the other as
// graders, and keeps the originals for an import to take back.

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/scoring"
	"github.com/airjudge/airjudge/internal/formats/statement"
)

// markdownSource is a name that no judge takes for a statement's.
func markdownSource(lang string) string { return "problem_statement/source." + lang + ".md" }

func madeTeX(lang string) string { return "problem_statement/problem." + lang + ".tex" }

func hashText(content blob.Ref) string { return fmt.Sprintf("%x", content.Hash[:]) }

func (w *writer) writeAsTeX(lang, markdown string) {
	canShow := func(name string) bool {
		isAttached := slices.ContainsFunc(w.problem.Attachments, func(f problem.File) bool { return f.Name == name })
		return isAttached && slices.Contains([]string{".png", ".jpg", ".jpeg"}, strings.ToLower(path.Ext(name)))
	}
	title := w.problem.Title.In(lang)
	tex := fmt.Sprintf("%%%% plainproblemname: %s\n\\problemname{%s}\n\n%s", title, statement.EscapeTeX(title), statement.TeX(markdown, canShow))
	w.text(madeTeX(lang), tex)
	w.text(markdownSource(lang), markdown)
	if w.extras.MadeTeX == nil {
		w.extras.MadeTeX = map[string]quoted{}
	}
	w.extras.MadeTeX[lang] = quoted(hashText(blob.RefOf([]byte(tex))))
}

// restoreMarkdown takes back the Markdown that an export made TeX from, unless that TeX has been edited.
func (r *reader) restoreMarkdown() {
	if r.extras == nil || len(r.extras.MadeTeX) == 0 {
		return
	}
	for lang, hash := range r.extras.MadeTeX {
		if source, found := r.files[markdownSource(lang)]; found && hashText(r.files[madeTeX(lang)].Content) == string(hash) {
			r.files["problem_statement/problem."+lang+".md"] = source
			delete(r.files, madeTeX(lang))
		}
		delete(r.files, markdownSource(lang))
	}
	r.sorted = slices.Sorted(maps.Keys(r.files))
}

// needsCheckerScores reports whether every test gets its score from the checker.
func needsCheckerScores(s *scoring.Scheme) bool {
	return s != nil && (s.CheckerScores || slices.ContainsFunc(s.Groups, func(g scoring.Group) bool { return g.Unbounded }))
}

// gradersFor gives the points of groups by the legacy format's graders, which cannot have one group require another.
// folders has the folder of each test.
func (l *layout) gradersFor(folders []string) map[string]scoring.Grader {
	addsUp := scoring.Grader{Aggregation: scoring.Sum, Verdict: scoring.FirstError, Continue: true, AcceptIfAnyAccepted: true}
	groups := map[string]scoring.Group{}
	for _, group := range l.scoring.Groups {
		groups[l.folderOf(group.Name)] = group
	}
	nearest := func(folder string) string {
		for _, listed := groups[folder]; !listed && folder != ""; _, listed = groups[folder] {
			folder = parent(folder)
		}
		return folder
	}
	ownTests := map[string]int{}
	for _, folder := range folders {
		ownTests[nearest(folder)]++
	}
	inSubgroups := map[string]float64{}
	for folder, group := range groups {
		inSubgroups[nearest(parent(folder))] += group.Points
	}
	graders := map[string]scoring.Grader{"": {Continue: true, IgnoreSample: true}, "sample": {Continue: true}, "secret": addsUp}
	for folder, group := range groups {
		grader := scoring.Grader{Aggregation: scoring.Min, Verdict: scoring.FirstError, AcceptScore: group.Points}
		if group.AggregatesBy() == scoring.Sum {
			grader = addsUp
			grader.AcceptScore = max(0, group.Points-inSubgroups[folder]) / float64(cmp.Or(ownTests[folder], 1))
		}
		graders[folder] = grader
	}
	return graders
}

package icpc

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/scoring"
	"github.com/airjudge/airjudge/internal/formats/archive"
)

// layout places tests in the folders of data/.
type layout struct {
	scoring *scoring.Scheme
	legacy  bool
	// folders has the folder of each group, and taken keeps those of two groups apart.
	folders map[string]string
	taken   map[string]archive.Names
}

var notInName = regexp.MustCompile(`[^A-Za-z0-9_-]+`)

// safeName has no dot, so it cannot be taken for a test's own file or folder.
func safeName(name string) string {
	return cmp.Or(strings.Trim(notInName.ReplaceAllString(name, "_"), "-"), "_")
}

// folderOf gives a group a folder within secret/. The newer format's groups do not nest.
func (l *layout) folderOf(group string) string {
	if group == "" || group == "secret" {
		return "secret"
	}
	if l.folders[group] == "" {
		above := "secret"
		name := strings.TrimPrefix(group, "secret/")
		if l.legacy {
			above = l.folderOf(parent(group))
			name = path.Base(group)
		}
		if l.taken[above] == nil {
			l.taken[above] = archive.Names{}
		}
		l.folders[group] = above + "/" + l.taken[above].Take(safeName(strings.ReplaceAll(name, "/", "-")))
	}
	return l.folders[group]
}

// place keeps the secret tests of a group with points together, whatever folders they had within it.
func (l *layout) place(test problem.Test) string {
	if test.Visibility == problem.Sample {
		return "sample"
	}
	if l.scoring != nil && !l.legacy {
		for group := test.Group; group != "" && group != "secret"; group = parent(group) {
			if slices.ContainsFunc(l.scoring.Groups, func(g scoring.Group) bool { return g.Name == group }) {
				return l.folderOf(group)
			}
		}
		return "secret"
	}
	return l.folderOf(test.Group)
}

// fileNames are the tests' own names where the format would keep those in order, and are numbered otherwise.
func fileNames(tests []problem.Test, folders []string) []string {
	names := make([]string, len(tests))
	last := map[string]string{}
	plain := true
	for i, test := range tests {
		names[i] = safeName(test.Name)
		plain = plain && names[i] == test.Name && test.Name > last[folders[i]] && test.Name != "test_group" && test.Name != "testdata"
		last[folders[i]] = test.Name
	}
	if !plain {
		for i, name := range names {
			names[i] = fmt.Sprintf("%0*d-%s", len(strconv.Itoa(len(tests))), i+1, name)
		}
	}
	return names
}

// writeTests returns the indented lines of extras.Tests.
func (w *writer) writeTests() string {
	r := w.revision
	l := &layout{scoring: r.Scoring, legacy: w.legacy, folders: map[string]string{}, taken: map[string]archive.Names{}}
	folders := make([]string, len(r.Tests))
	for i, test := range r.Tests {
		folders[i] = l.place(test)
	}
	configs := map[string]*settings{}
	config := func(folder string) *settings {
		configs[folder] = cmp.Or(configs[folder], &settings{})
		return configs[folder]
	}
	hasArgs := r.ValidatorFlags != "" || slices.ContainsFunc(r.Tests, func(t problem.Test) bool { return len(t.ValidatorArgs) > 0 })
	if hasArgs {
		w.extras.ValidatorFlags = new(quoted(r.ValidatorFlags))
	}
	var lines strings.Builder
	stems := map[string]string{}
	hasInputArgs := slices.ContainsFunc(r.Tests, func(t problem.Test) bool { return len(t.InputArgs) > 0 })
	// A folder has the arguments of its first test, and a test that differs has its own.
	firstIn := map[string]problem.Test{}
	for i, name := range fileNames(r.Tests, folders) {
		test := r.Tests[i]
		folder := folders[i]
		stem := "data/" + folder + "/" + name
		stems[test.Name] = stem
		w.blob(stem+".in", test.Input)
		w.blob(stem+".ans", test.Answer)
		lines.WriteString("  " + testLine(folder+"/"+name, test))

		args := append(strings.Fields(r.ValidatorFlags), test.ValidatorArgs...)
		first, hasFirst := firstIn[folder]
		if !hasFirst {
			firstIn[folder] = test
			if hasArgs {
				setArgs(config(folder), args, w.legacy)
			}
			if hasInputArgs {
				w.setInputArgs(config(folder), test, w.legacy)
			}
			continue
		}
		var own settings
		if !slices.Equal(test.ValidatorArgs, first.ValidatorArgs) {
			setArgs(&own, args, false)
		}
		if !maps.EqualFunc(test.InputArgs, first.InputArgs, slices.Equal) {
			w.setInputArgs(&own, test, false)
		}
		if len(own) > 0 {
			w.yaml(stem+".yaml", "", own)
		}
	}
	w.writeDialogues(stems)
	configFile := groupYAML
	comment := ""
	if w.legacy {
		configFile = legacyGroupYAML
	}
	if r.Scoring != nil {
		comment = "# An import into airjudge takes the scoring from airjudge.yaml, while that has one.\n"
		l.describeScoring(r.Tests, folders, config)
	}
	for _, folder := range slices.Sorted(maps.Keys(configs)) {
		w.yaml(path.Join("data", folder, configFile), comment, *configs[folder])
	}
	return lines.String()
}

func setArgs(config *settings, args []string, legacy bool) {
	if legacy {
		config.set("output_validator_flags", quoted(strings.Join(args, " ")))
		return
	}
	config.set("output_validator_args", quotedList(args))
}

// describeScoring says as much of the scoring as the format can. folders has the folder of each test.
func (l *layout) describeScoring(tests []problem.Test, folders []string, config func(folder string) *settings) {
	used := map[string]bool{"": true}
	for _, folder := range folders {
		for !used[folder] {
			used[folder] = true
			folder = parent(folder)
		}
	}
	for _, grader := range l.scoring.Graders {
		folder := grader.Group
		if folder != "" && folder != "sample" {
			folder = l.folderOf(folder)
		}
		if used[folder] {
			describeGrader(config(folder), grader)
		}
	}
	if l.legacy && len(l.scoring.Graders) == 0 {
		for folder, grader := range l.gradersFor(folders) {
			if used[folder] {
				describeGrader(config(folder), grader)
			}
		}
	}
	if l.legacy {
		return
	}
	secret := scoring.Group{Aggregation: scoring.Sum, Unbounded: true}
	if best := l.scoring.MaxScore(problem.GroupsOf(tests)); best != nil {
		secret.Points = *best
		secret.Unbounded = false
	}
	for _, group := range l.scoring.Groups {
		folder := l.folderOf(group.Name)
		switch {
		case folder == "secret":
			secret.Aggregation = group.AggregatesBy()
		case used[folder]:
			l.describeGroup(config(folder), group, used)
		}
	}
	l.describeGroup(config("secret"), secret, used)
}

func (l *layout) describeGroup(config *settings, group scoring.Group, used map[string]bool) {
	switch {
	case group.Unbounded:
		config.set("max_score", "unbounded")
	case group.Points == float64(int(group.Points)):
		config.set("max_score", int(group.Points))
	default:
		config.set("max_score", group.Points)
	}
	config.set("score_aggregation", group.AggregatesBy())
	required := slices.Clone(group.RequirePass)
	for i, name := range required {
		if name != "sample" {
			required[i] = l.folderOf(name)
		}
	}
	required = slices.DeleteFunc(required, func(folder string) bool { return !used[folder] })
	if len(required) > 0 {
		config.set("require_pass", required)
	}
}

// describeGrader sets every key, so that nothing is inherited.
func describeGrader(config *settings, grader scoring.Grader) {
	onReject := "break"
	flags := []string{string(cmp.Or(grader.Aggregation, scoring.Sum)), string(cmp.Or(grader.Verdict, scoring.WorstError))}
	if grader.Continue {
		onReject = "continue"
	}
	if grader.AcceptIfAnyAccepted {
		flags = append(flags, "accept_if_any_accepted")
	}
	if grader.IgnoreSample {
		flags = append(flags, "ignore_sample")
	}
	end := func(finite *float64, infinite string) string {
		if finite == nil {
			return infinite
		}
		return decimal(*finite)
	}
	config.set("on_reject", onReject)
	config.set("grader_flags", strings.Join(flags, " "))
	config.set("accept_score", grader.AcceptScore)
	config.set("reject_score", grader.RejectScore)
	config.set("range", quoted(end(grader.Lowest, "-inf")+" "+end(grader.Highest, "+inf")))
}

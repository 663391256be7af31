package admin

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

// problemSettings are the flags that create, copy and edit share.
type problemSettings struct {
	Title          *string            `help:"The title, in the language of --lang."`
	Statement      string             `placeholder:"FILE" help:"A Markdown file with the statement, in the language of --lang."`
	TimeLimit      *int               `name:"time-limit-ms" placeholder:"MS" help:"CPU time on one test."`
	MemoryLimit    *int               `name:"memory-limit-mib" placeholder:"MIB" help:"Memory on one test."`
	OutputLimit    *int               `name:"output-limit-mib" placeholder:"MIB" help:"Output on one test."`
	Allowances     map[string]int     `name:"allowances-ms" mapsep:"," placeholder:"LANGUAGE=MS" help:"Time limits that replace a language's usual allowance."`
	ValidatorFlags *string            `placeholder:"FLAGS" help:"How outputs are compared, such as \"float_tolerance 1e-6\"."`
	Accepts        *string            `enum:"answers,programs,both" placeholder:"WHAT" help:"answers, programs or both."`
	Languages      []string           `placeholder:"ID" help:"The languages allowed, or all."`
	Feedback       *string            `enum:"verdict,tests,full" placeholder:"LEVEL" help:"What solvers see: verdict, tests or full."`
	AttemptLimit   *int               `placeholder:"N" help:"Submissions for each user; 0 lifts the limit."`
	Points         map[string]float64 `mapsep:"," xor:"points" placeholder:"GROUP=POINTS" help:"Points for each group of tests that is wholly passed. They replace all earlier scoring."`
	NoPoints       bool               `xor:"points" help:"Turn scoring off."`
}

func (p problemSettings) patch(ctx context.Context, out *console.Console) (wire.ProblemPatch, error) {
	patch := wire.ProblemPatch{
		Title: p.Title, TimeLimitMS: p.TimeLimit, MemoryLimitMiB: p.MemoryLimit, OutputLimitMiB: p.OutputLimit,
		ValidatorFlags: p.ValidatorFlags, Accepts: p.Accepts, Feedback: p.Feedback, AttemptLimit: p.AttemptLimit,
	}
	if p.Allowances != nil {
		patch.AllowancesMS = &p.Allowances
	}
	if p.Languages != nil {
		ids := []string{}
		for _, typed := range p.Languages {
			if id := remote.LanguageID(strings.TrimSpace(typed)); id != "" && id != "all" {
				ids = append(ids, id)
			}
		}
		patch.Languages = &ids
	}
	if p.Points != nil || p.NoPoints {
		groups := []wire.Group{}
		for name, points := range p.Points {
			groups = append(groups, wire.Group{Name: strings.TrimSpace(name), Points: points})
		}
		slices.SortFunc(groups, func(a, b wire.Group) int { return cmp.Compare(a.Name, b.Name) })
		patch.Groups = &groups
	}
	if p.Statement == "" {
		return patch, nil
	}
	statement, err := remote.ReadText(ctx, out, p.Statement)
	patch.Statement = &statement
	return patch, err
}

func problemResult(s *remote.Session, problem wire.Problem) error {
	return s.Out.Result(problem, func() {
		state := console.Paint(console.Green, "published at "+s.URL()+"/problems/"+problem.Slug)
		if problem.Draft {
			state = console.Paint(console.Yellow, "a draft")
		}
		s.Out.Printf("%s is %s\n", console.Paint(console.Bold, problem.Slug), state)
		settingsTable(problem).Print(s.Out)
		switch graded := problem.TestCounts.Open + problem.TestCounts.Hidden; {
		case graded == 0 && problem.Engine != nil:
			s.Out.Printf("It has no tests but samples. Next: airjudge admin generate %s\n", problem.Slug)
		case graded == 0:
			s.Out.Printf("It has no tests but samples. Next: airjudge admin upload %s FOLDER\n", problem.Slug)
		case problem.Draft:
			s.Out.Printf("Next: airjudge admin publish %s\n", problem.Slug)
		}
	})
}

func settingsTable(problem wire.Problem) *console.Table {
	rows := &console.Table{Indent: "  "}
	add := func(name, value string) {
		if value != "" {
			rows.Add(console.Paint(console.Dim, name), value)
		}
	}
	counts := problem.TestCounts
	add("title", problem.Title)
	add("engine", console.Shown("%s", problem.Engine))
	add("tests", fmt.Sprintf("%d sample, %d open, %d hidden (revision %d)", counts.Sample, counts.Open, counts.Hidden, problem.Revision))
	add("limits", fmt.Sprintf("%s, %d MiB of output", console.LimitsText(problem.ProblemSummary), problem.OutputLimitMiB))
	add("takes", console.Takes(problem.ProblemSummary))
	add("languages", cmp.Or(strings.Join(problem.Languages, ", "), "all"))
	add("feedback", problem.Feedback)
	add("explanations", explainsText(problem.Explains))
	add("attempts", cmp.Or(console.Shown("%d", problem.AttemptLimit), "no limit"))
	add("validator flags", problem.ValidatorFlags)
	add("full score", console.Points(problem.MaxScore))
	if checker := problem.Checker; checker != nil {
		add("checker", strings.Join(checker.Files, ", ")+" ("+checker.Protocol+")")
	}
	if interactor := problem.Interactor; interactor != nil {
		add("interactor", strings.Join(interactor.Files, ", ")+" ("+interactor.Protocol+")")
	}
	if kind := console.Kind(problem); kind != "" {
		add("kind", kind+", with "+console.Plural(len(problem.Dialogues), "sample dialogue"))
	}
	return rows
}

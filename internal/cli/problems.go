package cli

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

type problemsCommand struct {
	remote.Flags
	Problem string `arg:"" optional:"" help:"Show this problem's statement."`
	Search  string `short:"s" placeholder:"TEXT" help:"List only those with this in their slug or title."`
	Course  string `help:"List only those that this course manages."`
}

func (problemsCommand) Help() string {
	return `Examples:

	airjudge problems
	airjudge problems warm-air --lang ko`
}

func (p *problemsCommand) Run(ctx context.Context, s *remote.Session) error {
	if p.Problem != "" {
		problem, err := s.Problem(ctx, p.Problem)
		if err != nil {
			return err
		}
		return s.Out.Result(problem, func() { s.Out.Printf("%s", statementText(problem)) })
	}
	problems, err := client.Collect(s.SearchProblems(ctx, wire.ProblemFilter{Search: p.Search, Course: p.Course}))
	rows := console.NewTable("PROBLEM", "TITLE", "TAKES", "LIMITS", "STATUS")
	for _, problem := range problems {
		status := console.Paint(console.Yellow, console.Shown("%s", problem.Status))
		if status.Value == "solved" {
			status.Style = console.Green
		}
		status = console.MarkOutdated(status, problem.Outdated)
		if problem.Draft && problem.MayManage {
			status = console.Paint(console.Dim, "draft")
		}
		rows.Add(console.Paint(console.Bold, problem.Slug), problem.Title, console.Takes(problem), console.LimitsText(problem), status)
	}
	if p.Search != "" || p.Course != "" {
		return console.ListResult(s.Out, problems, err, rows, "No problem matches.")
	}
	return console.ListResult(s.Out, problems, err, rows, "There are no problems yet.")
}

// statementText is a problem as one Markdown document.
func statementText(problem wire.Problem) string {
	var page strings.Builder
	fmt.Fprintf(&page, "# %s\n\n- Limits: %s\n", console.OneLine(problem.Title), console.LimitsText(problem.ProblemSummary))
	var longer []string
	for _, id := range slices.Sorted(maps.Keys(problem.TimeLimitsMS)) {
		if limit := problem.TimeLimitsMS[id]; limit != problem.TimeLimitMS {
			longer = append(longer, id+" "+console.Seconds(limit))
		}
	}
	if len(longer) > 0 {
		fmt.Fprintf(&page, "- Time by language: %s\n", strings.Join(longer, ", "))
	}
	var larger []string
	for _, id := range slices.Sorted(maps.Keys(problem.MemoryLimitsMiB)) {
		if limit := problem.MemoryLimitsMiB[id]; limit != problem.MemoryLimitMiB {
			larger = append(larger, fmt.Sprintf("%s %d MiB", id, limit))
		}
	}
	if len(larger) > 0 {
		fmt.Fprintf(&page, "- Memory by language: %s\n", strings.Join(larger, ", "))
	}
	fmt.Fprintf(&page, "- Takes: %s\n", console.Takes(problem.ProblemSummary))
	if kind := console.Kind(problem); kind != "" {
		fmt.Fprintf(&page, "- Kind: %s. Wrong programs are not explained.\n", kind)
	}
	if len(problem.Languages) > 0 {
		fmt.Fprintf(&page, "- Languages: %s\n", strings.Join(problem.Languages, ", "))
	}
	if problem.AttemptLimit != nil {
		fmt.Fprintf(&page, "- Attempts: %d%s\n", *problem.AttemptLimit, console.Shown(", of which you have used %d", problem.AttemptsUsed))
	}
	fmt.Fprintf(&page, "\n%s\n", strings.TrimSpace(problem.Statement))
	for _, dialogue := range problem.Dialogues {
		fmt.Fprintf(&page, "\n## %s\n\n%s", dialogue.Name, codeBlock(console.DialogueText(dialogue.Text)))
	}
	for _, sample := range problem.Samples {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n→\n\n%s", sample.Name, codeBlock(sample.Input), codeBlock(sample.Answer))
		if sample.Truncated {
			fmt.Fprintf(&page, "\nThis sample is cut short here; %s.in and %[1]s.ans have all of it.\n", sample.Name)
		}
	}
	return page.String()
}

// codeBlock indents rather than fences, which no content can break out of.
func codeBlock(content string) string {
	return "    " + strings.ReplaceAll(strings.TrimRight(content, "\r\n"), "\n", "\n    ") + "\n"
}

type languagesCommand struct{ remote.Flags }

func (l *languagesCommand) Run(ctx context.Context, s *remote.Session) error {
	languages, err := client.Collect(s.Languages(ctx))
	rows := console.NewTable("LANGUAGE", "FILES", "VERSION", "FLAGS")
	for _, each := range languages {
		rows.Add(console.Paint(console.Bold, each.ID), strings.Join(each.Extensions, " "), each.Version, each.Flags)
	}
	return console.ListResult(s.Out, languages, err, rows, "No worker can run programs now. Answers still work: see `airjudge submit --help`.")
}

// Package admin holds the commands beneath `airjudge admin`.
package admin

import (
	"github.com/airjudge/airjudge/internal/cli/remote"
)

// Commands lists them, for kong.
type Commands struct {
	remote.Flags

	Create    createCommand    `cmd:"" group:"Problems" help:"Make a problem, as a draft."`
	Copy      copyCommand      `cmd:"" group:"Problems" help:"Copy a problem's statement, limits and samples, as a draft that takes programs."`
	Edit      editCommand      `cmd:"" group:"Problems" help:"Change a problem's statement, limits or rules, or show them."`
	Publish   publishCommand   `cmd:"" group:"Problems" help:"Let solvers see a draft."`
	Attach    attachCommand    `cmd:"" group:"Problems" help:"Add images or starter code to a statement."`
	Checker   checkerCommand   `cmd:"" group:"Problems" help:"Have a program judge the outputs."`
	Programs  programsCommands `cmd:"" group:"Problems" help:"List, add or remove a problem's solutions, validators and generators."`
	Format    formatCommand    `cmd:"" group:"Problems" help:"See a draft of a problem's input format, or confirm one."`
	Import    importCommand    `cmd:"" group:"Problems" help:"Take in ICPC or Polygon packages."`
	Export    exportCommand    `cmd:"" group:"Problems" help:"Save a problem as an ICPC package."`
	Revisions revisionsCommand `cmd:"" group:"Problems" help:"List a problem's revisions, or go back to one."`

	Interactor interactorCommand `cmd:"" group:"Problems" help:"Have a program talk with each submission."`
	Dialogues  dialoguesCommand  `cmd:"" group:"Problems" help:"Set the samples of an interactive or multi-pass problem."`

	Upload     uploadCommand      `cmd:"" group:"Tests" help:"Add tests from files, folders or archives."`
	Generate   generateCommand    `cmd:"" group:"Tests" help:"Add fresh strong tests from the problem's engine or its own programs."`
	Strength   strengthCommand    `cmd:"" group:"Tests" help:"See which known mistakes the tests miss."`
	Tests      testsCommand       `cmd:"" group:"Tests" help:"List a problem's tests, or change or delete one."`
	Challenges challengesCommands `cmd:"" group:"Tests" help:"See the accepted programs that fail on fresh inputs, and add tests for them."`
	Rejudge    rejudgeCommands    `cmd:"" group:"Tests" help:"Grade submissions again, with a preview."`

	Users    usersCommands   `cmd:"" group:"Class" help:"List accounts, import a roster, reset a password."`
	Grades   gradesCommand   `cmd:"" group:"Class" help:"See who has solved what, or save it as CSV."`
	Mistakes mistakesCommand `cmd:"" group:"Class" help:"See which mistakes are made most."`
	Groups   groupsCommands  `cmd:"" group:"Class" help:"See wrong programs that behave alike, and name their mistake."`
	Shrink   shrinkCommand   `cmd:"" group:"Class" help:"Shrink the hidden test that a program fails."`
	Workers  workersCommand  `cmd:"" group:"Class" help:"Show the workers and the queue."`
	Failed   failedCommands  `cmd:"" group:"Class" help:"List or retry judge errors and other failed jobs."`

	WithdrawLanguage withdrawLanguageCommand `cmd:"" group:"Class" help:"Stop taking a language that no worker has."`
}

func (Commands) Help() string {
	return `A class, from start to end:

	airjudge admin users import roster.xlsx --output passwords.csv
	airjudge admin copy warm-air homework-1
	airjudge admin generate homework-1 --count 40
	airjudge admin publish homework-1
	airjudge admin mistakes homework-1
	airjudge admin grades homework-1 --until "2027-03-14 23:59" --output grades.csv`
}

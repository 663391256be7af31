// Package cli holds the commands of airjudge. A command is a struct of flags
// with a method Run(ctx context.Context, out *console.Console) error.
package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/airjudge/airjudge/internal/base/version"
	"github.com/airjudge/airjudge/internal/cli/admin"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/teach"
)

const (
	exitSuccess     = 0
	exitNotAccepted = 1
	exitError       = 2
)

type root struct {
	remoteCommands
	serverCommands

	Solve  solveCommand  `cmd:"" group:"With no server" help:"Print the engine's answer to an input, or its trace."`
	Check  checkCommand  `cmd:"" group:"With no server" help:"Grade a program on this machine, and say why it is wrong."`
	Doctor doctorCommand `cmd:"" group:"With no server" help:"Check whether this machine can judge programs, and in which languages."`

	JSON    bool             `help:"Print the result as JSON."`
	Version kong.VersionFlag `help:"Print the version and exit."`
}

// Main runs a command on the process's own streams, and returns its exit status.
func Main(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first signal asks the command to wind down; a second one ends it.
	context.AfterFunc(ctx, stop)
	return Run(ctx, args, console.New(os.Stdin, os.Stdout, os.Stderr))
}

// Run runs the command that args name, and returns its exit status.
func Run(ctx context.Context, args []string, out *console.Console) int {
	err := dispatch(ctx, args, out)
	switch {
	case err == nil:
		return exitSuccess
	case errors.Is(err, console.ErrNotAccepted):
		return exitNotAccepted
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		err = errors.New("interrupted")
	}
	out.Fail(err)
	return exitError
}

func dispatch(ctx context.Context, args []string, out *console.Console) error {
	var commands root
	answered := false // by --help or --version
	parser, err := kong.New(&commands,
		kong.Name("airjudge"),
		kong.Description("A judge for programming problems that says why a submission is wrong."),
		kong.Vars{"version": "airjudge " + version.String()},
		kong.Writers(out.Stdout, out.Stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.Exit(func(int) { answered = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(out),
	)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if answered {
		return nil
	}
	if err != nil {
		out.JSON = slices.Contains(args, "--json")
		return usageError(err)
	}
	out.JSON = commands.JSON
	return command.Run()
}

type remoteCommands struct {
	Login    loginCommand    `cmd:"" group:"Solving" help:"Log in to a server, or sign up."`
	Problems problemsCommand `cmd:"" group:"Solving" help:"List the problems, or show one."`
	Download downloadCommand `cmd:"" group:"Solving" help:"Save a problem's statement and public tests."`
	Try      tryCommand      `cmd:"" group:"Solving" help:"Run a program on the server without submitting it."`
	Submit   submitCommand   `cmd:"" group:"Solving" help:"Send a program or answers, and see the verdict."`
	Status   statusCommand   `cmd:"" group:"Solving" help:"List submissions, or show one."`

	Due        teach.DueCommand         `cmd:"" group:"Courses" help:"See what is due next, and how you stand."`
	Course     teach.CourseCommands     `cmd:"" group:"Courses" help:"List courses, or manage members, questions and grades."`
	Assignment teach.AssignmentCommands `cmd:"" group:"Courses" help:"Show, start or manage homework, an exam or a contest."`

	Languages languagesCommand `cmd:"" group:"Account and admin" help:"List the languages that the server has."`
	Whoami    whoamiCommand    `cmd:"" group:"Account and admin" help:"Show who is logged in, and where."`
	Password  passwordCommand  `cmd:"" group:"Account and admin" help:"Change your password."`
	Logout    logoutCommand    `cmd:"" group:"Account and admin" help:"Forget the saved login."`
	Admin     admin.Commands   `cmd:"" group:"Account and admin" help:"Manage problems, tests, users and grades."`

	Completion completionCommand `cmd:"" group:"Account and admin" help:"Print the script that makes Tab complete commands."`
	Complete   completeCommand   `cmd:"" hidden:"" passthrough:""`
}

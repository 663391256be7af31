package admin

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
	"github.com/airjudge/airjudge/internal/formats/roster"
)

// RosterCommand imports a roster.
type RosterCommand struct {
	File     string `arg:"" help:"An .xlsx or CSV file with a header row; - for standard input."`
	Output   string `short:"o" xor:"dry" placeholder:"FILE" help:"Save the first passwords in this new CSV file instead of showing them."`
	Encoding string `help:"For a CSV that is not Unicode: euc-kr for Korean Excel."`
	DryRun   bool   `short:"n" xor:"dry" help:"Check only, and change nothing."`
}

// Help is for kong.
func (RosterCommand) Help() string {
	return `First passwords are given only once. Importing a roster again adds the new students, and keeps the others' passwords.

Examples:

	airjudge admin users import roster.xlsx --output passwords.csv
	airjudge admin users import roster.csv --encoding euc-kr --dry-run`
}

// Run makes the accounts, and enrols them in no course.
func (r *RosterCommand) Run(ctx context.Context, s *remote.Session) error {
	return r.ImportInto(ctx, s, "")
}

// ImportInto makes the accounts, and enrols them in a course unless that is empty.
func (r *RosterCommand) ImportInto(ctx context.Context, s *remote.Session, course string) error {
	file, err := remote.OneFile(ctx, s.Out, r.File)
	if err != nil {
		return err
	}
	// The passwords come only once, so their file is made first, and never over an earlier one.
	var passwords *os.File
	saved := false
	if r.Output != "" {
		passwords, err = os.OpenFile(r.Output, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("%s exists, and may hold passwords that cannot be had again; give --output another name", r.Output)
		}
		if err != nil {
			return err
		}
		defer func() {
			passwords.Close()
			if !saved {
				os.Remove(r.Output)
			}
		}()
	}
	imported, err := r.send(ctx, s, course, file)
	if refusal, ok := errors.AsType[*wire.Error](err); ok && len(refusal.Errors) > 0 && refusal.Errors[0].Code == "not_unicode" {
		return console.WithNextStep(err, "Add --encoding with the file's encoding, such as --encoding euc-kr, or save it as .xlsx.")
	}
	if err != nil {
		return err
	}
	created := slices.DeleteFunc(slices.Clone(imported.Students), func(student wire.RosterStudent) bool { return !student.Created })
	if passwords != nil && len(created) > 0 {
		err := errors.Join(roster.WritePasswords(passwords, created), passwords.Sync())
		saved = err == nil
		if !saved {
			s.Out.Warnf("%s, so the passwords are shown here instead", console.Describe(err))
		}
	}
	return s.Out.Result(imported, func() { r.print(s.Out, imported, created, saved) })
}

func (r *RosterCommand) send(ctx context.Context, s *remote.Session, course string, file client.File) (wire.Roster, error) {
	how := wire.RosterOptions{Encoding: r.Encoding, DryRun: r.DryRun}
	progress := s.Uploading("Making accounts")
	if course == "" {
		return s.ImportRoster(ctx, file, how, progress)
	}
	return s.EnrolRoster(ctx, course, file, how, progress)
}

func (r *RosterCommand) print(out *console.Console, imported wire.Roster, created []wire.RosterStudent, saved bool) {
	if len(created) > 0 && !saved {
		rows := console.NewTable("USER", "NAME", "NUMBER", "EMAIL", "PASSWORD")
		for _, student := range created {
			rows.Add(student.Name, student.DisplayName, student.StudentNumber, student.Email, console.Shown("%s", student.Password))
		}
		rows.Print(out)
	}
	console.PrintFindings(out, console.Yellow, "warning", imported.Warnings)
	out.Printf("%s: %d new, %d already there.\n", console.Plural(len(imported.Students), "student"), len(created), len(imported.Students)-len(created))
	if slices.ContainsFunc(imported.Warnings, func(w wire.Finding) bool { return w.Code == "unconfirmed_account" }) {
		out.Printf("For those left out, use `airjudge admin users confirm NAME...` or `airjudge admin users rename NAME NEW-NAME`.\n")
	}
	switch {
	case r.DryRun:
		out.Printf("Nothing was saved; leave out --dry-run to make the accounts.\n")
	case saved:
		out.Printf("Their first passwords are in %s, which only you can read.\n", console.Paint(console.Bold, r.Output))
	case len(created) > 0:
		out.Printf("Keep these passwords: they are shown only once.\n")
	}
}

package web

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"net/url"
	"slices"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/formats/roster"
)

type rosterReport struct {
	wire.Roster
	// Action is the address of the form.
	Action string
	Saved  bool
	New    int
	// Passwords is the file itself as an address, since the server keeps no password to serve later.
	Passwords     template.URL
	Refusal       *notice
	NeedsEncoding bool
}

// Unconfirmed lists the accounts that keep a student out until an admin has looked at them.
func (report *rosterReport) Unconfirmed() []string {
	var names []string
	for _, warning := range report.Warnings {
		if warning.Code == "unconfirmed_account" {
			names = append(names, warning.Test)
		}
	}
	return names
}

// importRoster is a dry run unless the address says to save. Within a course, it enrols too.
func importRoster(r *request) error {
	return r.withOptions(func(form url.Values, files transfer.Parts) (err error) {
		report := rosterReport{Action: r.Request.URL.EscapedPath(), Saved: r.Query("save") != ""}
		options := wire.RosterOptions{Encoding: form.Get("encoding"), DryRun: !report.Saved}
		if r.course() == "" {
			report.Roster, err = r.app.Accounts.ImportRoster(r.ctx, r.caller, files, options)
		} else {
			report.Roster, err = r.app.Courses.ImportRoster(r.ctx, r.caller, r.course(), files, options)
		}
		if err != nil {
			if !hasFindings(err) {
				return err
			}
			report.Refusal = r.refuse(err)
			report.NeedsEncoding = slices.ContainsFunc(report.Refusal.Errors, func(f wire.Finding) bool { return f.Code == "not_unicode" })
		} else if err := report.addPasswords(); err != nil {
			return err
		}
		return r.reply("admin_roster", "roster-report", &report)
	})
}

func (report *rosterReport) addPasswords() error {
	for _, s := range report.Students {
		if s.Created {
			report.New++
		}
	}
	if !slices.ContainsFunc(report.Students, func(s wire.RosterStudent) bool { return s.Password != nil }) {
		return nil
	}
	var file bytes.Buffer
	err := roster.WritePasswords(&file, report.Students)
	report.Passwords = template.URL("data:text/csv;charset=utf-8;base64," + base64.StdEncoding.EncodeToString(file.Bytes())) //nolint:gosec // Base64 of a CSV file.
	return err
}

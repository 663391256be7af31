package web

import (
	"cmp"
	"log/slog"
	"net/http"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/http/transport"
)

// notice is an error as a page shows it: a summary in the reader's language, and app's own words.
type notice struct {
	Status          int
	Title           string
	Summary, Detail string
	// Verbatim means that Detail is a compiler's output, whose lines must stay as they are.
	Verbatim         bool
	Errors, Warnings []wire.Finding
}

// wordings replace the detail of a refusal with these codes.
var wordings = map[string]string{
	"wrong_password":       phrase("The user name or the password is wrong."),
	"passwords_differ":     phrase("The two new passwords differ."),
	"credentials_required": phrase("Give a user name and a password."),
	"invalid_token":        phrase("That token is unknown, revoked or expired."),
	"name_taken":           phrase("That user name is taken."),
	"invalid_name":         phrase("A user name has 1 to 64 letters a to z, digits, dots, hyphens and underscores, and starts with a letter or a digit."),
	"signup_closed":        phrase("Sign-up is closed here. Ask your teacher or admin for an account."),
	"source_required":      phrase("Paste your program, or drop its file here."),
	"no_answers":           phrase("Type at least one answer, or drop a file."),
	"attempt_limit":        phrase("You have used all your attempts at this problem."),
	"no_page":              phrase("There is no page at this address."),
}

// summaries are shown before the detail of a refusal, which may be in English.
var summaries = map[string]string{
	"user_disabled":        phrase("This account is disabled."),
	"invalid_password":     phrase("Choose another password."),
	"rate_limited":         phrase("That was too often. Wait a little."),
	"too_many_waiting":     phrase("That was too often. Wait a little."),
	"too_large":            phrase("That is too large."),
	"inputs_changed":       phrase("The inputs have changed. Reload this page, and download them again."),
	"language_unavailable": phrase("That language cannot be run just now."),
	"nothing_to_grade":     phrase("This problem has no tests to grade against yet."),
}

var titles = map[int]string{
	http.StatusForbidden:           phrase("Not allowed"),
	http.StatusNotFound:            phrase("Not found"),
	http.StatusInternalServerError: phrase("The server failed"),
	http.StatusServiceUnavailable:  phrase("The server is unavailable. Try again shortly."),
}

// refuse words an error, and gives the reply its status. Render next.
func (r *request) refuse(err error) *notice {
	body := transport.PrepareRefusal(r.Context, err)
	r.Status(body.Status)

	title, known := titles[body.Status]
	if !known {
		title = phrase("That did not work")
	}
	shown := &notice{
		Status:   body.Status,
		Title:    r.t(title),
		Summary:  r.t(cmp.Or(summaries[body.Code], adminSummaries[body.Code])),
		Errors:   body.Errors,
		Warnings: body.Warnings,
	}
	if wording, whole := wordings[body.Code]; whole {
		shown.Summary = r.t(wording)
	} else if len(body.Errors) == 0 {
		shown.Detail = body.Detail
		shown.Verbatim = body.Code == "checker_compile_error" || body.Code == "unfit_program"
	}
	return shown
}

func (r *request) fail(err error) {
	if r.Writer.Written() {
		slog.DebugContext(r.ctx, "a reply was cut short", "route", r.FullPath(), "error", err)
		return
	}
	shown := r.refuse(err)
	if r.wantsFragment() {
		err = r.fragment("error", "refusal", shown)
	} else {
		err = r.render("error", shown)
	}
	if err != nil {
		slog.ErrorContext(r.ctx, "the error page failed", "error", err)
	}
}

// hasFindings reports whether err lists what is wrong with an upload, which its form has a place to show.
func hasFindings(err error) bool { return err != nil && len(transport.ToRefusal(err).Errors) > 0 }

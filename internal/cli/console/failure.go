package console

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
)

const findingsShown = 50

// advised is an error that knows what the user can do about it.
type advised struct {
	error
	next string
}

func (a advised) Unwrap() error { return a.error }

// WithNextStep adds to an error what the user can do about it.
func WithNextStep(err error, next string) error { return advised{err, next} }

// Advise adds the next step to a refusal with the given status, and leaves other errors alone.
func Advise(err error, status int, next string) error {
	if client.Status(err) != status || client.Code(err) == client.UnexpectedReply {
		return err
	}
	return advised{err, next}
}

type shownError struct{ error }

// AlreadyShown marks a failure whose details are on Stdout, so that they are not printed again.
func AlreadyShown(err error) error { return shownError{err} }

// failure is an error under --json.
type failure struct {
	Error    string         `json:"error"`
	Next     string         `json:"next,omitempty"`
	Code     string         `json:"code,omitempty"`
	Status   int            `json:"status,omitempty"`
	Errors   []wire.Finding `json:"errors,omitempty"`
	Warnings []wire.Finding `json:"warnings,omitempty"`
}

// Fail reports the error that ends a command, with the next step.
func (c *Console) Fail(err error) {
	report := failure{Error: Describe(err), Next: nextStep(err)}
	if refusal, ok := errors.AsType[*wire.Error](err); ok {
		report.Code = refusal.Code
		report.Status = refusal.Status
		report.Errors = refusal.Errors
		report.Warnings = refusal.Warnings
	}
	PrintFindings(c, Yellow, "warning", report.Warnings)
	PrintFindings(c, Red, "error", report.Errors)
	cause := report.Error
	if len(report.Errors) > 0 && strings.Contains(cause, report.Errors[0].Message) {
		cause = "the server found " + Plural(len(report.Errors), "error")
	}
	c.Notef("%s %s\n", Paint(Red, "airjudge:"), cause)
	if report.Next != "" {
		c.Notef("%s\n", report.Next)
	}
	if _, shown := errors.AsType[shownError](err); !shown {
		_ = c.Result(report, func() {})
	}
}

func PrintFindings(out *Console, style Style, kind string, findings []wire.Finding) {
	for _, finding := range findings[:min(len(findings), findingsShown)] {
		place := finding.Test
		if finding.Line > 0 {
			place = strings.TrimPrefix(fmt.Sprintf("%s, line %d", place, finding.Line), ", ")
			finding.Message = strings.TrimPrefix(finding.Message, fmt.Sprintf("line %d: ", finding.Line))
		}
		if place != "" && !strings.HasPrefix(finding.Message, place) {
			place += ": "
		} else {
			place = ""
		}
		out.Notef("%s %s\n", Paint(style, kind+":"), strings.ReplaceAll(strings.TrimSpace(place+finding.Message), "\n", "\n    "))
	}
	if more := len(findings) - findingsShown; more > 0 {
		out.Notef("and %s; --json has them all\n", Plural(more, "more "+kind))
	}
}

// Describe leaves out the system calls that Go puts in front of a cause.
func Describe(err error) string {
	if client.Code(err) == "token_required" {
		return "you are not logged in to this server"
	}
	if request, ok := errors.AsType[*url.Error](err); ok {
		cause := request.Err
		if call, ok := errors.AsType[*os.SyscallError](cause); ok {
			cause = call.Err
		} else if lookup, ok := errors.AsType[*net.DNSError](cause); ok {
			cause = errors.New(lookup.Err)
		}
		if address, err := url.Parse(request.URL); err == nil {
			return fmt.Sprintf("no reply from %s://%s: %v", address.Scheme, address.Host, cause)
		}
	}
	if file, ok := errors.AsType[*fs.PathError](err); ok {
		return strings.Replace(err.Error(), file.Error(), fmt.Sprintf("%s: %v", file.Path, file.Err), 1)
	}
	return err.Error()
}

func nextStep(err error) string {
	if known, ok := errors.AsType[advised](err); ok {
		return known.next
	}
	if refusal, ok := errors.AsType[*wire.Error](err); ok {
		return afterRefusal(refusal)
	}
	if _, ok := errors.AsType[*url.Error](err); ok {
		return "Check the address and your network. `airjudge login URL` picks a server, and `airjudge up` starts one here."
	}
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return "Check the path and its permissions."
	}
	return ""
}

func afterRefusal(refusal *wire.Error) string {
	switch status := refusal.Status; {
	case status >= http.StatusInternalServerError:
		return "Try again in a moment. If it goes on, tell whoever runs the server."
	case refusal.Code == client.UnexpectedReply:
		return "Check that the address is that of an airjudge server; `airjudge login URL` picks another."
	case refusal.Code == "user_disabled":
		return "An admin can unlock it with `airjudge admin users enable`."
	case status == http.StatusUnauthorized && os.Getenv("AIRJUDGE_TOKEN") != "":
		return "Set AIRJUDGE_TOKEN to a valid token, or unset it and run `airjudge login`."
	case status == http.StatusUnauthorized:
		return "Run `airjudge login`, or `airjudge login --signup` if you have no account."
	case status == http.StatusForbidden:
		return "`airjudge whoami` shows your role, and `airjudge login` switches accounts."
	case status == http.StatusNotFound:
		return "Check the spelling. `airjudge --help` has the commands that list what there is, such as `airjudge problems`."
	case status == http.StatusRequestEntityTooLarge:
		return "Send less at a time."
	case status == http.StatusTooManyRequests:
		return "Wait a while, and try again."
	case refusal.Code == "attempt_limit":
		return "Only an admin or a teacher can raise the limit. `airjudge try` uses no attempt."
	case refusal.Code == "no_engine":
		return "`airjudge admin programs PROBLEM` says what the problem lacks. Tests of your own go in by `airjudge admin upload`."
	case len(refusal.Errors) > 0:
		return "Nothing was saved. Correct that, and run the command again."
	}
	return "Nothing was changed. Add --help to see what the command takes."
}

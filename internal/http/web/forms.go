package web

import (
	"cmp"
	"html/template"
	"io"
	"iter"
	"math"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/domain/refusal"
)

const (
	maxOptions     = 20
	maxOptionBytes = 1 << 10
)

func badField(format string, args ...any) error {
	return refusal.Invalidf("invalid_value", format, args...)
}

// finish ends a change: unless it failed, path opens with the news.
func (r *request) finish(err error, news, path string) error {
	if err != nil {
		return err
	}
	r.flash(news)
	return r.redirect(path)
}

// reply shows a template of a page beneath its form or, with no script, as a page of its own.
func (r *request) reply(page, name string, data any) error {
	if r.wantsFragment() {
		return r.fragment(page, name, data)
	}
	html, err := execute(r.lang, page, name, data)
	if err != nil {
		return err
	}
	return r.render("admin_reply", template.HTML(html)) //nolint:gosec // A template made it.
}

func (r *request) field(name string) string { return strings.TrimSpace(r.PostForm(name)) }

// number reads a whole number. A blank is 0.
func (r *request) number(name string) (int, error) {
	number, err := strconv.Atoi(cmp.Or(r.field(name), "0"))
	if err != nil {
		return 0, badField("%s must be a whole number, not %.40q", name, r.field(name))
	}
	return number, nil
}

// ifChanged keeps an untouched field out of a patch, and so out of the audit log.
func ifChanged[T comparable](given, stored T) *T {
	if given == stored {
		return nil
	}
	return &given
}

// decimal reads any number. A blank is nil.
func (r *request) decimal(name string) (*float64, error) { return parseDecimal(name, r.field(name)) }

func parseDecimal(name, value string) (*float64, error) {
	if value == "" {
		return nil, nil
	}
	number, err := strconv.ParseFloat(value, 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return nil, badField("%s must be a number, not %.40q", name, value)
	}
	return &number, nil
}

// timeOf reads a datetime-local field, in the zone that came with it. A blank is nil.
func timeOf(form url.Values, name string) (*time.Time, error) {
	return parseTime(name, form.Get(name), form.Get("zone"))
}

func parseTime(name, value, zoneName string) (*time.Time, error) {
	if value == "" {
		return nil, nil
	}
	zone, err := time.LoadLocation(zoneName)
	if err != nil {
		return nil, badField("there is no time zone %.60q", zoneName)
	}
	layout := "2006-01-02T15:04"
	if len(value) > len(layout) {
		layout += ":05"
	}
	at, err := time.ParseInLocation(layout, value, zone)
	if err != nil {
		return nil, badField("%s must be a time such as 2027-03-14T23:59, not %.40q", name, value)
	}
	return &at, nil
}

// withOptions reads the fields that come before a form's first file, and leaves the rest for use to stream.
func (r *request) withOptions(use func(options url.Values, files transfer.Parts) error) error {
	next, stop := iter.Pull2(r.parts())
	defer stop()
	options := url.Values{}
	part, err, more := next()
	for more && err == nil && part.FileName == "" && part.Field != "file" {
		value, readErr := io.ReadAll(io.LimitReader(part.Content, maxOptionBytes+1))
		if readErr != nil {
			return readErr
		}
		options.Set(part.Field, strings.TrimSpace(string(value)))
		if len(value) > maxOptionBytes || len(options) > maxOptions {
			return badField("a form may have %d options of %d bytes each", maxOptions, maxOptionBytes)
		}
		part, err, more = next()
	}
	return use(options, func(yield func(transfer.Part, error) bool) {
		for more && yield(part, err) {
			part, err, more = next()
		}
	})
}

// textarea undoes the CRLF that a browser puts in a textarea's lines.
func (r *request) textarea(field string) string {
	return strings.ReplaceAll(r.PostForm(field), "\r\n", "\n")
}

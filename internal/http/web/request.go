package web

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"unicode"

	"github.com/gin-gonic/gin"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/http/transport"
)

// A script that wants only a piece of a page sends fragmentHeader, and gets
// it back. In place of a redirect, which it could not see, it gets locationHeader.
const (
	fragmentHeader = "Airjudge-Fragment"
	locationHeader = "Airjudge-Location"
)

// request is one request for a page, with who asks.
type request struct {
	*gin.Context
	ctx    context.Context
	app    *app.App
	caller caller.Caller
	lang   locale
}

func newRequest(c *gin.Context, a *app.App) *request {
	r := &request{Context: c, ctx: c.Request.Context(), app: a}
	r.lang = r.preferredLanguage()
	r.caller = caller.Caller{Address: transport.Address(c.Request), Lang: string(r.lang)}
	return r
}

// view is the dot of the layout, and of a page's title, head and main.
type view struct {
	Lang  locale
	Theme string
	// User is nil for a visitor.
	User *wire.User
	// Grant says which links and hints the reader gets.
	Grant access.Grant
	// InCourse says that the reader is a member of one.
	InCourse bool
	Path     string
	// Here is the address to come back to.
	Here  string
	Flash string
	// LoggedOut is set on the first page after logging out.
	LoggedOut bool
	Data      any
}

func (r *request) t(phrase string, values ...any) string { return r.lang.translate(phrase, values...) }

func (r *request) wantsFragment() bool { return r.GetHeader(fragmentHeader) != "" }

// render sends a file of templates/pages in the layout. Its status is 200 unless refuse set another.
func (r *request) render(page string, data any) error {
	v := view{
		Lang: r.lang, Theme: r.preferredTheme(), Grant: r.caller.Grant(), InCourse: len(r.caller.Memberships) > 0,
		Path: r.Request.URL.Path, Here: r.here(), Flash: r.takeFlash(), Data: data,
	}
	v.LoggedOut = v.Flash == r.t(loggedOut)
	if user, err := r.app.Accounts.Me(r.caller); err == nil {
		v.User = &user
	}
	return r.sendHTML(page, "layout", v)
}

// fragment sends one template of a page, or one of the parts, with data as its dot.
func (r *request) fragment(page, name string, data any) error {
	r.Header(fragmentHeader, "1")
	return r.sendHTML(page, name, data)
}

func (r *request) sendHTML(page, name string, data any) error {
	html, err := execute(r.lang, page, name, data)
	if err != nil {
		return err
	}
	// A reader may be slow to take a page. The reply to a change is sent all the same, since it may hold passwords.
	if len(html) > largePageBytes && r.Request.Method != http.MethodPost {
		if err := r.caller.Reserve(len(html)); err != nil {
			return err
		}
	}
	transport.LimitWriting(r.Writer)
	r.Data(r.Writer.Status(), "text/html; charset=utf-8", html)
	return nil
}

// largePageBytes is where a page starts to count against its reader's memory.
const largePageBytes = 256 << 10

func (r *request) redirect(path string) error {
	if r.wantsFragment() {
		r.Header(locationHeader, path)
		r.String(http.StatusOK, "%s", path)
	} else {
		r.Redirect(http.StatusSeeOther, path)
	}
	return nil
}

// here is this page's address or, for a form or a script, that of the page that it is on.
func (r *request) here() string {
	address := r.Request.URL
	if r.Request.Method == http.MethodPost || r.wantsFragment() {
		var err error
		if address, err = url.Parse(r.Request.Referer()); err != nil {
			return "/"
		}
	}
	// Coming back with ?lang= would undo a change of language.
	return localPath(withQuery(address, "lang", ""))
}

// withQuery sets a parameter, or for "" removes it, and leaves out the host.
func withQuery(address *url.URL, name, value string) string {
	query := address.Query()
	query.Del(name)
	if value != "" {
		query.Set(name, value)
	}
	return (&url.URL{Path: address.Path, RawPath: address.RawPath, RawQuery: query.Encode()}).RequestURI()
}

// localPath keeps a redirect on this site. Browsers read a backslash as a slash, and skip tabs.
func localPath(path string) string {
	if !strings.HasPrefix(path, "/") || strings.Contains(path, "//") || strings.Contains(path, `\`) || strings.ContainsFunc(path, unicode.IsControl) {
		return "/"
	}
	return path
}

// renderLive gives a script the page's template "live" until the work has ended, and then has it load the page again.
func (r *request) renderLive(page string, data any, ended bool) error {
	switch {
	case !r.wantsFragment():
		return r.render(page, data)
	case ended:
		return r.redirect(r.Request.URL.EscapedPath())
	}
	return r.fragment(page, "live", data)
}

package web

import (
	"net/url"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/accounts"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/domain/refusal"
)

// resumeSession finds who the cookie belongs to. If its session has ended, the caller is a visitor.
func (r *request) resumeSession() error {
	secret := r.cookie(sessionCookie)
	if secret == "" {
		return nil
	}
	who, err := r.app.Accounts.Authenticate(r.ctx, r.caller, secret)
	if refusal.Is(err, refusal.Unauthenticated) {
		r.setCookie(sessionCookie, "", 0)
		return nil
	}
	r.caller = who
	return err
}

// visitor is the caller without their session.
func (r *request) visitor() caller.Caller {
	return caller.Caller{Address: r.caller.Address, Lang: r.caller.Lang}
}

func (r *request) askToLogIn() error { return r.redirect("/login?next=" + url.QueryEscape(r.here())) }

// loginForm is the page to log in or to sign up.
type loginForm struct {
	Next, Name, DisplayName string
	SignupOpen, ByToken     bool
	Refusal                 *notice
}

func (r *request) loginForm() loginForm {
	return loginForm{
		Next: localPath(r.Request.FormValue("next")), Name: r.PostForm("name"), DisplayName: strings.TrimSpace(r.PostForm("display_name")),
		SignupOpen: r.app.Accounts.SignupOpen(), ByToken: r.Request.PostForm.Has("token"),
	}
}

func showLoginForm(page string) handler {
	return func(r *request) error {
		if r.caller.SignedIn() {
			return r.redirect(r.loginForm().Next)
		}
		return r.render(page, r.loginForm())
	}
}

// startSession starts the session with this secret, or shows the form again with err.
func (r *request) startSession(page, secret string, err error) error {
	form := r.loginForm()
	if err != nil {
		form.Refusal = r.refuse(err)
		return r.render(page, form)
	}
	r.setCookie(sessionCookie, secret, accounts.SessionLifetime)
	return r.redirect(form.Next)
}

// logIn trades a pasted token for a session too, so that logging out leaves that token alone.
func logIn(r *request) (err error) {
	who := r.visitor()
	if r.loginForm().ByToken {
		if who, err = r.app.Accounts.Authenticate(r.ctx, who, strings.TrimSpace(r.PostForm("token"))); err != nil {
			return r.startSession("login", "", err)
		}
	}
	session, err := r.app.Accounts.LogIn(r.ctx, who, wire.NewToken{Name: r.PostForm("name"), Password: r.PostForm("password")})
	return r.startSession("login", session.Token, err)
}

func signUp(r *request) error {
	form := r.loginForm()
	user, err := r.app.Accounts.SignUp(r.ctx, r.visitor(), wire.NewUser{Name: form.Name, DisplayName: form.DisplayName, Password: r.PostForm("password")})
	return r.startSession("signup", user.Token, err)
}

func logOut(r *request) error {
	if r.caller.SignedIn() {
		if err := r.app.Accounts.LogOut(r.ctx, r.caller); err != nil {
			return err
		}
	}
	r.setCookie(sessionCookie, "", 0)
	r.flash(loggedOut)
	return r.redirect("/")
}

// loggedOut is the news on which the next page removes all drafts.
var loggedOut = phrase("You are logged out, and your drafts are removed from this browser.")

// identify returns the caller as they are now, and refuses one whose session has ended.
func (r *request) identify() (caller.Caller, error) {
	if !r.caller.SignedIn() {
		return r.caller, nil
	}
	return r.app.Accounts.Authenticate(r.ctx, r.visitor(), r.cookie(sessionCookie))
}

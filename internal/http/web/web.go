// Package web serves the pages that people use. Each is a thin view of a use case in app.
package web

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/airjudge/airjudge/internal/app"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/refusal"
)

// Mount adds the pages to router, and returns the page for an address that has none.
func Mount(router *gin.Engine, a *app.App, openAPI []byte) (notFound gin.HandlerFunc) {
	pages() // A broken template should stop the start, not a request.
	s := &site{router: router, app: a}
	router.GET("/static/:version/:name", serveAsset)
	router.GET("/favicon.ico", func(c *gin.Context) { c.Redirect(http.StatusFound, assetURL("logo.svg")) })

	s.get("/", access.Anyone, showProblems)
	s.get("/problems", access.Anyone, func(r *request) error { return r.redirect("/") })
	s.get("/problems/:slug", access.Anyone, showProblem)
	s.get("/problems/:slug/attachments/*name", access.Anyone, sendAttachment)
	s.get("/problems/:slug/tests.zip", access.Anyone, sendTests)
	s.get("/problems/:slug/tests/:name", access.Anyone, showSample)
	s.get("/problems/:slug/tests/:name/input", access.Anyone, sendInput)
	s.get("/problems/:slug/tests/:name/answer", access.Anyone, sendAnswer)
	s.get("/problems/:slug/tests/:name/trace", access.Anyone, sendTrace(testTrace))

	s.post("/problems/:slug/runs", access.Users, createRun)
	s.get("/runs/:id", access.Users, showRun)
	s.get("/runs/:id/trace", access.Users, sendTrace(runTrace))

	s.post("/problems/:slug/submissions", access.Users, submitProgram)
	s.upload("/problems/:slug/answers", access.Users, submitAnswers)
	s.get("/submissions", access.Users, showHistory)
	s.get("/submissions/:id", access.Users, showSubmission)
	s.get("/submissions/:id/events", access.Users, followSubmission)
	s.get("/submissions/:id/challenge", access.Users, sendChallenge)
	s.get("/submissions/:id/source", access.Users, sendSource)
	s.get("/submissions/:id/trace", access.Users, sendTrace(submissionTrace))

	s.get("/login", access.Anyone, showLoginForm("login"))
	s.post("/login", access.Anyone, logIn)
	s.get("/signup", access.Anyone, showLoginForm("signup"))
	s.post("/signup", access.Anyone, signUp)
	s.post("/logout", access.Anyone, logOut)
	s.post("/preferences", access.Anyone, savePreferences)
	s.get("/account", access.Users, showAccount)
	s.post("/account", access.Users, createToken)
	s.post("/account/tokens/:id/revoke", access.Users, revokeToken)
	s.post("/account/password", access.Users, changePassword)
	s.get("/account/password", access.Users, func(r *request) error { return r.redirect("/account#password") })

	reference, err := readOpenAPI(openAPI)
	s.get("/docs", access.Anyone, func(r *request) error {
		if err != nil {
			return err
		}
		return r.render("docs", reference)
	})

	mountCourses(s)
	mountAdmin(s)
	mountPrograms(s)
	mountMistakeGroups(s)
	return s.serve(access.Anyone, func(*request) error {
		return refusal.New(refusal.NotFound, "no_page", "there is no such page")
	})
}

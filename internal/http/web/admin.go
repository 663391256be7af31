package web

import (
	"github.com/airjudge/airjudge/internal/domain/access"
)

// mountAdmin adds the admin pages.
func mountAdmin(s *site) {
	// Teachers get the pages of problems too, and the use cases keep them to their own.
	level := access.ProblemManagers
	get := func(path string, handle handler) { s.get("/admin"+path, level, handle) }
	post := func(path string, handle handler) { s.post("/admin"+path, level, handle) }
	upload := func(path string, handle handler) { s.upload("/admin"+path, level, handle) }

	get("", showAdminProblems)
	get("/problems", func(r *request) error { return r.redirect("/admin") })
	get("/new", showNewProblem)
	post("/new", createProblem)
	get("/imports", showPackageForm)
	upload("/imports", importPackage)
	get("/imports/:id", showImport)

	get("/problems/:slug", showOverview)
	post("/problems/:slug/publish", setDraft(false, phrase("The problem is published.")))
	post("/problems/:slug/withdraw", setDraft(true, phrase("The problem is a draft again. Only staff see it.")))
	get("/problems/:slug/export", sendPackage)
	get("/problems/:slug/statement", showStatement)
	post("/problems/:slug/statement", saveStatement)
	post("/problems/:slug/preview", previewStatement)
	upload("/problems/:slug/attachments", addAttachments)
	post("/problems/:slug/attachments/remove", removeAttachment)
	get("/problems/:slug/settings", showSettings)
	post("/problems/:slug/settings", saveSettings)

	get("/problems/:slug/tests", showTests)
	post("/problems/:slug/tests", editTests)
	get("/problems/:slug/strength", showStrength)
	post("/problems/:slug/strengthen", strengthen)
	post("/problems/:slug/generate", generateTests)
	get("/problems/:slug/upload", showUpload)
	upload("/problems/:slug/upload", uploadTests)
	upload("/problems/:slug/inputs", uploadInputs)

	get("/problems/:slug/judging", showJudging)
	post("/problems/:slug/flags", saveFlags)
	post("/problems/:slug/groups", saveGroups)
	upload("/problems/:slug/checker", setChecker)
	post("/problems/:slug/checker/remove", removeChecker)
	upload("/problems/:slug/interactor", setInteractor)
	post("/problems/:slug/interactor/remove", removeInteractor)
	post("/problems/:slug/dialogues", saveDialogues)

	get("/problems/:slug/revisions", showRevisions)
	post("/problems/:slug/revisions", restoreRevision)
	get("/problems/:slug/rejudges", showRejudges)
	post("/problems/:slug/rejudges", createRejudge)
	get("/problems/:slug/challenges", showChallenges)
	post("/challenges/:id/test", addChallengeTest)
	post("/problems/:slug/explain", explainClass)
	get("/rejudges/:id", showRejudge)
	post("/rejudges/:id/apply", applyRejudge)
	post("/rejudges/:id/cancel", cancelRejudge)

	level = access.Admins
	get("/submissions", showAllSubmissions)
	get("/grades", showGrades)
	get("/grades.csv", sendGrades)
	get("/users", showUsers)
	post("/users", addUser)
	get("/users/:name", showUser)
	post("/users/:name", saveUser)
	post("/users/:name/disable", setDisabled(true, phrase("The account is disabled.")))
	post("/users/:name/enable", setDisabled(false, phrase("The account is enabled.")))
	post("/users/:name/confirm", confirmUser)
	post("/users/:name/rename", renameUser)
	post("/users/:name/password", resetPassword)
	get("/roster", func(r *request) error { return r.render("admin_roster", nil) })
	upload("/roster", importRoster)

	get("/workers", showWorkers)
	post("/languages/:id/withdraw", withdrawLanguage)
	post("/jobs/:id/retry", retryJob)
	get("/audit", showAudit)
	get("/webhooks", showWebhooks)
	post("/webhooks", createWebhook)
	get("/webhooks/:id", showDeliveries)
	post("/webhooks/:id/delete", deleteWebhook)
	post("/webhooks/:id/deliveries/:delivery", redeliver)
}

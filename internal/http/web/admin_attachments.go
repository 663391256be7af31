package web

func addAttachments(r *request) error {
	_, err := r.app.Problems.AddAttachments(r.ctx, r.caller, r.Param("slug"), r.parts())
	if err != nil {
		return err
	}
	return r.showAttachments()
}

func removeAttachment(r *request) error {
	if _, err := r.app.Problems.RemoveAttachment(r.ctx, r.caller, r.Param("slug"), r.Query("name")); err != nil {
		return err
	}
	return r.showAttachments()
}

// showAttachments leaves the rest of the page alone where it can, since the statement may be half written.
func (r *request) showAttachments() error {
	if !r.wantsFragment() {
		return r.redirect(r.problemTab("/statement"))
	}
	p, err := r.managedProblem()
	if err != nil {
		return err
	}
	return r.fragment("admin_statement", "attachments", p)
}

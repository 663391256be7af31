package web

import (
	"strings"

	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/http/transport"
)

// parts streams the form of an upload route.
func (r *request) parts() transfer.Parts { return transport.Parts(r.Request, r.caller) }

// download takes the results of an app method that gives a file.
func (r *request) download(file transfer.Download, err error) error {
	if err != nil {
		return err
	}
	return transport.Send(r.Writer, file)
}

func sendAttachment(r *request) error {
	return r.download(r.app.Problems.Attachment(r.ctx, r.caller, r.Param("slug"), strings.TrimPrefix(r.Param("name"), "/")))
}

func sendTests(r *request) error {
	return r.download(r.app.Tests.Zip(r.ctx, r.caller, r.Param("slug")))
}

func sendInput(r *request) error {
	return r.download(r.app.Tests.Input(r.ctx, r.caller, r.Param("slug"), r.Param("name")))
}

func sendAnswer(r *request) error {
	return r.download(r.app.Tests.Answer(r.ctx, r.caller, r.Param("slug"), r.Param("name")))
}

func sendSource(r *request) error {
	return r.download(r.app.Submissions.Source(r.ctx, r.caller, r.Param("id")))
}

func (r *request) readableSource(submissionID string) (string, error) {
	file, err := r.app.Submissions.Source(r.ctx, r.caller, submissionID)
	if err != nil {
		return "", err
	}
	var source strings.Builder
	err = file.Write(&source)
	return text.Source([]byte(source.String())), err
}

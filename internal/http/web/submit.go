package web

import (
	"bytes"
	"io"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/app/wait"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/refusal"
)

const (
	answerField = "answer:"
	// maxTypedBytes bounds the typed answers together. Larger outputs come as files.
	maxTypedBytes = 1 << 20
)

// entry is what the forms of the problem page hold.
type entry struct {
	Language, Source, Input string
	Answers                 map[string]string
	OfAnswers               bool
}

// earlierEntry fills the forms from the submission that ?from= names, if any.
func (r *request) earlierEntry() (earlier entry, err error) {
	if r.Query("from") == "" || !r.caller.SignedIn() {
		return earlier, nil
	}
	s, err := r.app.Submissions.Get(r.ctx, r.caller, r.Query("from"), wait.Options{})
	if err != nil {
		return earlier, err
	}
	if s.Language == nil {
		answers, err := r.app.Submissions.Answers(r.ctx, r.caller, s.ID)
		earlier = entry{OfAnswers: true, Answers: map[string]string{}}
		for _, answer := range answers.Items {
			if !answer.Truncated {
				earlier.Answers[answer.Test] = strings.TrimRight(answer.Output, "\r\n")
			}
		}
		return earlier, err
	}
	if r.Query("input") == "counterexample" && s.Explanation != nil && s.Explanation.Counterexample != nil {
		earlier.Input = s.Explanation.Counterexample.Input
	}
	if r.Query("input") == "counterexample" && s.Challenge != nil && s.Challenge.Counterexample != nil {
		earlier.Input = s.Challenge.Counterexample.Input
	}
	earlier.Language = *s.Language
	earlier.Source, err = r.readableSource(s.ID)
	return earlier, err
}

// programEntry prefers a file to the editor's text, since a file keeps its encoding.
func (r *request) programEntry() (entry, error) {
	program := entry{Language: r.PostForm("language"), Source: r.textarea("source"), Input: r.textarea("input")}
	file, _, err := r.Request.FormFile("file")
	if err != nil {
		return program, nil //nolint:nilerr // The form has been read, so the file is merely absent.
	}
	defer file.Close()
	content, err := io.ReadAll(file)
	program.Source = string(content)
	return program, err
}

// refuseEntry loses nothing: a script keeps its page, and a plain form comes back filled in.
func (r *request) refuseEntry(typed entry, err error) error {
	if r.wantsFragment() {
		return err
	}
	typed.Source = text.Source([]byte(typed.Source))
	return r.renderProblem(typed, r.refuse(err))
}

func submitProgram(r *request) error {
	program, err := r.programEntry()
	if err != nil {
		return err
	}
	s, err := r.app.Submissions.Submit(r.ctx, r.caller, wire.NewSubmission{
		Problem: r.Param("slug"), Assignment: r.PostForm("assignment"), Language: program.Language, Source: program.Source,
	}, wait.Options{})
	if err != nil {
		return r.refuseEntry(program, err)
	}
	return r.redirect("/submissions/" + s.ID)
}

// submitAnswers passes the typed answers on among the files, so that both kinds can be mixed.
func submitAnswers(r *request) error {
	typed := entry{OfAnswers: true, Answers: map[string]string{}}
	room := int64(maxTypedBytes)
	parts := func(yield func(transfer.Part, error) bool) {
		if !yield(transfer.Part{Field: "problem", Content: strings.NewReader(r.Param("slug"))}, nil) {
			return
		}
		for part, err := range r.parts() {
			if test, isTyped := strings.CutPrefix(part.Field, answerField); isTyped {
				var answer []byte
				answer, err = io.ReadAll(io.LimitReader(part.Content, room+1))
				room -= int64(len(answer) + len(part.Field))
				if room < 0 {
					err = refusal.New(refusal.TooLarge, "too_large", "typed answers may be at most %d MiB together: send them as files", maxTypedBytes>>20)
				}
				if err == nil && len(bytes.TrimSpace(answer)) == 0 {
					continue
				}
				if err == nil {
					err = r.caller.Reserve(formValueBytes + len(part.Field))
				}
				typed.Answers[test] = strings.ReplaceAll(string(answer), "\r\n", "\n")
				// A field has no way to show whether its last line is ended.
				part = transfer.Part{Field: part.Field, AnswerTo: test, Content: strings.NewReader(strings.TrimSuffix(typed.Answers[test], "\n") + "\n")}
			}
			if !yield(part, err) {
				return
			}
		}
	}
	s, err := r.app.Submissions.SubmitFiles(r.ctx, r.caller, parts, wait.Options{})
	if err != nil {
		return r.refuseEntry(typed, err)
	}
	return r.redirect("/submissions/" + s.ID)
}

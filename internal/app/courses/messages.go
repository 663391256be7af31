package courses

import (
	"context"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/paging"
	"github.com/airjudge/airjudge/internal/base/ptr"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

// maxMessageLength counts the characters of an announcement, a question or an answer.
const maxMessageLength = 10_000

func (f Found) requireMember() error {
	return f.require(f.Grant.Membership != nil || f.Grant.ReadsWork, "only the course's members may do this")
}

// readable picks the messages that the caller may read. One about an assignment goes in and out of sight
// with its problems. In an exam, a student's earlier questions are out of reach like the rest of their work.
func (f Found) readable(c caller.Caller) store.MessageFilter {
	filter := store.MessageFilter{CourseID: f.Course.ID, CourseAnnouncements: true}
	if !f.Grant.ReadsWork {
		filter.ReaderID = c.ID
	}
	if !c.Grant().SitsExam {
		filter.AssignmentIDs = []int64{0}
	}
	for _, a := range f.Visible() {
		if a.View.SeesProblems {
			filter.AssignmentIDs = append(filter.AssignmentIDs, a.ID)
		}
	}
	return filter
}

func (f Found) viewMessage(c caller.Caller, m store.Message) wire.Message {
	view := wire.Message{
		ID: convert.FormatID(m.ID), Kind: m.Kind, Text: m.Text, Answer: ptr.OrNil(m.Answer), AnsweredAt: m.AnsweredAt, ToAll: m.ToAll, CreatedAt: m.CreatedAt,
	}
	if a := f.Course.AssignmentByID(m.AssignmentID); a != nil {
		view.Assignment = &a.Slug
	}
	if m.Kind == store.KindAnnouncement || m.AuthorID == c.ID || f.Grant.ReadsWork {
		view.Author = &m.Author
	}
	return view
}

// Messages lists the announcements and questions that the caller may read, newest first.
func (svc *Service) Messages(ctx context.Context, c caller.Caller, slug string, wanted wire.MessageFilter, page wire.Page) (wire.List[wire.Message], error) {
	found, err := Find(ctx, svc.store, c, slug)
	if err != nil {
		return wire.List[wire.Message]{}, err
	}
	if err := found.requireMember(); err != nil {
		return wire.List[wire.Message]{}, err
	}
	filter := found.readable(c)
	filter.Unanswered = wanted.Unanswered
	if wanted.Assignment != "" {
		about, err := found.Assignment(wanted.Assignment)
		if err != nil {
			return wire.List[wire.Message]{}, err
		}
		filter.CourseAnnouncements = false
		filter.AssignmentIDs = nil
		if about.View.SeesProblems {
			filter.AssignmentIDs = []int64{about.Assignment.ID}
		}
	}
	return paging.List(page, func(page store.Page) ([]store.Message, error) { return svc.store.Messages(ctx, filter, page) },
		func(m store.Message) (wire.Message, string) { return found.viewMessage(c, m), convert.FormatID(m.ID) })
}

// Announce tells all the students something.
func (svc *Service) Announce(ctx context.Context, c caller.Caller, slug string, in wire.NewMessage) (wire.Message, error) {
	found, err := Find(ctx, svc.store, c, slug)
	if err != nil {
		return wire.Message{}, err
	}
	if err := found.RequireAssistant(); err != nil {
		return wire.Message{}, err
	}
	return svc.post(ctx, c, found, store.KindAnnouncement, in)
}

// Ask puts a question that only the staff can read. One that is asked in an exam is about that exam.
func (svc *Service) Ask(ctx context.Context, c caller.Caller, slug string, in wire.NewMessage) (wire.Message, error) {
	found, err := Find(ctx, svc.store, c, slug)
	if err != nil {
		return wire.Message{}, err
	}
	if err := found.requireMember(); err != nil {
		return wire.Message{}, err
	}
	if err := found.requireCurrent(); err != nil {
		return wire.Message{}, err
	}
	for _, exam := range c.Person().Exams() {
		if in.Assignment == "" && exam.Course.ID == found.Course.ID {
			in.Assignment = exam.Slug
		}
	}
	if in.Assignment == "" && c.Grant().SitsExam {
		return wire.Message{}, refusal.New(refusal.Forbidden, "sitting_exam", "while you sit an exam, you can ask only about that")
	}
	if err := svc.limits.SpendPerUser(ctx, c.ID, "questions"); err != nil {
		return wire.Message{}, err
	}
	return svc.post(ctx, c, found, store.KindQuestion, in)
}

func (svc *Service) post(ctx context.Context, c caller.Caller, in Found, kind string, wanted wire.NewMessage) (wire.Message, error) {
	if err := checkMessage(wanted.Text); err != nil {
		return wire.Message{}, err
	}
	m := store.Message{CourseID: in.Course.ID, AuthorID: c.ID, Kind: kind, Text: wanted.Text, ToAll: kind == store.KindAnnouncement}
	if wanted.Assignment != "" {
		about, err := in.Assignment(wanted.Assignment)
		if err != nil {
			return wire.Message{}, err
		}
		// Until a student has its problems, they could not read the answer to a question about it.
		if about.View.SeesProblems {
			m.AssignmentID = about.Assignment.ID
		}
	}
	id, err := svc.store.MakeOnce(ctx, c.Once(kind, in.Course.ID, wanted), func(tx *store.Store) (int64, error) { return tx.AddMessage(ctx, m) })
	if err != nil {
		return wire.Message{}, err
	}
	svc.queue.Hint(queue.Course.Of(in.Course.ID))
	return svc.message(ctx, c, in, id)
}

func checkMessage(text string) error {
	if strings.TrimSpace(text) == "" {
		return refusal.Invalidf("text_required", "a message needs some text")
	}
	return check.Text("text", text, maxMessageLength)
}

func (svc *Service) message(ctx context.Context, c caller.Caller, in Found, id int64) (wire.Message, error) {
	filter := in.readable(c)
	filter.ID = id
	found, err := svc.store.Messages(ctx, filter, store.Page{Limit: 1})
	if err != nil {
		return wire.Message{}, err
	}
	if len(found) == 0 {
		return wire.Message{}, refusal.NoSuch("message", convert.FormatID(id))
	}
	return in.viewMessage(c, found[0]), nil
}

// Answer answers a question, to its author or to all.
func (svc *Service) Answer(ctx context.Context, c caller.Caller, slug, id string, in wire.Answer) (wire.Message, error) {
	found, err := Find(ctx, svc.store, c, slug)
	if err != nil {
		return wire.Message{}, err
	}
	if err := found.RequireAssistant(); err != nil {
		return wire.Message{}, err
	}
	if err := checkMessage(in.Text); err != nil {
		return wire.Message{}, err
	}
	err = svc.transact(ctx, found, func(tx *store.Store) error {
		return tx.AnswerQuestion(ctx, found.Course.ID, convert.ParseID(id), in.Text, in.ToAll)
	})
	if err != nil {
		return wire.Message{}, check.Found(err, "question", id)
	}
	return svc.message(ctx, c, found, convert.ParseID(id))
}

package store

import (
	"context"
	"time"

	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/store/db"
)

// The kinds of message.
const (
	KindAnnouncement = "announcement"
	KindQuestion     = "question"
)

// Message is an announcement, or a question with its answer.
type Message struct {
	// AssignmentID is 0 where it is about the course as a whole.
	ID, CourseID, AssignmentID, AuthorID int64
	Kind, Author, Text, Answer           string
	AnsweredAt                           *time.Time
	ToAll                                bool
	// Clock is the course's message clock at its last change.
	Clock     int64
	CreatedAt time.Time
}

// AddMessage returns the new message's id.
func (s *Store) AddMessage(ctx context.Context, m Message) (id int64, err error) {
	err = s.Transact(ctx, func(tx *Store) error {
		clock, err := tx.sql.TickMessageClock(ctx, m.CourseID)
		if err != nil {
			return err
		}
		id, err = tx.sql.AddMessage(ctx, db.AddMessageParams{
			CourseID: m.CourseID, AssignmentID: m.AssignmentID, AuthorID: m.AuthorID, Kind: m.Kind, Text: m.Text, ToAll: m.ToAll, Clock: clock,
		})
		return err
	})
	return id, wrap("add a message", err)
}

// AnswerQuestion replaces any earlier answer.
func (s *Store) AnswerQuestion(ctx context.Context, courseID, id int64, answer string, toAll bool) error {
	return s.Transact(ctx, func(tx *Store) error {
		clock, err := tx.sql.TickMessageClock(ctx, courseID)
		if err != nil {
			return wrap("answer a question", err)
		}
		answered, err := tx.sql.AnswerQuestion(ctx, db.AnswerQuestionParams{ID: id, CourseID: courseID, Answer: answer, ToAll: toAll, Clock: clock})
		return wrapChange("answer a question", answered, err)
	})
}

// MessageFilter picks some of a course's messages.
type MessageFilter struct {
	CourseID int64
	// ID, unless it is 0, picks one.
	ID int64
	// ReaderID, unless it is 0, leaves out the private questions of others.
	ReaderID int64
	// AssignmentIDs are what the messages may be about. Among them, 0 stands for the course as a whole.
	AssignmentIDs []int64
	// CourseAnnouncements takes those in, even without that 0.
	CourseAnnouncements bool
	Unanswered          bool
}

// Messages lists messages, newest first.
func (s *Store) Messages(ctx context.Context, filter MessageFilter, page Page) ([]Message, error) {
	return s.messages(ctx, filter.params(page))
}

// MessagesSince lists up to limit messages that are new or changed since the course's clock stood at clock, in the order of their changes.
func (s *Store) MessagesSince(ctx context.Context, filter MessageFilter, clock int64, limit int) ([]Message, error) {
	params := filter.params(Page{Limit: limit})
	params.AfterClock = clock
	params.ByClock = true
	return s.messages(ctx, params)
}

// MessageClock rises whenever one of a course's messages is new or changed.
func (s *Store) MessageClock(ctx context.Context, courseID int64) (int64, error) {
	row, err := s.sql.CourseByID(ctx, courseID)
	return row.MessageClock, wrap("read the message clock", err)
}

func (f MessageFilter) params(page Page) db.MessagesParams {
	return db.MessagesParams{
		CourseID: f.CourseID, ID: f.ID, ReaderID: f.ReaderID, AssignmentIDs: f.AssignmentIDs, CourseAnnouncements: f.CourseAnnouncements,
		Unanswered: f.Unanswered, Before: page.before(), MaxRows: page.Limit,
	}
}

func (s *Store) messages(ctx context.Context, params db.MessagesParams) ([]Message, error) {
	rows, err := s.sql.Messages(ctx, params)
	return list.Map(rows, func(row db.MessagesRow) Message {
		m := row.Message
		return Message{
			ID: m.ID, CourseID: m.CourseID, AssignmentID: orZero(m.AssignmentID), AuthorID: m.AuthorID,
			Kind: m.Kind, Author: row.Author, Text: m.Text, Answer: m.Answer, AnsweredAt: m.AnsweredAt,
			ToAll: m.ToAll, Clock: m.Clock, CreatedAt: m.CreatedAt,
		}
	}), wrap("list messages", err)
}

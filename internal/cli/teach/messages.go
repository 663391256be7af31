package teach

import (
	"context"
	"slices"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

type messagesCommand struct {
	inCourse
	Assignment string `xor:"assignment" help:"Only those about the assignment of this slug."`
	Unanswered bool   `xor:"unanswered" help:"Only the questions that await an answer."`
	Follow     bool   `short:"f" xor:"assignment,unanswered" help:"Wait, and print each new message as it comes."`
}

func (m *messagesCommand) Run(ctx context.Context, s *remote.Session) error {
	if m.Follow {
		return m.follow(ctx, s)
	}
	messages, err := client.Collect(s.Messages(ctx, m.Course, wire.MessageFilter{Assignment: m.Assignment, Unanswered: m.Unanswered}))
	if err != nil {
		return err
	}
	return s.Out.Result(wire.List[wire.Message]{Items: messages}, func() {
		if len(messages) == 0 {
			s.Out.Printf("There are no such messages.\n")
		}
		for _, message := range slices.Backward(messages) {
			printMessage(s.Out, message)
		}
	})
}

func (m *messagesCommand) follow(ctx context.Context, s *remote.Session) error {
	for event, err := range s.CourseEvents(ctx, m.Course, remote.OutlastRestart) {
		if err != nil {
			return err
		}
		if event.Message == nil {
			continue
		}
		if err := messageResult(s, *event.Message, nil); err != nil {
			return err
		}
	}
	return nil
}

func printMessage(out *console.Console, m wire.Message) {
	heading := m.Kind + " " + m.ID + console.Shown(" from %s", m.Author) + console.Shown(" about %s", m.Assignment)
	out.Printf("%s  %s\n", console.Paint(console.Bold, heading), console.Paint(console.Dim, console.LocalTime(m.CreatedAt)))
	console.PrintIndented(out, "", m.Text)
	if m.Answer == nil {
		return
	}
	audience := "answer, in private"
	if m.ToAll {
		audience = "answer, to all"
	}
	out.Printf("%s\n", console.Paint(console.Green, audience))
	console.PrintIndented(out, "", *m.Answer)
}

func messageResult(s *remote.Session, m wire.Message, err error) error {
	if err != nil {
		return err
	}
	return s.Out.Result(m, func() { printMessage(s.Out, m) })
}

type newMessage struct {
	inCourse
	Text       string `arg:"" help:"What to say."`
	Assignment string `help:"The slug of the assignment that it is about."`
}

type (
	askCommand      struct{ newMessage }
	announceCommand struct{ newMessage }
)

func (a *askCommand) Run(ctx context.Context, s *remote.Session) error {
	sent, err := s.Ask(ctx, a.Course, wire.NewMessage{Text: a.Text, Assignment: a.Assignment})
	return messageResult(s, sent, err)
}

func (a *announceCommand) Run(ctx context.Context, s *remote.Session) error {
	sent, err := s.Announce(ctx, a.Course, wire.NewMessage{Text: a.Text, Assignment: a.Assignment})
	return messageResult(s, sent, err)
}

type answerCommand struct {
	inCourse
	ID    string `arg:"" help:"The question's number."`
	Text  string `arg:"" help:"The answer."`
	ToAll bool   `help:"Show the question and the answer to every student, without the asker's name."`
}

func (a *answerCommand) Run(ctx context.Context, s *remote.Session) error {
	answered, err := s.AnswerQuestion(ctx, a.Course, a.ID, wire.Answer{Text: a.Text, ToAll: a.ToAll})
	return messageResult(s, answered, err)
}

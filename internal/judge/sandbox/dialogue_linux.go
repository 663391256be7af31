package sandbox

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/airjudge/airjudge/internal/base/recovery"
)

const (
	// An interactor that has slept for caughtUp since the program failed has read all that it was sent.
	caughtUp = 100 * time.Millisecond
	// lastWords is the CPU time that it gets to do so, and again to end once its input has.
	lastWords = 2 * time.Second
)

// Converse runs a dialogue to its end, each side in its own box. As with Run, an error is a fault of the host or of the request.
func Converse(ctx context.Context, programBox, interactorBox *Box, dialogue Dialogue) (DialogueResult, error) {
	c := &conversation{
		Dialogue:   dialogue,
		program:    side{box: programBox, request: dialogue.Program, party: Program},
		interactor: side{box: interactorBox, request: dialogue.Interactor, party: Interactor},
		flooded:    make(chan struct{}),
	}
	if err := programBox.prepare(ctx, dialogue.Program); err != nil {
		return DialogueResult{}, err
	}
	if err := interactorBox.prepare(ctx, dialogue.Interactor); err != nil {
		return DialogueResult{}, err
	}
	err := c.run(ctx)
	defer closeAll(append(c.program.fds, c.interactor.fds...)...)
	if err != nil {
		// The end of ctx hangs up on the inits, which is then only a symptom.
		if ctx.Err() != nil {
			err = ctx.Err()
		}
		return DialogueResult{}, fmt.Errorf("run a dialogue: %w", err)
	}
	c.result.Program = c.program.result
	c.result.Interactor = c.interactor.result
	if c.printed > dialogue.Program.Limits.OutputBytes {
		c.result.Program.Exceeded = OutputLimit
	}
	return c.result, errors.Join(dialogue.Program.collect(c.result.Program, c.program.fds), dialogue.Interactor.collect(c.result.Interactor, c.interactor.fds))
}

// conversation is the state of one Converse.
type conversation struct {
	Dialogue
	program, interactor side
	// questions lead from the program to the interactor, and replies back.
	questions, replies *link
	meter              meter
	core               core
	result             DialogueResult

	listening sync.Mutex
	// printed counts the program's output while someone listens. flooded is closed once that is too much.
	printed int64
	flooded chan struct{}
}

func (c *conversation) run(ctx context.Context) (err error) {
	var releaseCore func()
	c.core, releaseCore = takeCore()
	defer releaseCore()
	if c.meter, err = newMeter(); err != nil {
		return err
	}
	defer closeAll(int(c.meter))
	if c.questions, err = newLink(c.filter(Program), c.core, func() {}); err != nil {
		return err
	}
	defer c.questions.close()
	if c.replies, err = newLink(c.filter(Interactor), c.core, c.meter.repliesEnded); err != nil {
		return err
	}
	defer c.replies.close()
	// An init that failed may still hold the pipes, so it must be gone before they can be closed.
	if err = c.runBoth(ctx); err != nil {
		c.program.box.Close()
		c.interactor.box.Close()
	}
	return err
}

// filter is nil where nobody listens.
func (c *conversation) filter(from Party) func([]byte) []byte {
	if c.Listen == nil {
		return nil
	}
	return func(said []byte) []byte {
		c.listening.Lock()
		defer c.listening.Unlock()
		if from == Program {
			room := c.Program.Limits.OutputBytes - c.printed
			c.printed += int64(len(said))
			if room >= 0 && int64(len(said)) > room {
				close(c.flooded)
			}
			said = said[:min(int64(len(said)), max(room, 0))]
		}
		c.Listen(from, said)
		return said
	}
}

func (c *conversation) runBoth(ctx context.Context) error {
	defer c.program.box.hangUpOn(ctx)()
	defer c.interactor.box.hangUpOn(ctx)()
	c.interactor.start(ctx, c.questions, c.replies, c.meter, c.core)
	c.program.start(ctx, c.replies, c.questions, c.meter, c.core)
	var err error
	select {
	case <-c.interactor.ended:
		c.afterInteractor()
	case <-c.program.ended:
		err = c.afterProgram()
	case <-c.flooded:
		c.program.stop()
		err = c.afterProgram()
	}
	return errors.Join(err, c.program.err, c.interactor.err)
}

func (c *conversation) afterInteractor() {
	c.result.InteractorFirst = true
	if c.interactor.err != nil || !c.GoesOn(c.interactor.result) {
		c.program.stop()
		return
	}
	c.replies.hangUp()
	c.questions.drain()
	select {
	case <-c.program.ended:
	case <-c.flooded:
		c.program.stop()
	}
}

// afterProgram holds back the end of the input from the interactor of a failed program until it has caught up. So
// a wrong question that is followed at once by a crash is judged alike, however late the interactor gets a core.
func (c *conversation) afterProgram() error {
	if c.program.err == nil && c.program.result.OK() {
		c.replies.drain()
		c.questions.hangUp()
		<-c.interactor.ended
		return nil
	}
	defer c.interactor.stop()
	if c.program.err != nil {
		return nil
	}
	ended, err := c.awaitInteractor(caughtUp)
	c.result.InteractorFirst = ended
	if ended || err != nil {
		return err
	}
	c.replies.drain()
	c.questions.hangUp()
	ended, err = c.awaitInteractor(lastWords)
	c.result.InteractorStopped = !ended
	return err
}

// awaitInteractor returns once it has ended, has slept for so long, or has worked for lastWords.
func (c *conversation) awaitInteractor(sleep time.Duration) (ended bool, err error) {
	state, err := c.meter.read()
	if err != nil {
		return false, err
	}
	before := state.Readings[Interactor]
	looks := time.NewTicker(10 * time.Millisecond)
	defer looks.Stop()
	for {
		select {
		case <-c.interactor.ended:
			return true, nil
		case <-looks.C:
		}
		state, err := c.meter.read()
		now := state.Readings[Interactor]
		if err != nil || now.Asleep-before.Asleep >= sleep || now.CPU-before.CPU >= lastWords {
			return false, err
		}
	}
}

// side is one party's run.
type side struct {
	box     *Box
	request Request
	party   Party
	// ended is closed once the rest is set.
	ended  chan struct{}
	result Result
	fds    []int
	err    error
}

// start sends the order before it returns, so that a stop cannot overtake it.
func (s *side) start(ctx context.Context, in, out *link, m meter, on core) {
	s.ended = make(chan struct{})
	stderr, err := newStream(s.request.Stderr, unlimited)
	if err != nil {
		s.err = err
		close(s.ended)
		return
	}
	start := order{Command: &s.request.Command, Collect: s.request.Collect != nil, Party: s.party, Core: &on}
	sendErr := s.box.channel.send(start, in.stdin, out.stdout, stderr.pipe[1], int(m), out.stdin, in.said)
	go func() {
		defer close(s.ended)
		defer closeAll(stderr.pipe[:]...)
		s.err = recovery.Do(ctx, func() (err error) {
			if sendErr != nil {
				return sendErr
			}
			if err := s.box.relay(stderr); err != nil {
				return err
			}
			s.result, s.fds, err = s.box.receive()
			return err
		})
	}()
}

// stop returns once the run has ended.
func (s *side) stop() {
	select {
	case <-s.ended:
	default:
		_ = s.box.channel.send(order{}) // If the init is gone, so is the run.
		<-s.ended
	}
}

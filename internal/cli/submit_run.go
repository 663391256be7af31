package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
	"github.com/airjudge/airjudge/internal/formats/archive"
)

// commandError is a failure of the user's own command.
type commandError struct{ error }

// runOnOpenInputs returns an output for each open test, and the revision of the inputs.
func (c *submitCommand) runOnOpenInputs(ctx context.Context, s *remote.Session, scratch string) ([]client.File, int, error) {
	open, revision, err := c.openTests(ctx, s)
	if err != nil {
		return nil, 0, err
	}
	var outputs []client.File
	for i, test := range open {
		s.Progress.Count("Running on "+test.Name, i, len(open))
		output, err := c.answer(ctx, s, test.Name, filepath.Join(scratch, strconv.Itoa(i)))
		_, ownFault := errors.AsType[commandError](err)
		switch {
		case err == nil:
			outputs = append(outputs, output)
		case !ownFault:
			return nil, 0, err
		case c.KeepGoing:
			s.Out.Warnf("%v", err)
		default:
			return nil, 0, console.WithNextStep(err, "Nothing was submitted. Mend the command, or add --keep-going to send the other answers.")
		}
	}
	if len(outputs) == 0 {
		return nil, 0, errors.New("the command failed on every input, so nothing was submitted; try it on a sample from `airjudge download`")
	}
	return outputs, revision, nil
}

// openTests first rules out what would make the server refuse the answers after all the work.
func (c *submitCommand) openTests(ctx context.Context, s *remote.Session) ([]wire.Test, int, error) {
	if _, err := s.Me(ctx); err != nil {
		return nil, 0, err
	}
	problem, err := s.Problem(ctx, c.Problem)
	if err != nil {
		return nil, 0, err
	}
	tests, err := s.Tests(ctx, c.Problem)
	if err != nil {
		return nil, 0, err
	}
	open := slices.DeleteFunc(tests.Items, func(test wire.Test) bool { return test.Visibility != "open" })
	switch {
	case problem.Accepts == "programs":
		return nil, 0, fmt.Errorf("%s takes programs only; send the source with `airjudge submit %[1]s FILE`", c.Problem)
	case len(open) == 0:
		return nil, 0, fmt.Errorf("%s has no open tests to answer; send the source with `airjudge submit %[1]s FILE`", c.Problem)
	}
	return open, tests.Revision, nil
}

// answer runs the command on one test. Its input is a file, so that it can seek or open /dev/stdin.
func (c *submitCommand) answer(ctx context.Context, s *remote.Session, test, stem string) (client.File, error) {
	download, err := s.TestInput(ctx, c.Problem, test)
	if err != nil {
		return client.File{}, err
	}
	defer download.Close()
	if err := copyInto(filepath.Dir(stem), client.File{Name: filepath.Base(stem), Open: func() (io.ReadCloser, error) { return download, nil }}); err != nil {
		return client.File{}, err
	}
	defer os.Remove(stem)
	input, err := os.Open(stem)
	if err != nil {
		return client.File{}, err
	}
	defer input.Close()
	output, err := os.Create(stem + ".out")
	if err != nil {
		return client.File{}, err
	}
	if err := errors.Join(c.execute(ctx, test, input, output), output.Close()); err != nil {
		return client.File{}, err
	}
	file, err := client.FileAt(output.Name())
	file.Name = test + ".out"
	return file, err
}

func (c *submitCommand) execute(ctx context.Context, test string, input *os.File, output io.Writer) error {
	limited, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	timer := time.AfterFunc(c.Timeout, func() { stop(fmt.Errorf("it took longer than %v, which --timeout can raise", c.Timeout)) })
	defer timer.Stop()
	var stderr tailWriter
	command := shellCommand(limited, c.Command)
	command.Stdin = input
	command.Stderr = &stderr
	command.Stdout = &cappedWriter{to: output, left: archive.SolverLimits().FileBytes, stop: stop}
	command.WaitDelay = time.Second
	err := command.Run()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err == nil, errors.Is(err, exec.ErrWaitDelay): // such as a build server that it left running
		return nil
	case limited.Err() != nil:
		err = context.Cause(limited)
	}
	message := fmt.Sprintf("your command failed on %s: %v\n%s", test, err, codeBlock(string(stderr)))
	return commandError{errors.New(strings.TrimSpace(message))}
}

// cappedWriter stops a command that would fill the disk.
type cappedWriter struct {
	to   io.Writer
	left int64
	stop context.CancelCauseFunc
}

func (w *cappedWriter) Write(p []byte) (int, error) {
	w.left -= int64(len(p))
	if w.left < 0 {
		err := fmt.Errorf("it printed more than the %d MiB that an answer may be", archive.SolverLimits().FileBytes>>20)
		w.stop(err)
		return 0, err
	}
	return w.to.Write(p)
}

// tailWriter keeps the end of what is written to it.
type tailWriter []byte

func (t *tailWriter) Write(p []byte) (int, error) {
	const kept = 2 << 10
	*t = append(*t, p...)
	*t = (*t)[max(0, len(*t)-kept):]
	return len(p), nil
}

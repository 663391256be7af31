package runner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/sandbox"
)

// DataDir is where a jury's program finds the files that it is shown.
const DataDir = "/data"

// FeedbackDir is where a jury's program finds its JuryRequest.Feedback.
const FeedbackDir = sandbox.WorkDir + "/" + feedbackFolder

const (
	feedbackFolder = ".feedback"
	// withFeedback gives a run a copy of its feedback folder that it may change.
	withFeedback = `kept=` + DataDir + "/" + feedbackFolder + `
		if [ -d $kept ]; then cp -r $kept .; else mkdir ` + feedbackFolder + `; fi && exec "$@"`
)

// Opener opens the content of a file.
type Opener func(context.Context) (io.ReadCloser, error)

// JuryRequest is one run of a program that may see answers, such as a checker.
type JuryRequest struct {
	Args []string
	// Limits hold as they are: no language gets more.
	Limits problem.Limits
	// Data are shown in DataDir, by name. Stdin, unless empty, names the one that is standard input too.
	Data  map[string]Opener
	Stdin string
	// Collect names the files to read from the working folder afterwards.
	Collect []string
	// KeepBytes bounds each collected file, and StderrStart.
	KeepBytes int
	// Feedback, unless nil, has the files that FeedbackDir starts with. The result then has all that the run left there, whole.
	Feedback map[string][]byte
}

// JuryResult is how such a run ended. Its Output, Stderr and Hint are empty.
type JuryResult struct {
	RunResult
	// Signaled means that a signal ended the program.
	Signaled               bool
	StderrStart, StderrEnd []byte
	// Collected has those of the files to collect that the program wrote.
	Collected map[string][]byte
	Feedback  map[string][]byte
}

// RunJury runs a program in the box that no submission enters.
func (s *Slot) RunJury(ctx context.Context, executable *Executable, request JuryRequest) (JuryResult, error) {
	defer s.removeData()
	run, err := s.newJuryRun(ctx, executable, request)
	if err != nil {
		return JuryResult{}, err
	}
	if request.Stdin != "" {
		stdin, err := os.Open(filepath.Join(s.juryData, request.Stdin))
		if err != nil {
			return JuryResult{}, err
		}
		defer stdin.Close()
		run.Stdin = stdin
	}
	ended, err := s.runIn(ctx, s.juryBox, run.Request)
	if err != nil {
		return JuryResult{}, err
	}
	return run.result(ended), nil
}

// juryRun is a request to the sandbox, with what it gathers.
type juryRun struct {
	sandbox.Request
	executable          *Executable
	stderrStart         head
	stderrEnd           tail
	collected, feedback map[string][]byte
	// overfull means that the feedback folder held more than its disk, by holes or links.
	overfull bool
}

// newJuryRun writes the request's files, which the caller removes by removeData.
func (s *Slot) newJuryRun(ctx context.Context, executable *Executable, request JuryRequest) (*juryRun, error) {
	if err := s.writeData(ctx, request); err != nil {
		return nil, fmt.Errorf("show it its files: %w", err)
	}
	limits := request.Limits
	limits.AllowancesMS = map[string]int{executable.kit.ID: limits.TimeMS}
	run := &juryRun{executable: executable, stderrStart: head{limit: request.KeepBytes}, collected: map[string][]byte{}, feedback: map[string][]byte{}}
	run.Command = executable.command(limits, request.Args)
	run.Stderr = io.MultiWriter(&run.stderrStart, &run.stderrEnd)
	run.Mounts = append(run.Mounts, sandbox.Mount{Source: s.juryData, Target: DataDir})
	if request.Feedback != nil {
		run.Args = shell(withFeedback, run.Args...)
	}
	run.Collect = func(_ sandbox.Result, files sandbox.Files) error {
		for _, name := range request.Collect {
			content, found, err := files.Read(name, int64(request.KeepBytes))
			if err != nil {
				return err
			}
			if found {
				run.collected[name] = content
			}
		}
		return run.collectFeedback(files)
	}
	return run, nil
}

func (r *juryRun) collectFeedback(files sandbox.Files) error {
	room := r.Limits.DiskBytes
	return files.EachIn(feedbackFolder, func(name string, file io.Reader) error {
		content, err := io.ReadAll(io.LimitReader(file, room+1))
		r.feedback[name] = content
		room -= int64(len(content))
		if room < 0 {
			r.overfull = true
			return fs.SkipAll
		}
		return err
	})
}

func (r *juryRun) result(ended sandbox.Result) JuryResult {
	result := JuryResult{
		RunResult: r.executable.interpret(ended, r.Limits, r.stderrStart.kept), Signaled: ended.Signal != "",
		StderrStart: r.stderrStart.kept, StderrEnd: r.stderrEnd.kept, Collected: r.collected, Feedback: r.feedback,
	}
	if r.overfull {
		result.Verdict = submission.OutputLimit
		result.Detail = fmt.Sprintf("left more than %d MiB of files", r.Limits.DiskBytes>>20)
	}
	return result
}

// writeData uses the same folder each time, so that the box's view need not be built again.
func (s *Slot) writeData(ctx context.Context, request JuryRequest) error {
	if _, err := os.Stat(s.juryData); err != nil {
		if s.juryData, err = s.host.newFolder(); err != nil {
			return err
		}
	}
	for name, content := range request.Feedback {
		if _, err := writeFile(s.juryData, feedbackFolder+"/"+name, bytes.NewReader(content)); err != nil {
			return err
		}
	}
	for name, open := range request.Data {
		content, err := open(ctx)
		if err != nil {
			return err
		}
		_, err = writeFile(s.juryData, name, content)
		if err := errors.Join(err, content.Close()); err != nil {
			return err
		}
	}
	return nil
}

// removeData leaves the folder empty, or else gives it up, so that no run meets another's files.
func (s *Slot) removeData() {
	entries, err := os.ReadDir(s.juryData)
	for _, entry := range entries {
		err = errors.Join(err, os.RemoveAll(filepath.Join(s.juryData, entry.Name())))
	}
	if err != nil {
		s.juryData = ""
	}
}

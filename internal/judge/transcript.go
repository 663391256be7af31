package judge

import (
	"bytes"
	"context"
	"io"
	"unicode/utf8"

	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/judge/sandbox"
)

const (
	transcriptBytes = 16 << 10
	// keptTranscriptBytes leaves room past the cap for a character that straddles it.
	keptTranscriptBytes = transcriptBytes + utf8.UTFMax
)

var marks = map[sandbox.Party]string{sandbox.Program: problem.FromProgram, sandbox.Interactor: problem.FromJudge}

// transcript keeps the start of a dialogue, written as a problem.Dialogue is. A nil one keeps nothing.
type transcript struct {
	written []byte
	// speaker is whose line is unfinished, if one is.
	speaker sandbox.Party
}

func (t *transcript) midLine() bool { return len(t.written) > 0 && t.written[len(t.written)-1] != '\n' }

func (t *transcript) endLine() {
	if t.midLine() {
		t.written = append(t.written, '\n')
	}
}

func (t *transcript) full() bool { return t == nil || len(t.written) > keptTranscriptBytes }

func (t *transcript) add(from sandbox.Party, said []byte) {
	for line := range bytes.Lines(said) {
		if t.full() {
			return
		}
		if from != t.speaker {
			t.endLine()
		}
		if !t.midLine() {
			t.written = append(t.written, marks[from]...)
		}
		t.speaker = from
		t.written = append(t.written, line[:min(len(line), keptTranscriptBytes)]...)
	}
}

// addFile is for a pass that is not interactive, whose input and output are files.
func (t *transcript) addFile(ctx context.Context, from sandbox.Party, open runner.Opener) error {
	if t.full() {
		return nil
	}
	file, err := open(ctx)
	if err != nil {
		return err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, keptTranscriptBytes))
	t.add(from, start)
	return err
}

func (t *transcript) nextPass() {
	if !t.full() {
		t.endLine()
		t.written = append(t.written, problem.NextPass+"\n"...)
	}
}

func (t *transcript) addTo(result *graded) {
	if t != nil {
		t.endLine()
		result.Transcript = text.Excerpt(t.written, transcriptBytes)
		result.TranscriptTruncated = len(t.written) > transcriptBytes
	}
}

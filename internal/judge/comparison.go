package judge

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/compare"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// What an excerpt keeps before the first difference, and from there on.
const (
	linesBefore, bytesBefore = 4, 256
	linesAfter, bytesAfter   = 8, 512
)

// withComparison sets a failed test's answer beside the output. It marks a difference only where
// the default validator found one: a checker may take other answers, and a crash leaves half an output.
func withComparison(ctx context.Context, blobs blob.Source, revision *problem.Revision, test problem.Test, result graded, output runner.Opener) (graded, error) {
	if result.Verdict == submission.Accepted || result.Verdict == submission.JudgeError || revision.HasDialogue() {
		return result, nil
	}
	comparison := &submission.Comparison{Marked: result.difference != nil, Checker: revision.Checker != nil}
	var at compare.Difference
	if comparison.Marked {
		at = *result.difference
	}
	var err error
	if comparison.Expected, err = excerptAt(ctx, opener(blobs, test.Answer), at.Answer, comparison.Marked); err != nil {
		return graded{}, fmt.Errorf("quote the answer: %w", err)
	}
	if comparison.Output, err = excerptAt(ctx, output, at.Output, comparison.Marked); err != nil {
		return graded{}, fmt.Errorf("quote the output: %w", err)
	}
	result.Comparison = comparison
	return result, nil
}

// excerptAt quotes a text around an offset, and may mark the token or the whitespace that starts there.
func excerptAt(ctx context.Context, open runner.Opener, offset int64, mark bool) (submission.Excerpt, error) {
	content, err := open(ctx)
	if err != nil {
		return submission.Excerpt{}, err
	}
	defer content.Close()
	var passed lastLines
	if _, err := io.CopyN(&passed, content, offset); err != nil {
		return submission.Excerpt{}, err
	}
	rest, err := io.ReadAll(io.LimitReader(content, bytesAfter+1))
	if err != nil {
		return submission.Excerpt{}, err
	}
	after := firstLines(rest)
	excerpt := submission.Excerpt{Line: passed.dropped + 1, CutStart: passed.cut, CutEnd: len(after) < len(rest)}
	if !mark {
		excerpt.Before = storable(after)
		return excerpt, nil
	}
	different := compare.LeadingRun(after)
	excerpt.Before = storable(passed.kept)
	excerpt.Different = storable(different)
	excerpt.After = storable(after[len(different):])
	return excerpt, nil
}

func storable(content []byte) string { return text.Excerpt(content, utf8.UTFMax*len(content)) }

// firstLines is as much of the start of content as an excerpt keeps.
func firstLines(content []byte) []byte {
	end := 0
	lines := 0
	for line := range bytes.Lines(content) {
		end += len(line)
		lines++
		if lines == linesAfter {
			break
		}
	}
	end = min(end, bytesAfter)
	for least := end - utf8.UTFMax; end > max(0, least) && end < len(content) && !utf8.RuneStart(content[end]); {
		end--
	}
	return content[:end]
}

// lastLines keeps as much of the end of a stream as an excerpt does.
type lastLines struct {
	kept []byte
	// dropped counts the lines that ended before kept, and cut means that kept starts within one.
	dropped int
	cut     bool
}

func (l *lastLines) Write(p []byte) (int, error) {
	l.kept = append(l.kept, p...)
	start := max(0, len(l.kept)-bytesBefore)
	for start > 0 && start < len(l.kept) && !utf8.RuneStart(l.kept[start]) {
		start++
	}
	for bytes.Count(l.kept[start:], []byte("\n")) > linesBefore {
		start += bytes.IndexByte(l.kept[start:], '\n') + 1
	}
	if start > 0 {
		l.dropped += bytes.Count(l.kept[:start], []byte("\n"))
		l.cut = l.kept[start-1] != '\n'
		l.kept = append(l.kept[:0], l.kept[start:]...)
	}
	return len(p), nil
}

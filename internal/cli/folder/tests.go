package folder

import (
	"bytes"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/engine/inputformat"
	"github.com/airjudge/airjudge/internal/engine/inputformat/infer"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/formats/upload"
	"github.com/airjudge/airjudge/internal/judge/language"
)

// FormatFile is where a folder of tests keeps its input format.
const FormatFile = "format.txt"

// readTests takes the programs and the format by their names, and pairs the other files as an upload's are.
func (p *Problem) readTests(ctx context.Context, files []archive.File) error {
	p.Revision.Limits = problem.DefaultLimits()
	var others []archive.File
	var headers []problem.File
	for _, file := range files {
		name := path.Base(file.Name)
		lower := strings.ToLower(name)
		stem := strings.TrimSuffix(lower, path.Ext(lower))
		lang, isSource := language.ByExtension(lower)
		program := problem.JuryProgram{Name: name, Program: problem.Program{Language: lang.ID, Files: []problem.File{{Name: name, Content: file.Content}}}}
		switch {
		case file.Broken != "":
			others = append(others, file)
		case lower == FormatFile:
			source, err := blob.ReadPrefix(ctx, p.Blobs, file.Content, inputformat.MaxSourceBytes+1)
			if err != nil {
				return err
			}
			if err := p.setFormat(name, source); err != nil {
				return err
			}
		case path.Ext(lower) == ".h":
			headers = append(headers, program.Files...)
		case path.Ext(lower) == ".ctd":
			program.Role = problem.Validator
			program.Protocol = problem.Checktestdata
		case isSource && stem == "validator":
			program.Role = problem.Validator
		case isSource && stem == "solution":
			program.Role = problem.Solution
		case !isSource:
			others = append(others, file)
		}
		if program.Role != "" {
			p.Revision.SetProgram(program)
		}
	}
	// A validator may need the testlib.h beside it.
	for i, program := range p.Revision.Programs {
		if program.Language == "c" || program.Language == "cpp" {
			p.Revision.Programs[i].Files = append(program.Files, headers...)
		}
	}
	set, err := upload.Pair(p.Blobs, others, archive.Options{AnswersOptional: true})
	if err != nil {
		return err
	}
	p.Revision.Tests, _ = upload.Merge(nil, set.Tests, problem.Sample, true)
	return refusal(set.Errors)
}

// useSolution makes a file the only solution.
func (p *Problem) useSolution(ctx context.Context, out *console.Console, file string) error {
	name := filepath.Base(file)
	lang, known := language.ByExtension(name)
	if !known {
		return fmt.Errorf("the extension of %s does not say what language it is in", file)
	}
	source, err := remote.ReadPath(ctx, out, file)
	if err != nil {
		return err
	}
	content, err := p.Blobs.Add(bytes.NewReader(text.Decode(source)))
	if err != nil {
		return err
	}
	p.Revision.Programs = slices.DeleteFunc(p.Revision.Programs, func(program problem.JuryProgram) bool { return program.Role == problem.Solution })
	p.Revision.SetProgram(problem.JuryProgram{
		Name: name, Role: problem.Solution, Program: problem.Program{Language: lang.ID, Files: []problem.File{{Name: name, Content: content}}},
	})
	return nil
}

// Draft infers a format from the smallest tests, up to 64 MiB of them.
func (p *Problem) Draft(ctx context.Context) (string, error) {
	room := int64(64 << 20)
	var tests []infer.Test
	for _, test := range problem.SmallestFirst(p.Revision.Tests) {
		room -= test.Input.Size
		if room < 0 {
			break
		}
		content, err := blob.ReadAll(ctx, p.Blobs, test.Input)
		if err != nil {
			return "", err
		}
		tests = append(tests, infer.Test{Input: content, Sample: test.Visibility == problem.Sample})
	}
	return infer.Draft(tests)
}

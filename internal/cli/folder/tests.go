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
		case language.IsHeader(name):
			headers = append(headers, program.Files...)
		case path.Ext(lower) == ".ctd":
			program.Role = problem.Validator
			program.Protocol = problem.Checktestdata
		case isSource && stem == "validator":
			program.Role = problem.Validator
		case isSource && stem == "solution":
			program.Role = problem.Solution
		case isSource && (stem == "checker" || stem == "check"):
			p.Revision.Checker = &problem.Checker{Protocol: problem.Testlib, Program: program.Program}
		case isSource && stem == "interactor":
			return fmt.Errorf("%s: a folder of tests takes no interactor, so make it an ICPC or a Polygon package", name)
		case !isSource:
			others = append(others, file)
		}
		if program.Role != "" {
			p.Revision.SetProgram(program)
		}
	}
	for i := range p.Revision.Programs {
		addHeaders(&p.Revision.Programs[i].Program, headers)
	}
	if checker := p.Revision.Checker; checker != nil {
		// Nothing here says how it is called, and a guess could accept every output.
		if !slices.ContainsFunc(headers, func(f problem.File) bool { return f.Name == "testlib.h" }) {
			return fmt.Errorf("%s: a folder of tests takes only a testlib checker, with testlib.h beside it; any other needs a package", checker.Files[0].Name)
		}
		addHeaders(&checker.Program, headers)
	}
	set, err := upload.Pair(p.Blobs, others, archive.Options{AnswersOptional: true})
	if err != nil {
		return err
	}
	p.Revision.Tests, _ = upload.Merge(nil, set.Tests, problem.Sample, true)
	return refusal(set.Errors)
}

func addHeaders(program *problem.Program, headers []problem.File) {
	if lang, _ := language.ByID(program.Language); lang.TakesHeaders() {
		program.Files = append(program.Files, headers...)
	}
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

// Draft infers a format from the tests.
func (p *Problem) Draft(ctx context.Context) (string, error) {
	tests, err := upload.TestsForDraft(ctx, p.Blobs, p.Revision.Tests)
	if err != nil {
		return "", err
	}
	return infer.Draft(tests)
}

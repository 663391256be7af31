package problems

import (
	"cmp"
	"slices"

	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/languages"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/judge/language"
)

// NewProgram makes one program of uploaded files. languageID may be empty where their names tell.
func NewProgram(uploaded []archive.File, languageID string) (problem.Program, error) {
	files, err := ProgramFiles(uploaded)
	if err != nil {
		return problem.Program{}, err
	}
	program := problem.Program{Language: languageID, Files: files}
	var found []string
	for _, file := range files {
		if l, ok := language.ByExtension(file.Name); ok && !slices.Contains(found, l.ID) {
			found = append(found, l.ID)
		}
	}
	scripted := slices.ContainsFunc(files, func(f problem.File) bool { return f.Name == "build" || f.Name == "run" })
	switch {
	case languageID != "":
		return program, languages.CheckIDs("language", []string{languageID})
	case scripted: // Its script builds and runs it.
	case len(found) == 1:
		program.Language = found[0]
	default:
		return program, refusal.Invalidf("language_required", "the files' extensions do not tell the program's language: give language")
	}
	return program, nil
}

// ProgramFiles sorts uploaded files, so that the same ones make the same program in whatever order they came.
func ProgramFiles(uploaded []archive.File) ([]problem.File, error) {
	uploaded, repeated := archive.Distinct(uploaded)
	if len(repeated) > 0 {
		return nil, refusal.WithFindings(refusal.Invalid, "invalid_upload", repeated, nil)
	}
	if len(uploaded) == 0 {
		return nil, transfer.ErrNoFile
	}
	uploaded, _ = archive.StripTop(uploaded)
	slices.SortFunc(uploaded, func(a, b archive.File) int { return cmp.Compare(a.Name, b.Name) })
	var files []problem.File
	for _, file := range uploaded {
		if file.Broken != "" {
			return nil, refusal.Invalidf("broken_link", "%s", file.Broken)
		}
		if err := check.Text("a file's name", file.Name, archive.MaxPathBytes); err != nil {
			return nil, err
		}
		files = append(files, problem.File{Name: file.Name, Content: file.Content})
	}
	return files, nil
}

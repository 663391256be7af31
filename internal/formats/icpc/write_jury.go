package icpc

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/judge/language"
)

// validatorAdapterRun calls a testlib validator by the package format's protocol.
const validatorAdapterRun = `#!/bin/sh
# Calls a testlib validator, which exits with 0 where the package format wants 42.
here=$(dirname "$0")/testlib
START "$@" && exit 42
exit 43
`

// writePrograms writes each where the format wants it, and notes in the extras what the format cannot say.
func (w *writer) writePrograms() {
	taken := map[string]archive.Names{}
	w.validatorNames = map[string]string{}
	for _, p := range w.revision.Programs {
		folder := programFolder(p)
		if taken[folder] == nil {
			taken[folder] = archive.Names{}
		}
		adapted := p.Role == problem.Validator && p.Protocol == problem.Testlib
		settings := programExtras{Name: p.Name, Language: p.Language, Entry: p.Entry, Protocol: p.Protocol, Summary: quotedText(p.Summary)}
		programPath, isFile := placeProgram(p, folder, taken[folder], adapted)
		filesFolder := programPath
		switch {
		case isFile:
			filesFolder = folder
		case adapted:
			build, start := commandsFor(p.Program)
			w.text(programPath+"/build", strings.Replace(adapterBuild, "BUILD", build, 1))
			w.text(programPath+"/run", strings.Replace(validatorAdapterRun, "START", start, 1))
			settings.Folder = "testlib"
			filesFolder += "/testlib"
		}
		for _, file := range p.Files {
			w.blob(filesFolder+"/"+file.Name, file.Content)
		}
		if w.extras.Programs == nil {
			w.extras.Programs = map[string]programExtras{}
		}
		w.extras.Programs[programPath] = settings
		if p.Role == problem.Validator {
			w.validatorNames[p.Name] = path.Base(programPath)
		}
	}
}

func programFolder(p problem.JuryProgram) string {
	switch p.Role {
	case problem.Validator:
		return "input_validators"
	case problem.Generator:
		return "generators"
	case problem.Solution:
		return "submissions/accepted"
	}
	return "submissions/" + safeName(cmp.Or(p.Label, "rejected"))
}

// placeProgram makes a program one file where a reader would take that file for a program, and else a folder.
func placeProgram(p problem.JuryProgram, folder string, taken archive.Names, adapted bool) (programPath string, isFile bool) {
	name := p.Files[0].Name
	plain := validName.MatchString(name) && !prose.MatchString(name) && !language.IsHeader(name)
	if len(p.Files) == 1 && plain && !adapted && taken[name] == 0 {
		taken[name]++
		return folder + "/" + name, true
	}
	return folder + "/" + taken.Take(safeName(strings.TrimSuffix(p.Name, path.Ext(p.Name)))), false
}

// setInputArgs names validators as they are exported.
func (w *writer) setInputArgs(config *settings, test problem.Test, legacy bool) {
	_, forAll := test.InputArgs[""]
	switch {
	case len(test.InputArgs) > 1 || len(test.InputArgs) == 1 && !forAll:
		byName := map[string][]quoted{}
		for name, exported := range w.validatorNames {
			byName[exported] = quotedList(test.InputArgsFor(name))
		}
		config.set("input_validator_args", byName)
	case legacy:
		config.set("input_validator_flags", quoted(strings.Join(test.InputArgs[""], " ")))
	default:
		config.set("input_validator_args", quotedList(test.InputArgs[""]))
	}
}

func (w *writer) describeCredit(metadata *settings) {
	credit := w.revision.Origin.Credit
	setGiven := func(key, words string) {
		if words != "" {
			metadata.set(key, quoted(words))
		}
	}
	switch {
	case w.legacy:
		setGiven("author", credit.Author)
		setGiven("source", credit.Source)
		setGiven("source_url", credit.SourceURL)
	case credit.SourceURL != "":
		setGiven("credits", credit.Author)
		metadata.set("source", map[string]quoted{"name": quoted(credit.Source), "url": quoted(credit.SourceURL)})
	default:
		setGiven("credits", credit.Author)
		setGiven("source", credit.Source)
	}
	setGiven("license", credit.License)
	setGiven("rights_owner", credit.RightsOwner)
}

// isAsItsTeX reports whether the statement in a language is still what its TeX was converted to.
func (w *writer) isAsItsTeX(lang string) bool {
	converted, fromTeX := w.revision.Origin.FromTeX[lang]
	return fromTeX && converted == blob.RefOf([]byte(w.problem.Statement[lang])).Hash
}

// writeOrigin comes last, and leaves a file that is written already as it is. The format allows one statement
// to a language, so TeX whose Markdown has been edited becomes original.LANG.tex.
func (w *writer) writeOrigin() {
	for _, file := range w.revision.Origin.Files {
		name := file.Name
		if inner, isStatement := strings.CutPrefix(name, "statement/"); isStatement {
			if parts := statementFile.FindStringSubmatch(inner); parts != nil && !w.isAsItsTeX(cmp.Or(parts[1], "en")) {
				inner = "original" + strings.TrimPrefix(inner, "problem")
			} else if parts != nil {
				inner = "problem." + cmp.Or(parts[1], "en") + ".tex" // The newer format wants the language named.
			}
			name = w.statementFolder() + inner
		}
		if !w.written[name] {
			w.blob(name, file.Content)
		}
	}
}

// isInOrigin reports whether a file of the statement's folder has this content.
func (w *writer) isInOrigin(content blob.Ref) bool {
	return slices.ContainsFunc(w.revision.Origin.Files, func(f problem.File) bool {
		return f.Content == content && strings.HasPrefix(f.Name, "statement/")
	})
}

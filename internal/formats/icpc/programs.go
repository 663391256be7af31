package icpc

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/judge/language"
)

// maxPrograms bounds a package's input validators, and its example submissions.
const maxPrograms = 200

// program is one file or one folder of a package.
type program struct {
	path string
	problem.Program
	// unusable says why the program cannot be run, if so.
	unusable string
	// name is what the revision calls it, once it is kept there.
	name string
	// protocol is an input validator's, where the package says which.
	protocol problem.Protocol
}

var prose = regexp.MustCompile(`(?i)(^(readme|license|makefile)|\.(md|txt|yaml|pdf)$)`)

// programs lists those in a folder. A header there serves each program that is a single file.
func (r *reader) programs(folder string) []program {
	children := slices.DeleteFunc(r.children(folder), func(name string) bool { return prose.MatchString(name) && r.has(folder+"/"+name) })
	headers := slices.DeleteFunc(slices.Clone(children), func(name string) bool { return !language.IsHeader(name) })
	if len(children) > maxPrograms {
		r.warn(folder+"/", "too_many_programs", "only the first %d programs in %s are run", maxPrograms, folder)
		children = children[:maxPrograms]
		headers = headers[:min(len(headers), maxPrograms)]
	}
	var found []program
	for _, name := range children {
		child := folder + "/" + name
		switch {
		case language.IsHeader(name):
		case r.has(child) && takesHeaders(name):
			found = append(found, r.program(child, folder, append([]string{name}, headers...)))
		case r.has(child):
			found = append(found, r.program(child, folder, []string{name}))
		default:
			own := path.Join(child, r.programSettings(child).Folder)
			if names := r.under(own); len(names) > 0 {
				found = append(found, r.program(child, own, names))
			}
		}
	}
	return found
}

func takesHeaders(name string) bool {
	l, _ := language.ByExtension(name)
	return l.TakesHeaders()
}

func (r *reader) program(programPath, folder string, names []string) program {
	p := program{path: programPath}
	for _, name := range names {
		file := r.files[folder+"/"+name]
		if file.Broken != "" {
			return program{path: programPath, unusable: file.Broken}
		}
		p.Files = append(p.Files, problem.File{Name: name, Content: file.Content})
	}
	if slices.Contains(names, "build") || slices.Contains(names, "run") {
		return p
	}
	for _, file := range p.Files {
		l, ok := language.ByExtension(file.Name)
		switch {
		case !ok:
		case l.Packages.Dialect.FirstLine.Match(r.firstLine(file)):
			p.unusable = "it is written in " + l.Packages.Dialect.Name
		case p.Language == "" || slices.Contains(l.Packages.Outranks, p.Language):
			p.Language = l.ID
		}
	}
	if p.Language == "" && p.unusable == "" {
		p.unusable = fmt.Sprintf("it is in no language that airjudge has (%.20s)", cmp.Or(path.Ext(names[0]), "no extension"))
	}
	return p
}

func (r *reader) firstLine(file problem.File) []byte {
	line, _, _ := bytes.Cut(r.start(file.Content, 100), []byte("\n"))
	return line
}

func (r *reader) readInputValidators() {
	folder := r.firstFolder("input_validators", "input_format_validators")
	r.inputValidators = r.programs(folder)
	for i := range r.inputValidators {
		r.keep(&r.inputValidators[i], problem.Validator, "")
		if kept, found := r.Revision.ProgramNamed(r.inputValidators[i].name); found && isLeftover(kept) {
			kept.HasNoRules = true
			r.Revision.SetProgram(kept)
		}
	}
	if len(r.inputValidators) == 0 {
		r.warnMissing(folder+"/", "input validator")
	}
}

// isLeftover is true of a folder of headers, and of a validator that its author has renamed to switch it off, as in check.py.bak.
func isLeftover(validator problem.JuryProgram) bool {
	mayRun := func(file problem.File) bool {
		before := strings.TrimSuffix(file.Name, path.Ext(file.Name))
		_, wasSource := language.ByExtension(before)
		isRenamed := wasSource || path.Ext(before) == ".ctd" || strings.HasSuffix(file.Name, "~")
		return !isRenamed && !language.IsHeader(file.Name) && !prose.MatchString(file.Name)
	}
	return validator.Language == "" && !slices.ContainsFunc(validator.Files, mayRun)
}

func (r *reader) readChecker() {
	folder := r.firstFolder("output_validator", "output_validators")
	present := len(r.under(folder)) > 0
	r.custom = r.says("validation", "custom") || present && !r.legacy || r.interactive() || r.multiPass()
	switch {
	case !r.custom && present:
		r.warn(folder+"/", "validator_unused", "%s goes unused, since problem.yaml does not say \"validation: custom\"", folder)
		return
	case !r.custom:
		return
	}
	r.placeJudges(folder)
}

// readJudge reads a checker or an interactor, or fails and returns nil. settings may be nil.
func (r *reader) readJudge(folder string, settings *checkerExtras) *problem.Checker {
	settings = cmp.Or(settings, &checkerExtras{})
	found := r.outputValidators(path.Join(folder, settings.Folder), settings.Folder != "" || settings.Language != "")
	if len(found) == 0 {
		r.fail(folder+"/", "missing_validator", "the package calls for a custom output validator, but %s holds no program", path.Join(folder, settings.Folder))
		return nil
	}
	checker := found[0]
	if len(found) > 1 {
		r.warn(folder+"/", "validator_unused", "of the %d output validators only the first, %s, is run", len(found), checker.path)
	}
	if checker.unusable != "" && (settings.Language == "" || checker.Files == nil) {
		r.fail(checker.path, "unusable_validator", "the output validator %s cannot be run: %s", checker.path, checker.unusable)
		return nil
	}
	return &problem.Checker{
		Protocol: cmp.Or(settings.Protocol, problem.Kattis),
		Program:  problem.Program{Language: cmp.Or(settings.Language, checker.Language), Files: checker.Files, Entry: settings.Entry},
	}
}

// outputValidators tells a folder that is one program from a folder of programs.
func (r *reader) outputValidators(folder string, oneProgram bool) []program {
	children := r.children(folder)
	hasFile := slices.ContainsFunc(children, func(name string) bool { return r.has(folder+"/"+name) && !prose.MatchString(name) })
	if oneProgram && len(children) > 0 || hasFile && (path.Base(folder) == "output_validator" || r.has(folder+"/build") || r.has(folder+"/run")) {
		return []program{r.program(folder, folder, r.under(folder))}
	}
	return r.programs(folder)
}

package icpc

// What a package has for its jury alone goes into the revision: solutions, input validators and generators
// as its Programs, and the credit and the statement's source as its Origin. write_jury.go is the reverse.

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/judge/language"
)

const (
	submissionsYAML = "submissions/submissions.yaml"
	maxOriginFiles  = 1000
)

// keep adds a program to the revision, and gives p the name that it has there.
func (r *reader) keep(p *program, role problem.Role, label string) {
	if p.Files == nil {
		return // It is a broken link.
	}
	settings := r.programSettings(p.path)
	if settings.Language != "" {
		p.Language = settings.Language
		p.unusable = ""
	}
	p.Entry = cmp.Or(settings.Entry, p.Entry)
	p.name = r.programNames.Take(cmp.Or(settings.Name, path.Base(p.path)))
	kept := problem.JuryProgram{Name: p.name, Role: role, Label: archive.Display(label)}
	if role == problem.Validator {
		r.readProtocol(p, settings)
		kept.Protocol = cmp.Or(p.protocol, problem.Kattis) // Until Verify has seen how it exits.
	}
	for lang, sentence := range settings.Summary {
		if kept.Summary == nil {
			kept.Summary = problem.Text{}
		}
		kept.Summary[lang] = string(sentence)
	}
	kept.Program = p.Program
	kept.Unused = archive.Display(p.unusable)
	r.Revision.Programs = append(r.Revision.Programs, kept)
}

func (r *reader) readProtocol(p *program, settings programExtras) {
	p.protocol = settings.Protocol
	if settings.Protocol == problem.Checktestdata || strings.EqualFold(path.Ext(p.Files[0].Name), ".ctd") && p.Language == "" {
		p.protocol = problem.Checktestdata
		p.unusable = ""
	}
}

func (r *reader) programSettings(programPath string) programExtras {
	if r.extras == nil {
		return programExtras{}
	}
	return r.extras.Programs[programPath]
}

// readInputArgs gives each test the arguments that its groups have for the input validators.
func (r *reader) readInputArgs() {
	for i, c := range r.cases {
		byName := map[string][]string{}
		if c.inputValidatorArgs.fields == nil {
			byName[""] = c.inputValidatorArgs.words()
		} else {
			for _, validator := range r.inputValidators {
				byName[validator.name] = argsFor(validator, c.inputValidatorArgs)
			}
		}
		size := 0
		for name, args := range byName {
			size += len(strings.Join(args, " "))
			if len(args) == 0 {
				delete(byName, name)
			}
		}
		if size > maxArgBytes {
			r.reject(c.inputValidatorArgs, "is longer than the %d bytes allowed", maxArgBytes)
			return
		}
		if len(byName) > 0 {
			r.Revision.Tests[i].InputArgs = byName
		}
	}
}

// argsFor reads the arguments that a map has for one validator.
func argsFor(validator program, args value) []string {
	name := path.Base(validator.path)
	stem := strings.TrimSuffix(name, path.Ext(name))
	if named := args.get("name").text; named == name || named == stem {
		return args.get("flags").words()
	}
	return or(args.get(name), args.get(stem)).words()
}

// readGenerators also looks in data/, where legacy packages keep theirs. What is no program, such as
// the script that calls them, is kept for export.
func (r *reader) readGenerators() {
	found := r.programs("generators")
	for _, name := range r.under("data") {
		_, isSource := language.ByExtension(name)
		isScript := path.Ext(name) == ".sh" || path.Ext(name) == "" && !strings.Contains(name, "/")
		if (isSource || isScript) && len(found) < maxPrograms {
			found = append(found, r.program("data/"+name, path.Dir("data/"+name), []string{path.Base(name)}))
		}
	}
	slices.SortStableFunc(found, func(a, b program) int { return strings.Compare(path.Base(a.path), path.Base(b.path)) })
	for _, p := range found {
		if p.Language != "" || !r.has(p.path) || r.programSettings(p.path).Name != "" {
			r.keep(&p, problem.Generator, "")
			r.generators = append(r.generators, p)
		} else {
			r.keepFile(p.path, "generators/"+path.Base(p.path))
		}
	}
	for _, name := range r.children("generators") {
		if prose.MatchString(name) {
			r.keepFile("generators/"+name, "generators/"+name)
		}
	}
}

// keepFile keeps a file, if it is there, for an export to write at exportPath.
func (r *reader) keepFile(name, exportPath string) {
	origin := &r.Revision.Origin
	file, found := r.files[name]
	switch {
	case !found || file.Broken != "" || !text.Storable(exportPath):
	case len(origin.Files) == maxOriginFiles:
		r.warn(name, "too_many_files", "%s is passed over, since at most %d files are kept for export", name, maxOriginFiles)
	case !slices.ContainsFunc(origin.Files, func(f problem.File) bool { return f.Name == exportPath }):
		origin.Files = append(origin.Files, problem.File{Name: exportPath, Content: file.Content})
	}
}

func (r *reader) readOrigin() {
	origin := &r.Revision.Origin
	source := r.metadata.get("source")
	origin.UUID = creditText(r.metadata.get("uuid"), "")
	origin.Credit = problem.Credit{
		Author:      creditText(or(r.metadata.get("author"), r.metadata.get("credits").get("authors"), r.metadata.get("credits")), "name"),
		Source:      creditText(source, "name"),
		SourceURL:   creditText(or(r.metadata.get("source_url"), source.get("url")), ""),
		License:     creditText(r.metadata.get("license"), ""),
		RightsOwner: creditText(r.metadata.get("rights_owner"), ""),
	}
	if len(source.items) > 0 {
		origin.Credit.SourceURL = creditText(source.items[0].get("url"), "")
	}
	r.keepFile(submissionsYAML, submissionsYAML)
	r.keepTeX(r.firstFolder("statement", "problem_statement"))
	slices.SortFunc(origin.Files, func(a, b problem.File) int { return strings.Compare(a.Name, b.Name) })
}

// creditText reads a text, a map that has the text under key, or a list of either.
func creditText(v value, key string) string {
	var parts []string
	for _, item := range append([]value{v}, v.items...) {
		if part := cmp.Or(item.text, item.get(key).text); part != "" {
			parts = append(parts, part)
		}
	}
	letters := []rune(strings.Join(strings.Fields(text.Printable(storable(strings.Join(parts, ", ")))), " "))
	return string(letters[:min(len(letters), problem.MaxCreditLength)])
}

// keepTeX keeps the whole folder of a statement that has TeX, which may use any file there.
func (r *reader) keepTeX(folder string) {
	names := r.under(folder)
	if !slices.ContainsFunc(names, func(name string) bool { return path.Ext(name) == ".tex" }) {
		return
	}
	for _, name := range names {
		if !statementFile.MatchString(name) || path.Ext(name) == ".tex" {
			r.keepFile(folder+"/"+name, "statement/"+name)
		}
	}
	for _, lang := range r.texLanguages {
		if r.Revision.Origin.FromTeX == nil {
			r.Revision.Origin.FromTeX = map[string]blob.Hash{}
		}
		r.Revision.Origin.FromTeX[lang] = blob.RefOf([]byte(r.Problem.Statement[lang])).Hash
	}
}

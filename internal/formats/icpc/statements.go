package icpc

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"net/url"

	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/formats/statement"
	"github.com/airjudge/airjudge/internal/formats/statement/tex"
)

const languageCode = `[a-z]{2,3}(?:-[A-Za-z]{2,4})?`

var (
	statementFile = regexp.MustCompile(`^problem(?:\.(` + languageCode + `))?\.(md|tex|txt|pdf|html)$`)
	isLanguage    = regexp.MustCompile(`^` + languageCode + `$`).MatchString
	// statementKinds are in order of preference.
	statementKinds = []string{".md", ".tex", ".txt", ".pdf", ".html"}
)

// readStatements also finds the titles and the attachments.
func (r *reader) readStatements(packageName string) {
	files := newAttacher(r, r.firstFolder("statement", "problem_statement"))
	for _, name := range r.under("attachments") {
		files.attach("attachments/" + name)
	}
	for _, file := range r.statementFiles(files.folder) {
		lang := cmp.Or(statementFile.FindStringSubmatch(path.Base(file))[1], "en")
		kind := path.Ext(file)
		written := r.Problem.Statement[lang]
		switch {
		case kind == ".pdf" || kind == ".html":
			if name := files.attach(file); name != "" && !mentions(written, name) {
				r.Problem.Statement[lang] = strings.TrimLeft(written+"\n\n["+name+"]("+name+")\n", "\n")
			}
		case written == "":
			r.Problem.Statement[lang] = r.readStatement(file, lang, files)
		}
		if len(r.Problem.Statement[lang]) > statement.MaxBytes {
			r.fail(file, "file_too_large", "as Markdown, %s is larger than the %d KiB that a statement may be", file, statement.MaxBytes>>10)
			break
		}
		if err := statement.Check(r.Problem.Statement[lang]); err != nil {
			r.fail(file, "file_too_large", "%s is too large to show: %v", file, err)
			break
		}
	}
	if len(r.Problem.Statement) == 0 {
		r.warnMissing(files.folder+"/", "statement")
	}
	slices.SortFunc(r.Problem.Attachments, func(a, b problem.File) int { return strings.Compare(a.Name, b.Name) })
	r.readTitles(packageName)
}

// statementFiles also looks at the package's root, where DOMjudge takes a statement.
func (r *reader) statementFiles(folder string) []string {
	const most = 100
	files := slices.DeleteFunc(slices.Clone(r.sorted), func(name string) bool {
		return !statementFile.MatchString(strings.TrimPrefix(name, folder+"/"))
	})
	if len(files) > most {
		r.fail(folder+"/", "too_many_files", "the package has %d statements, and may have at most %d", len(files), most)
		return nil
	}
	slices.SortStableFunc(files, func(a, b string) int {
		return slices.Index(statementKinds, path.Ext(a)) - slices.Index(statementKinds, path.Ext(b))
	})
	return files
}

func (r *reader) readStatement(file, lang string, files *attacher) string {
	source := r.text(file, statement.MaxBytes)
	if !text.Storable(source) {
		r.warn(file, "not_unicode", "%s is not UTF-8, so some of its characters are lost", file)
	}
	switch path.Ext(file) {
	case ".md":
		return files.attachLinked(storable(source))
	case ".txt":
		return "    " + strings.ReplaceAll(strings.TrimSpace(storable(source)), "\n", "\n    ") + "\n"
	}
	r.texLanguages = append(r.texLanguages, lang)
	document := tex.Markdown(source, files)
	if document.Title != "" {
		r.setTitle(lang, document.Title)
	}
	if len(document.Unknown) > 0 {
		r.warn(file, "unknown_tex", "%s uses TeX that is not understood, so look over the statement: %.300s", file, strings.Join(document.Unknown, ", "))
	}
	return storable(document.Markdown)
}

func storable(s string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(s, "\x00", ""), "\ufffd")
}

func (r *reader) setTitle(lang, title string) {
	title = strings.Join(strings.Fields(text.Printable(storable(title))), " ")
	if title != "" && isLanguage(lang) {
		letters := []rune(title)
		r.Problem.Title[lang] = string(letters[:min(len(letters), problem.MaxTitleLength)])
	}
}

// readTitles prefers problem.yaml to the ini, that to the statement, and that to the package's own name.
func (r *reader) readTitles(packageName string) {
	lang := "en"
	if len(r.Problem.Statement) == 1 {
		lang = slices.Collect(maps.Keys(r.Problem.Statement))[0]
	}
	name := r.metadata.get("name")
	r.setTitle(lang, cmp.Or(name.text, r.ini["name"]))
	for lang, title := range name.fields {
		r.setTitle(lang, title.text)
	}
	if len(r.Problem.Title) == 0 {
		r.setTitle(lang, cmp.Or(strings.TrimSpace(packageName), "Untitled"))
	}
}

// attacher makes files public. Of a statement's folder, which may hold a
// solution too, it takes only what the statement shows.
type attacher struct {
	*reader
	folder string
	taken  archive.Names
	// names has the attachment's name for each file that is one.
	names map[string]string
}

func newAttacher(r *reader, folder string) *attacher {
	return &attacher{reader: r, folder: folder, taken: archive.Names{}, names: map[string]string{}}
}

// attach returns the attachment's name, or "" if the file cannot be one.
func (a *attacher) attach(name string) string {
	if attached, ok := a.names[name]; ok {
		return attached
	}
	a.names[name] = ""
	file := a.files[name]
	switch {
	case file.Broken != "":
		a.warn(name, "broken_link", "%s", file.Broken)
	case len(a.Problem.Attachments) == problem.MaxAttachments:
		a.warn(name, "too_many_files", "%s is passed over, since a problem may have at most %d attachments", name, problem.MaxAttachments)
	default:
		a.names[name] = a.taken.Take(strings.TrimPrefix(strings.TrimPrefix(name, a.folder+"/"), "attachments/"))
		a.Problem.Attachments = append(a.Problem.Attachments, problem.File{Name: a.names[name], Content: file.Content})
	}
	return a.names[name]
}

// Include implements tex.Files.
func (a *attacher) Include(name string) string {
	for _, extension := range []string{"", ".tex"} {
		file, ok := a.files[path.Join(a.folder, name+extension)]
		if ok && file.Broken == "" {
			return string(text.Decode(a.start(file.Content, statement.MaxBytes)))
		}
	}
	a.warnOfMissing(name)
	return ""
}

// Image implements tex.Files. It prefers a form of the picture that browsers show.
func (a *attacher) Image(name string) string {
	file := path.Join(a.folder, name)
	stem := strings.TrimSuffix(strings.TrimSuffix(file, ".pdf"), ".eps")
	for _, candidate := range []string{stem + ".png", stem + ".jpg", stem + ".jpeg", stem + ".svg", file, file + ".pdf", file + ".eps"} {
		if a.has(candidate) && (statement.IsImage(candidate) || strings.HasPrefix(candidate, a.folder+"/")) {
			return a.attachFigure(candidate)
		}
	}
	a.warnOfMissing(name)
	return name
}

func (a *attacher) attachFigure(file string) string {
	if _, attached := a.names[file]; !attached && !statement.IsImage(file) {
		a.warn(file, "figure_not_shown", "browsers show no picture from %s, so the statement links to it: put a PNG, JPEG or SVG of the same name beside it", file)
	}
	return a.attach(file)
}

func (a *attacher) warnOfMissing(name string) {
	file := path.Join(a.folder, name)
	if _, warned := a.names[file]; !warned && len(a.names) < 2*problem.MaxAttachments {
		a.names[file] = ""
		a.warn(a.folder+"/", "missing_file", "the statement uses %.200s, which is not beside it", name)
	}
}

var (
	// Samples have a place of their own on our pages, and raw HTML would be shown as it was typed.
	unwanted  = regexp.MustCompile(`(?s)\{\{(nextsample|remainingsamples)\}\}|<!--.*?-->`)
	htmlImage = regexp.MustCompile(`<img\s[^<>]*?src=["']([^"'<>]+)["'][^<>]*>`)
	// linkTarget matches the address of a link, an image or a link definition.
	linkTarget = regexp.MustCompile(`(?m)(\]\([ \t]*|^ {0,3}\[[^\]\n]+\]:[ \t]*)(<[^<>\n]+>|[^\s()<>]+)`)
)

// attachLinked attaches the files that Markdown links to, and makes it use their names as attachments.
func (a *attacher) attachLinked(markdown string) string {
	if !a.raw() {
		markdown = htmlImage.ReplaceAllString(unwanted.ReplaceAllString(markdown, ""), "![](<$1>)")
	}
	return linkTarget.ReplaceAllStringFunc(markdown, func(link string) string {
		parts := linkTarget.FindStringSubmatch(link)
		target := targetPath(parts[2])
		file := path.Join(a.folder, target)
		if !a.has(file) || !strings.HasPrefix(file, a.folder+"/") && !strings.HasPrefix(file, "attachments/") {
			return link
		}
		if name := a.attach(file); name != "" && name != target {
			return parts[1] + name
		}
		return link
	})
}

func targetPath(address string) string {
	address = strings.Trim(address, "<>")
	if unescaped, err := url.PathUnescape(address); err == nil {
		return unescaped
	}
	return address
}

// mentions reports whether Markdown links to the attachment.
func mentions(markdown, name string) bool {
	for _, parts := range linkTarget.FindAllStringSubmatch(markdown, -1) {
		if targetPath(parts[2]) == name {
			return true
		}
	}
	return false
}

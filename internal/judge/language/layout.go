package language

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/airjudge/airjudge/internal/base/text"
)

// File is one file of a program.
type File struct {
	Name    string
	Content []byte
}

// Layout is a program as its compiler wants it.
type Layout struct {
	Files []File
	// Sources name the files that are in the language.
	Sources []string
	// Entry is the source, or the class, that the program starts from.
	Entry string
	// entries are all that it could start from.
	entries []string
	// Flaw says why the program cannot run even if it compiles.
	Flaw string
}

// headersHook works through HeaderOptions.
const headersHook = "c-headers"

// hooks do what a language needs beyond the usual layout, and a file could not say.
var hooks = map[string]func(*Layout){"java-classes": arrangeJava, "coding-line": arrangeCodingLine, headersHook: nil}

// Submitted is the one file of a submission.
func (l Language) Submitted(source []byte) []File {
	return []File{{Name: "main" + l.Extensions[0], Content: source}}
}

// Arrange lays out a program's files as their author saved them.
func (l Language) Arrange(files []File) Layout {
	layout := Layout{Files: slices.Clone(files)}
	for i, file := range layout.Files {
		// A lone file is the source, whatever it is called.
		if !l.HasExtensionOf(file.Name) && len(files) > 1 {
			continue
		}
		if len(files) == 1 && !slices.Contains(l.Extensions, path.Ext(file.Name)) {
			file.Name = "main" + l.Extensions[0]
		}
		layout.Files[i] = File{Name: file.Name, Content: l.decode(file.Content)}
		layout.Sources = append(layout.Sources, file.Name)
	}
	if len(layout.Sources) == 0 {
		layout.Flaw = "no file ends in " + strings.Join(l.Extensions, " or ")
		return layout
	}
	slices.Sort(layout.Sources)
	layout.Entry = layout.Sources[max(0, slices.IndexFunc(layout.Sources, isMain))]
	layout.entries = layout.Sources
	if arrange := hooks[l.Hook]; arrange != nil {
		arrange(&layout)
	}
	return layout
}

// StartAt has the program start from the source or class that its author names.
// A source's extension and a class's package may be left out.
func (layout *Layout) StartAt(name string) {
	i := slices.IndexFunc(layout.entries, func(entry string) bool {
		return entry == name || entry == name+path.Ext(entry) || strings.HasSuffix(entry, "."+name)
	})
	if i < 0 {
		layout.Flaw = fmt.Sprintf("it cannot start from %.80q, which is none of its sources or main classes", name)
		return
	}
	layout.Entry = layout.entries[i]
}

func isMain(name string) bool {
	return strings.EqualFold(strings.Trim(strings.TrimSuffix(name, path.Ext(name)), "_"), "main")
}

// decode drops a byte-order mark and replaces stray bytes, which are nearly
// always a comment in a legacy encoding. It also mends lines that end in CR alone.
func (l Language) decode(source []byte) []byte {
	source = text.Decode(source)
	if !bytes.Contains(source, []byte("\n")) {
		source = bytes.ReplaceAll(source, []byte("\r"), []byte("\n"))
	}
	if !l.AnyBytes {
		source, _ = unicode.UTF8.NewDecoder().Bytes(source) // It replaces, and so never fails.
	}
	return source
}

var codingLine = regexp.MustCompile(`\A((?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+`)

// arrangeCodingLine corrects the comment in which Python and Ruby name an encoding, since the source is UTF-8 by now.
func arrangeCodingLine(layout *Layout) {
	for i, file := range layout.Files {
		if found := codingLine.FindSubmatch(file.Content); found != nil && slices.Contains(layout.Sources, file.Name) {
			layout.Files[i].Content = slices.Concat(found[1], []byte("utf-8"), bytes.TrimPrefix(file.Content, found[0]))
		}
	}
}

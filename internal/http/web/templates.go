package web

import (
	"bytes"
	"fmt"
	"html/template"
	"path"
	"strings"
	"sync"

	"github.com/airjudge/airjudge/internal/base/must"
)

// pages holds, in each language, one set of templates for each file of
// templates/pages: the layout, every part, and that file's own definitions.
var pages = sync.OnceValue(func() map[locale]map[string]*template.Template {
	all := map[locale]map[string]*template.Template{}
	for _, lang := range []locale{english, korean} {
		shared := template.New("").Option("missingkey=zero").Funcs(functions(lang)).Funcs(adminFunctions(lang)).Funcs(courseFunctions())
		must.Get(shared.ParseFS(files, "templates/layout.html", "templates/parts/*.html"))
		all[lang] = map[string]*template.Template{}
		for name, content := range readAll("templates/pages/*.html") {
			all[lang][strings.TrimSuffix(path.Base(name), ".html")] = must.Get(must.Get(shared.Clone()).Parse(string(content)))
		}
	}
	return all
})

// execute renders into memory, so that a fault never leaves half a page.
func execute(lang locale, page, name string, data any) ([]byte, error) {
	set, ok := pages()[lang][page]
	if !ok {
		return nil, fmt.Errorf("there is no page %q", page)
	}
	var html bytes.Buffer
	if err := set.ExecuteTemplate(&html, name, data); err != nil {
		return nil, fmt.Errorf("render %s: %w", page, err)
	}
	return html.Bytes(), nil
}

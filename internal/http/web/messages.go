package web

// Refusals, findings and hints reach the pages as English sentences, some of them stored long ago. So they are
// translated by the format that made them. locales/messages.json has, for a format such as "%s has no tests",
// its Korean, in which {1} stands for the first value. {1!} marks a value that is itself a message, and is
// translated in turn. Any other value may be a user's text, and stays as it is.

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html/template"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/airjudge/airjudge/internal/base/must"
)

// maxMessageDepth bounds messages within messages.
const maxMessageDepth = 4

var (
	formatVerb  = regexp.MustCompile(`%[.\d]*[a-z%]`)
	placeholder = regexp.MustCompile(`\{(\d)(!?)\}`)
)

type messageFormat struct {
	english, korean string
	// pattern has a group for each value. It is compiled only once a message holds words, the format's longest run of them.
	pattern func() *regexp.Regexp
	words   string
}

// Several formats may fit one message, so messageFormats has the wordiest first. Those that start with a
// value come after all others, since that value would swallow a start such as "line 3: ".
var messageFormats = sync.OnceValue(func() (formats []messageFormat) {
	var table map[string]string
	if err := json.Unmarshal(must.Get(files.ReadFile("locales/messages.json")), &table); err != nil {
		panic(fmt.Errorf("messages.json: %w", err))
	}
	for english, korean := range table {
		formats = append(formats, messageFormat{
			english: english, korean: korean,
			pattern: sync.OnceValue(func() *regexp.Regexp { return patternOf(english) }),
			words:   slices.MaxFunc(formatVerb.Split(english, -1), func(a, b string) int { return len(a) - len(b) }),
		})
	}
	fixedLength := func(f messageFormat) int { return len(formatVerb.ReplaceAllString(f.english, "")) }
	startsWithValue := func(f messageFormat) int { return strings.Count(f.english[:1], "%") }
	slices.SortFunc(formats, func(a, b messageFormat) int {
		return cmp.Or(startsWithValue(a)-startsWithValue(b), fixedLength(b)-fixedLength(a), strings.Compare(a.english, b.english))
	})
	return formats
})

func patternOf(format string) *regexp.Regexp {
	verbs := formatVerb.FindAllString(format, -1)
	pattern := `(?s)^`
	for i, words := range formatVerb.Split(format, -1) {
		pattern += regexp.QuoteMeta(words)
		if i == len(verbs) {
			break
		}
		switch verbs[i][len(verbs[i])-1] {
		case '%':
			pattern += `%`
		case 'd', 'f', 'g':
			pattern += `(-?[\d.e+]+)`
		case 'q':
			pattern += `(\[.*?\]|"(?:[^"\\]|\\.)*")`
		default:
			pattern += `(.*?)`
		}
	}
	return regexp.MustCompile(pattern + `$`)
}

// inKorean reports false for a message whose format the table lacks.
func inKorean(message string, depth int) (string, bool) {
	if depth == maxMessageDepth {
		return message, false
	}
	for _, format := range messageFormats() {
		if !strings.Contains(message, format.words) {
			continue
		}
		values := format.pattern().FindStringSubmatch(message)
		if values == nil {
			continue
		}
		return placeholder.ReplaceAllStringFunc(format.korean, func(mark string) string {
			parts := placeholder.FindStringSubmatch(mark)
			value := values[must.Get(strconv.Atoi(parts[1]))]
			if parts[2] == "!" {
				value, _ = inKorean(value, depth+1)
			}
			return value
		}), true
	}
	return message, false
}

// message puts one of the service's sentences into the page's language or, failing that, marks it as English.
func (l locale) message(english string) template.HTML {
	if l == korean {
		if translated, known := inKorean(english, 0); known {
			return template.HTML(template.HTMLEscapeString(translated)) //nolint:gosec // It is escaped.
		}
	}
	return template.HTML(`<span lang="en">` + template.HTMLEscapeString(english) + `</span>`) //nolint:gosec // It is escaped.
}

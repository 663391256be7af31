package web

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/airjudge/airjudge/internal/base/must"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/judge/language"
)

var ourSpans = regexp.MustCompile(`<span class="[a-z]+">|</span>`)

func TestHighlightingKeepsTheSourceAsText(t *testing.T) {
	pieces := []string{"<script>", "</span>", "&amp;", `"`, "'", "`", `"""`, "/*", "*/", "//", "#", "\\", "\n", "\r\n", "\t", " ", "int ", "def ", "main(", "1", "온도", "\xb5", "\x00"}
	rapid.Check(t, func(t *rapid.T) {
		source := text.Source([]byte(strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")))
		marked := string(highlight(rapid.SampledFrom(language.All()).Draw(t, "language").ID, source))
		bare := ourSpans.ReplaceAllString(marked, "")
		if strings.ContainsAny(bare, "<>") || html.UnescapeString(bare) != source {
			t.Fatalf("%q became %q", source, marked)
		}
		if lines := strings.Count(marked, `"line"`); lines != strings.Count(source, "\n")+1 {
			t.Fatalf("%q has %d numbered lines", source, lines)
		}
	})
}

func TestEveryLanguageIsColoured(t *testing.T) {
	for _, l := range language.All() {
		if got := highlight(l.ID, "if x then 1 else 2\n"); !strings.Contains(string(got), `<span class="keyword">if</span>`) {
			t.Errorf("%s: %s", l.ID, got)
		}
	}
}

func TestSourcesReadAlikeHoweverSaved(t *testing.T) {
	const want = "// 온도\nint k;\n"
	windows := strings.ReplaceAll(want, "\n", "\r\n")
	utf16 := must.Get(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows))
	for _, saved := range []string{want, windows, "\ufeff" + windows, utf16} {
		if got := text.Source([]byte(saved)); got != want {
			t.Errorf("%q reads as %q", saved, got)
		}
	}
}

func TestTheLargestSourceMakesABoundedPage(t *testing.T) {
	for _, piece := range []string{"\n", "1,", "1\n"} {
		source := strings.Repeat(piece, (256<<10)/len(piece))
		page := string(highlight("c", source))
		if len(page) > 2<<20 || strings.Count(page, "\n") != strings.Count(source, "\n") {
			t.Errorf("%q makes %d bytes, with %d line ends", piece, len(page), strings.Count(page, "\n"))
		}
	}
}

package statement

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	goldtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/airjudge/airjudge/internal/base/text"
)

var texEscape = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "_", `\_`, "%", `\%`,
	"^", `\^{}`, "~", `\~{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`, "[", "{[}", "--", "-{}-",
)

// EscapeTeX returns TeX that prints plain text.
func EscapeTeX(plain string) string { return texEscape.Replace(plain) }

// TeX restates Markdown as the body of a statement in a legacy ICPC package. canShow says whether an image lies beside it.
func TeX(markdown string, canShow func(name string) bool) string {
	w := texWriter{source: []byte(text.WithLF(strings.TrimPrefix(markdown, "\ufeff"))), canShow: canShow}
	if Check(markdown) != nil {
		return verbatimTeX(markdown)
	}
	return strings.TrimSpace(w.node(markdownEngine.Parser().Parse(goldtext.NewReader(w.source)))) + "\n"
}

type texWriter struct {
	source  []byte
	canShow func(name string) bool
}

func environment(name, body string) string {
	return `\begin{` + name + "}\n" + strings.Trim(body, "\n") + "\n" + `\end{` + name + "}\n\n"
}

func verbatimTeX(lines string) string {
	return environment("verbatim", strings.ReplaceAll(lines, `\end{verbatim}`, `\end {verbatim}`))
}

func (w texWriter) children(parent ast.Node, separator string) string {
	var parts []string
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		parts = append(parts, w.node(child))
	}
	return strings.Join(parts, separator)
}

func (w texWriter) node(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		return w.children(n, "") + "\n\n"
	case *ast.Heading:
		command := `\section*{`
		if n.Level > 2 {
			command = `\subsection*{`
		}
		return command + w.children(n, "") + "}\n\n"
	case *ast.Blockquote:
		return environment("quote", w.children(n, ""))
	case *ast.List:
		if n.IsOrdered() {
			return environment("enumerate", w.children(n, ""))
		}
		return environment("itemize", w.children(n, ""))
	case *east.FootnoteList:
		return environment("enumerate", w.children(n, ""))
	case *ast.ListItem, *east.Footnote:
		return `\item ` + w.children(n, "")
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		return verbatimTeX(string(n.Lines().Value(w.source)))
	case *formulaBlock:
		return "$$" + string(bytes.TrimSuffix(bytes.TrimSpace(n.Lines().Value(w.source)), []byte("$$"))) + "$$\n\n"
	case *east.Table:
		return `\begin{tabular}{` + strings.Repeat("l", len(n.Alignments)) + "}\n" + w.children(n, "") + "\\end{tabular}\n\n"
	case *east.TableHeader:
		return w.children(n, " & ") + ` \\ \hline` + "\n"
	case *east.TableRow:
		return w.children(n, " & ") + ` \\` + "\n"
	}
	return w.inline(node)
}

func (w texWriter) inline(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Text:
		return w.text(n)
	case *ast.String:
		return EscapeTeX(string(n.Value))
	case *ast.CodeSpan:
		return `\texttt{` + w.children(n, "") + "}"
	case *ast.Emphasis:
		if n.Level > 1 {
			return `\textbf{` + w.children(n, "") + "}"
		}
		return `\emph{` + w.children(n, "") + "}"
	case *formula:
		if n.display {
			return "$$" + n.source + "$$"
		}
		return "$" + n.source + "$"
	case *ast.AutoLink:
		return `\texttt{` + EscapeTeX(string(n.URL(w.source))) + "}"
	case *ast.Link:
		return w.children(n, "") + ` (\texttt{` + EscapeTeX(string(n.Destination)) + "})"
	case *ast.Image:
		if w.canShow(string(n.Destination)) {
			return `\includegraphics[width=0.6\textwidth]{` + string(n.Destination) + "}"
		}
		return w.children(n, "") + ` (\texttt{` + EscapeTeX(string(n.Destination)) + "})"
	case *east.FootnoteLink:
		return "$^{" + strconv.Itoa(n.Index) + "}$"
	}
	return w.children(node, "")
}

func (w texWriter) text(n *ast.Text) string {
	plain := n.Value(w.source)
	if !n.IsRaw() {
		plain = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(plain)))
	}
	switch {
	case n.HardLineBreak():
		return EscapeTeX(string(plain)) + `\\` + "\n"
	case n.SoftLineBreak():
		return EscapeTeX(string(plain)) + "\n"
	}
	return EscapeTeX(string(plain))
}

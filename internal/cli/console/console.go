// Package console prints for people and for programs: results, tables, verdicts,
// progress and failures. It keeps control codes out of the terminal.
package console

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"

	"golang.org/x/term"

	"github.com/airjudge/airjudge/internal/base/text"
)

// Console is where a command reads and writes. Its methods keep control codes
// out of the terminal; Stdout and Stderr take bytes as they are.
type Console struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// JSON is set by --json: Stdout then carries one JSON value and nothing else.
	JSON bool

	// live is taken off the terminal before anything else is printed.
	live Progress
}

// New returns a Console on the given streams.
func New(stdin io.Reader, stdout, stderr io.Writer) *Console {
	c := &Console{Stdin: stdin, Stdout: stdout, Stderr: stderr}
	if isScreen(stderr) {
		c.live.screen = stderr
	}
	return c
}

// Result prints a command's outcome: value under --json, and otherwise
// whatever forPeople prints.
func (c *Console) Result(value any, forPeople func()) error {
	c.live.Clear()
	if !c.JSON {
		forPeople()
		return nil
	}
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := c.Stdout.Write(unsafeInJSON.ReplaceAllFunc(encoded.Bytes(), func(found []byte) []byte {
		return fmt.Appendf(nil, `\u%04x`, bytes.Runes(found)[0])
	}))
	return err
}

// unsafeInJSON matches the control codes that encoding/json leaves as they are.
var unsafeInJSON = regexp.MustCompile(`[\x7f-\x9f\x{61c}\x{200e}\x{200f}\x{202a}-\x{202e}\x{2066}-\x{2069}]`)

// Printf writes text for people to Stdout, and nothing under --json.
func (c *Console) Printf(format string, args ...any) {
	if !c.JSON {
		c.live.Clear()
		printSafely(c.Stdout, format, args)
	}
}

// Notef writes progress or a warning to Stderr.
func (c *Console) Notef(format string, args ...any) {
	c.live.Clear()
	printSafely(c.Stderr, format, args)
}

// Warnf writes a warning to Stderr, as a line of its own.
func (c *Console) Warnf(format string, args ...any) {
	c.Notef("%s ", Paint(Yellow, "warning:"))
	c.Notef(format+"\n", args...)
}

// IsTerminal reports whether a stream of a Console is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func IsFile(stream any) bool {
	file, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}

// isScreen reports whether a stream is a terminal that takes escape codes.
func isScreen(stream any) bool {
	return IsTerminal(stream) && os.Getenv("TERM") != "dumb" && takesColour(stream.(*os.File).Fd())
}

// Style is a colour or weight of text.
type Style string

// The styles, as the parameters of their escape codes.
const (
	Bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
	Cyan   Style = "36"
)

// Styled is an argument of Printf or Notef that is shown in a style where the
// stream takes colour. Widths such as %-10s count its text alone.
type Styled struct {
	Style Style
	Value any
}

// Paint gives value a style.
func Paint(style Style, value any) Styled { return Styled{style, value} }

// Format implements fmt.Formatter.
func (s Styled) Format(state fmt.State, verb rune) {
	shown := text.Printable(fmt.Sprintf(fmt.FormatString(state, verb), s.Value))
	if s.Style != "" {
		shown = "\x1b[" + string(s.Style) + "m" + shown + "\x1b[0m"
	}
	_, _ = io.WriteString(state, shown)
}

func printSafely(w io.Writer, format string, args []any) {
	colour := isScreen(w) && os.Getenv("NO_COLOR") == ""
	safe := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case int: // may be the width of a %*s
			safe[i] = arg
		case Styled:
			if !colour {
				arg.Style = ""
			}
			safe[i] = arg
		default:
			safe[i] = Styled{Value: arg}
		}
	}
	_, _ = fmt.Fprintf(w, format, safe...)
}

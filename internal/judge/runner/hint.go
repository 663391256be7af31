package runner

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

const standardInputHint = "The program seems to open a file such as input.txt, and there is none here. Read standard input instead."

var missingFile = regexp.MustCompile(`(?i)no such file|FileNotFound|NoSuchFile`)

// Hint suggests why a run failed, or returns "".
func (e *Executable) Hint(stderr []byte) string {
	for _, hint := range e.kit.Hints {
		if hint.Stderr.Match(stderr) && hint.Fits(e.kit.version, e.source) {
			return hint.Text
		}
	}
	if missingFile.Match(stderr) || e.namesInputFile() {
		return standardInputHint
	}
	return ""
}

// ExitHint says why the program may exit with a code other than 0, or returns "". It goes by the source
// alone, so it tells nothing of any input.
func (e *Executable) ExitHint() string {
	for _, hint := range e.kit.Hints {
		if !hint.Stderr.Given() && hint.Fits(e.kit.version, e.source) {
			return hint.Text
		}
	}
	return ""
}

// FlushHint is for a program that waits for an interactor, which waits for it.
func (e *Executable) FlushHint() string {
	if e.kit.Flush == "" {
		return "Flush the output after each line, and read only what has been sent."
	}
	return "Flush the output after each line, with " + e.kit.Flush + ", and read only what has been sent."
}

// source is the file that the program starts from. It only serves hints, so it is empty if it cannot be read.
func (e *Executable) source() []byte {
	source, _ := os.ReadFile(filepath.Join(e.dir, e.entry))
	return source
}

// namesInputFile is for C and its kin, which fail to open a file in silence. It
// reads the binary, which lacks what a comment or #ifndef ONLINE_JUDGE left out.
func namesInputFile(dir string) bool {
	const searchedBytes = 4 << 20
	file, err := os.Open(filepath.Join(dir, "main"))
	if err != nil {
		return false
	}
	defer file.Close()
	binary, _ := io.ReadAll(io.LimitReader(file, searchedBytes))
	return slices.ContainsFunc([]string{"nput.txt", "INPUT.TXT", "in.txt\x00", "sample.txt", "input.in"}, func(name string) bool {
		return bytes.Contains(binary, []byte(name))
	})
}

package language

import (
	"path"
	"slices"
	"strings"
)

var headerExtensions = []string{".h", ".hh", ".hpp", ".hxx"}

// IsHeader goes by a file's extension, in any letter case.
func IsHeader(name string) bool {
	return slices.Contains(headerExtensions, strings.ToLower(path.Ext(name)))
}

// TakesHeaders reports whether a source may include headers as C does.
func (l Language) TakesHeaders() bool { return l.Hook == headersHook }

// HeaderOptions lets C and C++ include a header by its bare name from any folder
// of the program. The folders are searched last, so that none hides a system header.
func (l Language) HeaderOptions(files []File) (options []string) {
	if !l.TakesHeaders() {
		return nil
	}
	for _, file := range files {
		folder := path.Dir(file.Name)
		if folder != "." && IsHeader(file.Name) {
			options = append(options, "-idirafter./"+folder)
		}
	}
	slices.Sort(options)
	return slices.Compact(options)
}

package language

import (
	"path"
	"slices"
)

var headerExtensions = []string{".h", ".hh", ".hpp", ".hxx"}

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
		if folder != "." && slices.Contains(headerExtensions, path.Ext(file.Name)) {
			options = append(options, "-idirafter./"+folder)
		}
	}
	slices.Sort(options)
	return slices.Compact(options)
}

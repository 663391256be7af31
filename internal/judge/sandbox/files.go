package sandbox

import (
	"errors"
	"io"
	"io/fs"
	"strings"
)

// Files is what a run left in its WorkDir. Only plain files can be read, and
// no link leads out of the folder.
type Files struct{ root fs.FS }

// Read returns at most the first limit bytes of a file, and whether there is one.
func (f Files) Read(name string, limit int64) (content []byte, found bool, err error) {
	if !f.isPlain(name) {
		return nil, false, nil
	}
	err = f.visit(name, func(_ string, file io.Reader) error {
		content, err = io.ReadAll(io.LimitReader(file, limit))
		return err
	})
	return content, true, err
}

// Each visits every file, leaving out top-level names that begin with a dot.
func (f Files) Each(visit func(name string, content io.Reader) error) error {
	return fs.WalkDir(f.root, ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name != "." && strings.HasPrefix(name, ".")
		switch {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || !f.isPlain(name):
			return nil
		}
		return f.visit(name, visit)
	})
}

// EachIn visits every file beneath a folder, by its name from there. A folder that is not there holds none.
func (f Files) EachIn(folder string, visit func(name string, content io.Reader) error) error {
	if info, err := fs.Stat(f.root, folder); err != nil || !info.IsDir() {
		return nil //nolint:nilerr // The run has removed it.
	}
	return fs.WalkDir(f.root, folder, func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !f.isPlain(name) {
			return err
		}
		return f.visit(name, func(name string, content io.Reader) error {
			return visit(strings.TrimPrefix(name, folder+"/"), content)
		})
	})
}

// isPlain keeps us from opening a named pipe, which would wait for ever.
func (f Files) isPlain(name string) bool {
	info, err := fs.Stat(f.root, name)
	return err == nil && info.Mode().IsRegular()
}

func (f Files) visit(name string, visit func(string, io.Reader) error) error {
	file, err := f.root.Open(name)
	if err != nil {
		return err
	}
	return errors.Join(visit(name, file), file.Close())
}

package remote

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/formats/archive"
)

// What is read into memory, as a pipe must be, may be no larger than this.
const maxPipedBytes = 64 << 20

// ReadPath reads a file, a pipe or, for "-", standard input.
func ReadPath(ctx context.Context, out *console.Console, name string) ([]byte, error) {
	return console.Interruptibly(ctx, func() ([]byte, error) {
		source := out.Stdin
		if name != "-" {
			file, err := os.Open(name)
			if err != nil {
				return nil, err
			}
			defer file.Close()
			source = file
		}
		content, err := io.ReadAll(io.LimitReader(source, maxPipedBytes+1))
		if len(content) > maxPipedBytes {
			return nil, fmt.Errorf("%s is larger than the %d MiB that can be read here; check that it is the right file", name, maxPipedBytes>>20)
		}
		return content, err
	})
}

// ReadText is ReadPath for what goes into JSON, which would replace bytes that are not UTF-8 in silence.
func ReadText(ctx context.Context, out *console.Console, name string) (string, error) {
	content, err := ReadPath(ctx, out, name)
	if err != nil {
		return "", err
	}
	content = text.Decode(content)
	if !utf8.Valid(content) {
		return "", fmt.Errorf("%s is not Unicode text; save it as UTF-8", name)
	}
	return string(content), nil
}

// OneFile streams a regular file, and reads anything else at once.
func OneFile(ctx context.Context, out *console.Console, name string) (client.File, error) {
	if info, err := os.Stat(name); name != "-" && (err != nil || info.Mode().IsRegular()) {
		return client.FileAt(name)
	}
	content, err := ReadPath(ctx, out, name)
	return client.FileOf(filepath.Base(name), content), err
}

// Gather lists files, and everything in folders, for an upload. Names keep
// what tells the paths apart, as with in/*.txt beside out/*.txt.
func Gather(ctx context.Context, out *console.Console, paths []string) ([]client.File, error) {
	return gather(ctx, out, paths, func(root string) string { return root })
}

// GatherPackages is Gather for problem packages, whose links may lead to what their contest or repository shares.
func GatherPackages(ctx context.Context, out *console.Console, paths []string) ([]client.File, error) {
	return gather(ctx, out, paths, enclosing)
}

// gather follows the links in a folder as far as boundaryOf that folder.
func gather(ctx context.Context, out *console.Console, paths []string, boundaryOf func(root string) string) ([]client.File, error) {
	var files []client.File
	var parents []string
	for _, name := range paths {
		absolute, err := filepath.Abs(name)
		if err != nil {
			return nil, err
		}
		found, err := filesAt(ctx, out, name, filepath.Base(absolute), boundaryOf)
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
		parents = append(parents, slices.Repeat([]string{filepath.ToSlash(filepath.Dir(absolute))}, len(found))...)
	}
	shared := sharedFolder(parents)
	for i, parent := range parents {
		files[i].Name = strings.TrimPrefix(path.Join(strings.TrimPrefix(parent, shared), files[i].Name), "/")
	}
	return files, nil
}

func sharedFolder(folders []string) string {
	shared := folders[0]
	for _, folder := range folders {
		for shared != "" && !strings.HasPrefix(folder+"/", shared+"/") {
			shared = shared[:max(0, strings.LastIndex(shared, "/"))]
		}
	}
	return shared
}

func filesAt(ctx context.Context, out *console.Console, name, base string, boundaryOf func(root string) string) ([]client.File, error) {
	if info, err := os.Stat(name); err != nil || !info.IsDir() {
		file, err := OneFile(ctx, out, name)
		return []client.File{file}, err
	}
	root, err := realPath(name)
	if err != nil {
		return nil, err
	}
	w := walker{root: root, boundary: boundaryOf(root)}
	if err := w.walk(ctx, name, base, nil); err != nil {
		return nil, err
	}
	if len(w.files) == 0 {
		return nil, fmt.Errorf("the folder %s holds no files; check the path", name)
	}
	return w.files, nil
}

func realPath(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// walker follows links within its boundary only: a package from elsewhere must not be
// able to send the rest of this disk to the server.
type walker struct {
	root, boundary string
	files          []client.File
	entries        int
}

func (w *walker) walk(ctx context.Context, local, name string, open []string) error {
	if limit := archive.AdminLimits().Entries; w.entries >= limit {
		return fmt.Errorf("%s holds more than the %d files and folders allowed; check the path, or send it in parts", w.root, limit)
	}
	w.entries++
	target, err := realPath(local)
	if err != nil {
		return fmt.Errorf("%s leads to no file; mend or remove the link", local)
	}
	if !isWithin(w.boundary, target) {
		return fmt.Errorf("%s is a link to %s, outside the folder %s; put a copy in its place", local, target, w.boundary)
	}
	if !isWithin(w.root, target) && isHiddenIn(w.boundary, target) {
		return fmt.Errorf("%s is a link to %s, which is hidden and outside the package; put a copy in its place", local, target)
	}
	if info, err := os.Stat(target); err != nil || !info.IsDir() {
		file, err := client.FileAt(local)
		file.Name = name
		w.files = append(w.files, file)
		return err
	}
	if slices.Contains(open, target) {
		return fmt.Errorf("the link %s leads in a circle; remove it", local)
	}
	entries, err := os.ReadDir(local)
	for _, entry := range entries {
		if err = errors.Join(err, ctx.Err()); err == nil && entry.Name() != ".git" {
			err = w.walk(ctx, filepath.Join(local, entry.Name()), name+"/"+entry.Name(), append(open, target))
		}
	}
	return err
}

package cli

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

const recordName = ".airjudge.json"

// downloadRecord lies beside downloaded files. It tells submit which revision
// they came from, and a later download which files are not the user's.
type downloadRecord struct {
	URL      string `json:"url"`
	Problem  string `json:"problem"`
	Revision int    `json:"revision"`
	// Files has the SHA-256 of each file, by name.
	Files map[string]string `json:"files"`
}

// readRecord returns the zero value where the folder has no sound record.
func readRecord(folder string) downloadRecord {
	var record downloadRecord
	content, err := os.ReadFile(filepath.Join(folder, recordName))
	if err != nil || json.Unmarshal(text.Decode(content), &record) != nil {
		return downloadRecord{}
	}
	return record
}

// write changes nothing until it knows that no file of the user's is in the way.
func (r downloadRecord) write(out *console.Console, folder string, files []client.File, force bool) error {
	earlier := readRecord(folder)
	if earlier.Problem != "" && earlier.Problem != r.Problem && !force {
		return fmt.Errorf("%s holds the problem %s; name another folder, or add --force", folder, earlier.Problem)
	}
	var changed []client.File
	for _, file := range files {
		if !isPlainName(file.Name) {
			return fmt.Errorf("the server sent a file named %q, which is not safe to save; tell its admin", file.Name)
		}
		fresh, err := digest(file.Open())
		if err != nil {
			return fmt.Errorf("read %s: %w", file.Name, err)
		}
		r.Files[file.Name] = fresh
		local := filepath.Join(folder, file.Name)
		present, err := digest(os.Open(local))
		switch {
		case present == fresh:
			continue
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case present != earlier.Files[file.Name] && !force:
			return fmt.Errorf("%s holds something else than the server has; move it away, or add --force to overwrite it", local)
		}
		changed = append(changed, file)
	}

	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for _, file := range changed {
		if err := copyInto(folder, file); err != nil {
			return err
		}
	}
	for name, written := range earlier.Files {
		fresh, kept := r.Files[name]
		if kept && fresh != written && strings.HasSuffix(name, ".in") {
			out.Warnf("%s has changed, so work out its answer again", name)
		}
		if kept || !isPlainName(name) {
			continue
		}
		if present, err := digest(os.Open(filepath.Join(folder, name))); err == nil && present == written {
			if err := os.Remove(filepath.Join(folder, name)); err != nil {
				return err
			}
		}
	}
	return remote.ReplaceFile(filepath.Join(folder, recordName), 0o666, func(w io.Writer) error { return json.NewEncoder(w).Encode(r) })
}

func isPlainName(name string) bool {
	return filepath.IsLocal(name) && !strings.ContainsAny(name, `/\`) && name[0] != '.' && text.Printable(name) == name
}

func digest(content io.ReadCloser, err error) (string, error) {
	if err != nil {
		return "", err
	}
	defer content.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, content); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

func copyInto(folder string, file client.File) error {
	content, err := file.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	return remote.ReplaceFile(filepath.Join(folder, file.Name), 0o666, func(w io.Writer) error {
		_, err := io.Copy(w, content)
		return err
	})
}

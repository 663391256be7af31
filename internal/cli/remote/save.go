package remote

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/internal/cli/console"
)

// ReplaceFile writes a file whole or not at all.
func ReplaceFile(name string, mode fs.FileMode, write func(io.Writer) error) error {
	temporary := filepath.Join(filepath.Dir(name), ".airjudge-"+rand.Text())
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		failed.Path = name
	}
	if err != nil {
		return err
	}
	defer os.Remove(temporary)
	if err := errors.Join(write(file), file.Close()); err != nil {
		return err
	}
	return os.Rename(temporary, name)
}

// save writes a download to a file or, for "-", to standard output.
func (s *Session) save(name string, download *client.Download) error {
	defer download.Close()
	if name == "-" {
		_, err := io.Copy(s.Out.Stdout, download)
		return err
	}
	write := func(file io.Writer) error { return s.Receive(file, download) }
	// A device or a pipe, such as /dev/stdout, must not be renamed over.
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
		file, err := os.Create(name)
		if err != nil {
			return err
		}
		return errors.Join(write(file), file.Close())
	}
	return ReplaceFile(name, 0o666, write)
}

func (s *Session) Receive(to io.Writer, download *client.Download) error {
	defer s.Progress.Clear()
	_, err := io.Copy(io.MultiWriter(to, &meter{progress: s.Progress, total: download.Size}), download)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the download broke off; run the command again")
	}
	return err
}

type meter struct {
	progress    *console.Progress
	done, total int64
}

func (m *meter) Write(p []byte) (int, error) {
	m.done += int64(len(p))
	m.progress.Transfer("Downloading", m.done, m.total)
	return len(p), nil
}

func (s *Session) SaveResult(name string, download *client.Download) error {
	if err := s.save(name, download); err != nil || name == "-" {
		return err
	}
	return s.Out.Result(map[string]string{"file": name}, func() { s.Out.Printf("Saved %s.\n", console.Paint(console.Bold, name)) })
}

// SaveText is SaveResult for grades or an event feed, which a terminal gets without control codes.
func (s *Session) SaveText(name string, fetch func() (*client.Download, error)) error {
	if name == "-" && s.Out.JSON {
		return errors.New("standard output can carry the file or JSON, but not both; leave out --json or --output")
	}
	if strings.HasSuffix(strings.ToLower(name), ".xlsx") {
		return errors.New("grades are saved as CSV, which Excel opens; give --output a name that ends in .csv")
	}
	download, err := fetch()
	if name == "-" && console.IsTerminal(s.Out.Stdout) {
		content, err := client.ReadAll(download, err)
		s.Out.Printf("%s", content)
		return err
	}
	if err != nil {
		return err
	}
	return s.SaveResult(name, download)
}

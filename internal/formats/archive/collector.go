package archive

import (
	"bufio"
	"errors"
	"io"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
)

// Collector gathers the files of one upload, a part at a time.
type Collector struct {
	// Limits are AdminLimits unless changed before the first Add.
	Limits Limits
	// Encoding is that of the names that an archive does not mark as UTF-8. Empty means UTF-8.
	Encoding string
	// AnyNames keeps names that are not UTF-8. It is for Outputs, where such a
	// folder around the files does no harm, and such a file matches no test.
	AnyNames bool
	// Reserve is told of the memory that the list of files takes as it grows. Its error ends the upload.
	Reserve func(bytes int) error

	spool      *blob.Spool
	files      []File
	part       string
	entries    int
	deepestTar int
	// Archives and the files in them each have a budget of Limits.Bytes.
	packed, unpacked int64
}

// NewCollector returns a Collector that keeps contents in spool.
func NewCollector(spool *blob.Spool) *Collector {
	return &Collector{Limits: AdminLimits(), spool: spool, Reserve: func(int) error { return nil }}
}

// Files returns what was added, without litter. A name may come more than once.
func (c *Collector) Files() []File { return c.files }

var (
	archiveExtension     = regexp.MustCompile(`(?i)\.(zip|kpp|tar|tar\.gz|tgz)$`)
	unsupportedExtension = regexp.MustCompile(`(?i)\.(7z|rar|xz|bz2|zst)$`)
)

// Stem is an archive's name without its extension.
func Stem(name string) string { return archiveExtension.ReplaceAllString(name, "") }

// Add takes a loose file, whose name may hold folders, or a zip, kpp, tar or
// tar.gz, which it unpacks. A refusal is an *Error; any other error is r's or
// the disk's. After either, the upload is to be dropped.
func (c *Collector) Add(name string, r io.Reader) error {
	if !isLitter(name) && (c.Encoding != "" || !c.AnyNames) {
		decoded, err := PartName(name, c.Encoding)
		if err != nil {
			return err
		}
		name = decoded
	}
	clean, err := cleanPath(name)
	if err != nil {
		return err
	}
	if err := c.countEntries(1); err != nil {
		return err
	}
	if isLitter(clean) {
		return nil
	}
	c.part = clean
	source := bufio.NewReader(faultReader{r})
	switch {
	case strings.Contains(clean, "/"):
	case archiveExtension.MatchString(clean):
		// Only the likes of inputs.zip and outputs.zip need their names to tell their files apart.
		folder := Stem(clean)
		if roleOf(folder) == unmarked {
			folder = ""
		}
		return c.unpack(clean, folder, source, 1)
	case unsupportedExtension.MatchString(clean):
		return refuse(clean, "unsupported_archive", "%s is a kind of archive that cannot be read here: send a zip or a tar.gz", clean)
	case path.Ext(clean) == "" && (startsWith(source, zipMagic) || startsWith(source, gzipMagic)):
		return c.unpack(clean, "", source, 1)
	}
	if clean == "." {
		return refuse("", "no_file_name", "a file of the upload has no name")
	}
	return c.addFile(clean, source, 0)
}

// addFile takes a file that lies within depth archives.
func (c *Collector) addFile(name string, r io.Reader, depth int) error {
	// A package's attachment is for solvers to download as it is.
	if archiveExtension.MatchString(name) && !strings.Contains("/"+name, "/attachments/") {
		return c.unpack(name, Stem(name), bufio.NewReader(r), depth+1)
	}
	content, err := c.spool.Add(io.LimitReader(r, min(c.Limits.FileBytes, c.Limits.Bytes-c.unpacked)+1))
	if err != nil {
		return err
	}
	return c.keep(File{Name: name, Content: content})
}

func (c *Collector) keep(file File) error {
	if _, err := cleanPath(file.Name); err != nil {
		return err
	}
	if !c.AnyNames && !utf8.ValidString(file.Name) {
		return &Error{Findings: []problem.Finding{notUnicode(file.Name)}}
	}
	if err := c.checkSize(file.Name, file.Content.Size, 0); err != nil {
		return err
	}
	if err := c.reserve(len(file.Name) + len(file.Broken)); err != nil {
		return err
	}
	c.unpacked += file.Content.Size
	file.Part = c.part
	c.files = append(c.files, file)
	return nil
}

// checkSize refuses a file that would pass a limit, if it came after pending more bytes.
func (c *Collector) checkSize(name string, size, pending int64) error {
	if size > c.Limits.FileBytes {
		return tooLarge(name, "file_too_large", "%s is larger than the %d MiB that one file may be", name, c.Limits.FileBytes>>20)
	}
	if c.unpacked+pending+size > c.Limits.Bytes {
		return c.tooManyBytes()
	}
	return nil
}

func (c *Collector) tooManyBytes() error {
	return tooLarge(c.part, "upload_too_large", "unpacked, the upload is larger than the %d MiB allowed", c.Limits.Bytes>>20)
}

func (c *Collector) countEntries(n int) error {
	c.entries += n
	if c.entries > c.Limits.Entries {
		return tooLarge(c.part, "too_many_files", "the upload has more than the %d files and folders allowed", c.Limits.Entries)
	}
	return c.reserve(n * EntryBytes)
}

// EntryBytes is about what one entry takes in the list of files and in the spool's index, without its name.
const EntryBytes = 256

func (c *Collector) reserve(bytes int) error {
	if err := c.Reserve(bytes); err != nil {
		return fault{err}
	}
	return nil
}

// fault marks an error of the network or the disk, which comes out of a
// decompressor by the same way as one of the format.
type fault struct{ error }

func (f fault) Unwrap() error { return f.error }

type faultReader struct{ io.Reader }

func (r faultReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fault{err}
	}
	return n, err
}

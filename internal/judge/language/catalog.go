package language

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"

	"github.com/airjudge/airjudge/internal/base/must"
	"github.com/airjudge/airjudge/internal/base/text"
)

const (
	// FolderVariable names the operator's folder of language files.
	FolderVariable = "AIRJUDGE_LANGUAGE_DIR"
	defaultFolder  = "/etc/airjudge/languages"

	maxFileBytes = 64 << 10
	// lastRank is that of a language that gives none.
	lastRank = 1000
)

//go:embed builtin/*.yaml
var builtinFiles embed.FS

// Catalog is the built-in languages, with what an operator's folder makes of them.
type Catalog struct {
	Languages []Language
	// Files are the operator's, by their paths. One with a mistake has no effect.
	Files []Source
	// PassedOver are the other files in the folder.
	PassedOver []string
}

// Source is one file of a folder, or the folder itself where that cannot be read.
type Source struct {
	Path, ID string
	Mistake  error
}

// Known returns this process's catalog, which is read once.
var Known = sync.OnceValue(func() Catalog {
	folder := os.Getenv(FolderVariable)
	if _, err := os.Stat(defaultFolder); folder == "" && !errors.Is(err, fs.ErrNotExist) {
		folder = defaultFolder
	}
	return Read(folder)
})

// Read reads the built-in files and then, unless it is empty, a folder's.
func Read(folder string) Catalog {
	var builtin Catalog
	builtin.add(must.Get(fs.Sub(builtinFiles, "builtin")), "builtin")
	if err := builtin.Err(); err != nil {
		panic(err)
	}
	c := Catalog{Languages: builtin.Languages}
	if folder != "" {
		c.add(os.DirFS(folder), folder)
	}
	slices.SortStableFunc(c.Languages, func(a, b Language) int { return cmp.Compare(a.Rank, b.Rank) })
	return c
}

// Err names every mistake, or is nil.
func (c Catalog) Err() error {
	var mistakes []error
	for _, file := range c.Files {
		if file.Mistake != nil {
			mistakes = append(mistakes, fmt.Errorf("%s: %w", file.Path, file.Mistake))
		}
	}
	return errors.Join(mistakes...)
}

// FileOf returns the path of the operator's file for a language, or "".
func (c Catalog) FileOf(id string) string {
	if i := slices.IndexFunc(c.Files, func(file Source) bool { return file.ID == id }); i >= 0 {
		return c.Files[i].Path
	}
	return ""
}

// definition is a file that has been read, but not yet applied.
type definition struct {
	Source
	content []byte
	like    string
}

func (c *Catalog) add(files fs.FS, folder string) {
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		c.Files = append(c.Files, Source{Path: folder, Mistake: fmt.Errorf("the folder cannot be read: %w", errors.Unwrap(err))})
	}
	var waiting []definition
	for _, entry := range entries {
		name := entry.Name()
		extension := strings.ToLower(path.Ext(name))
		switch {
		case strings.HasPrefix(name, "."):
		case extension != ".yaml" && extension != ".yml":
			c.PassedOver = append(c.PassedOver, filepath.Join(folder, name))
		default:
			d := definition{Source: Source{Path: filepath.Join(folder, name), ID: strings.TrimSuffix(strings.ToLower(name), extension)}}
			d.Mistake = d.read(files, name)
			if slices.ContainsFunc(waiting, func(other definition) bool { return other.ID == d.ID }) {
				d.Mistake = fmt.Errorf("another file in the folder is also for %s", d.ID)
			}
			waiting = append(waiting, d)
		}
	}
	ids := map[string]bool{}
	for _, d := range waiting {
		ids[d.ID] = true
	}
	for len(waiting) > 0 {
		// A file goes after the one that it is like. Of a circle, the first goes first, and is told that it lacks the other.
		next := max(0, slices.IndexFunc(waiting, func(d definition) bool {
			return !slices.ContainsFunc(waiting, func(other definition) bool { return other.ID == d.like })
		}))
		d := waiting[next]
		waiting = slices.Delete(waiting, next, next+1)
		if d.Mistake == nil {
			d.Mistake = c.apply(d, ids)
		}
		c.Files = append(c.Files, d.Source)
	}
}

var idPattern = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,31}$`)

func (d *definition) read(files fs.FS, name string) error {
	if !idPattern.MatchString(d.ID) || d.ID == "none" {
		return errors.New("the file's name is the language's id, which is up to 32 of a-z, 0-9, '-' and '_', starts with a letter, and is not none")
	}
	info, err := fs.Stat(files, name)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileBytes {
		return fmt.Errorf("it must be a plain file of at most %d KiB", maxFileBytes>>10)
	}
	content, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	d.content = []byte(text.WithLF(string(text.Decode(content))))
	var alone Language
	err = decode(d.content, &alone)
	d.like = alone.Like
	return err
}

// decode sets the keys that content has, and leaves the rest of l as it is.
func decode(content []byte, l *Language) error {
	var anything any
	if err := yaml.Unmarshal(content, &anything); err == nil && anything == nil {
		return nil // A file of comments would otherwise clear l.
	}
	err := yaml.UnmarshalWithOptions(content, l, yaml.DisallowUnknownField())
	if located, ok := errors.AsType[yaml.Error](err); ok && located.GetToken() != nil {
		return fmt.Errorf("line %d: %s", located.GetToken().Position.Line, located.GetMessage())
	}
	return err
}

func (c *Catalog) index(id string) int {
	return slices.IndexFunc(c.Languages, func(l Language) bool { return l.ID == id })
}

// apply adds a language, or changes the one of that id. coming has the ids of the folder's files.
func (c *Catalog) apply(d definition, coming map[string]bool) error {
	l := Language{Rank: lastRank, Highlight: d.ID, Allowance: Allowance{Factor: 1, MemoryFactor: 1}}
	place := c.index(d.ID)
	switch base := c.index(d.like); {
	case base >= 0:
		l = c.Languages[base]
		// These say what the other language is, rather than how to run it.
		l.Name = ""
		l.Rank = lastRank
		l.Faster = ""
		l.Packages = Packages{Build: l.Packages.Build, Run: l.Packages.Run}
	case d.like != "":
		return fmt.Errorf("like: there is no language %.40q", d.like)
	case place >= 0:
		l = c.Languages[place]
	}
	if err := decode(d.content, &l); err != nil {
		return err
	}
	l.ID = d.ID
	if err := l.check(); err != nil {
		return err
	}
	if l.Faster != "" && c.index(l.Faster) < 0 && !coming[l.Faster] {
		return fmt.Errorf("faster: there is no language %.40q", l.Faster)
	}
	if place >= 0 {
		c.Languages[place] = l
	} else {
		c.Languages = append(c.Languages, l)
	}
	return nil
}

var (
	extensionPattern = regexp.MustCompile(`^\.[\w+-]+$`)
	variablePattern  = regexp.MustCompile(`^\w+=`)
)

// check names the first key that is missing or wrong.
func (l Language) check() error {
	required := map[string]string{
		"name": l.Name, "extensions": strings.Join(l.Extensions, ""), "install.tool": l.Install.Tool,
		"version": l.Version, "build": l.Build, "run": l.Run, "self_test": l.SelfTest,
	}
	maps.DeleteFunc(required, func(_, value string) bool { return strings.TrimSpace(value) != "" })
	if len(required) > 0 {
		return fmt.Errorf("it lacks %s", strings.Join(slices.Sorted(maps.Keys(required)), ", "))
	}
	for _, extension := range l.Extensions {
		if !extensionPattern.MatchString(extension) {
			return fmt.Errorf("extensions: %.40q must be a dot and a word, such as .pl", extension)
		}
	}
	for _, variable := range slices.Concat(l.Env, l.Warmup.Env, l.Faults.Env, l.Packages.ScriptEnv) {
		if !variablePattern.MatchString(variable) {
			return fmt.Errorf("env: %.40q must be NAME=value", variable)
		}
	}
	const mostFactor, mostExtraMS, mostExtraMiB = 100, 60_000, 4096
	a := l.Allowance
	isFactor := func(factor float64) bool { return factor >= 1 && factor <= mostFactor }
	_, knownHook := hooks[l.Hook]
	switch {
	case !isFactor(a.Factor) || !isFactor(a.MemoryFactor):
		return fmt.Errorf("allowance: time_factor and memory_factor must be from 1 to %d", mostFactor)
	case min(a.ExtraMS, a.ExtraMiB) < 0 || a.ExtraMS > mostExtraMS || a.ExtraMiB > mostExtraMiB:
		return fmt.Errorf("allowance: extra_ms must be from 0 to %d, and extra_mib from 0 to %d", mostExtraMS, mostExtraMiB)
	case !strings.ContainsAny(strings.TrimSpace(l.Run)[:1], "/$"):
		return errors.New("run must start with a full path or with $TOOL, since no shell looks it up")
	case l.Hook != "" && !knownHook:
		return fmt.Errorf("hook must be one of %s, not %.40q", strings.Join(slices.Sorted(maps.Keys(hooks)), ", "), l.Hook)
	case slices.ContainsFunc(l.Hints, func(h Hint) bool { return h.Text == "" || !h.Stderr.Given() && len(h.Source) == 0 }):
		return errors.New("hints: each needs its text, and stderr or source")
	}
	return l.Faults.check()
}

package icpc

import (
	"archive/zip"
	"cmp"
	"compress/flate"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/statement"
	"github.com/airjudge/airjudge/internal/judge/language"
)

// writer is the state of one Write. After an error it writes nothing more.
type writer struct {
	ctx      context.Context
	zip      *zip.Writer
	blobs    blob.Source
	problem  *problem.Problem
	revision *problem.Revision
	legacy   bool
	extras   extras
	written  map[string]bool
	// validatorNames has the name in the package of each input validator.
	validatorNames map[string]string
	err            error
}

// Write writes a problem as a zipped package of 2025-09, or as a legacy one
// where it has that format's graders. Read gives the same problem back.
func Write(ctx context.Context, out io.Writer, blobs blob.Source, p *problem.Problem, r *problem.Revision) error {
	return write(ctx, out, blobs, p, r, r.Scoring != nil && len(r.Scoring.Graders) > 0)
}

// WriteLegacy is Write for the tools and judges that know only the legacy format.
func WriteLegacy(ctx context.Context, out io.Writer, blobs blob.Source, p *problem.Problem, r *problem.Revision) error {
	return write(ctx, out, blobs, p, r, true)
}

// shortName names a package's folder, for which the format allows only letters and digits. airjudge.yaml has the slug.
func shortName(slug string) string {
	return cmp.Or(strings.NewReplacer("-", "", "_", "").Replace(slug), "problem")
}

func write(ctx context.Context, out io.Writer, blobs blob.Source, p *problem.Problem, r *problem.Revision, legacy bool) error {
	w := &writer{
		ctx: ctx, zip: zip.NewWriter(out), blobs: blobs, problem: p, revision: r, written: map[string]bool{},
		legacy: legacy,
		extras: extras{
			Slug: p.Slug, Engine: p.Engine, Draft: p.Draft, Accepts: p.Accepts, Feedback: p.Feedback, AttemptLimit: p.AttemptLimit,
			AllowancesMS: r.Limits.AllowancesMS, Raw: true, Scoring: r.Scoring, InputFormat: quoted(r.InputFormat),
		},
	}
	w.compressFast()
	w.yaml(problemYAML, "", w.metadata())
	w.text(".timelimit", decimal(float64(r.Limits.TimeMS)/1000)+"\n")
	w.writeStatements()
	w.writeChecker()
	w.writePrograms()
	w.writeOrigin()
	tests := w.writeTests()
	w.text(extrasYAML, "# What the package format cannot say. Other judges pass it over.\n"+w.marshal(w.extras)+"tests: |\n"+tests)
	if w.err != nil {
		return fmt.Errorf("export %s: %w", p.Slug, w.err)
	}
	return w.zip.Close()
}

// compressFast keeps one compressor for all files, since each has a megabyte of tables.
func (w *writer) compressFast() {
	compressor, _ := flate.NewWriter(nil, flate.BestSpeed) // The level is valid.
	w.zip.RegisterCompressor(zip.Deflate, func(out io.Writer) (io.WriteCloser, error) {
		compressor.Reset(out)
		return compressor, nil
	})
}

// settings are keys and values in the order that they are written.
type settings yaml.MapSlice

func (s *settings) set(key string, v any) { *s = append(*s, yaml.MapItem{Key: key, Value: v}) }

func (w *writer) metadata() settings {
	p := w.problem
	r := w.revision
	var metadata, limits settings
	if w.legacy {
		metadata.set("name", quoted(p.Title.In("en")))
		w.extras.Titles = quotedText(p.Title)
		w.extras.Languages = p.Languages
		w.legacyMetadata(&metadata)
	} else {
		metadata.set("problem_format_version", "2025-09")
		metadata.set("name", quotedText(p.Title))
		limits.set("time_limit", float64(r.Limits.TimeMS)/1000)
		// The limit must be a multiple of the resolution, which is a second unless given.
		if r.Limits.TimeMS%1000 != 0 {
			limits.set("time_resolution", float64(r.Limits.TimeMS)/1000)
		}
	}
	metadata.set("uuid", quoted(cmp.Or(r.Origin.UUID, derivedUUID(p))))
	w.describeCredit(&metadata)
	switch kinds := w.kinds(); {
	case !w.legacy && len(kinds) > 0 && r.Scoring != nil:
		metadata.set("type", append(kinds, "scoring"))
	case !w.legacy && len(kinds) > 0:
		metadata.set("type", kinds)
	case r.Scoring != nil:
		metadata.set("type", "scoring")
	}
	if r.Passes() > 1 {
		limits.set("validation_passes", r.Passes())
	}
	if len(p.Languages) > 0 && !w.legacy {
		codes := slices.Clone(p.Languages)
		for i, id := range codes {
			if l, _ := language.ByID(id); len(l.Packages.Codes) > 0 {
				codes[i] = l.Packages.Codes[0]
			}
		}
		metadata.set("languages", codes)
	}
	limits.set("memory", r.Limits.MemoryMiB)
	limits.set("output", r.Limits.OutputMiB)
	metadata.set("limits", yaml.MapSlice(limits))
	return metadata
}

// derivedUUID is the same for every export of a problem that came with none.
func derivedUUID(p *problem.Problem) string {
	id := sha256.Sum256(fmt.Appendf(nil, "%s %d", p.Slug, p.CreatedAt.UnixMicro()))
	return fmt.Sprintf("%x-%x-8%.3s-8%.3s-%x", id[:4], id[4:6], fmt.Sprintf("%x", id[6:8]), fmt.Sprintf("%x", id[8:10]), id[10:16])
}

func (w *writer) legacyMetadata(metadata *settings) {
	r := w.revision
	validation := append([]string{"custom"}, w.kinds()...)
	if needsCheckerScores(r.Scoring) {
		validation = append(validation, "score")
	}
	if len(r.Judges()) > 0 {
		metadata.set("validation", strings.Join(validation, " "))
	}
	if r.Scoring != nil && r.Scoring.Minimize {
		metadata.set("grading", map[string]string{"objective": "min"})
	}
}

func (w *writer) statementFolder() string {
	if w.legacy {
		return "problem_statement/"
	}
	return "statement/"
}

// writeStatements leaves a statement that is as its TeX, and the figures of that, to writeOrigin.
func (w *writer) writeStatements() {
	folder := w.statementFolder()
	statements := w.problem.Statement
	var inMarkdown, inTeX string
	for _, lang := range slices.Sorted(maps.Keys(statements)) {
		switch {
		case w.isAsItsTeX(lang):
			inTeX += statements[lang] + "\n"
		case statements[lang] == "":
		case w.legacy:
			inMarkdown += statements[lang] + "\n"
			w.writeAsTeX(lang, statements[lang])
		default:
			inMarkdown += statements[lang] + "\n"
			w.text(folder+"problem."+lang+".md", statements[lang])
		}
	}
	for _, file := range w.problem.Attachments {
		switch {
		case statement.IsImage(file.Name) && mentions(inMarkdown, file.Name):
			w.blob(folder+file.Name, file.Content)
		case statementFile.MatchString(file.Name) && mentions(inTeX, file.Name):
			w.blob(folder+file.Name, file.Content) // A PDF, whose link an import puts back.
		case mentions(inTeX, file.Name) && !mentions(inMarkdown, file.Name) && w.isInOrigin(file.Content):
		default:
			w.blob("attachments/"+file.Name, file.Content)
		}
	}
}

// quoted is text that is written in double quotes, whatever it looks like.
type quoted string

// MarshalYAML implements yaml.BytesMarshaler.
func (q quoted) MarshalYAML() ([]byte, error) { return fmt.Appendf(nil, "%q", string(q)), nil }

func quotedText(text problem.Text) map[string]quoted {
	all := map[string]quoted{}
	for lang, words := range text {
		all[lang] = quoted(words)
	}
	return all
}

func quotedList(words []string) []quoted {
	all := make([]quoted, len(words))
	for i, word := range words {
		all[i] = quoted(word)
	}
	return all
}

func (w *writer) marshal(v any) string {
	content, err := yaml.Marshal(v)
	if w.err == nil {
		w.err = err
	}
	return string(content)
}

func (w *writer) yaml(name, comment string, s settings) {
	w.text(name, comment+w.marshal(yaml.MapSlice(s)))
}

func (w *writer) text(name, content string) { w.copy(name, strings.NewReader(content)) }

func (w *writer) blob(name string, ref blob.Ref) {
	if w.err != nil {
		return
	}
	content, err := w.blobs.Open(w.ctx, ref)
	if err != nil {
		w.err = err
		return
	}
	defer content.Close()
	w.copy(name, content)
}

func (w *writer) copy(name string, content io.Reader) {
	if w.err == nil {
		w.err = w.ctx.Err()
	}
	if w.err != nil {
		return
	}
	w.written[name] = true
	header := &zip.FileHeader{Name: shortName(w.problem.Slug) + "/" + name, Method: zip.Deflate, Modified: w.revision.CreatedAt}
	mode := fs.FileMode(0o644)
	if base := path.Base(name); base == "build" || base == "run" {
		mode = 0o755
	}
	header.SetMode(mode)
	entry, err := w.zip.CreateHeader(header)
	if err != nil {
		w.err = err
		return
	}
	_, w.err = io.Copy(entry, content)
}

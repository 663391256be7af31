package archive

import (
	"encoding/xml"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
)

var polygonTest = regexp.MustCompile(`^tests/(\d+)(\.a)?$`)

// polygonCandidates returns nil unless files are a Polygon package, whose
// statements and checker tests are named just like its real tests.
func (p *Paired) polygonCandidates(spool *blob.Spool, files []File) []candidate {
	stripped, _ := StripTop(files)
	at := slices.IndexFunc(stripped, func(file File) bool { return file.Name == "problem.xml" })
	if at < 0 || !slices.ContainsFunc(stripped, func(file File) bool { return polygonTest.MatchString(file.Name) }) {
		return nil
	}
	var found []candidate
	for i, file := range stripped {
		parts := polygonTest.FindStringSubmatch(file.Name)
		switch {
		case parts == nil:
			p.Ignored = append(p.Ignored, files[i].Name)
		case parts[2] == "":
			found = append(found, candidate{File: files[i], role: input, key: parts[1]})
		default:
			found = append(found, candidate{File: files[i], role: answer, key: parts[1]})
		}
	}
	p.warnOfPolygonSettings(spool.Section(files[at].Content), found)
	return found
}

// polygonSettings is what matters here of a problem.xml.
type polygonSettings struct {
	Judging struct {
		InputFile  string `xml:"input-file,attr"`
		OutputFile string `xml:"output-file,attr"`
		Runs       int    `xml:"run-count,attr"`
		Sets       []struct {
			TimeMS      int   `xml:"time-limit"`
			MemoryBytes int64 `xml:"memory-limit"`
			Tests       int   `xml:"test-count"`
		} `xml:"testset"`
	} `xml:"judging"`
	Interactor *struct{} `xml:"assets>interactor"`
}

// maxPolygonSettings has room for the line that each of 20,000 tests takes.
const maxPolygonSettings = 4 << 20

func readPolygonSettings(r io.Reader) (settings polygonSettings, err error) {
	err = DecodeXML(r, &settings)
	return settings, err
}

// DecodeXML reads a problem.xml, in whichever encoding it names.
func DecodeXML(r io.Reader, into any) error {
	decoder := xml.NewDecoder(text.NewDecoder(io.LimitReader(r, maxPolygonSettings)))
	decoder.CharsetReader = func(label string, r io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return r, nil // Its byte-order mark has had it decoded.
		}
		encoding, err := text.Encoding(label)
		if err != nil {
			return nil, err
		}
		return encoding.NewDecoder().Reader(r), nil
	}
	return decoder.Decode(into)
}

// refusePolygon names each Polygon package among files whose tests are not an
// input with the answer to it. It looks in every folder, since a contest's package holds several.
func refusePolygon(spool *blob.Spool, files []File) []problem.Finding {
	var refusals []problem.Finding
	for _, file := range files {
		if !strings.EqualFold(path.Base(file.Name), "problem.xml") || file.Broken != "" {
			continue
		}
		settings, err := readPolygonSettings(spool.Section(file.Content))
		switch {
		case errors.Is(err, io.EOF): // It holds no XML at all.
		case err != nil:
			refusals = append(refusals, Finding(file.Name, "bad_xml",
				"%s cannot be read, so the problem may be interactive (%.200v): mend it, or upload the tests without it", file.Name, err))
		case settings.Interactor != nil:
			refusals = append(refusals, Finding(file.Name, "unsupported",
				"%s describes an interactive problem, whose tests are an interactor's input and not a solver's: import the package instead, which sets its interactor too", file.Name))
		case settings.Judging.Runs > 1:
			refusals = append(refusals, Finding(file.Name, "unsupported",
				"%s describes a problem whose programs run %d times on each test, which cannot be judged here", file.Name, settings.Judging.Runs))
		}
	}
	return refusals
}

// warnOfPolygonSettings tells the admin what an upload of tests leaves out.
func (p *Paired) warnOfPolygonSettings(r io.Reader, found []candidate) {
	settings, err := readPolygonSettings(r)
	if err != nil || len(settings.Judging.Sets) == 0 {
		return
	}
	set := settings.Judging.Sets[0]
	p.Warnings = append(p.Warnings, Finding("problem.xml", "settings_ignored",
		"an upload takes only the tests of a Polygon package: import it instead to get its limits (%d ms, %d MiB), checker, statement and solutions too", set.TimeMS, set.MemoryBytes>>20))
	for _, name := range []string{settings.Judging.InputFile, settings.Judging.OutputFile} {
		if name != "" && name != "stdin" && name != "stdout" {
			p.Warnings = append(p.Warnings, Finding("problem.xml", "file_io",
				"the package's programs use the file %.80s, but here they read standard input and write standard output: say so in the statement", name))
		}
	}
	if inputs := len(slices.DeleteFunc(slices.Clone(found), func(c candidate) bool { return c.role != input })); inputs < set.Tests {
		p.Warnings = append(p.Warnings, Finding("problem.xml", "tests_missing",
			"problem.xml counts %d tests, but only %d came: import the package instead, which generates the others", set.Tests, inputs))
	}
}

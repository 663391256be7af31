// Package roster reads class lists from spreadsheets, and writes CSV for them.
package roster

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/domain/problem"
)

// The limits on a roster.
const (
	MaxBytes    = 8 << 20
	MaxStudents = 5000
	// MaxFieldLength counts the characters of a display name, student number or email address.
	MaxFieldLength = 100

	// A sheet is read no further than this, which leaves room for a title and repeated headers.
	maxRows    = 2 * MaxStudents
	maxColumns = 256
	// maxCells counts each row up to its last cell that is not empty.
	maxCells = 1_000_000
)

// Student is one row of a roster. Only Name is never empty.
type Student struct {
	Line                                             int
	Name, DisplayName, StudentNumber, Email, Section string
}

// Roster is a class list. With any Errors, none of it should be imported.
type Roster struct {
	Students         []Student
	Errors, Warnings []problem.Finding
}

// sheet is the rows of a file that are not empty.
type sheet struct {
	name string
	rows []row
	// cells counts those of rows.
	cells int
	// fault says why the rows end before the file does.
	fault *problem.Finding
}

type row struct {
	line  int
	cells []string
}

// add keeps a row unless it is empty, and reports whether there is room for more.
func (s *sheet) add(line int, cells []string) bool {
	cells = cells[:min(len(cells), maxColumns)]
	for i := range cells {
		cells[i] = cleanCell(cells[i])
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	if len(cells) > 0 {
		s.rows = append(s.rows, row{line, slices.Clone(cells)})
		s.cells += len(cells)
	}
	if s.cells > maxCells {
		s.fault = tooManyCells()
	}
	if len(s.rows) > maxRows {
		s.fault = tooManyStudents()
	}
	return s.fault == nil
}

// Read takes .xlsx or CSV. Whatever is wrong with the file or the encoding is in Errors.
func Read(content []byte, encoding string) Roster {
	var r Roster
	if fault := r.read(content, encoding); fault != nil {
		return Roster{Errors: []problem.Finding{*fault}}
	}
	return r
}

func (r *Roster) read(content []byte, encoding string) *problem.Finding {
	var s sheet
	switch {
	case len(content) > MaxBytes:
		return finding(0, "file_too_large", "a roster may be at most %d MiB", MaxBytes>>20)
	case bytes.HasPrefix(content, []byte("\xd0\xcf\x11\xe0")):
		return finding(0, "bad_workbook", "this is an old .xls workbook, or one with a password: save it as .xlsx with no password, or as CSV")
	case bytes.HasPrefix(content, []byte("PK\x03\x04")):
		s = r.readWorkbook(content)
	default:
		s = readCSV(content, encoding)
	}
	if s.fault != nil {
		return s.fault
	}
	if len(s.rows) == 0 {
		return finding(0, "no_students", "the file is empty")
	}
	h := findHeader(s.rows)
	if len(h.columns) == 0 {
		return finding(s.rows[0].line, "no_header", "no row names the columns: the first has %.80q, and a header needs one of "+
			"username, name, student number and email (아이디, 이름, 학번, 이메일)", strings.Join(s.rows[0].cells, ", "))
	}
	return r.readStudents(h, s.rows[h.index+1:])
}

func finding(line int, code, format string, args ...any) *problem.Finding {
	return &problem.Finding{Line: line, Code: code, Message: fmt.Sprintf(format, args...)}
}

func tooManyStudents() *problem.Finding {
	return finding(0, "too_many_students", "a roster may list at most %d students: split it", MaxStudents)
}

func tooManyCells() *problem.Finding {
	return finding(0, "too_many_cells", "a roster may have at most %d cells, counting each row up to its last value: "+
		"delete the columns and sheets that it does not need", maxCells)
}

func (r *Roster) warn(line int, code, format string, args ...any) {
	r.Warnings = append(r.Warnings, *finding(line, code, format, args...))
}

package roster

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/airjudge/airjudge/internal/domain/account"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/problem"
)

func (r *Roster) readStudents(h header, rows []row) *problem.Finding {
	// A list that was made for printing repeats its header on each page.
	rows = slices.DeleteFunc(rows, func(candidate row) bool { return slices.Equal(candidate.cells, h.cells) })
	rows = r.withoutTotals(h, rows)
	h.resolveBareColumns(rows)
	switch {
	case len(rows) == 0:
		return finding(h.line, "no_students", "no student is listed beneath the header on line %d", h.line)
	case len(rows) > MaxStudents:
		return tooManyStudents()
	case !h.has(userName) && !h.has(studentNumber) && !h.has(email):
		return finding(h.line, "no_user_names", "the header on line %d has no column to take user names from: "+
			"add username, student number or email (아이디, 학번, 이메일)", h.line)
	}
	r.warnOfUnreadColumns(h, rows)
	byName := map[string]Student{}
	byNumber := map[string]Student{}
	for _, source := range rows {
		student, fault := h.student(source)
		if fault != nil {
			r.Errors = append(r.Errors, *fault)
			continue
		}
		if first, repeated := byName[student.Name]; repeated {
			r.reportRepeat(first, student)
			continue
		}
		if h.has(userName) && h.cell(source, userName) == "" {
			r.warn(student.Line, "no_user_name", "line %d has no user name, so it gets %q", student.Line, student.Name)
		}
		if first, shared := byNumber[student.StudentNumber]; shared && student.StudentNumber != "" {
			r.warn(student.Line, "shared_number", "lines %d and %d have the same student number, %q", first.Line, student.Line, student.StudentNumber)
		}
		byName[student.Name] = student
		byNumber[student.StudentNumber] = student
		r.Students = append(r.Students, student)
	}
	return nil
}

func (r *Roster) reportRepeat(first, again Student) {
	firstLine := first.Line
	first.Line = again.Line
	if first == again {
		r.warn(again.Line, "repeated_row", "line %d repeats line %d, and is passed over", again.Line, firstLine)
		return
	}
	r.Errors = append(r.Errors, *finding(again.Line, "repeated_name", "lines %d and %d both have the user name %q", firstLine, again.Line, again.Name))
}

var (
	roundedNumber = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d+$`)
	wholeNumber   = regexp.MustCompile(`^(\d+)\.0$`)
)

func (h header) student(r row) (Student, *problem.Finding) {
	s := Student{
		Line:          r.line,
		DisplayName:   cmp.Or(h.cell(r, displayName), fullName(h.cell(r, givenName), h.cell(r, familyName))),
		StudentNumber: wholeNumber.ReplaceAllString(h.cell(r, studentNumber), "$1"),
		Email:         h.cell(r, email),
		Section:       wholeNumber.ReplaceAllString(h.cell(r, section), "$1"),
	}
	name, _, _ := strings.Cut(cmp.Or(h.cell(r, userName), s.StudentNumber, s.Email), "@")
	longest := max(utf8.RuneCountInString(s.DisplayName), utf8.RuneCountInString(s.StudentNumber), utf8.RuneCountInString(s.Email))
	switch {
	case len(r.cells) > len(h.cells):
		return s, finding(r.line, "extra_cells", "line %d has more cells than the header: name that column, or put quotes around a cell with a separator in it", r.line)
	case roundedNumber.MatchString(s.StudentNumber) || roundedNumber.MatchString(name):
		return s, finding(r.line, "rounded_number", "a spreadsheet has rounded a long number on line %d to the likes of 2.02E+11: format its column as text, and type or paste it again", r.line)
	case longest > MaxFieldLength:
		return s, finding(r.line, "too_long", "line %d has a cell of %d characters, and at most %d are allowed", r.line, longest, MaxFieldLength)
	case utf8.RuneCountInString(s.Section) > course.MaxSectionLength:
		return s, finding(r.line, "too_long", "the section on line %d has more than %d characters", r.line, course.MaxSectionLength)
	case name == "":
		return s, finding(r.line, "no_user_name", "line %d (%.80q) has no user name, student number or email", r.line, strings.Join(r.cells, ", "))
	}
	cleaned, err := account.CleanName(name)
	if err != nil {
		return s, finding(r.line, "bad_user_name", "on line %d, %v", r.line, err)
	}
	s.Name = cleaned
	return s, nil
}

func fullName(given, family string) string {
	if first, _ := utf8.DecodeRuneInString(family); unicode.In(first, unicode.Hangul, unicode.Han) {
		return family + given
	}
	return strings.TrimSpace(given + " " + family)
}

// textMarker matches the two ways that exports keep 007 from becoming 7, and the guard of WriteCSV.
var textMarker = regexp.MustCompile(`^="(.*)"$|^'([\d=+\-@].*)$`)

// cleanCell drops what cannot be seen in a spreadsheet.
func cleanCell(cell string) string {
	if cell == "" {
		return ""
	}
	cell = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == '\u200b' || r == '\ufeff' || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, cell)
	return textMarker.ReplaceAllString(norm.NFC.String(strings.Join(strings.Fields(cell), " ")), "$1$2")
}

const (
	totalWords = `(grand ?|sub-?)?totals?|sum|count|average|mean|points possible|` +
		`합 ?계|총 ?계|소 ?계|총 ?합계?|총 ?원|총 ?인원|인원|평 ?균|총|계`
	// A count is short, and has no leading zero. So a student number is none.
	count = `(0|[1-9]\d{0,3})([.,]\d+)? ?(명|%|students?)?`
)

var (
	totalLabel = regexp.MustCompile(`(?i)^(` + totalWords + `)( students| 학생 ?수?)? ?:? ?(` + count + `)?$`)
	countCell  = regexp.MustCompile(`(?i)^` + count + `$`)
	figureCell = regexp.MustCompile(`^[-\d.,% ]*$`)
)

// withoutTotals drops the rows that sum a list up.
func (r *Roster) withoutTotals(h header, rows []row) []row {
	sums := map[int]int{}
	return slices.DeleteFunc(rows, func(candidate row) bool {
		if !h.isTotal(candidate, sums) {
			for place, cell := range candidate.cells {
				number, _ := strconv.Atoi(cell) // Any other cell adds nothing.
				sums[place] += number
			}
			return false
		}
		r.warn(candidate.line, "total_row", "line %d (%.80q) is taken for a total and not for a student, and is passed over",
			candidate.line, strings.Join(candidate.cells, ", "))
		return true
	})
}

// isTotal wants a label with nothing but figures beside it, since Sum and 계 are names too.
// sums are those of the columns above: a spreadsheet's total row adds up student numbers too.
func (h header) isTotal(r row, sums map[int]int) bool {
	labelled := false
	for place, cell := range r.cells {
		switch {
		case cell == "" || countCell.MatchString(cell) || cell == strconv.Itoa(sums[place]):
		case totalLabel.MatchString(cell):
			labelled = true
		case h.reads(place) || !figureCell.MatchString(cell):
			return false
		}
	}
	return labelled
}

func (h header) reads(place int) bool {
	return slices.Contains(slices.Collect(maps.Values(h.columns)), place)
}

// warnOfUnreadColumns names the columns that hold something and go into no account, as one with a misspelt heading does.
func (r *Roster) warnOfUnreadColumns(h header, rows []row) {
	var unread []string
	for place, heading := range h.cells {
		filled := slices.ContainsFunc(rows, func(r row) bool { return place < len(r.cells) && r.cells[place] != "" })
		// A bare "name" or "id" is left over where another column has its meaning.
		leftOver := h.isAt(bareName, place) || h.isAt(bareID, place)
		switch {
		case !filled || h.reads(place) && !leftOver:
		case heading == "":
			unread = append(unread, fmt.Sprintf("column %d, which has no heading", place+1))
		default:
			unread = append(unread, fmt.Sprintf("%.40q", heading))
		}
	}
	if len(unread) > 0 {
		r.warn(h.line, "unknown_column", "these columns are not read: %.1000s. To have one read, head it "+
			"username, name, student number, email or section (아이디, 이름, 학번, 이메일, 분반)", strings.Join(unread, "; "))
	}
}

func (h header) isAt(c column, place int) bool { return h.has(c) && h.columns[c] == place }

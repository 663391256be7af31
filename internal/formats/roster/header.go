package roster

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// column is what a header's cell says of the cells beneath it.
type column int

const (
	userName column = iota + 1
	displayName
	givenName
	familyName
	studentNumber
	email
	section
	// A bare "name" or "id" means different things in different lists.
	bareName
	bareID
)

var headings = func() map[string]column {
	all := map[string]column{}
	for c, words := range map[column]string{
		userName:      "username user userid login loginid loginname sisloginid account handle netid 아이디 계정 사용자 사용자명 사용자이름 사용자id",
		displayName:   "displayname fullname realname studentname student 이름 성명 학생명 학생이름 학생 표시이름",
		givenName:     "firstname givenname forename first",
		familyName:    "lastname familyname surname last 성",
		studentNumber: "studentnumber studentno studentnum studentid idnumber sisuserid sid matriculationnumber rollnumber rollno 학번 학생번호",
		email:         "email emailaddress mail 이메일 메일 이메일주소 전자우편",
		section:       "section sections sectionno sectionnumber sectionname classsection 분반 분반번호 분반명 반",
		bareName:      "name",
		bareID:        "id",
	} {
		for word := range strings.FieldsSeq(words) {
			all[word] = c
		}
	}
	return all
}()

var aside = regexp.MustCompile(`\(.*\)`)

// columnOf reads "Student No.", "student_no" and "학번 (필수)" alike.
func columnOf(cell string) column {
	const longest = 100
	if len(cell) > longest {
		return 0
	}
	cell = strings.ReplaceAll(aside.ReplaceAllString(norm.NFKC.String(cell), ""), "#", "no")
	return headings[strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, cell)]
}

// header is the row that names the columns.
type header struct {
	row
	index int
	// columns gives the place of each known column.
	columns map[column]int
}

// findHeader takes the row near the top that names the most columns, since a title may name one by chance.
func findHeader(rows []row) header {
	const searched = 50
	var best header
	for index, r := range rows[:min(len(rows), searched)] {
		h := header{row: r, index: index, columns: map[column]int{}}
		for place, cell := range r.cells {
			if c := columnOf(cell); c != 0 && !h.has(c) {
				h.columns[c] = place
			}
		}
		if len(h.columns) > len(best.columns) {
			best = h
		}
	}
	return best
}

func (h header) has(c column) bool {
	_, ok := h.columns[c]
	return ok
}

func (h header) cell(r row, c column) string {
	if place, ok := h.columns[c]; ok && place < len(r.cells) {
		return r.cells[place]
	}
	return ""
}

var (
	likeUserName = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]*$`)
	likeNumber   = regexp.MustCompile(`^\d`)
)

// resolveBareColumns decides what a bare "name" and a bare "id" are, by the other columns and by what they hold.
func (h header) resolveBareColumns(rows []row) {
	if h.mostly(rows, bareID, likeNumber) {
		h.rename(bareID, studentNumber)
	} else {
		h.rename(bareID, userName)
	}
	// Beside 성, 이름 is the given name.
	if h.has(familyName) && h.cell(h.row, displayName) == "이름" {
		h.rename(displayName, givenName)
	}
	if h.has(displayName) || !h.has(studentNumber) && !h.has(email) || h.mostly(rows, bareName, likeUserName) {
		h.rename(bareName, userName)
	}
	h.rename(bareName, displayName)
}

// rename does nothing where the header has the other column already.
func (h header) rename(from, to column) {
	if h.has(from) && !h.has(to) {
		h.columns[to] = h.columns[from]
		delete(h.columns, from)
	}
}

func (h header) mostly(rows []row, c column, pattern *regexp.Regexp) bool {
	lead := 0
	for _, r := range rows {
		if cell := h.cell(r, c); pattern.MatchString(cell) {
			lead++
		} else if cell != "" {
			lead--
		}
	}
	return lead > 0
}

package roster

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/base/list"
)

// WritePasswords writes the file of first passwords, with a row for each student who was given one.
func WritePasswords(w io.Writer, students []wire.RosterStudent) error {
	rows := [][]string{{"user", "name", "student number", "email", "password"}}
	for _, s := range students {
		if s.Password != nil {
			rows = append(rows, []string{s.Name, s.DisplayName, s.StudentNumber, s.Email, *s.Password})
		}
	}
	return WriteCSV(w, rows)
}

// WriteCSV writes rows so that Excel shows each cell as it is here, and runs none as a formula.
func WriteCSV(w io.Writer, rows [][]string) error {
	// Without a byte-order mark, Excel reads UTF-8 in the system's code page.
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return fmt.Errorf("write CSV: %w", err)
	}
	writer := csv.NewWriter(w)
	writer.UseCRLF = true
	for _, cells := range rows {
		if err := writer.Write(list.Map(cells, guard)); err != nil {
			return fmt.Errorf("write CSV: %w", err)
		}
	}
	writer.Flush()
	if err := writer.Error(); err != nil {
		return fmt.Errorf("write CSV: %w", err)
	}
	return nil
}

var (
	// A negative number is no formula. Plain words and counts are here for speed: a table of grades has a million.
	harmless = regexp.MustCompile(`^(?:-\d+(?:\.\d+)?|[a-z_]*|0|[1-9]\d{0,8})$`)
	// Where the list separator is a semicolon, Excel starts a cell after one, quoted or not.
	formulaStart = regexp.MustCompile(`(^|[;\t\r\n])([\s\pZ"]*[=+\-@＝＋－＠])`)
	// Excel would drop the zeros of 007, round a long number, and take 12e3 for a number and 3/4 or mar1 for a date.
	misread = regexp.MustCompile(`(?i)^(0\d+|\d{12,}|\d+e\d+|\d+[-/]\d+([-/]\d+)?|(jan|feb|mar|march|apr|april|may|jun|june|jul|july|aug|sep|oct|nov|dec)-?\d+)$`)
)

func guard(cell string) string {
	switch {
	case harmless.MatchString(cell):
		return cell
	case misread.MatchString(cell):
		// A tab keeps the cell as text and does not show. The usual ="007" is a formula.
		return cell + "\t"
	}
	return formulaStart.ReplaceAllString(cell, "$1'$2")
}

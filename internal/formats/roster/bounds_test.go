//go:build unix

package roster_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/airjudge/airjudge/internal/formats/archive/archivetest"
	"github.com/airjudge/airjudge/internal/formats/roster"
	"github.com/airjudge/airjudge/internal/testenv"
)

// workbookWith is a new workbook with these rows, shared strings and styles.
func workbookWith(t *testing.T, rows, texts, styles string) string {
	t.Helper()
	const namespace = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">`
	return string(archivetest.Unzip(t, []byte(save(t, excelize.NewFile()))).With(archivetest.Files{
		"xl/worksheets/sheet1.xml": "<worksheet" + namespace + "<sheetData>" + rows + "</sheetData></worksheet>",
		"xl/sharedStrings.xml":     "<sst" + namespace + texts + "</sst>",
		"xl/styles.xml":            "<styleSheet" + namespace + styles + "</styleSheet>",
	}).Zip(t))
}

func TestSmallFilesThatWouldGrowAreRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads workbooks up to their limits")
	}
	const sharedCell = `<c t="s"><v>0</v></c>`
	longText := "<si><t>" + strings.Repeat("x", 30_000) + "</t></si>"
	for what, c := range map[string]struct{ content, says string }{
		"commas":                 {strings.Repeat(",", roster.MaxBytes), "64 KiB"},
		"commas between quotes":  {strings.Repeat("\"\n\",,,,,", 1<<20), "64 KiB"},
		"empty rows":             {strings.Repeat(",\n", roster.MaxBytes/2), "lines"},
		"wide rows":              {strings.Repeat(strings.Repeat(",", 255)+"a\n", 9000), "cells"},
		"styles":                 {workbookWith(t, "", "", "<cellXfs>"+strings.Repeat("<xf/>", 4_000_000)+"</cellXfs>"), "styles"},
		"attributes":             {workbookWith(t, "", "", "<cellXfs"+strings.Repeat(` a=""`, 4_000_000)+"/>"), "256 KiB"},
		"nesting":                {workbookWith(t, strings.Repeat("<c>", 1_000_000), "", ""), "nested"},
		"cells in column XFD":    {workbookWith(t, strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 20_000), "", ""), "cells"},
		"one text across a row":  {workbookWith(t, "<row>"+strings.Repeat(sharedCell, 16_000)+"</row>", longText, ""), "text"},
		"one row given again":    {workbookWith(t, strings.Repeat(`<row r="1">`+sharedCell+"</row>", 16_000), longText, ""), "text"},
		"one text down a column": {workbookWith(t, strings.Repeat("<row>"+sharedCell+"</row>", 9000), longText, ""), "text"},
	} {
		testenv.Bounded(t, 256, what, func() {
			if errs := read(c.content, "").Errors; len(errs) != 1 || !strings.Contains(errs[0].Message, c.says) {
				t.Errorf("%s: got %.300v, want an error that mentions %q", what, errs, c.says)
			}
		})
	}
}

func TestTheLargestClassWithStrayCellsAndStylesIsRead(t *testing.T) {
	var rows strings.Builder
	rows.WriteString(`<row><c t="s"><v>0</v></c></row>`)
	for i := range roster.MaxStudents {
		fmt.Fprintf(&rows, "<row><c><v>%d</v></c></row>", 20260000+i)
	}
	rows.WriteString(`<row><c r="XFD5002"><v>1</v></c></row>`)
	styles := "<cellXfs>" + strings.Repeat("<xf><alignment/></xf>", excelize.MaxCellStyles) + "</cellXfs>"
	if r := read(workbookWith(t, rows.String(), "<si><t>학번</t></si>", styles), ""); len(r.Students) != roster.MaxStudents || len(r.Errors) > 0 {
		t.Errorf("got %d students and the errors %v", len(r.Students), r.Errors)
	}
}

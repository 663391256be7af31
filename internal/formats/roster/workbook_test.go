package roster_test

import (
	"errors"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/airjudge/airjudge/internal/formats/roster"
)

func save(t *testing.T, book *excelize.File, errs ...error) string {
	t.Helper()
	content, err := book.WriteToBuffer()
	if err := errors.Join(append(errs, err)...); err != nil {
		t.Fatal(err)
	}
	return content.String()
}

func TestWorkbookNumbersKeepTheirDigits(t *testing.T) {
	book := excelize.NewFile()
	format := func(cell, code string) error {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
		return errors.Join(err, book.SetCellStyle("Sheet1", cell, cell, style))
	}
	r := read(save(t, book,
		book.SetCellStr("Sheet1", "B1", "2학년 3반"),
		book.MergeCell("Sheet1", "B1", "C1"),
		book.SetSheetRow("Sheet1", "B3", &[]any{"학번", "이름"}),
		book.SetSheetRow("Sheet1", "B4", &[]any{"00123", "김민아"}),
		book.SetSheetRow("Sheet1", "B6", &[]any{45, "B"}), format("B6", "00000"),
		book.SetSheetRow("Sheet1", "B7", &[]any{2023123456789, "C"}),
		book.SetSheetRow("Sheet1", "B8", &[]any{20231234, "D"}), format("B8", "#,##0"),
		book.SetSheetRow("Sheet1", "B9", &[]any{202312345678, "E"}), format("B9", "0.00E+00"),
	), "")
	var want []roster.Student
	for _, s := range [][2]string{{"00123", "김민아"}, {"00045", "B"}, {"2023123456789", "C"}, {"20231234", "D"}, {"202312345678", "E"}} {
		want = append(want, roster.Student{Name: s[0], StudentNumber: s[0], DisplayName: s[1]})
	}
	wantStudents(t, r, want)
	if len(r.Students) > 1 && r.Students[1].Line != 6 {
		t.Errorf("the second student is on line %d, want 6", r.Students[1].Line)
	}
}

func TestWorkbookTakesFirstVisibleSheetWithHeader(t *testing.T) {
	book := excelize.NewFile()
	list := func(name string) error {
		_, err := book.NewSheet(name)
		return errors.Join(err, book.SetSheetCol(name, "A1", &[]any{"username", name}))
	}
	r := read(save(t, book,
		book.SetCellStr("Sheet1", "A1", "How to use this workbook"),
		list("old"), list("monday"), list("friday"), book.SetSheetVisible("old", false),
	), "")
	wantStudents(t, r, []roster.Student{{Name: "monday"}})
	if len(r.Warnings) != 1 || r.Warnings[0].Code != "sheet_ignored" {
		t.Errorf("warnings: %v", r.Warnings)
	}
}

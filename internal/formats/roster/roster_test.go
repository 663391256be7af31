package roster_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/account"
	"github.com/airjudge/airjudge/internal/formats/roster"
)

const clean = "username,display name,student number\nmina,김민아,00123\njun,Jun Park,20240007\n"

var class = []roster.Student{
	{Name: "mina", DisplayName: "김민아", StudentNumber: "00123"},
	{Name: "jun", DisplayName: "Jun Park", StudentNumber: "20240007"},
}

func read(content, encoding string) roster.Roster { return roster.Read([]byte(content), encoding) }

func wantStudents(t *testing.T, r roster.Roster, want []roster.Student) {
	t.Helper()
	if diff := cmp.Diff(want, r.Students, cmpopts.IgnoreFields(roster.Student{}, "Line")); diff != "" || len(r.Errors) > 0 {
		t.Errorf("errors %v; students (-want +got):\n%s", r.Errors, diff)
	}
}

func encode(t *testing.T, e encoding.Encoding, content string) string {
	t.Helper()
	encoded, err := e.NewEncoder().String(content)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestCSVAsSpreadsheetsSaveIt(t *testing.T) {
	tabs := strings.ReplaceAll(clean, ",", "\t")
	for name, content := range map[string]string{
		"clean":              clean,
		"semicolons":         strings.ReplaceAll(clean, ",", ";"),
		"tabs":               tabs,
		"spaces":             strings.ReplaceAll(clean, ",", " , "),
		"CRLF and mark":      "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                 strings.ReplaceAll(clean, "\n", "\r"),
		"Unicode text":       encode(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), tabs),
		"decomposed Hangul":  norm.NFD.String(clean),
		"separator line":     "sep=;\n" + strings.ReplaceAll(clean, ",", ";"),
		"title":              "Algorithms; spring, room 2,,\nName:,Prof. Lee\n,,\n" + clean,
		"empty rows":         strings.ReplaceAll(clean, "\n", "\n,,\n\n"),
		"empty first column": "," + strings.ReplaceAll(clean, "\n", ",\n,"),
		"repeated header":    strings.Replace(clean, "jun,", "username,display name,student number\njun,", 1),
		"other headings":     "No.,STUDENT_ID,Full Name,Log-in,Notes\n1,00123,김민아,Mina,\"late,\ntwice\"\n2,20240007,Jun Park,JUN,\n",
		"Korean headings":    "학번 (필수),성 명,아이디\n00123,김민아,mina\n20240007,Jun Park,jun\n",
		"the API's headings": "name,display_name,student_number\nmina,김민아,00123\njun,Jun Park,20240007\n",
		"split names":        "Last name,First name,Username,ID\n김,민아,mina,00123\nPark,Jun,jun,20240007\n",
		"numbers as text":    "user,name,student #\nmina,김민아,=\"00123\"\njun,Jun\u00a0Park,'20240007\n",
		"a number as float":  strings.Replace(clean, "20240007", "20240007.0", 1),
	} {
		t.Run(name, func(t *testing.T) { wantStudents(t, read(content, ""), class) })
	}
}

func TestWhereUserNamesComeFrom(t *testing.T) {
	for content, want := range map[string]roster.Student{
		"학번,분반\n20260001,02\n":                    {Name: "20260001", StudentNumber: "20260001", Section: "02"},
		"User;SECTION\nmina; Lab  A \n":           {Name: "mina", Section: "Lab A"},
		"학번,이름\n00123,김민아":                        {Name: "00123", DisplayName: "김민아", StudentNumber: "00123"},
		"학번,성,이름\n00123,김,민아":                     {Name: "00123", DisplayName: "김민아", StudentNumber: "00123"},
		"ID,Name\n00123,Mina":                     {Name: "00123", DisplayName: "Mina", StudentNumber: "00123"},
		"ID,Name\nmkim,Mina":                      {Name: "mkim", DisplayName: "Mina"},
		"name,student id\nmina,00123":             {Name: "mina", StudentNumber: "00123"},
		"name\nMina":                              {Name: "mina"},
		"Name,E-mail\nMina \"M\" Kim,M.K@x.test":  {Name: "m.k", DisplayName: `Mina "M" Kim`, Email: "M.K@x.test"},
		"user;name\nmina;Kim, Mina":               {Name: "mina", DisplayName: "Kim, Mina"},
		"user,name\nmina,\"Kim,\x1b\u202e Mina\"": {Name: "mina", DisplayName: "Kim, Mina"},
	} {
		wantStudents(t, read(content, ""), []roster.Student{want})
	}
}

func TestEncodingOption(t *testing.T) {
	content := encode(t, korean.EUCKR, clean)
	for _, name := range []string{"euc-kr", "EUC-KR", "cp949"} {
		wantStudents(t, read(content, name), class)
	}
	wantStudents(t, read("\ufeff"+clean, "euc-kr"), class)
}

func TestRefusals(t *testing.T) {
	var crowd strings.Builder
	for i := range roster.MaxStudents + 1 {
		fmt.Fprintf(&crowd, "s%d\n", i)
	}
	for _, c := range []struct {
		content, encoding, code string
		line                    int
		says                    string
	}{
		{encode(t, korean.EUCKR, clean), "", "not_unicode", 2, "encoding option (euc-kr"},
		{clean, "euc-kr", "wrong_encoding", 2, "euc-kr"},
		{clean, "klingon", "unknown_encoding", 0, "klingon"},
		{"\n,,\n", "", "no_students", 0, "empty"},
		{"user,name\n", "", "no_students", 1, "header"},
		{"mina,123\n", "", "no_header", 1, "student number"},
		{"이름,학과\n김민아,전산\n", "", "no_user_names", 1, "학번"},
		{"user\n\nmina\nmi na\n", "", "bad_user_name", 4, "mi na"},
		{"user,name\n,Mina\n", "", "no_user_name", 2, "Mina"},
		{"user,name\nmina,A\nMINA,B\n", "", "repeated_name", 3, "lines 2 and 3"},
		{"user,name\nmina,Kim, Mina\n", "", "extra_cells", 2, "quotes"},
		{"user,name,학번,notes\nmina,Kim, Mina,007,late\n", "", "extra_cells", 2, "quotes"},
		{"user,notes\nmina,\"late\njun,\n", "", "bad_quote", 2, "not closed"},
		{"학번\n2.02312E+11\n", "", "rounded_number", 2, "as text"},
		{"user,name\nmina," + strings.Repeat("가", 101), "", "too_long", 2, "100"},
		{"user\n" + crowd.String(), "", "too_many_students", 0, "5000"},
		{strings.Repeat("a", roster.MaxBytes+1), "", "file_too_large", 0, "8 MiB"},
		{"\xd0\xcf\x11\xe0\xa1\xb1", "", "bad_workbook", 0, ".xls"},
		{"PK\x03\x04 cut short", "", "bad_workbook", 0, ".xlsx"},
	} {
		errs := read(c.content, c.encoding).Errors
		if len(errs) != 1 || errs[0].Code != c.code || errs[0].Line != c.line || !strings.Contains(errs[0].Message, c.says) {
			t.Errorf("%.40q: got %v, want %s on line %d, saying %q", c.content, errs, c.code, c.line, c.says)
		}
	}
}

func TestWarnings(t *testing.T) {
	for _, c := range []struct {
		row, code string
		students  int
	}{{"mina,김민아,00123", "repeated_row", 2}, {"min,Min,00123", "shared_number", 3}, {",Min,77", "no_user_name", 3}} {
		if r := read(clean+c.row, ""); len(r.Students) != c.students || len(r.Warnings) != 1 || r.Warnings[0].Code != c.code || r.Warnings[0].Line != 4 {
			t.Errorf("%s: got %+v", c.row, r)
		}
	}
}

func TestWriteCSV(t *testing.T) {
	for cell, want := range map[string]string{
		"김민아": "김민아", "87.5": "87.5", "-2.5": "-2.5", "0": "0", "20240007": "20240007", "": "", "Kim-Lee, \"M\"": "Kim-Lee, \"M\"",
		"00123": "00123\t", "202312345678": "202312345678\t", "3/4": "3/4\t", "jun1": "jun1\t", "12e3": "12e3\t",
		"=1+1": "'=1+1", "+A1": "'+A1", "-1+A1": "'-1+A1", "@SUM(A1)": "'@SUM(A1)", " =A1": "' =A1", "\t=A1": "'\t=A1", "x;=A1": "x;'=A1",
	} {
		var out bytes.Buffer
		if err := roster.WriteCSV(&out, [][]string{{"first", cell}}); err != nil {
			t.Fatal(err)
		}
		body, marked := strings.CutPrefix(out.String(), "\ufeff")
		got, err := csv.NewReader(strings.NewReader(body)).Read()
		if err != nil || !marked || !strings.HasSuffix(body, "\r\n") || got[1] != want {
			t.Errorf("%q was written as %q (%v), want the cell %q", cell, out.String(), err, want)
		}
	}
}

func TestWrittenCSVReadsBack(t *testing.T) {
	var out bytes.Buffer
	if err := roster.WriteCSV(&out, [][]string{{"name", "display_name", "student_number"}, {"jun1", "=김", "007"}}); err != nil {
		t.Fatal(err)
	}
	wantStudents(t, read(out.String(), ""), []roster.Student{{Name: "jun1", DisplayName: "=김", StudentNumber: "007"}})
}

func FuzzRead(f *testing.F) {
	f.Add(clean)
	f.Add("title\r학번;성;이름\r=\"01\";\"a\nb\";c")
	f.Fuzz(func(t *testing.T, content string) {
		r := read(content, "")
		if len(r.Students) == 0 && len(r.Errors) == 0 {
			t.Fatal("neither a student nor an error")
		}
		for _, s := range r.Students {
			if name, err := account.CleanName(s.Name); err != nil || name != s.Name || !text.Storable(s.DisplayName+s.StudentNumber+s.Email) {
				t.Fatalf("unfit to store: %+v", s)
			}
		}
	})
}

package roster_test

import (
	"strings"
	"testing"
)

func TestATotalIsNoStudent(t *testing.T) {
	for _, total := range []string{"Total", "TOTAL,,2", "Total,,20240130", ",Total:,2", "Total: 2 students", "합계,2명", "총 2명", "Average,,87.5", ",Points Possible"} {
		r := read(clean+total+"\n", "")
		wantStudents(t, r, class)
		if len(r.Warnings) != 1 || r.Warnings[0].Code != "total_row" || r.Warnings[0].Line != 4 {
			t.Errorf("%s: the warnings are %v", total, r.Warnings)
		}
	}
	for _, student := range []string{"sum,Sum Lee,7", "total,,20240008", "kye,계,9", "count,,007"} {
		if r := read(clean+student+"\n", ""); len(r.Students) != 3 || len(r.Warnings) > 0 {
			t.Errorf("%s: got %+v", student, r)
		}
	}
}

func TestColumnsThatAreNotReadAreNamed(t *testing.T) {
	for content, want := range map[string]string{
		"username,emial,Notes\nmina,m@x.test,\n":      `not read: "emial".`,
		"email,mail\nm@x.test,k@x.test\n":             `not read: "mail".`,
		"username,,email\nmina,Mina,m@x.test\n":       "not read: column 2, which has no heading.",
		"username,student number,id\nmina,00123,77\n": `not read: "id".`,
	} {
		r := read(content, "")
		if len(r.Students) != 1 || len(r.Warnings) != 1 || r.Warnings[0].Code != "unknown_column" || !strings.Contains(r.Warnings[0].Message, want) {
			t.Errorf("%q: got %+v, want a warning with %q", content, r, want)
		}
	}
}

func TestLinesAreCountedWhateverEndsThem(t *testing.T) {
	for _, end := range []string{"\r\n", "\r\r\n", "\r"} {
		r := read(strings.ReplaceAll(clean, "\n", end), "")
		wantStudents(t, r, class)
		if len(r.Students) == 2 && r.Students[1].Line != 3 {
			t.Errorf("with %q the second student is on line %d, want 3", end, r.Students[1].Line)
		}
	}
}

package language

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const perl = `name: Perl
extensions: [.pl]
install: {tool: perl}
version: echo 5
build: |
  "$TOOL" -c "$ENTRY"
run: $TOOL /program/$ENTRY
self_test: print 42
`

func readFiles(t *testing.T, files map[string]string) Catalog {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Read(folder)
}

func (c Catalog) get(id string) Language { return c.Languages[c.index(id)] }

func TestAFileChangesOnlyTheKeysThatItHas(t *testing.T) {
	c := readFiles(t, map[string]string{
		"java.yaml":  "flags: -ea\nallowance: {extra_ms: 5}\n",
		"cpp.yaml":   "flags: -O3\n",
		"aa.yaml":    "like: cpp\nname: C++ with checks\nout_of_memory: no room\nextensions: [.cpp]\nwarmup: {env: [A=1]}\n",
		"empty.txt":  "",
		"rust.yaml":  "# Nothing yet.\n",
		"ocaml.yaml": "",
	})
	if err := c.Err(); err != nil || len(c.PassedOver) != 1 {
		t.Fatalf("%v, and passed over %v", err, c.PassedOver)
	}
	builtin := Read("")
	want := builtin.get("java")
	want.Flags = "-ea"
	want.Allowance.ExtraMS = 5
	if got := c.get("java"); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	want = builtin.get("cpp")
	want.Flags = "-O3"
	if got := c.get("cpp"); !reflect.DeepEqual(got, want) {
		t.Errorf("a file that is like it changed it: %+v", got)
	}
	if last := c.Languages[len(c.Languages)-1]; last.ID != "aa" || last.Flags != "-O3" || last.Highlight != "cpp" || last.Packages.ForScripts {
		t.Errorf("the last is %+v", last)
	}
}

func TestAFileReadsAlikeHoweverSaved(t *testing.T) {
	want := readFiles(t, map[string]string{"perl.yaml": perl}).get("perl")
	windows := strings.ReplaceAll(perl, "\n", "\r\n")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	for name, content := range map[string]string{"Perl.YAML": "\ufeff" + windows, "perl.yml": utf16, "perl.yaml": "\n# Mine\n" + perl + "\n\n"} {
		if c := readFiles(t, map[string]string{name: content}); c.Err() != nil || !reflect.DeepEqual(c.get("perl"), want) {
			t.Errorf("%s: %v", name, c.Err())
		}
	}
}

func TestEveryMistakeIsNamed(t *testing.T) {
	for says, content := range map[string]string{
		`line 9: unknown field "flag"`:  perl + "flag: -w\n",
		"line 9":                        perl + "env: {a: b}\n",
		"it lacks build, extensions":    "name: Perl\n",
		"missing closing )":             perl + "out_of_memory: (out\n",
		`"pl" must be a dot`:            strings.Replace(perl, ".pl", "pl", 1),
		"run must start with a full":    strings.Replace(perl, "run: $TOOL", "run: perl", 1),
		"hook must be one of c-headers": perl + "hook: perl\n",
		`like: there is no language`:    "like: perl\n",
		`faster: there is no language`:  perl + "faster: raku\n",
		"time_factor":                   perl + "allowance: {time_factor: 0}\n",
		"from 1 to 100":                 perl + "allowance: {memory_factor: .nan}\n",
		"NAME=value":                    perl + "env: [LANG]\n",
		"hints: each":                   perl + "hints: [{text: Try harder.}]\n",
		"at most 64 KiB":                perl + strings.Repeat("#\n", 64<<10),
	} {
		c := readFiles(t, map[string]string{"perl.yaml": content})
		if err := c.Err(); err == nil || !strings.Contains(err.Error(), "perl.yaml: ") || !strings.Contains(err.Error(), says) || c.index("perl") >= 0 {
			t.Errorf("want %q, got %v", says, err)
		}
	}
	for says, c := range map[string]Catalog{
		"the language's id": readFiles(t, map[string]string{"my perl.yaml": perl}),
		"another file":      readFiles(t, map[string]string{"perl.yaml": perl, "perl.yml": perl}),
		"cannot be read":    Read(filepath.Join(t.TempDir(), "gone")),
	} {
		if err := c.Err(); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("want %q, got %v", says, err)
		}
	}
}

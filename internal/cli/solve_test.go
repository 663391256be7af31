package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
)

const tinyRoom = "2 2 2\n0 0\n1 5\n0\n"

func runWithInput(t *testing.T, stdin string, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	var out, errs bytes.Buffer
	status = Run(t.Context(), args, console.New(strings.NewReader(stdin), &out, &errs))
	return status, out.String(), errs.String()
}

func TestSolvePrintsTheAnswerOrTheTrace(t *testing.T) {
	file := filepath.Join(t.TempDir(), "my room.txt")
	if err := os.WriteFile(file, []byte("\ufeff2 2 3 \r\n0\t0\r\n\r\n1 5\r\n0"), 0o600); err != nil {
		t.Fatal(err)
	}
	const untilCooling = "# round 0 start\n0 0\n0 0\n# round 1 blow\n0 0\n0 5\n# round 1 exchange\n0 1\n1 3\n# round 1 cool\n0 0\n0 2\n"
	for want, args := range map[string][]string{
		"1\n":                         {"warm-air"},
		"2\n":                         {"Warm-Air", file},
		"{\n  \"answer\": \"1\"\n}\n": {"warm-air", "-", "--json"},
		untilCooling + "# answer 1\n": {"warm-air", "--trace"},
		untilCooling + "# answer 2\n": {"warm-air", file, "--trace", "--to", "1"},
		untilCooling + "# corners-cooled-twice first shows in round 1, step cool: row 2, column 2 holds 1 instead of 2\n# answer 1\n": {
			"warm-air", "--trace", "--mistake", "corners-cooled-twice",
		},
		untilCooling + "# last-chocolate-not-counted gets every grid right, but prints 0 instead of 1\n# answer 1\n": {
			"warm-air", "--trace", "--mistake", "last-chocolate-not-counted",
		},
	} {
		if status, stdout, stderr := runWithInput(t, tinyRoom, append([]string{"solve"}, args...)...); status != 0 || stdout != want || stderr != "" {
			t.Errorf("%q: got status %d and\n%s%s\nwant\n%s", args, status, stdout, stderr, want)
		}
	}
}

func TestSolveGivesALongTraceWhole(t *testing.T) {
	row := strings.Repeat(" 7", 11) + "\n"
	input := "12 12 1000\n" + strings.Repeat("0"+row, 2) + strings.Repeat("-1"+row, 2) + strings.Repeat("0"+row, 8)
	_, stdout, _ := runWithInput(t, input, "solve", "fine-dust", "--trace", "--json")
	var trace wire.Trace
	if err := json.Unmarshal([]byte(stdout), &trace); err != nil || len(trace.Frames) != 2001 || trace.ToRound != 1000 {
		t.Errorf("got %d frames, to round %d: %v", len(trace.Frames), trace.ToRound, err)
	}
}

func TestSolveAndCheckNameTheCauseOfAnError(t *testing.T) {
	for want, args := range map[string][]string{
		"line 1: R is 2, but must be from 6 to 50": {"solve", "fine-dust"},
		"those are warm-air, fine-dust":            {"solve", "hot-air"},
		"absent.txt":                               {"solve", "warm-air", "absent.txt"},
		"need --trace":                             {"solve", "warm-air", "--to", "3"},
		"rounds 1 to 1":                            {"solve", "warm-air", "--trace", "--from", "3"},
		`none with the id "typo"`:                  {"solve", "warm-air", "--trace", "--mistake", "typo"},
		"not a built-in problem":                   {"check", "hot-air", "a.c"},
		"absent.c":                                 {"check", "warm-air", "absent.c"},
		"--language":                               {"check", "warm-air", "a.lua"},
		`"lua" is not a language`:                  {"check", "warm-air", "-", "--language", "lua"},
		`"none" is not a language`:                 {"check", "warm-air", "-", "--language", "none"},
		"--lang is en or ko":                       {"check", "warm-air", "a.c", "--lang", "cpp"},
	} {
		if status, stdout, stderr := runWithInput(t, tinyRoom, args...); status != 2 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%q: got status %d and %q, want %q", args, status, stdout+stderr, want)
		}
	}
}

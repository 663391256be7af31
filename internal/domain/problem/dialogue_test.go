package problem

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestADialogueReadsAlikeHoweverSaved(t *testing.T) {
	const want = ">5\n<\n---\n<가 1\n"
	for _, saved := range []string{want, "\ufeff>5\r\n<\r\n\r\n --- \r\n  <가 1"} {
		if got, err := NewDialogue("1", []byte(saved)); err != nil || got.Text != want {
			t.Errorf("%q reads as %q, %v", saved, got.Text, err)
		}
	}
	for says, saved := range map[string]string{"line 2": ">1\nhigher", "empty": "\n", "UTF-8": ">\xff", "64 KiB": strings.Repeat(">1\n", 30_000)} {
		if _, err := NewDialogue("1", []byte(saved)); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("want %q, got %v", says, err)
		}
	}
}

func TestTurnsLoseNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dialogue := strings.Join(rapid.SliceOf(rapid.SampledFrom([]string{"<\n", "<<1\n", ">---\n", "> a\n", "---\n"})).Draw(t, "lines"), "")
		var again strings.Builder
		for _, turn := range Turns(dialogue) {
			again.WriteString(turn.Mark + strings.Join(turn.Lines, "\n"+turn.Mark) + "\n")
		}
		if again.String() != dialogue {
			t.Fatalf("got %q", again.String())
		}
	})
}

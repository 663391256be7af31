package delta

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestStoredStepsMakeTheNewDocument(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		long := strings.Repeat("x", minCopy)
		piece := rapid.SampledFrom([]string{"}", "{", `"한\u0000"`, "<", long, long + "a}", long + "b}", long + "c}"})
		old := strings.Join(rapid.SliceOf(piece).Draw(t, "old"), "")
		now := strings.Join(rapid.SliceOf(piece).Draw(t, "now"), "")
		stored, err := json.Marshal(Between([]byte(old), []byte(now)))
		if err != nil {
			t.Fatal(err)
		}
		var steps []Step
		if err := json.Unmarshal(stored, &steps); err != nil {
			t.Fatal(err)
		}
		if got, err := Apply([]byte(old), steps); err != nil || string(got) != now {
			t.Fatalf("%s made %q (%v)", stored, got, err)
		}
	})
}

func TestAStepOutsideTheOldDocumentIsAnError(t *testing.T) {
	for _, step := range []Step{{From: -1, Length: 1}, {From: 1, Length: -1}, {From: 1, Length: 2}, {From: 3}} {
		if got, err := Apply([]byte("{}"), []Step{step}); err == nil {
			t.Errorf("%+v made %q", step, got)
		}
	}
}

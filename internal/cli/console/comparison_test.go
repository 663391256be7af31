package console

import (
	"strings"
	"testing"

	"github.com/airjudge/airjudge/client/wire"
)

func TestComparisonsLineUp(t *testing.T) {
	for want, c := range map[string]wire.OutputComparison{`
Output on one, first different in your line 2
  Expected    Your output
              1| 한
  1| 한 2 3   2| 7 3
        ^        ^
`: {Marked: true, Expected: wire.Excerpt{Line: 1, Before: "한 ", Different: "2", After: " 3\n"}, Output: wire.Excerpt{Line: 1, Before: "한\n", Different: "7", After: " 3\n"}}, `
Output on one, first different in your line 1
  Expected   Your output
  1| 5↵      1| 5(the end)
      ^          ^^^^^^^^^
`: {Marked: true, Expected: wire.Excerpt{Line: 1, Before: "5", Different: "\n"}, Output: wire.Excerpt{Line: 1, Before: "5"}}, `
Output on one
  One right answer   Your output
  1| 5               1| �[2J
`: {Checker: true, Expected: wire.Excerpt{Line: 1, Before: "5\n"}, Output: wire.Excerpt{Line: 1, Before: "\x1b[2J\n"}}} {
		var got strings.Builder
		PrintComparison(New(nil, &got, &got), "one", c)
		if got.String() != want {
			t.Errorf("got:%s\nwant:%s", got.String(), want)
		}
	}
}

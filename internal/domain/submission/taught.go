package submission

import (
	"strconv"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
)

// Taught is a sentence that staff wrote for a group of programs that behave alike.
type Taught struct {
	ID      int64
	Summary string
}

const taughtPrefix = "class:"

// IsTaught reports whether a mistake is a group's sentence.
func IsTaught(m wire.Mistake) bool { return strings.HasPrefix(m.ID, taughtPrefix) }

// Wire is the sentence as a known mistake. No engine's mistake or wrong solution has a colon in its name.
func (t Taught) Wire() wire.Mistake {
	return wire.Mistake{ID: taughtPrefix + strconv.FormatInt(t.ID, 10), Summary: t.Summary}
}

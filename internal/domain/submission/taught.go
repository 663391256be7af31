package submission

import (
	"strconv"

	"github.com/airjudge/airjudge/client/wire"
)

// Taught is a sentence that staff wrote for a group of programs that behave alike.
type Taught struct {
	ID      int64
	Summary string
}

// Wire is the sentence as a known mistake. No engine's mistake or wrong solution has a colon in its name.
func (t Taught) Wire() wire.Mistake {
	return wire.Mistake{ID: "class:" + strconv.FormatInt(t.ID, 10), Summary: t.Summary}
}

package text

import (
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Search returns a test for texts that hold wanted, whatever their letter case and however their accents are composed.
func Search(wanted string) func(string) bool {
	caser := cases.Fold()
	fold := func(text string) string { return norm.NFC.String(caser.String(text)) }
	wanted = fold(strings.TrimSpace(wanted))
	return func(text string) bool { return strings.Contains(fold(text), wanted) }
}

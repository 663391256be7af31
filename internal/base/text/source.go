package text

import "strings"

// Source is a program as its author saw it, as far as that can be known, with every line ending in LF.
func Source(content []byte) string {
	decoded := Decode(content)
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(Excerpt(decoded, 3*len(decoded)))
}

//go:build unix

package upgrade_test

import "regexp"

// change is a way in which replies differ on purpose.
type change struct {
	// changelog is the words in CHANGELOG.md that tell users of it.
	changelog string
	// allows matches lines of the form "CALLER PATH .FIELD: WAS → NOW".
	allows *regexp.Regexp
}

var changes = []change{
	{
		"Solvers get no time or memory for a hidden test",
		regexp.MustCompile(`^(mina|site) /v1/submissions/\S+ \S+\.tests\[(hidden-\d+|second)\]\.(cpu_ms|memory_kib): \d+ → null$`),
	},
	{
		"A withdrawn problem stays in the grades",
		regexp.MustCompile(`^teacher /v1/grades\S* \S+\[withdrawn\]: added `),
	},
	{
		`"Best" never picks a wrong answer over an accepted one`,
		regexp.MustCompile(`^mina /v1/problems\S* \S+\.status: "tried" → "solved"$|^teacher /v1/grades(\.csv)? \.body\.(rows\[mina\]\.grades\[points\]\.|mina, points )` +
			`(passed: "?2"? → "?3"?|score: "?30"? → (null|"")|submission: "11" → "9"|submitted.*|verdict: "wrong_answer" → "accepted")$`),
	},
	{
		"The built-in statements drop their dead links",
		regexp.MustCompile(`^\w+ /v1/problems/(warm-air|fine-dust)\S* \.body\.statement\S*: `),
	},
	{
		"warm-air gets a new revision with stronger hidden tests",
		regexp.MustCompile(`^\w+ /v1/problems(/warm-air\S* \.body| \.body\.items\[warm-air\])\.revision: 1 → 2$` +
			`|^teacher /v1/problems/warm-air/(tests\.zip \.body\.hidden-|revisions \.body\.items\[(1\]\.current|2\]: added))` +
			`|^teacher /v1/audit \S+: added \{"action":"problem.install"`),
	},
}

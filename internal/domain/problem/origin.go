package problem

import "github.com/airjudge/airjudge/internal/base/blob"

// Credit says whose a problem is, and on what terms it may be used.
type Credit struct {
	Author      string `json:"author,omitempty"`
	Source      string `json:"source,omitempty"`
	SourceURL   string `json:"source_url,omitempty"`
	License     string `json:"license,omitempty"`
	RightsOwner string `json:"rights_owner,omitempty"`
}

// MaxCreditLength counts the characters of each part of a Credit.
const MaxCreditLength = 1000

// Origin is what came with a package and has no use here but to be credited and exported.
// Its JSON form is the stored format.
type Origin struct {
	Credit Credit `json:"credit,omitzero"`
	UUID   string `json:"uuid,omitempty"`
	// Files are named by their paths in a package, such as "statement/problem.en.tex". Solvers never see them.
	Files []File `json:"files,omitempty"`
	// FromTeX has, by language, the hash of the Markdown that was made from TeX. It tells whether staff have edited that since.
	FromTeX map[string]blob.Hash `json:"from_tex,omitempty"`
}

package similarity

import (
	"context"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/judge/language"
)

// maxStarterBytes is as much as a program may have.
const maxStarterBytes = 256 << 10

// Starter is the code that everybody was given, as the hashes of its runs. None of them counts as shared.
type Starter map[uint64]bool

// Add takes in one more file.
func (s Starter) Add(p Program) {
	for _, hash := range p.runs() {
		s[hash] = true
	}
}

// ReadStarter takes those of a problem's attachments that are named as sources are.
func ReadStarter(ctx context.Context, blobs blob.Source, attachments []problem.File) (Starter, error) {
	starter := Starter{}
	for _, file := range attachments {
		l, isSource := language.ByExtension(file.Name)
		if !isSource {
			continue
		}
		source, err := blob.ReadPrefix(ctx, blobs, file.Content, maxStarterBytes)
		if err != nil {
			return nil, err
		}
		if program, readable := Read(l.ID, source); readable {
			starter.Add(program)
		}
	}
	return starter, nil
}

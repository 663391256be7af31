package explain

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/inputformat"
	"github.com/airjudge/airjudge/internal/engine/inputformat/infer"
	"github.com/airjudge/airjudge/internal/engine/inputformat/mutate"
)

// sources is what a problem's programs draw inputs from, and what they must not draw.
type sources struct {
	testFacts
	// guide is the confirmed format, or else a Checktestdata validator, or else the draft. It may be nil.
	guide     *inputformat.Format
	generator *inputformat.Generator
	// samples and open are the inputs of those tests, where they are small.
	samples, open [][]byte
	mutator       *mutate.Mutator
}

// testFacts is all that is learnt from hidden tests. Its JSON form is part of a pool's.
type testFacts struct {
	// Secret has the tokenHash of each open and hidden test that is small enough to be drawn again.
	Secret map[blob.Hash]bool `json:"secret"`
	// Draft is the inferred format, where the problem has nothing better. Nobody has confirmed
	// it, but a problem with no format has a validator, and that vets all that is drawn.
	Draft string `json:"draft,omitempty"`
}

// tokenHash is the same for texts that differ only in their spaces.
func tokenHash(content []byte) blob.Hash {
	return sha256.Sum256(bytes.Join(bytes.Fields(text.Decode(content)), []byte{' '}))
}

// isSecret reports whether a text has the tokens of an open or a hidden test. The sources must be open.
func (p *Programs) isSecret(content []byte) bool { return p.sources.Secret[tokenHash(content)] }

func (p *Programs) openSources(ctx context.Context) error {
	if p.sources != nil {
		return nil
	}
	facts, err := p.readTests(ctx)
	if err != nil {
		return err
	}
	return p.openSourcesWith(ctx, facts)
}

func (p *Programs) openSourcesWith(ctx context.Context, facts testFacts) error {
	const (
		maxPublic      = 40
		maxPublicBytes = 8 << 10
	)
	s := &sources{testFacts: facts}
	for _, test := range problem.SmallestFirst(problem.TestsThatAre(p.revision.Tests, problem.Sample, problem.Open)) {
		kept := &s.samples
		if test.Visibility == problem.Open {
			kept = &s.open
		}
		if test.Input.Size > maxPublicBytes || len(*kept) == maxPublic || test.Visibility == problem.Open && p.options.AvoidOpenTests {
			continue
		}
		content, err := blob.ReadAll(ctx, p.blobs, test.Input)
		if err != nil {
			return fmt.Errorf("read test %s: %w", test.Name, err)
		}
		*kept = append(*kept, content)
	}
	var err error
	if s.guide, err = p.guide(ctx, facts.Draft); err != nil {
		return err
	}
	if s.guide != nil {
		s.generator = s.guide.NewGenerator(s.samples)
	}
	s.mutator = mutate.New(s.samples)
	p.sources = s
	return nil
}

// guide returns nil if there is no format of any sort.
func (p *Programs) guide(ctx context.Context, draft string) (*inputformat.Format, error) {
	if p.revision.InputFormat != "" {
		return inputformat.Parse(p.revision.InputFormat)
	}
	for _, validator := range p.revision.InUse(problem.Validator) {
		if validator.Protocol != problem.Checktestdata {
			continue
		}
		source, err := blob.ReadAll(ctx, p.blobs, validator.Files[0].Content)
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", validator.Name, err)
		}
		format, err := inputformat.ParseChecktestdata(string(source))
		if err != nil || len(format.Examples(1)) > 0 {
			return format, err
		}
	}
	if draft == "" {
		return nil, nil
	}
	return inputformat.Parse(draft)
}

// readTests reads the small tests and, if a draft is needed, a few of the largest for its bounds.
func (p *Programs) readTests(ctx context.Context) (testFacts, error) {
	const (
		maxSmallBytes = 4 << 20
		maxLargeBytes = 8 << 20
	)
	guide, err := p.guide(ctx, "")
	if err != nil {
		return testFacts{}, err
	}
	facts := testFacts{Secret: map[blob.Hash]bool{}}
	var drafted []infer.Test
	var smallBytes, bytesLeft int64
	for _, test := range p.revision.Tests {
		bytesLeft += test.Input.Size
	}
	tests := problem.SmallestFirst(p.revision.Tests)
	for i, test := range tests {
		// Only a padding of spaces could make a longer test equal to an input that may be shown.
		mayBeDrawn := test.Visibility != problem.Sample && test.Input.Size <= engine.MaxInputBytes
		smallBytes += test.Input.Size
		isAmongLargest := bytesLeft <= maxLargeBytes || i == len(tests)-1 && test.Input.Size <= 2*maxLargeBytes
		isDrafted := guide == nil && (smallBytes <= maxSmallBytes || isAmongLargest)
		bytesLeft -= test.Input.Size
		if !mayBeDrawn && !isDrafted {
			continue
		}
		content, err := blob.ReadAll(ctx, p.blobs, test.Input)
		if err != nil {
			return testFacts{}, fmt.Errorf("read test %s: %w", test.Name, err)
		}
		if mayBeDrawn {
			facts.Secret[tokenHash(content)] = true
		}
		if isDrafted {
			drafted = append(drafted, infer.Test{Input: content, Sample: test.Visibility == problem.Sample})
		}
	}
	facts.Draft, err = infer.Draft(drafted)
	if errors.Is(err, infer.ErrNoFormat) {
		return facts, nil
	}
	return facts, err
}

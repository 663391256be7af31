package explain

import (
	"bytes"
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/inputformat"
	"github.com/airjudge/airjudge/internal/engine/inputformat/mutate"
	"github.com/airjudge/airjudge/internal/judge/inputcheck"
)

const (
	// maxShownBytes bounds a failing input, and its answer.
	maxShownBytes = inputformat.MaxDrawnBytes
	// maxSmallWork is what fits on paper, in tokens.
	maxSmallWork = 60
	// checkEffort is what checking a small input costs, besides the runs of validators.
	checkEffort = time.Millisecond / 10
	// effortPerByte is what making a text and reading it back costs.
	effortPerByte = 200 * time.Nanosecond
	// validatorLimit is short of an import's, since a solver can bring an input.
	validatorLimit = 10 * time.Second
)

// programInput is a text that the format and every validator have passed.
type programInput struct {
	text []byte
	size engine.Size
	// outcomes has what the jury's programs did on it, by name. The answer is answeredBy's.
	outcomes   map[string]outcome
	answeredBy string
	// agreed is nil until every solution has been asked.
	agreed *bool
	// fromOpenTest means that it is a mutation of one.
	fromOpenTest bool
}

func newProgramInput(content []byte) *programInput {
	return &programInput{text: content, size: sizeOf(content), outcomes: map[string]outcome{}}
}

func (in *programInput) Canonical() []byte { return in.text }

func (in *programInput) Size() engine.Size { return in.size }

// sizeOf measures any text: by its tokens, of which a long word counts as several, then its bytes, and then its values.
func sizeOf(content []byte) engine.Size {
	const (
		lettersPerToken = 8
		maxAmount       = 1e12
	)
	size := engine.Size{Pieces: len(content)}
	for token := range bytes.FieldsSeq(content) {
		size.Work++
		if n, err := strconv.ParseInt(string(token), 10, 62); err == nil {
			size.Amount += int(min(max(n, -n), maxAmount))
			continue
		}
		size.Work += len(token) / lettersPerToken
		for _, b := range token {
			size.Amount += int(b)
		}
	}
	size.Excess = max(0, size.Work-maxSmallWork)
	return size
}

// Validate implements Oracle. It tries a text as an editor may have spoiled it, and then as it came.
func (p *Programs) Validate(ctx context.Context, content []byte) (Input, error) {
	tidy := p.tidied(content)
	refusal := p.check(ctx, tidy)
	if refusal == nil {
		return p.remember(tidy), nil
	}
	if _, isInvalid := errors.AsType[*engine.InputError](refusal); isInvalid && !bytes.Equal(tidy, content) && p.check(ctx, content) == nil {
		return p.remember(content), nil
	}
	return nil, refusal
}

// tidied has no byte-order mark, CR or space at a line's end, and one final newline.
// Where the format says that they mean nothing, it has no other needless space either.
func (p *Programs) tidied(content []byte) []byte {
	if format, err := inputformat.Parse(p.revision.InputFormat); err == nil {
		if in, err := format.Read(content); err == nil {
			return in.Canonical()
		}
	}
	var tidy []byte
	for line := range bytes.Lines([]byte(text.WithLF(string(text.Decode(content))))) {
		tidy = append(append(tidy, bytes.TrimRight(line, " \t\n")...), '\n')
	}
	return append(bytes.TrimRight(tidy, "\n"), '\n')
}

// check returns nil, an *engine.InputError or a fault of the judge. What a validator cannot decide is not valid.
func (p *Programs) check(ctx context.Context, content []byte) error {
	err := p.checker.Check(ctx, content, p.revision.ModelTest())
	if undecided, ok := errors.AsType[*inputcheck.UndecidedError](err); ok {
		return &engine.InputError{Code: inputcheck.CodeRejected, Message: undecided.Message}
	}
	return err
}

func (p *Programs) remember(content []byte) *programInput {
	if len(content) > maxShownBytes {
		return newProgramInput(content)
	}
	hash := blob.RefOf(content).Hash
	if p.inputs[hash] == nil {
		p.inputs[hash] = newProgramInput(content)
	}
	return p.inputs[hash]
}

// admit returns a text that was drawn or edited as an input, or nil if it is not valid. It checks each text once.
func (p *Programs) admit(ctx context.Context, content []byte) (*programInput, error) {
	hash := blob.RefOf(content).Hash
	if in, checked := p.inputs[hash]; checked || content == nil {
		return in, nil
	}
	p.spend(checkEffort)
	err := p.check(ctx, content)
	if _, isInvalid := errors.AsType[*engine.InputError](err); isInvalid {
		p.inputs[hash] = nil
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return p.remember(content), nil
}

// isFitToShow reports whether an input that has been answered, and its answer, are short and are text.
func (p *Programs) isFitToShow(input Input) bool {
	in := input.(*programInput)
	answer := in.outcomes[in.answeredBy].Output
	return len(in.text) <= maxShownBytes && len(answer) <= maxShownBytes && text.Storable(string(in.text)) && text.Storable(answer)
}

// Simplify implements Oracle. It edits the input's choices if the guide can read it, and then its text.
func (p *Programs) Simplify(input Input) []Edit {
	in := input.(*programInput)
	var texts []func() []byte
	var guide *inputformat.Format
	if p.sources != nil && p.sources.guide != nil {
		if read, err := p.sources.guide.Read(in.text); err == nil {
			guide = p.sources.guide
			for _, edit := range read.Edits() {
				texts = append(texts, edit)
			}
		}
	}
	texts = append(texts, mutate.Edits(in.text)...)
	edits := make([]Edit, len(texts))
	for i, edited := range texts {
		edits[i] = func(ctx context.Context) ([]Input, error) {
			// An edit takes time in step with the input, even where nothing comes of it.
			p.spend(time.Duration(len(in.text)) * effortPerByte)
			content := edited()
			if content == nil || sizeOf(content).Compare(in.size) >= 0 || guide != nil && guide.Validate(content) != nil {
				return nil, nil
			}
			simpler, err := p.admit(ctx, content)
			if simpler == nil {
				return nil, err
			}
			return []Input{simpler}, nil
		}
	}
	return edits
}

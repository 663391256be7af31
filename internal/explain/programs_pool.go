package explain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/airjudge/airjudge/internal/base/text"
)

// The bounds on a pool. It stops at whichever comes first.
const (
	maxPoolInputs = 1500
	maxPoolBytes  = 2 << 20
	poolEffort    = 8 * time.Second
	// agreementEffort goes on asking every solution about the first inputs, so that staff hear early of a disagreement.
	agreementEffort = 2 * time.Second
	// mistakeEffort goes on running the known mistakes.
	mistakeEffort = 4 * time.Second
)

// storedPool is the stored format of a pool.
type storedPool struct {
	testFacts
	Inputs []pooledInput `json:"inputs"`
}

type pooledInput struct {
	Text         string             `json:"text"`
	Outcomes     map[string]outcome `json:"outcomes"`
	AnsweredBy   string             `json:"answered_by"`
	Agreed       *bool              `json:"agreed,omitempty"`
	FromOpenTest bool               `json:"from_open_test,omitempty"`
}

// BuildPool draws, validates and answers the inputs that every search would begin with, so that
// a submission costs only its own runs. The pool is for ProgramOptions, and never for solvers.
func (p *Programs) BuildPool(ctx context.Context) ([]byte, error) {
	if err := p.prepare(ctx); err != nil {
		return nil, err
	}
	inputs, err := p.drawPool(ctx)
	if err != nil {
		return nil, err
	}
	err = p.within(agreementEffort, inputs, func(in *programInput) error {
		_, err := p.isAgreed(ctx, in)
		return err
	})
	if err != nil {
		return nil, err
	}
	err = p.within(mistakeEffort, inputs, func(in *programInput) error {
		for _, m := range p.Mistakes() {
			if _, _, err := p.problem().runMistake(ctx, m, in); err != nil && !errors.Is(err, errNoAnswer) {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return json.Marshal(p.storedPool(inputs))
}

// within does something to one input after another, for as long as an effort lasts.
func (p *Programs) within(effort time.Duration, inputs []*programInput, do func(*programInput) error) error {
	until := p.spent + effort
	for i := 0; i < len(inputs) && p.spent < until; i++ {
		if err := do(inputs[i]); err != nil {
			return err
		}
	}
	return nil
}

// drawPool includes the inputs on which the solution fails, since another may not.
func (p *Programs) drawPool(ctx context.Context) ([]*programInput, error) {
	stream := p.newStream(newRandom([]byte("pool")))
	until := p.spent + poolEffort
	var inputs []*programInput
	for size := 0; len(inputs) < maxPoolInputs && size < maxPoolBytes && p.spent < until; {
		in, err := stream.next(ctx)
		if in == nil {
			return inputs, err
		}
		answer, err := p.Answer(ctx, in)
		if err != nil && !errors.Is(err, errNoAnswer) {
			return nil, err
		}
		if p.isFitToShow(in) {
			inputs = append(inputs, in)
			size += len(in.text) + len(answer)
		}
	}
	return inputs, nil
}

// storedPool keeps other programs' outcomes only while there is room, and only where JSON would not change them.
func (p *Programs) storedPool(inputs []*programInput) storedPool {
	const bytesPerOutcome = 64
	stored := storedPool{testFacts: p.sources.testFacts}
	room := maxPoolBytes / 2
	for _, in := range inputs {
		outcomes := map[string]outcome{in.answeredBy: in.outcomes[in.answeredBy]}
		for _, program := range p.describedMistakes() {
			if result, ran := in.outcomes[program.Name]; ran && room > 0 && text.Storable(result.Output) {
				outcomes[program.Name] = result
				room -= bytesPerOutcome + len(program.Name) + len(result.Output)
			}
		}
		stored.Inputs = append(stored.Inputs, pooledInput{
			Text: string(in.text), Outcomes: outcomes, AnsweredBy: in.answeredBy, Agreed: in.agreed, FromOpenTest: in.fromOpenTest,
		})
	}
	return stored
}

func (p *Programs) loadPool(ctx context.Context, content []byte) error {
	var stored storedPool
	if err := json.Unmarshal(content, &stored); err != nil {
		return fmt.Errorf("read the pool of inputs: %w", err)
	}
	for _, pooled := range stored.Inputs {
		in := p.remember([]byte(pooled.Text))
		in.outcomes = pooled.Outcomes
		in.answeredBy = pooled.AnsweredBy
		in.agreed = pooled.Agreed
		isDisputed := pooled.Agreed != nil && !*pooled.Agreed
		isAvoided := pooled.FromOpenTest && p.options.AvoidOpenTests
		if !isDisputed && !isAvoided {
			p.pool = append(p.pool, in)
		}
	}
	return p.openSourcesWith(ctx, stored.testFacts)
}

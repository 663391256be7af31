package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/builtin"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

type measurement struct {
	verdict                              submission.Verdict
	outcome                              submission.Outcome
	took                                 time.Duration
	compiled, rejected, confirmed, small bool
	// header is the first line of the failing input.
	header               string
	mistake, fromAnswers string
	refuted              []string
	said                 said
}

func (m measurement) notes() string {
	notes := m.mistake
	if m.fromAnswers != m.mistake {
		notes += fmt.Sprintf(" (from answers: %q)", m.fromAnswers)
	}
	if !m.confirmed {
		notes += " NOT CONFIRMED: " + string(m.outcome)
	}
	if len(m.refuted) > 0 {
		notes += fmt.Sprint(" FALSE: ", m.refuted)
	}
	return strings.TrimSpace(notes)
}

func measure(ctx context.Context, slot *runner.Slot, p builtin.Problem, file string, chosen options) (measurement, error) {
	wrong, err := build(ctx, slot, p, file)
	if err != nil {
		return measurement{}, err
	}
	defer wrong.executable.Close()
	revision, blobs := p.Revision()
	result, err := judge.GradeExecutable(ctx, slot, blobs, revision, wrong.executable, nil)
	if err != nil {
		return measurement{}, err
	}
	lang, _ := language.ByID(wrong.Language)
	m := measurement{verdict: result.Verdict, rejected: explain.Explains(result.Verdict), compiled: lang.Allowance.Factor == 1}

	request := explain.Request{
		Oracle: explain.FromEngine(p.Engine), Revision: revision, Blobs: blobs, Program: wrong.Program, Tests: result.Tests, Unhurried: chosen.unhurried,
	}
	m.said.listen(&request)
	started := time.Now()
	x, err := explain.Program(ctx, slot, request)
	if err != nil {
		return measurement{}, err
	}
	m.took = time.Since(started)
	m.outcome = x.Outcome
	m.mistake = x.MistakeID
	m.said.take(x)
	if err := m.said.auditClaim(ctx, request.Oracle, chosen.auditRuns, wrong.grade); err != nil {
		return measurement{}, err
	}
	if c := x.Counterexample; c != nil {
		in, err := p.Engine.Parse([]byte(c.Input))
		if err != nil {
			return measurement{}, err
		}
		m.header, _, _ = strings.Cut(c.Input, "\n")
		m.small = in.Size().Excess == 0
		if m.confirmed, err = confirm(ctx, wrong, in); err != nil {
			return measurement{}, err
		}
	}
	if m.fromAnswers, err = diagnoseAnswers(ctx, wrong); err != nil {
		return measurement{}, err
	}
	m.refuted, err = refute(ctx, wrong, slices.Compact([]string{m.mistake, m.fromAnswers}))
	return m, err
}

// confirm does not rely on the engine: it compares the program with a correct one.
func confirm(ctx context.Context, wrong program, in engine.Input) (bool, error) {
	correct, err := build(ctx, wrong.slot, wrong.problem, filepath.Join(ownSolutions, wrong.problem.Slug, "correct", "solution.c"))
	if err != nil {
		return false, err
	}
	defer correct.executable.Close()
	answer, err := correct.output(ctx, in)
	if err != nil {
		return false, err
	}
	output, err := wrong.output(ctx, in)
	return answer == in.Answer() && output != answer, err
}

func diagnoseAnswers(ctx context.Context, wrong program) (string, error) {
	var evidence []explain.Evidence
	for _, test := range wrong.problem.Tests {
		if test.Visibility != problem.Open {
			continue
		}
		in, err := wrong.problem.Engine.Parse(test.Input)
		if err != nil {
			return "", err
		}
		output, err := wrong.output(ctx, in)
		if err != nil {
			return "", err
		}
		evidence = append(evidence, explain.Evidence{Input: in, Output: output})
	}
	x, err := explain.Problem{Oracle: explain.FromEngine(wrong.problem.Engine)}.Answers(ctx, evidence, nil)
	return x.MistakeID, err
}

// refute lists the mistakes that differ from the program on inputs that the diagnosis never saw.
func refute(ctx context.Context, wrong program, ids []string) (refuted []string, err error) {
	const fresh, maxWork = 200, 100_000
	oracle := explain.FromEngine(wrong.problem.Engine)
	for _, id := range ids {
		m, named := explain.MistakeByID(oracle, id)
		if !named {
			continue
		}
		inputs, err := explain.Problem{Oracle: oracle}.Generate(ctx, fresh, []byte("refute"))
		if err != nil {
			return nil, err
		}
		for _, in := range slices.DeleteFunc(inputs, func(in explain.Input) bool { return in.Size().Work > maxWork }) {
			output, err := wrong.output(ctx, in)
			if err != nil {
				return nil, err
			}
			mistaken, err := m.Run(ctx, in)
			if err != nil {
				return nil, err
			}
			if output != mistaken {
				refuted = append(refuted, id)
				break
			}
		}
	}
	return refuted, nil
}

package problems

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/languages"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/domain/scoring"
	"github.com/airjudge/airjudge/internal/formats/statement"
	"github.com/airjudge/airjudge/internal/judge/compare"
	"github.com/airjudge/airjudge/internal/store"
)

const maxValidatorFlags = 1000

// Update changes the fields that patch gives. A title or a statement is in the caller's language.
func (svc *Service) Update(ctx context.Context, c caller.Caller, slug string, patch wire.ProblemPatch) (wire.Problem, error) {
	_, err := Edit(ctx, svc.store, c, store.Edit{
		Slug: slug, Action: "problem.update", Note: "set " + strings.Join(givenFields(patch), ", "),
		Apply: func(e *store.Editable) error {
			if err := patchText(e, patch, cmp.Or(c.Lang, "en")); err != nil {
				return err
			}
			if err := patchPolicy(&e.Problem, patch); err != nil {
				return err
			}
			if err := patchLimits(&e.Current.Limits, patch); err != nil {
				return err
			}
			return patchJudging(e.Current, patch)
		},
	})
	if err != nil {
		return wire.Problem{}, err
	}
	return svc.Get(ctx, c, slug)
}

func givenFields(patch wire.ProblemPatch) []string {
	var fields map[string]json.RawMessage
	if encoded, err := json.Marshal(patch); err != nil || json.Unmarshal(encoded, &fields) != nil {
		return nil
	}
	return slices.Sorted(maps.Keys(fields))
}

func patchText(e *store.Editable, patch wire.ProblemPatch, lang string) error {
	if patch.Title != nil && *patch.Title != e.Title.In(lang) {
		if err := checkTitle(*patch.Title); err != nil {
			return err
		}
		e.Title[lang] = *patch.Title
		e.TextEdited = true
	}
	if patch.Statement != nil && *patch.Statement != e.Statement.In(lang) {
		if err := checkStatement(*patch.Statement); err != nil {
			return err
		}
		e.Statement[lang] = *patch.Statement
		e.TextEdited = true
	}
	return nil
}

func checkStatement(markdown string) error {
	if err := check.Size("a statement", int64(len(markdown)), statement.MaxBytes); err != nil {
		return err
	}
	if err := check.Text("statement", markdown, statement.MaxBytes); err != nil {
		return err
	}
	if err := statement.Check(markdown); err != nil {
		return refusal.New(refusal.TooLarge, "too_large", "%v", err)
	}
	return nil
}

func patchPolicy(p *problem.Problem, patch wire.ProblemPatch) error {
	if patch.Draft != nil {
		p.Draft = *patch.Draft
	}
	if patch.Languages != nil {
		p.Languages = slices.Compact(slices.Sorted(slices.Values(*patch.Languages)))
	}
	if patch.Accepts != nil {
		p.Accepts = problem.Accepts(*patch.Accepts)
	}
	if patch.Feedback != nil {
		p.Feedback = problem.Feedback(*patch.Feedback)
	}
	if patch.AttemptLimit != nil {
		p.AttemptLimit = *patch.AttemptLimit
	}
	return checkPolicy(p.Policy)
}

// checkPolicy words what Validate finds as the API's refusals.
func checkPolicy(policy problem.Policy) error {
	err := policy.Validate(languages.IDs())
	if err == nil {
		return nil
	}
	choice, isChoice := errors.AsType[*problem.ChoiceError](err)
	switch {
	case !isChoice:
		return refusal.Invalidf("out_of_range", "%v", err)
	case choice.Setting == "languages":
		return refusal.Invalidf("unknown_language", "languages: there is no language %.40q; the languages are: %s", choice.Given, strings.Join(choice.Allowed, ", "))
	}
	return refusal.Invalidf("invalid_value", "%s must be one of %q, not %.40q", choice.Setting, choice.Allowed, choice.Given)
}

func patchLimits(current *problem.Limits, patch wire.ProblemPatch) error {
	if patch.AllowancesMS != nil {
		for id, ms := range *patch.AllowancesMS {
			if err := languages.CheckIDs("allowances_ms", []string{id}); err != nil {
				return err
			}
			if err := check.Within("allowances_ms", ms, problem.MinTimeMS, problem.MaxTimeMS); err != nil {
				return err
			}
		}
		current.AllowancesMS = *patch.AllowancesMS
	}
	if err := setWithin("time_limit_ms", &current.TimeMS, patch.TimeLimitMS, problem.MinTimeMS, problem.MaxTimeMS); err != nil {
		return err
	}
	if err := setWithin("memory_limit_mib", &current.MemoryMiB, patch.MemoryLimitMiB, problem.MinMemoryMiB, problem.MaxMemoryMiB); err != nil {
		return err
	}
	return setWithin("output_limit_mib", &current.OutputMiB, patch.OutputLimitMiB, 1, problem.MaxOutputMiB)
}

// setWithin leaves target as it is where the patch gives no value.
func setWithin(field string, target, given *int, lowest, highest int) error {
	if given == nil {
		return nil
	}
	if err := check.Within(field, *given, lowest, highest); err != nil {
		return err
	}
	*target = *given
	return nil
}

func patchJudging(revision *problem.Revision, patch wire.ProblemPatch) error {
	if patch.Groups != nil {
		groups := list.Map(*patch.Groups, func(g wire.Group) scoring.Group {
			return scoring.Group{Name: g.Name, Points: g.Points, Aggregation: scoring.Aggregation(g.Aggregation), RequirePass: g.RequirePass, Unbounded: g.Unbounded}
		})
		revision.Scoring = nil
		if len(groups) > 0 {
			revision.Scoring = &scoring.Scheme{Groups: groups}
		}
	}
	if patch.ValidatorFlags == nil {
		return nil
	}
	revision.ValidatorFlags = strings.Join(strings.Fields(*patch.ValidatorFlags), " ")
	if err := check.Text("validator_flags", revision.ValidatorFlags, maxValidatorFlags); err != nil {
		return err
	}
	return checkFlags(revision)
}

// checkFlags refuses flags that the default validator does not know. A checker may take any.
func checkFlags(revision *problem.Revision) error {
	if _, err := compare.Parse(strings.Fields(revision.ValidatorFlags)); err != nil && revision.UsesDefaultValidator() {
		return refusal.Invalidf("invalid_validator_flags", "validator_flags: %v", err)
	}
	return nil
}

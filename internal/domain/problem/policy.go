package problem

import (
	"fmt"
	"slices"
	"strings"
)

// Accepts says which kinds of submission a problem takes.
type Accepts string

// The values of Accepts.
const (
	AcceptsAnswers  Accepts = "answers"
	AcceptsPrograms Accepts = "programs"
	AcceptsBoth     Accepts = "both"
)

// Feedback says how much of a judgement its author may see.
type Feedback string

// The values of Feedback.
const (
	FeedbackVerdict Feedback = "verdict"
	FeedbackTests   Feedback = "tests"
	FeedbackFull    Feedback = "full"
)

// LessFeedback returns the one that shows less.
func LessFeedback(a, b Feedback) Feedback {
	if a == FeedbackVerdict || b == FeedbackFull {
		return a
	}
	return b
}

// Policy says what solvers may submit, how often, and what they are told of it.
type Policy struct {
	Accepts Accepts
	// Languages is empty where every language is allowed.
	Languages []string
	Feedback  Feedback
	// AttemptLimit is 0 where there is none.
	AttemptLimit int
}

// AllowsLanguage reports whether solvers may use a language.
func (p Policy) AllowsLanguage(id string) bool {
	return len(p.Languages) == 0 || slices.Contains(p.Languages, id)
}

// Validate says what is wrong with the policy, or returns nil. languages are the
// ids of all that exist. The error is a *ChoiceError unless a number is out of range.
func (p Policy) Validate(languages []string) error {
	for _, id := range p.Languages {
		if err := checkChoice("languages", id, languages...); err != nil {
			return err
		}
	}
	if err := checkChoice("accepts", p.Accepts, AcceptsAnswers, AcceptsPrograms, AcceptsBoth); err != nil {
		return err
	}
	if err := checkChoice("feedback", p.Feedback, FeedbackVerdict, FeedbackTests, FeedbackFull); err != nil {
		return err
	}
	if p.AttemptLimit < 0 || p.AttemptLimit > MaxAttemptLimit {
		return fmt.Errorf("attempt_limit must be from 0 to %d, not %d", MaxAttemptLimit, p.AttemptLimit)
	}
	return nil
}

// ChoiceError says that a setting has none of the values that it may have.
type ChoiceError struct {
	// Setting is named as in the API and in airjudge.yaml.
	Setting string
	Given   string
	Allowed []string
}

func (e *ChoiceError) Error() string {
	choices := strings.Join(e.Allowed, " or ")
	if last := len(e.Allowed) - 1; last > 1 {
		choices = strings.Join(e.Allowed[:last], ", ") + " or " + e.Allowed[last]
	}
	return fmt.Sprintf("%s must be %s, not %.40q", e.Setting, choices, e.Given)
}

func checkChoice[T ~string](setting string, given T, allowed ...T) error {
	if slices.Contains(allowed, given) {
		return nil
	}
	err := &ChoiceError{Setting: setting, Given: string(given)}
	for _, value := range allowed {
		err.Allowed = append(err.Allowed, string(value))
	}
	return err
}

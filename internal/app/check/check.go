// Package check refuses wrong values, in the same words for every use case.
package check

import (
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/store"
)

// Text refuses what is too long, or what Postgres could not hold.
func Text(field, value string, maxCharacters int) error {
	if !text.Storable(value) {
		return refusal.Invalidf("invalid_text", "%s holds a NUL byte or is not UTF-8", field)
	}
	if utf8.RuneCountInString(value) > maxCharacters {
		return refusal.Invalidf("too_long", "%s may have at most %d characters", field, maxCharacters)
	}
	return nil
}

// Slug refuses what cannot name a problem, a course or an assignment.
func Slug(slug string) error {
	if err := problem.CheckSlug(slug); err != nil {
		return refusal.Invalidf("invalid_slug", "%v", err)
	}
	return nil
}

// Size refuses more than limit bytes.
func Size(what string, size, limit int64) error {
	if size > limit {
		return refusal.New(refusal.TooLarge, "too_large", "%s may be at most %d KiB", what, limit>>10)
	}
	return nil
}

// OneOf refuses a value that is not among those allowed.
func OneOf[T ~string](field string, value T, allowed ...T) error {
	if !slices.Contains(allowed, value) {
		return refusal.Invalidf("invalid_value", "%s must be one of %q, not %.40q", field, allowed, value)
	}
	return nil
}

// EmptyOrOneOf is OneOf for a field that may be left out.
func EmptyOrOneOf[T ~string](field string, value T, allowed ...T) error {
	if value == "" {
		return nil
	}
	return OneOf(field, value, allowed...)
}

// Within refuses a number outside a range, which includes both of its ends.
func Within(field string, value, lowest, highest int) error {
	if value < lowest || value > highest {
		return refusal.Invalidf("out_of_range", "%s must be from %d to %d, not %d", field, lowest, highest, value)
	}
	return nil
}

// Number is Within for fractions. It refuses NaN too, which a page's form can send.
func Number(field string, value, lowest, highest float64) error {
	if value >= lowest && value <= highest {
		return nil
	}
	return refusal.Invalidf("out_of_range", "%s must be from %.0f to %.0f, not %v", field, lowest, highest, value)
}

// Found names what the store did not find, and passes any other error on.
func Found(err error, what, name string) error {
	if errors.Is(err, store.ErrNotFound) {
		return refusal.NoSuch(what, name)
	}
	return err
}

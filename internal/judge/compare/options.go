// Package compare is the default output validator of the ICPC problem package
// format. It compares two streams token by token, in constant memory.
package compare

import "fmt"

// Options are the validator's flags. The zero value is the default: tokens are
// text, and neither ASCII letter case nor the amount of whitespace matters.
type Options struct {
	caseSensitive      bool
	spaceSensitive     bool
	absolute, relative tolerance
}

type tolerance struct {
	given bool
	value float64
}

// Parse reads validator flags. Of a repeated tolerance, the last counts.
func Parse(args []string) (Options, error) {
	var o Options
	for i := 0; i < len(args); i++ {
		flag := args[i]
		switch flag {
		case "case_sensitive":
			o.caseSensitive = true
		case "space_change_sensitive":
			o.spaceSensitive = true
		case "float_tolerance", "float_absolute_tolerance", "float_relative_tolerance":
			i++
			t, err := parseTolerance(flag, args[i:])
			if err != nil {
				return Options{}, err
			}
			if flag != "float_relative_tolerance" {
				o.absolute = t
			}
			if flag != "float_absolute_tolerance" {
				o.relative = t
			}
		default:
			return Options{}, fmt.Errorf("unknown validator flag %.60q: the flags are case_sensitive, space_change_sensitive, "+
				"float_tolerance E, float_absolute_tolerance E and float_relative_tolerance E", flag)
		}
	}
	return o, nil
}

func parseTolerance(flag string, rest []string) (tolerance, error) {
	if len(rest) == 0 {
		return tolerance{}, fmt.Errorf("the validator flag %s needs a number after it, such as 1e-6", flag)
	}
	var n number
	n.write([]byte(rest[0]))
	value, ok := n.value()
	if !ok || value < 0 {
		return tolerance{}, fmt.Errorf("the validator flag %s needs a number that is not negative, such as 1e-6, not %.60q", flag, rest[0])
	}
	return tolerance{given: true, value: value}, nil
}

// HasTolerance reports whether numbers are compared by their values.
func (o Options) HasTolerance() bool { return o.absolute.given || o.relative.given }

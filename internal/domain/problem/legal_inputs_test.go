package problem

import "testing"

func TestInputsAreLegalOnlyWhereEveryRuleIsChecked(t *testing.T) {
	sound := JuryProgram{Role: Validator}
	skipped := JuryProgram{Role: Validator, Unused: "it is written in Python 2"}
	stub := JuryProgram{Role: Validator, HasNoRules: true}
	backup := JuryProgram{Role: Validator, HasNoRules: true, Unused: "it is in no language"}
	for name, c := range map[string]struct {
		revision Revision
		want     bool
	}{
		"a validator":          {Revision{Programs: []JuryProgram{sound}}, true},
		"beside a backup":      {Revision{Programs: []JuryProgram{sound, backup, stub}}, true},
		"beside a skipped one": {Revision{Programs: []JuryProgram{sound, skipped}}, false},
		"a stub":               {Revision{Programs: []JuryProgram{stub}}, false},
		"a format stands in":   {Revision{Programs: []JuryProgram{skipped}, InputFormat: "n in 1..2"}, true},
	} {
		if got := c.revision.KnowsLegalInputs(); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

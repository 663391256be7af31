package problem

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Changes says in a few lines how a revision differs from the one before.
func Changes(before, after *Revision) []string {
	changes := testChanges(before.Tests, after.Tests)
	note := func(what string, old, now any) {
		if old != now {
			changes = append(changes, fmt.Sprintf("%s: %#v → %#v", what, old, now))
		}
	}
	note("time limit (ms)", before.Limits.TimeMS, after.Limits.TimeMS)
	note("memory limit (MiB)", before.Limits.MemoryMiB, after.Limits.MemoryMiB)
	note("output limit (MiB)", before.Limits.OutputMiB, after.Limits.OutputMiB)
	note("validator flags", before.ValidatorFlags, after.ValidatorFlags)
	if !maps.Equal(before.Limits.AllowancesMS, after.Limits.AllowancesMS) {
		changes = append(changes, "changed the language allowances")
	}
	if !reflect.DeepEqual(before.Checker, after.Checker) {
		changes = append(changes, "changed the checker")
	}
	if !reflect.DeepEqual(before.Interactor, after.Interactor) {
		changes = append(changes, "changed the interactor")
	}
	if !slices.Equal(before.Dialogues, after.Dialogues) {
		changes = append(changes, "changed the sample dialogues")
	}
	if !reflect.DeepEqual(before.Scoring, after.Scoring) {
		changes = append(changes, "changed the scoring")
	}
	if before.InputFormat != after.InputFormat {
		changes = append(changes, "changed the input format")
	}
	if before.Origin.Credit != after.Origin.Credit {
		changes = append(changes, "changed the credit")
	}
	return append(changes, programChanges(before, after)...)
}

func programChanges(before, after *Revision) (changes []string) {
	names := map[string][]string{}
	for _, program := range after.Programs {
		old, existed := before.ProgramNamed(program.Name)
		old.SlowestMS = program.SlowestMS
		if !existed {
			names["added"] = append(names["added"], program.Name)
		} else if !reflect.DeepEqual(old, program) {
			names["changed"] = append(names["changed"], program.Name)
		}
	}
	for _, program := range before.Programs {
		if _, kept := after.ProgramNamed(program.Name); !kept {
			names["removed"] = append(names["removed"], program.Name)
		}
	}
	for _, what := range slices.Sorted(maps.Keys(names)) {
		changes = append(changes, what+" programs: "+SomeOf(names[what]))
	}
	return changes
}

func testChanges(before, after []Test) (changes []string) {
	left := make(map[string]Test, len(before))
	for _, test := range before {
		left[test.Name] = test
	}
	names := map[string][]string{}
	var newOrder, oldOrder []string
	for _, test := range after {
		old, existed := left[test.Name]
		if !existed {
			names["added"] = append(names["added"], test.Name)
			continue
		}
		delete(left, test.Name)
		newOrder = append(newOrder, test.Name)
		if old.Input != test.Input || old.Answer != test.Answer || !slices.Equal(old.ValidatorArgs, test.ValidatorArgs) {
			names["changed"] = append(names["changed"], test.Name)
		}
		if old.Group != test.Group {
			names["regrouped"] = append(names["regrouped"], test.Name)
		}
		made := "made " + string(test.Visibility)
		if old.Visibility != test.Visibility {
			names[made] = append(names[made], test.Name)
		}
	}
	for _, test := range before {
		if _, removed := left[test.Name]; removed {
			names["removed"] = append(names["removed"], test.Name)
		} else {
			oldOrder = append(oldOrder, test.Name)
		}
	}
	for _, what := range slices.Sorted(maps.Keys(names)) {
		changes = append(changes, what+": "+SomeOf(names[what]))
	}
	if !slices.Equal(oldOrder, newOrder) {
		changes = append(changes, "reordered the tests")
	}
	return changes
}

// SomeOf lists names for a message, cutting a long list short.
func SomeOf(names []string) string {
	const shown = 20
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}

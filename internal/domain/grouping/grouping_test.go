package grouping

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"github.com/airjudge/airjudge/internal/domain/problem"
)

func TestAProgramWithOneOutputIsUniformWhateverTheAnswers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var probes []Probe
		var results []Result
		for _, answer := range rapid.SliceOfN(rapid.SampledFrom([]string{"YES", "NO", "12"}), 0, 40).Draw(t, "answers") {
			result := Result{Mark: rapid.SampledFrom([]Mark{Wrong, Crash, Silent, Long, Skipped}).Draw(t, "mark")}
			if result.Mark == Wrong && answer == "NO" {
				result.Mark = Right
			} else if result.Mark == Wrong {
				result.Output = "no"
			}
			probes = append(probes, Probe{Answer: answer})
			results = append(results, result)
		}
		if !IsUniform(probes, results) {
			t.Fatalf("%s is not uniform", Pattern(results))
		}
	})
}

func TestARareAnswerIsVarietyEnough(t *testing.T) {
	probes := make([]Probe, 40)
	results := make([]Result, 40)
	for i := range probes {
		probes[i].Answer = "NO"
		results[i].Mark = Right
	}
	for i := range 8 {
		probes[i].Answer = "YES"
	}
	results[0] = Result{Mark: Wrong, Output: "NO"}
	if IsUniform(probes, results) {
		t.Error("a program that finds 7 of the 8 is uniform")
	}
}

func TestOnlyWhatDecidesInputsAndAnswersChangesTheOracle(t *testing.T) {
	solution := problem.JuryProgram{Name: "a.c", Role: problem.Solution, Program: problem.Program{Language: "c"}}
	first := problem.Revision{InputFormat: "n in 1..9", Programs: []problem.JuryProgram{solution}}
	digest := OracleDigest("", &first)

	same := first
	same.Limits.TimeMS = 5000
	same.Tests = []problem.Test{{Name: "new"}}
	solution.SlowestMS = 40
	same.Programs = []problem.JuryProgram{solution, {Name: "b.c", Role: problem.WrongSolution}}
	if !bytes.Equal(OracleDigest("", &same), digest) {
		t.Error("a test, a limit or a wrong solution changed the oracle")
	}

	narrowed := first
	narrowed.InputFormat = "n in 2..9"
	replaced := first
	solution.Language = "cpp"
	replaced.Programs = []problem.JuryProgram{solution}
	if bytes.Equal(OracleDigest("", &narrowed), digest) || bytes.Equal(OracleDigest("", &replaced), digest) {
		t.Error("a new format or solution left the oracle as it was")
	}
}

package shape

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/airjudge/airjudge/internal/base/must"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/compare"
)

// outputs judges pairs of an answer and an output.
func outputs(flags string, pairs ...string) (all []Output) {
	for i := 0; i < len(pairs); i += 2 {
		o := Output{Answer: pairs[i] + "\n", Text: pairs[i+1] + "\n", Options: must.Get(compare.Parse(strings.Fields(flags)))}
		o.Right = must.Get(o.Options.Match(strings.NewReader(o.Answer), strings.NewReader(o.Text)))
		all = append(all, o)
	}
	return all
}

func said(findings []submission.Finding) string {
	var lines []string
	for _, f := range findings {
		lines = append(lines, string(f.Kind)+": "+f.Summary["en"])
	}
	return strings.Join(lines, "\n")
}

func TestWhatSamplesProve(t *testing.T) {
	const extra = "extra_output: On "
	for name, c := range map[string]struct {
		flags string
		pairs []string
		want  string
	}{
		"nothing":     {"", []string{"5", "", "6", "6"}, "no_output: On 1 of the 2 samples, the output is empty."},
		"a float":     {"", []string{"15", "15.0"}, "format: On the sample, the values are right, but a number is written in another way: “15.0” where the answer has “15”."},
		"case":        {"case_sensitive", []string{"YES", "Yes"}, "format: On the sample, the output is right but for letter case: “Yes” where the answer has “YES”."},
		"spaces":      {"space_change_sensitive", []string{"1 2", "1 2 "}, "format: On the sample, the values are right, but the spaces or line breaks differ, and this problem counts those."},
		"a list":      {"", []string{"1 2", "[ 1, 2 ]"}, "format: On the sample, the values are right, but come with brackets, commas or quotes: “[ 1, 2 ]” where the answer has “1 2”."},
		"six figures": {"", []string{"1234567", "1.23457e+06"}, "format: On the sample, the numbers are right as far as both go, but are rounded to another number of digits: “1.23457e+06” where the answer has “1234567”."},
		"order":       {"", []string{"10 20 30", "30 20 10"}, "format: On the sample, the output has the right values in another order: “30 20 10” where the answer has “10 20 30”."},
		"no count":    {"", []string{"3\n10 20 30", "10 20 30"}, "format: On the sample, the output lacks the answer's first line, and the rest is right. One such line is “3”."},
		"32 bits":     {"", []string{"3000000000", "-1294967296", "5", "5"}, "overflow: On 1 of the 2 samples, a number is off by a multiple of 2^32, as when a value overflows 32 bits: “-1294967296” where the answer has “3000000000”."},
		"16 bits":     {"", []string{"65536", "0", "70000", "4464", "80000", "14464"}, "overflow: On all 3 samples, a number is off by a multiple of 2^16, as when a value overflows 16 bits: “0” where the answer has “65536”."},
		"one less":    {"", []string{"42", "41", "100", "99"}, "off_by_one: On both samples, each wrong number is exactly 1 too small: “41” where the answer has “42”."},
		"a dump":      {"", []string{"15", "round 1\n0 0\n15"}, extra + "the sample, the output has more than the answer, such as “round 1”. The right answer is at its end. Take the rest out, or send it to standard error."},
		"a label":     {"", []string{"15", "ans=15"}, extra + "the sample, the output has more than the answer, such as “ans=”. The right answer is at its end. Take the rest out, or send it to standard error."},
		"a timing":    {"", []string{"15", "15\ntook 3"}, extra + "the sample, the output has more than the answer, such as “took 3”. The right answer is at its start. Take the rest out, or send it to standard error."},
		"in between":  {"", []string{"4\n9", "i 0\n4\ni 1\n9"}, extra + "the sample, the output has more than the answer, such as “i 0”. The right answer is on its other lines. Take the rest out, or send it to standard error."},
		"a grid":      {"", []string{"4", "4 1\n2 4", "5", "5 1\n2 0", "6", "0 1\n2 0"}, extra + "all 3 samples, the output has more than the answer. Print the answer alone."},
		"both": {"", []string{"4", "go\n5", "7", "go\n8", "9", "go\n10"}, extra + "all 3 samples, the output has more than the answer, such as “go”. Taking that out is not enough: what stands at its end is wrong on 3 of them.\n" +
			"off_by_one: On all 3 samples, each wrong number is exactly 1 too large: “5” where the answer has “4”."},

		"a lone 0 for 1":             {"", []string{"1", "0"}, ""},
		"one apart both ways":        {"", []string{"42", "41", "100", "101", "70", "69"}, ""},
		"one apart, and far off":     {"", []string{"42", "41", "100", "99", "70", "7"}, ""},
		"one apart now and then":     {"", []string{"42", "41", "100", "99", "70", "70"}, ""},
		"the same answer":            {"", []string{"101", "100", "101", "100", "101", "100"}, ""},
		"a dump that ends in 0":      {"", []string{"0", "3 1\n0"}, ""},
		"a dump with it inside":      {"", []string{"15", "3 15 4\n8 8 8"}, ""},
		"the last cell of a grid":    {"", []string{"15", "3 4\n8 15"}, ""},
		"a list that is too long":    {"", []string{"2\n3\n5", "2\n3\n5\n7", "2\n3", "2\n3"}, ""},
		"another permutation":        {"", []string{"1 3 2 4", "1 2 3 4"}, ""},
		"two wrong words":            {"", []string{"YES\nNO", "NO\nYES"}, ""},
		"0 for a power of two":       {"", []string{"4294967296", "0"}, ""},
		"a lost remainder":           {"", []string{"1234.25", "1234.0"}, ""},
		"a true division":            {"", []string{"1234", "1234.25"}, ""},
		"beyond the tolerance":       {"float_tolerance 1e-9", []string{"12.345", "12.3454"}, ""},
		"bits with a zero too few":   {"", []string{"0011", "11"}, ""},
		"a case that does not count": {"", []string{"YES 1", "yes 5"}, ""},
	} {
		if got := said(Explain(outputs(c.flags, c.pairs...), Samples)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestACheckerMayTakeOtherAnswers(t *testing.T) {
	for _, pairs := range [][]string{{"10 20 30", "30 20 10"}, {"42", "41", "100", "99"}, {"3\n10 20 30", "10 20 30"}, {"4", "go\n5", "7", "go\n8", "9", "go\n10"}} {
		all := outputs("", pairs...)
		for i := range all {
			all[i].Checker = true
		}
		if got := said(Explain(all, Samples)); got != "" {
			t.Errorf("%q: %s", pairs, got)
		}
	}
	other := Output{Answer: "10 20\n", Text: "trying\n20 10\n", Checker: true, Check: func(output string) bool { return output == "20 10\n" }}
	if got := said(Explain([]Output{other}, Samples)); !strings.Contains(got, "The right answer is at its end") {
		t.Errorf("an answer that only the checker takes: %s", got)
	}
}

// Unless a guess is right, what is said of it must be the same whatever the secret answers are.
func TestFindingsTellNothingOfSecretAnswers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		form := rapid.SampledFrom([]string{"%d", "go\n%d", "%d.0"}).Draw(t, "form")
		findings := func(gap int64) string {
			all := outputs("", "42", fmt.Sprintf(form, 43), "50", fmt.Sprintf(form, 51))
			for guess := int64(1000); guess < 1010; guess++ {
				secret := outputs("", strconv.FormatInt(guess+gap, 10), fmt.Sprintf(form, guess))[0]
				secret.Secret = true
				all = append(all, secret)
			}
			return said(Explain(all, Answered))
		}
		gap := rapid.SampledFrom([]int64{1, -1, 1 << 32, 1 << 16}).Draw(t, "gap")
		near := findings(gap)
		far := findings(777)
		if near != far {
			t.Fatalf("%s\nbut\n%s", near, far)
		}
	})
	own := outputs("", "1234", "1234.0")
	own[0].Secret = true
	if got := said(Explain(own, Answered)); !strings.HasPrefix(got, "format: ") || strings.Contains(got, "1234") {
		t.Errorf("a right value in another form: %s", got)
	}
}

func TestAnyOutputsGiveWordsThatCanBeStored(t *testing.T) {
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{"1", "2", "15", ".0", "e9", "-", "+", ".", " ", "\n", "\r\n", "a=", "%d", "YES", "[", ",", "\x00", "\xff", "한", "\u00a0"}), 0, 7)
	rapid.Check(t, func(t *rapid.T) {
		var pairs []string
		for range rapid.IntRange(1, 4).Draw(t, "outputs") {
			answer := strings.Join(pieces.Draw(t, "answer"), "")
			pairs = append(pairs, answer, strings.Join(pieces.Draw(t, "before"), "")+rapid.SampledFrom([]string{"", answer}).Draw(t, "middle")+strings.Join(pieces.Draw(t, "after"), ""))
		}
		for _, finding := range Explain(outputs("", pairs...), Samples) {
			for _, lang := range []string{"en", "ko"} {
				if words := finding.Summary[lang]; words == "" || !text.Storable(words) || strings.Contains(words, "%!") {
					t.Fatalf("%s: %q", lang, words)
				}
			}
		}
	})
}

func TestTheAnswerIsFoundAfterALongDump(t *testing.T) {
	var kept Keeper
	for range 100_000 {
		fmt.Fprintln(&kept, "0 0 0 0 0 0")
	}
	fmt.Fprintln(&kept, "188")
	got := said(Explain([]Output{{Answer: "188\n", Text: kept.String()}}, Samples))
	if len(kept.String()) > 4*MaxBytes || !strings.Contains(got, "The right answer is at its end") {
		t.Errorf("%d bytes were kept, and gave %q", len(kept.String()), got)
	}
}

func TestAnAttemptIsOneGuessAtASecretAnswer(t *testing.T) {
	var told []string
	for _, answer := range []string{"1111", "2222", "3333"} {
		guesses := outputs("", answer, "1111\nx\n2222\nx\n3333")
		guesses[0].Secret = true
		if said(Explain(guesses, Answered)) != "" {
			told = append(told, answer)
		}
	}
	if len(told) != 1 {
		t.Errorf("a finding tells of each of %v", told)
	}
}

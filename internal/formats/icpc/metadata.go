package icpc

import (
	"regexp"
	"slices"
	"strings"

	"math"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/judge/language"
)

const (
	problemYAML = "problem.yaml"
	domjudgeINI = "domjudge-problem.ini"

	metadataKeys = `problem_format_version name type uuid version author credits source source_url license rights_owner embargo_until
		keywords limits validation validator_flags grading scoring languages constants allow_file_writing`
)

func (r *reader) readMetadata() {
	r.metadata = r.yaml(problemYAML)
	r.ini = parseINI(r.text(domjudgeINI, maxYAMLBytes))
	r.warnOfUnknownKeys(r.metadata, metadataKeys)
	version := r.metadata.get("problem_format_version")
	switch strings.TrimSuffix(version.text, "-draft") {
	case "", "legacy", "legacy-icpc":
		r.legacy = true
	case "2023-07", "2025-09":
	default:
		r.reject(version, "must be legacy, legacy-icpc, 2023-07-draft, 2023-07 or 2025-09, not %.40q", version.text)
	}
	r.checkKinds("type", "pass-fail", "scoring", "interactive", "multi-pass")
	r.checkKinds("validation", "default", "custom", "score", "interactive", "multi-pass")
	for _, key := range []string{"special_run", "special_compare"} {
		if r.ini[key] != "" {
			r.refuse(domjudgeINI, "a program of DOMjudge's own ("+key+")")
		}
	}
	if len(r.under("include")) > 0 {
		r.refuse("include/", "files to be compiled with each submission")
	}
	if len(r.under("static_validator")) > 0 {
		r.refuse("static_validator/", "a static validator")
	}
	r.readLanguages()
}

func (r *reader) checkKinds(key string, supported ...string) {
	v := r.metadata.get(key)
	for _, word := range v.words() {
		if strings.EqualFold(word, "submit-answer") {
			r.refuse(problemYAML, "a submit-answer problem")
		} else if !slices.Contains(supported, strings.ToLower(word)) {
			r.reject(v, "may hold %s, but not %.40q", strings.Join(supported, " or "), word)
		}
	}
}

// says reports whether a key of problem.yaml holds word.
func (r *reader) says(key, word string) bool {
	return slices.ContainsFunc(r.metadata.get(key).words(), func(w string) bool { return strings.EqualFold(w, word) })
}

func (r *reader) readLanguages() {
	allowed := r.metadata.get("languages")
	if len(allowed.words()) == 0 || r.says("languages", "all") {
		return
	}
	for _, code := range allowed.words() {
		if l, ok := language.ByCode(code); !ok {
			r.warn(problemYAML, "unknown_language", "problem.yaml allows the language %.40q, which airjudge does not have", code)
		} else if !slices.Contains(r.Problem.Languages, l.ID) {
			r.Problem.Languages = append(r.Problem.Languages, l.ID)
		}
	}
	if len(r.Problem.Languages) == 0 {
		r.reject(allowed, "names no language that airjudge has")
	}
}

var iniLine = regexp.MustCompile(`(?m)^[ \t]*([\w-]+)[ \t]*=[ \t]*(?:"([^"\n]*)"|'([^'\n]*)'|([^;\n]*))`)

func parseINI(source string) map[string]string {
	settings := map[string]string{}
	for _, line := range iniLine.FindAllStringSubmatch(source, -1) {
		settings[strings.ToLower(line[1])] = strings.TrimSpace(line[2] + line[3] + line[4])
	}
	return settings
}

// timing is how a package derives its time limit from its example submissions.
type timing struct {
	// The limit is the slowest run times multiplier, rounded up to a multiple of resolution.
	multiplier   float64
	resolutionMS int
	// A program that is meant to be too slow should still be so at margin times the limit.
	margin float64
}

func (t timing) limitMS(slowestMS int) int {
	// A product such as 1.1 × 1000 must not be rounded up for its last bit.
	steps := math.Ceil(float64(slowestMS)*t.multiplier/float64(t.resolutionMS) - 1e-9)
	return max(1, int(steps)) * t.resolutionMS
}

const limitKeys = `time_limit time_multiplier time_safety_margin time_multipliers time_resolution memory output code
	compilation_time compilation_memory validation_time validation_memory validation_output validation_passes`

func (r *reader) readLimits() {
	stated := r.metadata.get("limits")
	limits := &r.Revision.Limits
	if stated.given() && stated.fields == nil {
		r.reject(stated, "must hold keys such as time_limit and memory")
	}
	r.warnOfUnknownKeys(stated, limitKeys)
	limits.MemoryMiB = r.mebibytes(stated.get("memory"), limits.MemoryMiB, problem.MinMemoryMiB, problem.MaxMemoryMiB)
	limits.OutputMiB = r.mebibytes(stated.get("output"), limits.OutputMiB, 1, problem.MaxOutputMiB)
	limits.TimeMS = r.statedTimeMS(stated.get("time_limit"))

	r.timing = timing{multiplier: 2, margin: 1.5}
	if r.legacy {
		r.timing = timing{multiplier: 5, margin: 2}
	}
	const most = 1000
	multipliers := stated.get("time_multipliers")
	r.timing = timing{
		multiplier:   r.number(or(multipliers.get("ac_to_time_limit"), stated.get("time_multiplier")), r.timing.multiplier, 1, most),
		margin:       r.number(or(multipliers.get("time_limit_to_tle"), stated.get("time_safety_margin")), r.timing.margin, 1, most),
		resolutionMS: r.milliseconds(stated.get("time_resolution"), 1),
	}
}

// mebibytes brings a limit within what a problem may have, since a generous one is seldom needed in full.
func (r *reader) mebibytes(v value, fallback, low, high int) int {
	stated := int(math.Ceil(r.number(v, float64(fallback), 1, 1e9)))
	allowed := max(low, min(stated, high))
	if allowed != stated {
		r.warn(v.file, "limit_changed", "the %s limit of %d MiB became %d MiB, the nearest that a problem may have", v.key, stated, allowed)
	}
	return allowed
}

func (r *reader) milliseconds(seconds value, fallback float64) int {
	return int(math.Round(1000 * r.number(seconds, fallback, problem.MinTimeMS/1000.0, problem.MaxTimeMS/1000.0)))
}

// statedTimeMS returns 0 where no file states a time limit.
func (r *reader) statedTimeMS(inYAML value) int {
	sources := []value{
		inYAML,
		{file: domjudgeINI, key: "timelimit", line: 1, text: r.ini["timelimit"]},
		{file: ".timelimit", key: "the time limit in seconds", line: 1, text: strings.TrimSpace(r.text(".timelimit", 1<<10))},
	}
	var chosen value
	limit := 0
	for _, source := range sources {
		seconds, _ := source.float()
		switch {
		case source.text == "":
		case !chosen.given():
			chosen = source
			limit = r.milliseconds(source, 0)
		case math.Round(1000*seconds) != float64(limit):
			r.warn(source.file, "time_limits_differ", "%s gives a time limit of %.20s s, but that of %s is taken: %.20s s", source.file, source.text, chosen.file, chosen.text)
		}
	}
	return limit
}

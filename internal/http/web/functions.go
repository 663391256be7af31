package web

import (
	"fmt"
	"html/template"
	"math"
	"net/url"
	"reflect"
	"strconv"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/base/version"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/statement"
	"github.com/airjudge/airjudge/internal/judge/language"
)

// functions are what templates may call.
func functions(lang locale) template.FuncMap {
	return template.FuncMap{
		"t":            lang.translate,
		"message":      lang.message,
		"plural":       lang.plural,
		"verdictName":  func(v wire.Verdict) string { return lang.translate(styleOf(v).name) },
		"verdictIcon":  func(v wire.Verdict) string { return styleOf(v).icon },
		"verdictTone":  func(v wire.Verdict) string { return styleOf(v).tone },
		"verdicts":     wire.Verdicts,
		"languageName": languageName,
		"seconds":      func(ms int) string { return lang.translate("%s s", decimal(float64(ms)/1000)) },
		"memory":       memory,
		"decimal":      decimal,
		"asset":        assetURL,
		"segment":      url.PathEscape,
		"version":      version.String,
		"join":         strings.Join,
		"hasPrefix":    strings.HasPrefix,
		"add":          func(a, b int) int { return a + b },
		"deref":        func(pointer any) any { return reflect.Indirect(reflect.ValueOf(pointer)).Interface() },
		"dict":         dict,
		"markdown":     func(source string) template.HTML { return statement.HTML(source, nil) },
		"step":         func(id string) stepWords { return steps[id] },
		"turns":        problem.Turns,
		"gridText":     gridText,
		"markExcerpt":  markExcerpt,
		"failedSample": firstFailedSample,
	}
}

// verdictStyle is how a verdict is shown: in words and by a sign, as well as by colour.
type verdictStyle struct{ name, icon, tone string }

var verdictStyles = map[wire.Verdict]verdictStyle{
	wire.Accepted:     {phrase("Accepted"), "check", "good"},
	wire.Partial:      {phrase("Partly answered"), "half", "warn"},
	wire.WrongAnswer:  {phrase("Wrong answer"), "cross", "bad"},
	wire.TimeLimit:    {phrase("Time limit exceeded"), "clock", "warn"},
	wire.MemoryLimit:  {phrase("Memory limit exceeded"), "chip", "warn"},
	wire.OutputLimit:  {phrase("Output limit exceeded"), "lines", "warn"},
	wire.RuntimeError: {phrase("Runtime error"), "bolt", "bad"},
	wire.CompileError: {phrase("Compile error"), "code", "bad"},
	wire.JudgeError:   {phrase("Judge error"), "alert", "neutral"},
	wire.Missing:      {phrase("Not answered"), "minus", "neutral"},
	wire.Skipped:      {phrase("Skipped"), "last", "neutral"},
}

func styleOf(verdict wire.Verdict) verdictStyle {
	if known, ok := verdictStyles[verdict]; ok {
		return known
	}
	return verdictStyle{phrase("Waiting"), "dots", "neutral"}
}

func languageName(id string) string {
	if known, ok := language.ByID(id); ok {
		return known.Name
	}
	return id
}

// decimal has at most three decimals, and no zeros at its end.
func decimal(number float64) string {
	return strconv.FormatFloat(math.Round(number*1000)/1000, 'f', -1, 64)
}

func memory(kib int) string {
	if kib < 1024 {
		return fmt.Sprintf("%d KiB", kib)
	}
	return fmt.Sprintf("%.1f MiB", float64(kib)/1024)
}

// dict gives a part several named values.
func dict(pairs ...any) map[any]any {
	values := map[any]any{}
	for i := 0; i+1 < len(pairs); i += 2 {
		values[pairs[i]] = pairs[i+1]
	}
	return values
}

// Package language reads the files that say how each language is built and run. Those that come with
// airjudge are in builtin, and an operator's folder adds to them or changes them.
package language

import (
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/domain/problem"
)

// Language is one file. docs/extending.md describes its keys.
type Language struct {
	// ID is the name of the file.
	ID string `yaml:"-"`
	// Like is the language that it takes whatever it does not say from.
	Like string `yaml:"like"`
	Name string `yaml:"name"`
	// Rank orders the languages. Of two that have an extension, the first gets its files.
	Rank int `yaml:"rank"`
	// Extensions include the dot; the first is the usual one.
	Extensions []string `yaml:"extensions"`
	// Flags are the compiler's or interpreter's, as shown to solvers.
	Flags     string    `yaml:"flags"`
	Allowance Allowance `yaml:"allowance"`

	Install Install `yaml:"install"`
	// Version, Build and Warmup.Script are shell scripts for the sandbox. They
	// have $TOOL, its prefix $TOOLCHAIN, and $FLAGS.
	Version string `yaml:"version"`
	// Build starts in /program with the sources as arguments and the one to
	// start from as $ENTRY. What it leaves in /tmp is added to /program.
	Build string `yaml:"build"`
	// Run is split into words, in which it may also use $ENTRY, $HEAP_MIB,
	// $STACK_MIB and $STACK_KIB. No shell runs it.
	Run string `yaml:"run"`
	// Env is for Build and Run alike.
	Env    []string `yaml:"env"`
	Warmup Warmup   `yaml:"warmup"`
	// SlowCompiler means that even a small program takes seconds to build.
	SlowCompiler bool `yaml:"slow_compiler"`
	// AnyBytes is set where the compiler takes stray bytes as they are.
	AnyBytes bool `yaml:"any_bytes"`
	// Hook names one of hooks.
	Hook string `yaml:"hook"`
	// SelfTest is a program that prints the sum of the two numbers that it reads.
	SelfTest string `yaml:"self_test"`

	// OutOfMemory matches what the runtime prints when it gives up before the kernel does.
	OutOfMemory Pattern `yaml:"out_of_memory"`
	// ThreadCrash matches what the runtime prints for an uncaught exception in a
	// thread, after which the program still exits with 0.
	ThreadCrash Pattern `yaml:"thread_crash"`
	Hints       []Hint  `yaml:"hints"`
	Faults      Faults  `yaml:"faults"`
	// Flush is how a program flushes its output, where it has to.
	Flush string `yaml:"flush"`
	// Faster is a language that runs the same source in less time.
	Faster string `yaml:"faster"`
	// Highlight names the lexer that colours a source.
	Highlight string   `yaml:"highlight"`
	Packages  Packages `yaml:"packages"`
}

// Warmup is work that every build would otherwise repeat.
type Warmup struct {
	// Script runs once for each toolchain. What it leaves in /tmp is then shown as /warm.
	Script string `yaml:"script"`
	// Env is added to the language's once /warm is there.
	Env []string `yaml:"env"`
	// Required means that builds without it would pass their time limit.
	Required bool `yaml:"required"`
}

// Allowance stretches a problem's limits for a slower or larger runtime.
type Allowance struct {
	Factor       float64 `yaml:"time_factor"`
	ExtraMS      int     `yaml:"extra_ms"`
	MemoryFactor float64 `yaml:"memory_factor"`
	ExtraMiB     int     `yaml:"extra_mib"`
}

// Hint is advice for a run that failed.
type Hint struct {
	// Stderr is left out of a hint for any exit code but 0, which then tells nothing of a hidden test.
	Stderr Pattern `yaml:"stderr"`
	// Version, if given, must match the toolchain's, and each of Source the program.
	Version Pattern   `yaml:"version"`
	Source  []Pattern `yaml:"source"`
	Text    string    `yaml:"text"`
}

// Fits checks all but Stderr.
func (h Hint) Fits(version string, source func() []byte) bool {
	if h.Version.Given() && !h.Version.Match([]byte(version)) {
		return false
	}
	return !slices.ContainsFunc(h.Source, func(p Pattern) bool { return !p.Match(source()) })
}

// Packages is what importing and exporting problem packages need to know of a language.
type Packages struct {
	// Codes are the package format's for it, besides its id. An export has the first.
	Codes []string `yaml:"codes"`
	// ForScripts means that the format promises it to build and run scripts, which then get ScriptEnv.
	ForScripts bool     `yaml:"for_scripts"`
	ScriptEnv  []string `yaml:"script_env"`
	// Outranks lists languages whose files may lie beside its own in a program that is still in this one.
	Outranks []string `yaml:"outranks"`
	Dialect  Dialect  `yaml:"dialect"`
	// Build and Run are shell commands for another judge, to build a checker in its folder and to start it from $here.
	Build string `yaml:"build"`
	Run   string `yaml:"run"`
}

// Dialect has a language's extensions, but cannot be run by its toolchain.
type Dialect struct {
	Name      string  `yaml:"name"`
	FirstLine Pattern `yaml:"first_line"`
}

// Pattern is a regular expression. One that is not given matches nothing.
type Pattern struct{ compiled *regexp.Regexp }

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Pattern) UnmarshalText(source []byte) (err error) {
	p.compiled = nil
	if len(source) > 0 {
		p.compiled, err = regexp.Compile(string(source))
	}
	return err
}

// Given reports whether the file has the pattern.
func (p Pattern) Given() bool { return p.compiled != nil }

// Match reports whether the pattern occurs in content.
func (p Pattern) Match(content []byte) bool { return p.Given() && p.compiled.Match(content) }

// TimeLimitMS is the CPU time that a program in this language gets. A problem's allowance for a
// language also holds for those that are like it, unless they have their own.
func (l Language) TimeLimitMS(limits problem.Limits) int {
	for _, id := range []string{l.ID, l.Like} {
		if ms, ok := limits.AllowancesMS[id]; ok {
			return ms
		}
	}
	return int(math.Round(float64(limits.TimeMS)*l.Allowance.Factor)) + l.Allowance.ExtraMS
}

// MemoryLimitMiB is the memory that a program in this language gets.
func (l Language) MemoryLimitMiB(limits problem.Limits) int {
	return int(math.Round(float64(limits.MemoryMiB)*max(l.Allowance.MemoryFactor, 1))) + l.Allowance.ExtraMiB
}

// All returns every language that airjudge knows, whether or not this host has it.
func All() []Language { return slices.Clone(Known().Languages) }

// ByID finds a language by its id.
func ByID(id string) (Language, bool) {
	return find(func(l Language) bool { return l.ID == id })
}

// ByCode finds a language by its id, or by a code of the package format.
func ByCode(code string) (Language, bool) {
	return find(func(l Language) bool { return l.ID == code || slices.Contains(l.Packages.Codes, code) })
}

// ByExtension finds the language of a file name. Letter case matters only
// where it tells languages apart, as with ".c" and ".C".
func ByExtension(fileName string) (Language, bool) {
	extension := extensionOf(fileName)
	return find(func(l Language) bool { return slices.Contains(l.Extensions, extension) })
}

// HasExtensionOf reports whether a file may be in this language, even if ByExtension gives it to another.
func (l Language) HasExtensionOf(fileName string) bool {
	return slices.Contains(l.Extensions, extensionOf(fileName))
}

func extensionOf(fileName string) string {
	extension := path.Ext(fileName)
	if _, exact := find(func(l Language) bool { return slices.Contains(l.Extensions, extension) }); exact {
		return extension
	}
	return strings.ToLower(extension)
}

func find(match func(Language) bool) (Language, bool) {
	languages := Known().Languages
	if i := slices.IndexFunc(languages, match); i >= 0 {
		return languages[i], true
	}
	return Language{}, false
}

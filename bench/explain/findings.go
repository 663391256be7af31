package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/explain"
)

// said is what an explanation says beyond its failing input.
type said struct {
	isNamed  bool
	findings []submission.Finding
	// claim is nil unless there is a finding of the kind condition.
	claim *explain.Claim
	audit claimAudit
}

// claimAudit is how a condition fared on inputs that the explanation never ran.
type claimAudit struct {
	// exceptions counts the runs that go against what it says.
	runs, failures, exceptions int
	// flaw says why the condition is false, if it is.
	flaw string
}

// listen has a request report its claim here.
func (s *said) listen(request *explain.Request) {
	request.OnClaim = func(claim explain.Claim) { s.claim = &claim }
}

func (s *said) take(x submission.Explanation) {
	s.isNamed = x.MistakeID != ""
	s.findings = x.Findings
}

func (s said) print() {
	for _, finding := range s.findings {
		fmt.Printf("    %s: %s\n", finding.Kind, finding.Summary.In("en"))
		if finding.Kind == submission.FindingCondition && s.audit.runs > 0 {
			fmt.Printf("        audit: it fails on %d of %d further inputs, with %d exceptions%s\n", s.audit.failures, s.audit.runs, s.audit.exceptions, s.audit.flaw)
		} else if finding.Kind == submission.FindingCondition {
			fmt.Println("        not audited")
		}
	}
}

// verdictFunc grades the program on an input. It gives no verdict where the input has no answer that can be trusted.
type verdictFunc func(ctx context.Context, in explain.Input) (submission.TestResult, error)

// auditClaim draws with a seed of its own and with no regard to the claim. An engine's inputs are also varied, to reach what no recipe does.
func (s *said) auditClaim(ctx context.Context, oracle explain.Oracle, runs int, grade verdictFunc) error {
	const (
		drawsPerRun   = 5
		maxWork       = 100_000
		maxVariations = 6
	)
	if s.claim == nil {
		return nil
	}
	if s.claim.IgnoresExtraOutput() {
		return nil // The judge rejects every output of such a program.
	}
	random := rand.New(rand.NewPCG(2020, 17144))
	generators := oracle.Generators()[1:] // The first draws the largest.
	drawn := map[string]bool{}
	for draws := 0; s.audit.runs < runs && draws < drawsPerRun*runs; draws++ {
		in, err := engine.OneOf(random, generators...)(ctx, random)
		if err != nil {
			return err
		}
		for range random.IntN(2) * random.IntN(maxVariations+1) {
			if known, isEngines := in.(engine.Input); isEngines {
				in = orElse(known.Varied(random), known)
			}
		}
		if in.Size().Work > maxWork || drawn[string(in.Canonical())] || s.claim.WasRun(in) {
			continue
		}
		drawn[string(in.Canonical())] = true
		result, err := grade(ctx, in)
		if err != nil {
			return err
		}
		if result.Verdict == "" {
			continue
		}
		s.audit.runs++
		if result.Verdict != submission.Accepted {
			s.audit.failures++
		}
		allowed, err := s.claim.Allows(ctx, in, result)
		if err != nil {
			return err
		}
		if !allowed {
			s.audit.exceptions++
		}
		if !allowed && s.audit.flaw == "" {
			s.audit.flaw = fmt.Sprintf(". FALSE: %s on %.200q", result.Verdict, in.Canonical())
		}
	}
	// One exception refutes an "only when". A report of past runs misleads once over a tenth of failures go another way.
	if !s.claim.HasProperty() && 10*s.audit.exceptions <= s.audit.failures {
		s.audit.flaw = ""
	}
	if s.claim.IsCommon && 5*s.audit.failures < s.audit.runs {
		s.audit.flaw = ". FALSE: that is rare"
	}
	return nil
}

func orElse(in, other engine.Input) engine.Input {
	if in == nil {
		return other
	}
	return in
}

// summariseFindings reports whether the target is met.
func summariseFindings(all []said) bool {
	count := func(what string, holds func(said) bool) int {
		n := len(slices.DeleteFunc(slices.Clone(all), func(s said) bool { return !holds(s) }))
		fmt.Printf("%-42s %2d of %d (%d%%)\n", what, n, len(all), 100*n/len(all))
		return n
	}
	covered := count("a named mistake or a finding", func(s said) bool { return s.isNamed || len(s.findings) > 0 })
	count("  only how often or which way it is wrong", func(s said) bool { return len(s.findings) == 1 && s.claim != nil && !s.claim.HasProperty() })
	refuted := count("a condition is false", func(s said) bool { return s.audit.flaw != "" })
	return 100*covered >= 85*len(all) && refuted == 0
}

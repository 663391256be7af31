package explain

// A wrong program joins the oldest group whose every result it repeats: on the problem's probes
// (group_probes.go) and on the group's witnesses (group_witnesses.go). If there is none, it starts one.

import (
	"bytes"
	"context"
	"strings"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/grouping"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

const (
	// groupDeadline is how long a finished explanation may wait for its group.
	groupDeadline = 15 * time.Second
	// groupEffort is for a compiled program. It is some ten times what one takes.
	groupEffort = 6 * time.Second
)

// GroupStore keeps the probes and the groups of one problem, for every worker.
type GroupStore interface {
	// Probes returns the set that was checked under an oracle, or else the latest, or else the zero set.
	Probes(ctx context.Context, oracle []byte) (grouping.ProbeSet, error)
	// AddProbes stores a set unless its oracle has one by now, and returns the one that stands.
	AddProbes(ctx context.Context, set grouping.ProbeSet) (grouping.ProbeSet, error)
	// NextGroup returns the first group after an id that has a pattern, or nil.
	NextGroup(ctx context.Context, series int64, pattern string, after int64) (*grouping.Group, error)
	// AddGroup stores a group and returns its id, or 0 if NextGroup would find one by now.
	AddGroup(ctx context.Context, series int64, group grouping.Group, after int64) (int64, error)
}

// Runs keeps what a program did while it was explained, so that Group need not run it on those inputs again.
type Runs struct{ finished map[blob.Hash]testRun }

// keeping returns run as it is, if r is nil.
func (r *Runs) keeping(run runFunc) runFunc {
	if r == nil {
		return run
	}
	r.finished = map[blob.Hash]testRun{}
	return func(ctx context.Context, in Input, answer string, limit time.Duration) (submission.TestResult, error) {
		result, err := run(ctx, in, answer, limit)
		kept := testRun{input: in, answer: answer, TestResult: result}
		kept.Printed = "" // It may be long, and only the start of an output is compared.
		if err == nil && kept.finished() {
			r.finished[hashOf(in)] = kept
		}
		return result, err
	}
}

// GroupRequest is a program that has been explained.
type GroupRequest struct {
	// Request is the one that Program was given. Without its Runs, a program that starts a group is searched again.
	Request
	Explanation submission.Explanation
	// Digest is the grouping.OracleDigest of the request's oracle.
	Digest []byte
	Store  GroupStore
}

// Group finds the group of programs that behave as this one does. Where the time on the clock
// runs out the reason is Pending, so that a busy machine delays the answer and never changes it.
func Group(ctx context.Context, slot *runner.Slot, request GroupRequest) (placement grouping.Placement, err error) {
	if reason, isRuledOut := Ungroupable(request.Explanation); isRuledOut {
		return grouping.Placement{Reason: reason}, nil
	}
	placement.Reason = grouping.NoFailingInput
	err = withProgram(ctx, slot, request.Request, func(run runFunc) error {
		placement, err = groupWith(ctx, slot, request, run)
		return err
	})
	return placement, err
}

// Ungroupable reports whether an explanation alone shows that its program can be in no group.
func Ungroupable(x submission.Explanation) (grouping.Reason, bool) {
	switch {
	case x.Outcome == submission.OutcomeNondeterministic:
		return grouping.Nondeterministic, true
	case x.Outcome == submission.OutcomeTooSlow || x.Counterexample != nil && x.Counterexample.Verdict == submission.TimeLimit:
		return grouping.TooSlow, true
	case x.Outcome != submission.OutcomeCounterexample:
		return grouping.NoFailingInput, true
	}
	return "", false
}

// groupWith is Group once there is a way to run the program.
func groupWith(ctx context.Context, slot *runner.Slot, request GroupRequest, run runFunc) (placement grouping.Placement, err error) {
	request.OnProgress = nil // These runs are no progress towards the explanation.
	request.Progress = submission.Progress{}
	err = conduct(ctx, slot, request.Request, run, func(ctx context.Context, v *investigation) {
		ctx, cancel := v.withDeadline(ctx, groupDeadline)
		defer cancel()
		g := &grouper{investigation: v, store: request.Store, digest: request.Digest}
		if request.Runs != nil && request.Runs.finished != nil {
			g.runs = request.Runs.finished
			g.hasSearched = true
		}
		placement = g.place(ctx, request.Explanation.Counterexample.Input)
		if placement.GroupID == 0 && v.stopped(ctx) {
			placement.Reason = grouping.Pending
		}
	})
	return placement, err
}

// grouper compares one program with a problem's groups. Like the other steps of an investigation, its own return no error.
type grouper struct {
	*investigation
	store  GroupStore
	digest []byte

	// hasSearched means that the runs include those of a search for failing inputs.
	hasSearched bool

	set grouping.ProbeSet
	// results has one for each probe.
	results []grouping.Result
	// effortLimit leaves out what it took to make the probes, which only a problem's first program pays.
	effortLimit time.Duration
}

func (g *grouper) place(ctx context.Context, counterexample string) grouping.Placement {
	g.set = g.probeSet(ctx)
	g.effortLimit = g.effort + g.allowed(groupEffort)
	for _, probe := range g.set.Probes {
		result, finished := g.runProbe(ctx, probe)
		if !finished {
			return grouping.Placement{Reason: grouping.TooSlow}
		}
		g.results = append(g.results, result)
	}
	if grouping.IsUniform(g.set.Probes, g.results) {
		if grouping.AreTooFew(g.set.Probes) {
			return grouping.Placement{Reason: grouping.FewProbes}
		}
		return grouping.Placement{Reason: grouping.Uniform}
	}

	var own *grouping.Group
	var compared int64
	for !g.stopped(ctx) && g.effort < g.effortLimit {
		rival, err := g.store.NextGroup(ctx, g.set.Series, grouping.Pattern(g.results), compared)
		if g.failed(ctx, err) {
			break
		}
		if rival != nil {
			if g.repeats(ctx, *rival) {
				return grouping.Placement{GroupID: rival.ID}
			}
			compared = rival.ID
			continue
		}
		if own == nil {
			own = g.describe(ctx, counterexample)
		}
		if own == nil || g.stopped(ctx) {
			return grouping.Placement{Reason: grouping.ThinEvidence}
		}
		// If another worker has just added a group like it, the loop goes on to that.
		id, err := g.store.AddGroup(ctx, g.set.Series, *own, compared)
		if !g.failed(ctx, err) && id != 0 {
			return grouping.Placement{GroupID: id}
		}
	}
	return grouping.Placement{Reason: grouping.TooSlow}
}

// repeats reports whether the program does all that a group with its pattern does, and fails alike often enough.
func (g *grouper) repeats(ctx context.Context, group grouping.Group) bool {
	for i, result := range g.results {
		if result.Mark != grouping.Skipped && !g.isSame(ctx, result, group.Results[i]) {
			return false
		}
	}
	evidence := grouping.NewEvidence(g.results)
	for _, witness := range group.Witnesses {
		if witness.Spare && evidence.Suffices() {
			break
		}
		if !bytes.Equal(group.Oracle, g.digest) && !g.stillHolds(ctx, witness.Probe) {
			continue
		}
		result, finished := g.runProbe(ctx, witness.Probe)
		if !finished || !g.isSame(ctx, result, witness.Result) {
			return false
		}
		evidence.Add(result)
	}
	return evidence.Suffices() && !g.stopped(ctx)
}

// isSame compares wrong outputs as the default validator would, so that spaces and the digits beyond a tolerance do not count.
func (g *grouper) isSame(ctx context.Context, a, b grouping.Result) bool {
	if a.Mark != b.Mark {
		return false
	}
	if a.Output == b.Output {
		return true
	}
	same, err := g.problem.matches(a.Output, b.Output)
	return !g.failed(ctx, err) && same
}

// storedInput is a probe's text. The oracle has passed it before, and is not asked again.
type storedInput string

func (in storedInput) Canonical() []byte { return []byte(in) }

func (in storedInput) Size() engine.Size { return sizeOf(in.Canonical()) }

// runProbe runs the program under its true time limit, unless it has finished on that input before.
func (g *grouper) runProbe(ctx context.Context, probe grouping.Probe) (result grouping.Result, finished bool) {
	if probe.Void {
		return grouping.Result{Mark: grouping.Skipped}, true
	}
	in := storedInput(probe.Input)
	run := g.runs[hashOf(in)]
	if run.finished() {
		return run.result(), true
	}
	if g.stopped(ctx) || g.effort > g.effortLimit {
		return result, false
	}
	graded, err := g.runner(ctx, in, probe.Answer, g.timeLimit)
	if g.failed(ctx, err) {
		return result, false
	}
	g.effort += sandboxEffort + cpuOf(graded.Usage)
	run.TestResult = graded
	return run.result(), run.finished()
}

// result is for a run that has finished.
func (r testRun) result() grouping.Result {
	output := strings.TrimSpace(r.Output)
	switch {
	case r.Verdict == submission.Accepted:
		return grouping.Result{Mark: grouping.Right}
	case r.Verdict != submission.WrongAnswer:
		return grouping.Result{Mark: grouping.Crash}
	case len(r.Output) > maxWholeOutput:
		return grouping.Result{Mark: grouping.Long}
	case output == "":
		return grouping.Result{Mark: grouping.Silent}
	}
	return grouping.Result{Mark: grouping.Wrong, Output: output}
}

package explain

// This file says how a slow program's time grows. It times the program on inputs of one kind at rising
// sizes, and takes the slope of time over size on logarithmic axes: 1 is linear, 2 is quadratic.
// It goes by CPU time and by the faster of two runs, and says nothing unless the slopes agree.

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine/inputformat"
)

const (
	// growthEffort is the same for every language, since it goes on a few long runs.
	growthEffort = 6 * time.Second
	// Sizes rise until a run takes longRun beyond the program's start-up. One is cut off at four times that.
	longRun = 250 * time.Millisecond
	// shortRun is the least, beyond the start-up, that can be told from noise.
	shortRun = 15 * time.Millisecond
	// growthPoints is how many sizes a slope rests on.
	growthPoints  = 3
	maxScale      = inputformat.MaxLargeBytes / 8
	maxValueScale = 1 << 40
)

// unit is what the size of an input is measured in.
type unit int

const (
	inValues unit = iota
	// inCharacters is for an input of a few long values.
	inCharacters
	// inMagnitude is the largest number of a short input.
	inMagnitude
)

// timing is the program's time on an input of one scale.
type timing struct {
	scale    int
	input    Input
	size     int
	unit     unit
	cpu      time.Duration
	timedOut bool
}

// ladder is the timings of one program, by rising scale.
type ladder struct {
	*investigation
	// seed is the same for every scale, so that the inputs are of one kind.
	seed uint64
	// byValue means that the scale caps the numbers of a short input, and not its counts.
	byValue bool
	timings []timing
	// startUp is the program's time on the smallest input.
	startUp time.Duration
	until   time.Duration
}

// growth returns at most one finding, for a program that was right wherever it finished.
func (v *investigation) growth(ctx context.Context, x submission.Explanation) []submission.Finding {
	if !v.onlyTimedOut() || x.Outcome == submission.OutcomeNotFound || v.hidden != nil {
		return nil
	}
	l := &ladder{investigation: v, seed: v.random.Uint64(), until: v.effort + growthEffort}
	found := l.finding(ctx)
	// Where a longer input made no difference that could be measured, larger numbers may.
	if found == nil && v.programs != nil && len(l.measurable()) < growthPoints {
		l = &ladder{investigation: v, seed: l.seed, until: l.until, byValue: true}
		found = l.finding(ctx)
	}
	return found
}

func (l *ladder) finding(ctx context.Context) []submission.Finding {
	if !l.climb(ctx) {
		return nil
	}
	points := l.measurable()
	if len(points) < growthPoints {
		return nil
	}
	points = []timing{points[0], points[len(points)/2], points[len(points)-1]}
	for i, point := range points {
		again, ok := l.time(ctx, point.input)
		if !ok || again.timedOut || 2*max(again.cpu, point.cpu) > 3*min(again.cpu, point.cpu)+shortRun {
			return nil
		}
		points[i].cpu = min(point.cpu, again.cpu)
	}
	power, isClear := powerOf(points, l.startUp)
	first := points[0]
	last := points[len(points)-1]
	solution := [2]time.Duration{l.solutionTime(first.input), l.solutionTime(last.input)}
	// A program that keeps near the solution here is slow on some other kind of input.
	if !isClear || last.cpu < 4*solution[1] || power == 1 && last.cpu < 20*solution[1] {
		return nil
	}
	return []submission.Finding{{Kind: submission.FindingGrowth, Summary: wordGrowth(power, first, last, solution)}}
}

// climb doubles the scale until a run is long, and then fills in scales between. It reports whether all went well.
func (l *ladder) climb(ctx context.Context) bool {
	highest := maxScale
	if l.byValue {
		highest = maxValueScale
	}
	for scale := 2; scale <= highest; scale *= 2 {
		if !l.add(ctx, scale) {
			return false
		}
		last := l.timings[len(l.timings)-1]
		if len(l.timings) == 1 {
			l.startUp = last.cpu
		}
		l.startUp = min(l.startUp, last.cpu)
		hasStoppedGrowing := scale >= 32 && 10*last.size < 11*l.timings[len(l.timings)-2].size
		if last.timedOut || last.cpu > l.startUp+longRun || hasStoppedGrowing {
			break
		}
	}
	for len(l.measurable()) < growthPoints {
		scale, found := l.widestGap()
		if !found || !l.add(ctx, scale) {
			return false
		}
	}
	return true
}

// widestGap returns a scale between the two neighbours whose times differ the most, within the range that can be measured.
func (l *ladder) widestGap() (scale int, found bool) {
	widest := 2.0
	for i, upper := range l.timings[1:] {
		lower := l.timings[i]
		ratio := float64(upper.cpu-l.startUp) / float64(max(lower.cpu-l.startUp, l.noise()/2))
		if ratio > widest && upper.scale-lower.scale > 1 {
			widest = ratio
			scale = (lower.scale + upper.scale) / 2
			found = true
		}
	}
	return scale, found
}

// noise is the least time that counts. A runtime that starts slowly also varies more, and compiles as it runs.
func (l *ladder) noise() time.Duration { return max(shortRun, l.startUp) }

// measurable lists the timings that are long enough to trust, each on a larger input than the last.
func (l *ladder) measurable() []timing {
	var points []timing
	for _, t := range l.timings {
		isLarger := len(points) == 0 || 100*t.size > 103*points[len(points)-1].size
		if !t.timedOut && t.cpu-l.startUp >= l.noise() && isLarger {
			points = append(points, t)
		}
	}
	return points
}

func (l *ladder) add(ctx context.Context, scale int) bool {
	in := l.drawScaled(ctx, scale)
	if in == nil || l.effort > l.until {
		return false
	}
	t, ok := l.time(ctx, in)
	t.scale = scale
	l.timings = append(l.timings, t)
	slices.SortFunc(l.timings, func(a, b timing) int { return a.scale - b.scale })
	return ok
}

func (l *ladder) time(ctx context.Context, in Input) (timing, bool) {
	const longValue = 20
	run := l.run(ctx, in, 2*l.pace.fastest+4*longRun)
	text := in.Canonical()
	t := timing{input: in, size: len(bytes.Fields(text)), cpu: cpuOf(run.Usage), timedOut: run.Verdict == submission.TimeLimit}
	if len(text) > longValue*t.size {
		t.size = len(text)
		t.unit = inCharacters
	}
	if numbers := readAnswer(string(text[:min(len(text), maxShownBytes)])).numbers; l.byValue && len(numbers) > 0 {
		t.size = int(min(slices.Max(numbers), maxValueScale))
		t.unit = inMagnitude
	}
	return t, t.timedOut || run.Verdict == submission.Accepted
}

// drawScaled returns nil if the problem has no way to draw at a scale, or its validators refuse what is drawn.
func (l *ladder) drawScaled(ctx context.Context, scale int) Input {
	const tries = 3
	random := rand.New(rand.NewPCG(l.seed, 0))
	if oracle, isEngine := l.problem.Oracle.(engineOracle); isEngine {
		return oracle.engine.Scaled(random, scale)
	}
	if l.programs == nil || l.programs.sources.generator == nil {
		return nil
	}
	for range tries {
		text := l.drawText(random, scale)
		l.effort += time.Duration(len(text)) * effortPerByte
		in, err := l.programs.admit(ctx, text)
		if l.failed(ctx, err) {
			return nil
		}
		if in != nil {
			return in
		}
	}
	return nil
}

func (l *ladder) drawText(random *rand.Rand, scale int) []byte {
	const shortScale = 2
	sources := l.programs.sources
	if !l.byValue {
		return sources.generator.DrawScaled(random, scale)
	}
	short, err := sources.guide.Read(sources.generator.DrawScaled(random, shortScale))
	if err != nil {
		return nil
	}
	return short.Capped(int64(scale))
}

// solutionTime is for an input that has been answered. An engine runs in this process, so it is timed here, at its fastest.
func (l *ladder) solutionTime(in Input) time.Duration {
	const runs = 3
	oracle, isEngine := l.problem.Oracle.(engineOracle)
	if !isEngine {
		return l.problem.Oracle.Cost(in).CPU
	}
	fastest := time.Duration(math.MaxInt64)
	for range runs {
		fastest = min(fastest, oracle.time(in))
	}
	return fastest
}

// steep stands for any power above 3, and for growth that is no power at all.
const steep = 4

// powerOf returns the power of the size by which the time grows, if each step between the points shows the same.
func powerOf(points []timing, startUp time.Duration) (power int, isClear bool) {
	const (
		tolerance     = 0.3
		stepTolerance = 0.6
		minRise       = 3
	)
	slope := func(a, b timing) float64 {
		return math.Log(float64(b.cpu-startUp)/float64(a.cpu-startUp)) / math.Log(float64(b.size)/float64(a.size))
	}
	first := points[0]
	last := points[len(points)-1]
	if first.cpu <= startUp || last.cpu-startUp < minRise*(first.cpu-startUp) || first.unit != last.unit {
		return 0, false
	}
	overall := slope(first, last)
	power = int(min(math.Round(overall), steep))
	isNear := func(slope, by float64) bool {
		return math.Abs(slope-float64(power)) <= by || power == steep && slope > steep
	}
	isClear = power >= 1 && isNear(overall, tolerance)
	for i, point := range points[1:] {
		isClear = isClear && isNear(slope(points[i], point), stepTolerance)
	}
	return power, isClear
}

func wordGrowth(power int, first, last timing, solution [2]time.Duration) problem.Text {
	rate := [...]problem.Text{
		1:     {"en": "about in step with %s", "ko": "대략 %s에 비례해"},
		2:     {"en": "about as the square of %s", "ko": "대략 %s의 제곱에 비례해"},
		3:     {"en": "about as the cube of %s", "ko": "대략 %s의 세제곱에 비례해"},
		steep: {"en": "faster than the cube of %s", "ko": "%s의 세제곱보다도 빠르게"},
	}[power]
	size := problem.Text{"en": "the size of the input", "ko": "입력 크기"}
	if last.unit == inMagnitude {
		size = problem.Text{"en": "the largest number in the input", "ko": "입력에서 가장 큰 수"}
	}
	at := [...]problem.Text{
		inValues:     {"en": "on %d values", "ko": "값이 %d개일 때"},
		inCharacters: {"en": "on %d characters", "ko": "문자가 %d개일 때"},
		inMagnitude:  {"en": "at %d", "ko": "그 수가 %d일 때"},
	}[last.unit]
	ms := func(d time.Duration) int64 { return max(1, d.Round(time.Millisecond).Milliseconds()) }
	return problem.Text{
		"en": fmt.Sprintf("Its time grows "+rate["en"]+": from %d ms "+at["en"]+" to %d ms "+at["en"]+". The solution's goes from %d ms to %d ms.",
			size["en"], ms(first.cpu), first.size, ms(last.cpu), last.size, ms(solution[0]), ms(solution[1])),
		"ko": fmt.Sprintf("실행 시간이 "+rate["ko"]+" 늘어납니다. "+at["ko"]+" %d ms, "+at["ko"]+" %d ms가 걸렸습니다. 정답 프로그램은 각각 %d ms와 %d ms입니다.",
			size["ko"], first.size, ms(first.cpu), last.size, ms(last.cpu), ms(solution[0]), ms(solution[1])),
	}
}

package web

import (
	"html/template"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/wait"
)

func showSimilarity(r *request) error {
	// A class is compared in a moment, and then its page need not come twice.
	similarity, err := r.app.Similar.List(r.ctx, r.caller, r.course(), r.assignment(), wait.Options{Seconds: 2})
	if err != nil {
		return err
	}
	if r.wantsFragment() && similarity.State.Ended() {
		return r.redirect(r.courseTab("/similarity"))
	}
	return r.renderInCourse("similarity", similarity)
}

// comparedSide is one program, cut where its shared passages begin and end.
type comparedSide struct {
	wire.ComparedProgram
	Pieces []sourcePiece
}

type sourcePiece struct {
	// Passage counts from 1, and is 0 for lines that are in none.
	Passage int
	HTML    template.HTML
}

// passageColours are those that the stylesheet has.
const passageColours = 5

func (p sourcePiece) Colour() int { return p.Passage % passageColours }

func showComparison(r *request) error {
	comparison, err := r.app.Similar.Compare(r.ctx, r.caller, r.course(), r.assignment(), r.Param("problem"), r.Param("user"), r.Param("other"))
	if err != nil {
		return err
	}
	body := struct {
		wire.Comparison
		Sides []comparedSide
	}{Comparison: comparison}
	for side, program := range comparison.Programs {
		body.Sides = append(body.Sides, comparedSide{program, cutAtPassages(program, comparison.Passages, side)})
	}
	return r.renderInCourse("comparison", body)
}

// cutAtPassages gives a line that two passages touch to the first.
func cutAtPassages(program wire.ComparedProgram, passages []wire.Passage, side int) (pieces []sourcePiece) {
	lines := strings.SplitAfter(string(highlight(program.Language, program.Source)), "\n</span>")
	passageOf := make([]int, len(lines))
	for i, passage := range passages {
		for line := passage.Lines[side].First; line <= min(passage.Lines[side].Last, len(lines)); line++ {
			if passageOf[line-1] == 0 {
				passageOf[line-1] = i + 1
			}
		}
	}
	for start := 0; start < len(lines); {
		end := start
		for end < len(lines) && passageOf[end] == passageOf[start] {
			end++
		}
		html := template.HTML(strings.Join(lines[start:end], "")) //nolint:gosec // Whole lines of highlight's.
		pieces = append(pieces, sourcePiece{passageOf[start], html})
		start = end
	}
	return pieces
}

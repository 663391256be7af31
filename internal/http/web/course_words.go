package web

import (
	"html/template"
	"strings"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/formats/statement"
)

// courseFunctions are what the templates of courses may call, beyond functions.
func courseFunctions() template.FuncMap {
	return template.FuncMap{
		"assignmentURL": assignmentURL,
		"assignmentOf": func(name string) string {
			course, slug, _ := strings.Cut(name, "/")
			return assignmentURL(wire.Assignment{Course: course, Slug: slug})
		},
		"phaseTone":  func(phase string) string { return phaseTones[phase] },
		"nextTime":   nextTime,
		"resultOf":   resultOf,
		"share":      share,
		"percent":    func(score float64) string { return decimal(float64(int(score*100+0.5))) + "%" },
		"outdatedIn": outdatedIn,
		"tabOf":      tabOf,
		"isImage":    statement.IsImage,
	}
}

// tabOf cuts the address of a page within an assignment down to that of its tab.
func tabOf(path string) string {
	const depth = len([...]string{"", "courses", "COURSE", "assignments", "SLUG", "TAB"})
	parts := strings.Split(path, "/")
	return strings.Join(parts[:min(len(parts), depth)], "/")
}

var phaseTones = map[string]string{"upcoming": "neutral", "ready": "info", "open": "good", "late": "warn", "closed": "neutral"}

// nextTime is when the phase, or the percentage for late work, next changes. It is nil once closed.
func nextTime(a wire.Assignment) *time.Time {
	switch a.Phase {
	case "upcoming":
		return &a.OpensAt
	case "ready", "open":
		return &a.DueAt
	case "late":
		for _, period := range a.Late {
			if period.Until.After(a.Now) {
				return &period.Until
			}
		}
	}
	return nil
}

func outdatedIn(rows []wire.AssignmentGradeRow, column int) (count int) {
	for _, row := range rows {
		if row.Problems[column].Outdated {
			count++
		}
	}
	return count
}

// share is the class that shades a grade.
func share(points, most float64) string {
	switch {
	case points <= 0:
		return "none"
	case points < most:
		return "some"
	}
	return "full"
}

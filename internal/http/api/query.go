package api

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/airjudge/airjudge/internal/domain/refusal"
)

// checkQuery refuses a parameter that the route would ignore, since its sender
// would take the reply for a filtered one.
func checkQuery(operation *huma.Operation, query url.Values) error {
	// Probes and scrapers add parameters of their own.
	if !strings.HasPrefix(operation.Path, "/v1/") {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		i := slices.IndexFunc(operation.Parameters, func(p *huma.Param) bool { return p.In == "query" && p.Name == name })
		switch {
		case i < 0 && !isPreference(name, query.Get(name)):
			return refusal.Invalidf("unknown_parameter", "there is no parameter %.80q here; this route takes %s", name, parameterNames(operation))
		case i >= 0 && len(query[name]) > 1 && operation.Parameters[i].Schema.Type != huma.TypeArray:
			return refusal.Invalidf("repeated_parameter", "the parameter %s may be given only once", name)
		}
	}
	return nil
}

// isPreference is true of what a client may send with every request. None of these filters a reply.
func isPreference(name, value string) bool {
	return name == "lang" || name == "wait" || name == "limit" || name == "until" && (value == "done" || value == "explained" || value == "challenged")
}

func parameterNames(operation *huma.Operation) string {
	var names []string
	for _, parameter := range operation.Parameters {
		if parameter.In == "query" {
			names = append(names, parameter.Name)
		}
	}
	if len(names) == 0 {
		return "none"
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}

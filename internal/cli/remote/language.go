package remote

import (
	"fmt"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/judge/language"
)

// LanguageID takes an id, a name or an extension, and passes on what only the server may know. It keeps "" as it is.
func LanguageID(typed string) string {
	typed = strings.ToLower(typed)
	if _, isID := language.ByID(typed); isID {
		return typed
	}
	for _, known := range language.All() {
		if strings.EqualFold(known.Name, typed) || slices.Contains(known.Extensions, "."+typed) {
			return known.ID
		}
	}
	return typed
}

// LanguageOf goes by the flag or, with none, by the file's extension.
func LanguageOf(flag, fileName string) (string, error) {
	if flag != "" {
		return LanguageID(flag), nil
	}
	if known, ok := language.ByExtension(fileName); ok {
		return known.ID, nil
	}
	return "", fmt.Errorf("the name %s does not say which language it is in; add --language with one from `airjudge languages`", fileName)
}

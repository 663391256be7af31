package language

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

const javaName = `[\pL\pN\pM\p{Pc}\p{Sc}]+`

var (
	// One that is never closed matches too, or each would be followed to the end of the source again.
	javaNonCode = regexp.MustCompile(`(?s)//[^\r\n]*|/\*.*?(?:\*/|\z)|"""(?:\\.|.)*?(?:"""|\z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?`)
	javaToken   = regexp.MustCompile(javaName + `(?:\s*\.\s*` + javaName + `)*|[{};(]`)
)

// javaOutline is what must be known of a source before javac sees it.
type javaOutline struct {
	publicType string
	// mains are the binary names of the classes that have a main method.
	mains []string
}

func outlineJava(source []byte) (outline javaOutline) {
	var prefix, declared string
	var scopes, statement, instanceMains []string
	for _, token := range javaToken.FindAllString(javaNonCode.ReplaceAllString(string(source), " "), -1) {
		previous := ""
		if len(statement) > 0 {
			previous = statement[len(statement)-1]
		}
		switch {
		case token == "{":
			scopes = append(scopes, declared)
			declared = ""
			statement = nil
		case token == "}":
			scopes = scopes[:max(0, len(scopes)-1)]
			statement = nil
		case token == ";":
			declared = ""
			statement = nil
		case previous == "package":
			prefix = strings.Join(strings.Fields(token), "") + "."
			prefix = prefix[:min(len(prefix), maxJavaNameBytes)]
		case declared == "" && slices.Contains([]string{"class", "interface", "enum", "record"}, previous):
			declared = token[:min(len(token), maxJavaNameBytes+1)]
			if len(scopes) == 0 && slices.Contains(statement, "public") {
				outline.publicType = cmp.Or(outline.publicType, token)
			}
		case previous == "void" && token == "main" && len(scopes) <= maxJavaNesting && !slices.Contains(scopes, ""):
			name := prefix + cmp.Or(strings.Join(scopes, "$"), "Main")
			if slices.Contains(statement, "static") {
				outline.mains = append(outline.mains, name)
			} else {
				instanceMains = append(instanceMains, name)
			}
			statement = nil
		default:
			statement = append(statement, token)
		}
	}
	outline.mains = append(outline.mains, instanceMains...)
	return outline
}

// Names beyond these could not be files, and must not make an outline large.
const (
	maxJavaNesting   = 8
	maxJavaNameBytes = 200
)

// arrangeJava names a lone file after its public class, as javac demands, and
// finds the class to start: Main, else a public one, else any with a main method.
func arrangeJava(layout *Layout) {
	var mains, preferred []string
	for i, file := range layout.Files {
		if !slices.Contains(layout.Sources, file.Name) {
			continue
		}
		outline := outlineJava(file.Content)
		mains = append(mains, outline.mains...)
		preferred = append(preferred, outline.publicType)
		if len(layout.Files) == 1 {
			name := "Main.java"
			if outline.publicType != "" && len(outline.publicType) <= maxJavaNameBytes {
				name = outline.publicType + ".java"
			}
			layout.Files[i].Name = name
			layout.Sources = []string{name}
		}
	}
	layout.entries = mains
	for _, name := range append([]string{"Main"}, preferred...) {
		if i := slices.IndexFunc(mains, func(main string) bool { return strings.HasSuffix("."+main, "."+name) }); i >= 0 {
			layout.Entry = mains[i]
			return
		}
	}
	if len(mains) == 0 {
		layout.Flaw = "no class has the method `public static void main(String[] args)`"
		return
	}
	layout.Entry = mains[0]
}

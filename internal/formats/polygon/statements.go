package polygon

// Polygon's statements are TeX for its style olymp.sty. They are restated in the TeX of ICPC packages, which is then converted and kept for export.

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/formats/statement"
)

const (
	maxStatements = 100
	texType       = "application/x-tex"
)

// languageCodes has the codes of the languages that statements are in, by Polygon's names.
var languageCodes = map[string]string{
	"afrikaans": "af", "arabic": "ar", "armenian": "hy", "azerbaijani": "az", "belarusian": "be", "bengali": "bn", "bosnian": "bs",
	"bulgarian": "bg", "catalan": "ca", "chinese": "zh", "croatian": "hr", "czech": "cs", "danish": "da", "dutch": "nl", "english": "en",
	"estonian": "et", "finnish": "fi", "french": "fr", "georgian": "ka", "german": "de", "greek": "el", "hebrew": "he", "hindi": "hi",
	"hungarian": "hu", "icelandic": "is", "indonesian": "id", "irish": "ga", "italian": "it", "japanese": "ja", "kazakh": "kk",
	"korean": "ko", "kyrgyz": "ky", "latvian": "lv", "lithuanian": "lt", "macedonian": "mk", "malay": "ms", "mongolian": "mn",
	"norwegian": "no", "persian": "fa", "polish": "pl", "portuguese": "pt", "romanian": "ro", "russian": "ru", "serbian": "sr",
	"slovak": "sk", "slovene": "sl", "slovenian": "sl", "spanish": "es", "swedish": "sv", "tajik": "tg", "thai": "th", "turkish": "tr",
	"turkmen": "tk", "ukrainian": "uk", "urdu": "ur", "uzbek": "uz", "vietnamese": "vi",
}

// codeOf returns "" for a language that is not known.
func codeOf(name string) string { return languageCodes[strings.ToLower(name)] }

func (r *reader) readStatements() {
	if max(len(r.Statements), len(r.Names)) > maxStatements {
		r.fail(Descriptor, "too_many_files", "the package has more than the %d statements allowed", maxStatements)
		return
	}
	titles := problem.Text{}
	for _, name := range r.Names {
		titles[codeOf(name.Language)] = name.Value
	}
	folder := map[string]blob.Ref{}
	for _, listed := range r.Statements {
		lang := codeOf(listed.Language)
		content, found := r.find(listed.Path)
		name := "problem." + lang
		switch {
		case !found:
			r.warn(listed.Path, "missing_file", "the statement %.200s is not in the package", listed.Path)
		case lang == "":
			r.warn(listed.Path, "unknown_language", "the statement %.200s is passed over, since its language, %.40q, is not known", listed.Path, listed.Language)
		case listed.Type == texType:
			folder[name+".tex"] = r.restate(listed, content, lang, titles[lang], folder)
		case listed.Type == "application/pdf":
			folder[name+".pdf"] = content
		case !slices.ContainsFunc(r.Statements, func(other statementFile) bool { return other.Language == listed.Language && other.Type != listed.Type }):
			folder[name+".html"] = content
		}
	}
	var files []archive.File
	for name, content := range folder {
		files = append(files, archive.File{Name: "statement/" + name, Content: content})
	}
	r.keepError(r.ReadStatements(r.ctx, r.spool, files, titles))
}

// restate returns the statement's new TeX, and adds the files that it uses to folder.
func (r *reader) restate(listed statementFile, content blob.Ref, lang, title string, folder map[string]blob.Ref) blob.Ref {
	if content.Size > statement.MaxBytes {
		return content // It is refused for its size.
	}
	own := path.Dir(strings.ReplaceAll(listed.Path, `\`, "/"))
	source := r.decode(content, listed.Charset)
	examples := exampleFiles.FindAllStringSubmatch(source, problem.MaxDialogues)
	source = r.withFigures(plainTeX(source, lang, r.readExamples(own, examples)), own, lang, folder)
	ref, err := r.spool.Add(strings.NewReader(fmt.Sprintf("\\problemname{%s}\n%s", statement.EscapeTeX(title), source)))
	r.keepError(err)
	return ref
}

func (r *reader) decode(content blob.Ref, charset string) string {
	source := r.start(content, statement.MaxBytes)
	if encoding, err := text.Encoding(charset); err == nil && !strings.HasPrefix(strings.ToLower(charset), "utf") && charset != "" {
		source, _ = encoding.NewDecoder().Bytes(source) // It replaces what it cannot decode.
	}
	return text.WithLF(string(text.Decode(source)))
}

// withFigures adds to folder the files beside a statement that it names. One whose name is taken, by another language's, gets a new one.
func (r *reader) withFigures(source, own, lang string, folder map[string]blob.Ref) string {
	named := map[string]bool{}
	for _, argument := range plainArgument.FindAllStringSubmatch(source, -1) {
		named[strings.TrimPrefix(argument[1], "./")] = true
	}
	for _, file := range slices.Sorted(maps.Keys(r.files)) {
		name, beside := strings.CutPrefix(file, own+"/")
		stem := strings.TrimSuffix(name, path.Ext(name))
		content, found := r.find(file)
		if !beside || !found || !named[name] && !named[stem] || strings.HasPrefix(name, "problem.") {
			continue
		}
		if other, taken := folder[name]; taken && other != content {
			source = strings.NewReplacer("{"+name+"}", "{"+lang+"-"+name+"}", "{"+stem+"}", "{"+lang+"-"+stem+"}").Replace(source)
			name = lang + "-" + name
		}
		folder[name] = content
	}
	return source
}

var (
	plainArgument = regexp.MustCompile(`\\(?:includegraphics|input|include)\*?\s*(?:\[[^\]]*\])?\s*\{([^{}]+)\}`)
	exampleFiles  = regexp.MustCompile(`\\exmpfile\{([^{}]*)\}\{([^{}]*)\}`)
	// frame has the title, the names of the two files and the limits, all of which a page shows by itself.
	frame        = regexp.MustCompile(`\\begin\{problem\}(?:\s*\{(?:[^{}]|\{[^{}]*\})*\}){0,5}|\\end\{problem\}`)
	exampleTable = regexp.MustCompile(`(?s)(?:\\Examples?\s*)?\\begin\{example(?:wide|three)?\}.*?\\end\{example(?:wide|three)?\}`)
	heading      = regexp.MustCompile(`\\(InputFile|OutputFile|Interaction|Scoring|Notes?|Explanations?|Constraints|Examples?)\b`)
	shortStyles  = strings.NewReplacer(`\\`, `\\`, `\t{`, `\texttt{`, `\tt{`, `\texttt{`, `\bf{`, `\textbf{`, `\it{`, `\textit{`)
)

// headings has the words for each of the style's commands, by language.
var headings = map[string]problem.Text{
	"InputFile":   {"en": "Input", "ko": "입력", "ru": "Входные данные", "zh": "输入"},
	"OutputFile":  {"en": "Output", "ko": "출력", "ru": "Выходные данные", "zh": "输出"},
	"Interaction": {"en": "Interaction", "ko": "인터랙션", "ru": "Протокол взаимодействия", "zh": "交互"},
	"Scoring":     {"en": "Scoring", "ko": "배점", "ru": "Система оценки", "zh": "评分"},
	"Note":        {"en": "Note", "ko": "참고", "ru": "Примечание", "zh": "说明"},
	"Example":     {"en": "Example", "ko": "예제", "ru": "Пример", "zh": "样例"},
}

// plainTeX puts examples, which is TeX, in place of the table of samples.
func plainTeX(source, lang, examples string) string {
	source = shortStyles.Replace(frame.ReplaceAllString(source, ""))
	source = exampleTable.ReplaceAllStringFunc(source, func(string) string {
		shown := examples
		examples = ""
		return shown
	})
	return heading.ReplaceAllStringFunc(source, func(command string) string {
		words := headings[strings.TrimSuffix(command[1:], "s")]
		return `\section*{` + cmp.Or(words[lang], words["en"], command[1:]) + "}\n"
	})
}

// readExamples is for an interactive problem, whose sample tests are the interactor's and cannot be shown. Its
// examples become dialogues. It returns TeX for those whose order of turns cannot be told.
func (r *reader) readExamples(folder string, examples [][]string) (tex string) {
	if r.Interactor == nil {
		return ""
	}
	for i, names := range examples {
		input, hasInput := r.find(path.Join(folder, names[1]))
		output, hasOutput := r.find(path.Join(folder, names[2]))
		if !hasInput || !hasOutput {
			continue
		}
		fromJudge := r.decode(input, "")
		fromProgram := r.decode(output, "")
		dialogue, err := problem.NewDialogue(fmt.Sprintf("example-%d", i+1), []byte(interleave(fromJudge, fromProgram)))
		switch {
		case err != nil:
			tex += "\\Example\n" + verbatim("\\InputFile", fromJudge) + verbatim("\\OutputFile", fromProgram)
		case !slices.ContainsFunc(r.Revision.Dialogues, func(other problem.Dialogue) bool { return other.Name == dialogue.Name }):
			r.Revision.Dialogues = append(r.Revision.Dialogues, dialogue)
		}
	}
	return tex
}

func verbatim(title, lines string) string {
	return title + "\n\\begin{verbatim}\n" + strings.TrimRight(lines, "\n") + "\n\\end{verbatim}\n"
}

// interleave reads two columns in which each side leaves a line blank while the other speaks. It returns "" where both speak at once.
func interleave(fromJudge, fromProgram string) string {
	left := strings.Split(fromJudge, "\n")
	right := strings.Split(fromProgram, "\n")
	rows := max(len(left), len(right))
	left = append(left, make([]string, rows-len(left))...)
	right = append(right, make([]string, rows-len(right))...)
	var dialogue strings.Builder
	for i := range rows {
		judgeSpeaks := strings.TrimSpace(left[i]) != ""
		programSpeaks := strings.TrimSpace(right[i]) != ""
		switch {
		case judgeSpeaks && programSpeaks:
			return ""
		case judgeSpeaks:
			dialogue.WriteString(problem.FromJudge + left[i] + "\n")
		case programSpeaks:
			dialogue.WriteString(problem.FromProgram + right[i] + "\n")
		}
	}
	return dialogue.String()
}

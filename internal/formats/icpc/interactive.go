package icpc

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/archive"
)

const dialogueExtension = ".interaction"

// dialogueExtras keeps the name and the place in order of a dialogue's file.
type dialogueExtras struct {
	File quoted `json:"file"`
	Name quoted `json:"name"`
}

// isOfKind reads both places that real packages name a kind of problem in, whatever their version.
func (r *reader) isOfKind(kind string) bool {
	return r.says("type", kind) || r.says("validation", kind)
}

func (r *reader) interactive() bool { return r.isOfKind("interactive") }
func (r *reader) multiPass() bool   { return r.isOfKind("multi-pass") }

// placeJudges makes the output validator the interactor or the checker. Only airjudge.yaml can give a problem both.
func (r *reader) placeJudges(folder string) {
	e := cmp.Or(r.extras, &extras{})
	revision := &r.Revision
	switch {
	case !r.interactive() && e.Interactor != nil:
		r.fail(extrasYAML, "bad_setting", "airjudge.yaml describes an interactor, but problem.yaml does not say that the problem is interactive")
	case !r.interactive():
		revision.Checker = r.readJudge(folder, e.Checker)
	case e.Interactor == nil || e.Checker == nil:
		revision.Interactor = r.readJudge(folder, cmp.Or(e.Interactor, e.Checker))
	default:
		revision.Interactor = r.readJudge(folder, e.Interactor)
		revision.Checker = r.readJudge(folder, e.Checker)
	}
	if asks := cmp.Or(revision.Interactor, revision.Checker); asks != nil && r.multiPass() {
		const usualPasses = 2
		asks.Passes = int(r.number(r.metadata.get("limits").get("validation_passes"), usualPasses, usualPasses, problem.MaxPasses))
	}
	if err := revision.CheckJudges(); err != nil {
		r.fail(extrasYAML, "bad_setting", "in airjudge.yaml, %v", err)
	}
}

// readDialogues comes once the tests have their names.
func (r *reader) readDialogues() {
	if r.Revision.HasDialogue() {
		r.Problem.Accepts = problem.AcceptsPrograms
	}
	if r.Revision.HasDialogue() && r.Problem.Engine != "" {
		r.fail(extrasYAML, "bad_setting", "a problem with an engine cannot be interactive or multi-pass")
	}
	for _, listed := range r.dialogueFiles() {
		file := string(listed.File)
		if len(r.Revision.Dialogues) == problem.MaxDialogues {
			r.warn(file, "dialogue_ignored", "%s and any after it are passed over, since a problem shows at most %d dialogues", file, problem.MaxDialogues)
			break
		}
		content, found := r.need(file)
		if !found {
			continue
		}
		// Room for UTF-16 and CRLF. What is longer still is refused for its length.
		dialogue, err := problem.NewDialogue(string(listed.Name), r.start(content, 8*problem.MaxDialogueBytes))
		if err != nil {
			r.warn(file, "dialogue_ignored", "%s is passed over: %v", file, err)
			continue
		}
		r.Revision.Dialogues = append(r.Revision.Dialogues, dialogue)
	}
	r.readDownloads()
}

// dialogueFiles names a dialogue after its sample. It may also stand alone.
func (r *reader) dialogueFiles() []dialogueExtras {
	var files []dialogueExtras
	if r.extras != nil {
		files = slices.Clone(r.extras.Dialogues)
	}
	listed := map[quoted]bool{}
	for _, file := range files {
		listed[file.File] = true
	}
	names := archive.Names{}
	for _, name := range r.under("data/sample") {
		file := quoted("data/sample/" + name)
		stem, isDialogue := strings.CutSuffix("sample/"+name, dialogueExtension)
		if isDialogue && !listed[file] && r.Revision.HasDialogue() && len(files) <= problem.MaxDialogues {
			files = append(files, dialogueExtras{File: file, Name: quoted(cmp.Or(r.testNamed(stem), names.Take(stem)))})
		}
	}
	return files
}

// testNamed returns the name of the test at a path from data/, or "".
func (r *reader) testNamed(testPath string) string {
	if i := slices.IndexFunc(r.cases, func(c testCase) bool { return c.path == testPath }); i >= 0 {
		return r.Revision.Tests[i].Name
	}
	return ""
}

// isDownload reports whether a file is what solvers get in place of an interactive sample's own.
func (r *reader) isDownload(name string) bool {
	return r.interactive() && !r.legacy && (strings.HasSuffix(name, ".in.download") || strings.HasSuffix(name, ".ans.download"))
}

func (r *reader) readDownloads() {
	for _, name := range r.under("data/sample") {
		shown := problem.FlattenTestName("sample/" + strings.TrimSuffix(name, ".download"))
		if !r.isDownload(name) || slices.ContainsFunc(r.Problem.Attachments, func(f problem.File) bool { return f.Name == shown }) {
			continue
		}
		if content, found := r.need(path.Join("data/sample", name)); found {
			r.Problem.Attachments = append(r.Problem.Attachments, problem.File{Name: shown, Content: content})
		}
	}
}

package mistakes

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/redact"
	"github.com/airjudge/airjudge/internal/app/wait"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/grouping"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

// listedGroups is how many come with an example.
const listedGroups = 50

// withheld is the reason for a program whose explanation the caller may not see.
const withheld grouping.Reason = "withheld"

var reasons = map[grouping.Reason]problem.Text{
	grouping.ThinEvidence: {
		"en": "Too few of their failures were found to tell one fault from another.",
		"ko": "찾아낸 실패가 너무 적어 원인을 서로 구별할 수 없습니다.",
	},
	grouping.Uniform: {
		"en": "They crash, print nothing or print the same on nearly every input, which can have many causes.",
		"ko": "거의 모든 입력에서 비정상 종료하거나, 아무것도 출력하지 않거나, 같은 것을 출력합니다. 원인은 여러 가지일 수 있습니다.",
	},
	grouping.FewProbes: {
		"en": "The problem has too few small inputs with short and different answers to compare them on.",
		"ko": "답이 짧고 서로 다른 작은 입력이 이 문제에 너무 적어 비교할 수 없습니다.",
	},
	grouping.Nondeterministic: {
		"en": "They give different results on one input.",
		"ko": "같은 입력에서 다른 결과를 냅니다.",
	},
	grouping.TooSlow: {
		"en": "They are too slow, or do not finish.",
		"ko": "너무 느리거나 끝나지 않습니다.",
	},
	grouping.NoFailingInput: {
		"en": "No small input was found on which they fail.",
		"ko": "실패하는 작은 입력을 찾지 못했습니다.",
	},
	grouping.Failed: {
		"en": "The judge failed to compare them. An admin can retry that from the list of failed jobs.",
		"ko": "채점기가 비교에 실패했습니다. 관리자가 실패한 작업 목록에서 다시 시도할 수 있습니다.",
	},
	withheld: {
		"en": "This problem's explanations are for those who manage it.",
		"ko": "이 문제의 설명은 문제를 관리하는 사람만 볼 수 있습니다.",
	},
}

// Groups lists the groups by size. It first asks for whatever has not been explained or grouped, such as an exam's work.
func (svc *Service) Groups(ctx context.Context, c caller.Caller, slug string, filter wire.MistakeGroupFilter, waitFor wait.Options) (wire.MistakeGroups, error) {
	in, err := svc.findScope(ctx, c, slug, filter)
	if err != nil {
		return wire.MistakeGroups{}, err
	}
	var programs []store.WrongProgram
	err = svc.waiter.Until(ctx, c, queue.Groups.Of(in.problem.ID), waitFor, func() (bool, error) {
		now, err := c.Refreshed(ctx, svc.store)
		if err != nil {
			return false, err
		}
		if in, err = svc.findScope(ctx, now, slug, filter); err != nil {
			return false, err
		}
		if programs, err = svc.wrongPrograms(ctx, in); err != nil {
			return false, err
		}
		return !slices.ContainsFunc(programs, isPending), svc.askFor(ctx, in.class, programs)
	})
	if err != nil {
		return wire.MistakeGroups{}, err
	}
	return svc.view(ctx, in, programs)
}

// wrongPrograms lists them newest first, with no group for those whose explanations the caller may not see.
func (svc *Service) wrongPrograms(ctx context.Context, in scope) ([]store.WrongProgram, error) {
	programs, err := svc.store.WrongPrograms(ctx, in.class)
	sees := map[int64]bool{}
	for i, program := range programs {
		if _, known := sees[program.AssignmentID]; !known {
			sees[program.AssignmentID] = in.seesExplanations(program.AssignmentID)
		}
		if !sees[program.AssignmentID] {
			programs[i].Placement = grouping.Placement{Reason: withheld}
		}
	}
	return programs, err
}

func isPending(p store.WrongProgram) bool {
	return p.Reason != withheld && (!p.Explained || p.Reason == grouping.Pending || p.Placement == grouping.Placement{})
}

// askFor queues the work that is missing. An explanation places its program, unless it is from before there were groups or was given up.
func (svc *Service) askFor(ctx context.Context, class store.Class, programs []store.WrongProgram) error {
	if slices.ContainsFunc(programs, func(p store.WrongProgram) bool { return isPending(p) && !p.Explained }) {
		if err := svc.store.AskForClass(ctx, class); err != nil {
			return err
		}
	}
	var unplaced []int64
	for _, p := range programs {
		if p.Explained && p.Placement == (grouping.Placement{}) {
			unplaced = append(unplaced, p.JudgementID)
		}
	}
	if len(unplaced) == 0 {
		return nil
	}
	return svc.store.QueuePlacements(ctx, unplaced...)
}

func (svc *Service) view(ctx context.Context, in scope, programs []store.WrongProgram) (view wire.MistakeGroups, err error) {
	view = wire.MistakeGroups{ForEveryone: in.audience() == 0, MayWrite: in.requireWriter() == nil, Ungrouped: []wire.UngroupedPrograms{}}
	if in.course != nil {
		view.Course = &in.course.Course.Slug
	}
	members := map[int64][]store.WrongProgram{}
	ungrouped := map[grouping.Reason][]store.WrongProgram{}
	for _, p := range programs {
		switch {
		case isPending(p):
			view.Pending++
		case p.GroupID != 0:
			members[p.GroupID] = append(members[p.GroupID], p)
		default:
			ungrouped[p.Reason] = append(ungrouped[p.Reason], p)
		}
	}
	view.State = convert.State(view.Pending == 0, true)
	for _, reason := range slices.Sorted(maps.Keys(ungrouped)) {
		view.Ungrouped = append(view.Ungrouped, wire.UngroupedPrograms{
			Reason: string(reason), Summary: reasons[reason].In(in.caller.Lang), Students: studentsOf(ungrouped[reason]), Submissions: len(ungrouped[reason]),
		})
	}
	view.Items, view.More, err = svc.viewGroups(ctx, in, members)
	return view, err
}

// viewGroups also counts the groups that it leaves out. It never leaves out one with a sentence, which could then not be removed.
func (svc *Service) viewGroups(ctx context.Context, in scope, members map[int64][]store.WrongProgram) (listed []wire.MistakeGroup, more int, err error) {
	groups := map[int64]*wire.MistakeGroup{}
	for id, programs := range members {
		groups[id] = &wire.MistakeGroup{Students: studentsOf(programs), Submissions: len(programs)}
	}
	if err := svc.addSentences(ctx, in, groups); err != nil {
		return nil, 0, err
	}
	ids := slices.SortedFunc(maps.Keys(groups), func(a, b int64) int {
		return cmp.Or(len(groups[b].Students)-len(groups[a].Students), groups[b].Submissions-groups[a].Submissions, cmp.Compare(a, b))
	})
	closed, err := svc.store.ClosedGroups(ctx, ids, grouping.OracleDigest(in.problem.Engine, in.revision))
	if err != nil {
		return nil, 0, err
	}
	listed = []wire.MistakeGroup{}
	for rank, id := range ids {
		group := groups[id]
		group.ID = convert.FormatID(id)
		group.Closed = slices.Contains(closed, id)
		if programs := members[id]; rank < listedGroups && len(programs) > 0 {
			if group.Example, err = svc.example(ctx, in.caller, programs[len(programs)-1]); err != nil {
				return nil, 0, err
			}
		}
		if group.Example != nil || group.Mistake != nil {
			listed = append(listed, *group)
		}
	}
	return listed, len(ids) - len(listed), nil
}

// addSentences also adds the groups that have a sentence of this scope's, and no member in it.
func (svc *Service) addSentences(ctx context.Context, in scope, groups map[int64]*wire.MistakeGroup) error {
	sentences, err := svc.store.GroupSentences(ctx, in.problem.ID, in.audience())
	for _, sentence := range sentences {
		mistake := submission.Taught{ID: sentence.ID, Summary: sentence.Summary}.Wire()
		group := groups[sentence.GroupID]
		switch {
		case sentence.CourseID == in.audience() && group == nil:
			groups[sentence.GroupID] = &wire.MistakeGroup{Students: []wire.StudentsWork{}, Mistake: &mistake}
		case sentence.CourseID == in.audience():
			group.Mistake = &mistake
		case group != nil:
			group.Inherited = &mistake
		}
	}
	return err
}

func (svc *Service) example(ctx context.Context, c caller.Caller, p store.WrongProgram) (*wire.ExampleProgram, error) {
	s, err := svc.store.AsJudged(ctx, p.JudgementID)
	if err != nil {
		return nil, err
	}
	source, err := blob.ReadAll(ctx, svc.store, s.Source)
	if err != nil {
		return nil, err
	}
	if x := s.Judgement.Explanation; x != nil {
		x.Taught = nil // Staff see beside their own sentence what the judge makes of it.
	}
	return &wire.ExampleProgram{
		StudentsWork: workOf(p), Language: s.Language, Source: text.Source(source),
		Explanation: redact.Explanation(redact.GrantOn(c.Person(), s), s, c.Lang),
	}, nil
}

// studentsOf lists them by name, each with the first of their programs in the list.
func studentsOf(programs []store.WrongProgram) []wire.StudentsWork {
	byName := slices.SortedStableFunc(slices.Values(programs), func(a, b store.WrongProgram) int { return cmp.Compare(a.User, b.User) })
	var students []wire.StudentsWork
	for _, p := range slices.CompactFunc(byName, func(a, b store.WrongProgram) bool { return a.User == b.User }) {
		students = append(students, workOf(p))
	}
	return students
}

func workOf(p store.WrongProgram) wire.StudentsWork {
	return wire.StudentsWork{User: p.User, DisplayName: p.DisplayName, Submission: convert.FormatID(p.SubmissionID)}
}

package store

// An inquiry is a question about one revision that only a worker can answer, since it runs the problem's
// programs or reads all of its tests. It is stored as an import, and dropped by the request that waits for it.
// The worker changes no problem, so a request that ends early leaves nothing to take effect later.

import (
	"context"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/store/db"
)

// Question says what an inquiry asks.
type Question string

// The questions, with the fields of Inquiry that each takes and those of Reply that it gives.
const (
	VetProgram      Question = "vet_program"      // Program → Program
	CheckTests      Question = "check_tests"      // Tests → Tests, each with an answer
	DraftFormat     Question = "draft_format"     // → Text
	CheckFormat     Question = "check_format"     // Text → only errors and warnings
	MeasureStrength Question = "measure_strength" // → Strength
	Strengthen      Question = "strengthen"       // Text, the seed → Tests
	GenerateTests   Question = "generate_tests"   // Text, the seed, and Count → Tests
	ShrinkHidden    Question = "shrink_hidden"    // JudgementID → Explanation
)

// Inquiry is one question. Its JSON form is the stored format.
type Inquiry struct {
	Question  Question `json:"question"`
	ProblemID int64    `json:"problem_id"`
	Revision  int      `json:"revision"`

	Program     *problem.JuryProgram `json:"program,omitempty"`
	Tests       []problem.Test       `json:"tests,omitempty"`
	Text        string               `json:"text,omitempty"`
	Count       int                  `json:"count,omitempty"`
	JudgementID int64                `json:"judgement_id,omitempty"`
}

// Reply is the answer to an inquiry. Its JSON form is the stored format.
type Reply struct {
	Program     *problem.JuryProgram    `json:"program,omitempty"`
	Tests       []problem.Test          `json:"tests,omitempty"`
	SetAside    map[string]string       `json:"set_aside,omitempty"`
	Text        string                  `json:"text,omitempty"`
	Strength    *Strength               `json:"strength,omitempty"`
	Explanation *submission.Explanation `json:"explanation,omitempty"`
}

// blobs are those that the inquiry brings.
func (q *Inquiry) blobs() []blob.Ref {
	refs := blobsOfTests(q.Tests)
	if q.Program != nil {
		for _, file := range q.Program.Files {
			refs = append(refs, file.Content)
		}
	}
	return refs
}

func blobsOfTests(tests []problem.Test) []blob.Ref {
	refs := make([]blob.Ref, 0, 2*len(tests))
	for _, test := range tests {
		refs = append(refs, test.Input)
		if test.Answer != (blob.Ref{}) {
			refs = append(refs, test.Answer)
		}
	}
	return refs
}

// RecordInquiry stores a reply, and holds the files of its tests until the inquiry is dropped.
func (s *Store) RecordInquiry(ctx context.Context, lease job.Lease, id int64, report ImportReport, blobs blob.Source) error {
	err := s.Transact(ctx, func(tx *Store) error {
		if err := tx.Finish(ctx, lease); err != nil {
			return err
		}
		if err := tx.holdBlobs(ctx, holder{importID: &id}, blobsOfTests(report.Reply.Tests), blobs); err != nil {
			return err
		}
		return tx.sql.RecordInquiry(ctx, db.RecordInquiryParams{ID: id, Report: encode(report)})
	})
	return wrap("record the reply to an inquiry", err)
}

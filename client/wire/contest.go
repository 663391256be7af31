package wire

import "time"

// Scoreboard ranks the students of an assignment.
type Scoreboard struct {
	Scoring  string              `json:"scoring" doc:"points, icpc or ioi."`
	Frozen   bool                `json:"frozen" doc:"On this board, whatever was sent from freeze_at on shows as pending."`
	FreezeAt *time.Time          `json:"freeze_at"`
	Problems []ScoreboardProblem `json:"problems" doc:"Empty until the assignment opens."`
	Rows     []ScoreboardRow     `json:"rows" doc:"The best first. Those that are level are in the order of their names."`
}

// ScoreboardOptions choose a view of the board.
type ScoreboardOptions struct {
	Public bool `query:"public" doc:"Gives staff the board that students see. Without it theirs is never frozen."`
}

// ScoreboardProblem is one column.
type ScoreboardProblem struct {
	Label    string  `json:"label"`
	Problem  string  `json:"problem"`
	Points   float64 `json:"points"`
	SolvedBy int     `json:"solved_by"`
}

// ScoreboardRow is one student's line.
type ScoreboardRow struct {
	Rank            int              `json:"rank" doc:"Shared by those who are level: 1, 2, 2, 4."`
	User            string           `json:"user"`
	DisplayName     string           `json:"display_name"`
	Solved          int              `json:"solved"`
	PenaltyMinutes  int              `json:"penalty_minutes" doc:"0 unless the scoring is icpc."`
	LastSolveMinute int              `json:"last_solve_minute" doc:"It breaks a tie under icpc scoring."`
	Score           float64          `json:"score"`
	Problems        []ScoreboardCell `json:"problems" doc:"One for each column, in order."`
}

// ScoreboardCell is one student's result on one problem. It counts nothing after the submission that solved it.
type ScoreboardCell struct {
	Problem  string  `json:"problem"`
	Attempts int     `json:"attempts" doc:"The judged submissions, without compile errors unless those carry a penalty."`
	Pending  int     `json:"pending"`
	Solved   bool    `json:"solved"`
	Minute   *int    `json:"minute" doc:"Of the solve, from the student's start and rounded down."`
	First    bool    `json:"first" doc:"Nobody solved it sooner."`
	Score    float64 `json:"score"`
}

// Reveal leads from the frozen board to the final one, from the bottom row up.
type Reveal struct {
	Board Scoreboard   `json:"board" doc:"As it stood frozen."`
	Steps []RevealStep `json:"steps"`
}

// RevealStep uncovers one cell.
type RevealStep struct {
	Problem string        `json:"problem"`
	Row     ScoreboardRow `json:"row" doc:"As it is after this step."`
	From    int           `json:"from" doc:"The row's place before, from 0."`
	To      int           `json:"to" doc:"Its place after."`
}

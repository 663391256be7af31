// Package job names the work that waits for a worker, for the store and the queue alike.
package job

// Kind says what a job does, and so what its subject is. internal/worker has a file for each.
type Kind string

// The kinds of job.
const (
	Grade     Kind = "grade"     // a submission
	Rejudge   Kind = "rejudge"   // a submission
	Explain   Kind = "explain"   // a judgement
	Search    Kind = "search"    // a judgement
	Challenge Kind = "challenge" // a judgement
	Group     Kind = "group"     // a judgement
	Run       Kind = "run"       // a run
	Import    Kind = "import"    // an import
	Build     Kind = "build"     // an import that holds a checker to try
	Prepare   Kind = "prepare"   // a pool
	Inquiry   Kind = "inquiry"   // an import that holds a question about a revision
	Webhook   Kind = "webhook"   // a delivery
	Compare   Kind = "compare"   // an assignment
)

// Lane keeps quick work from waiting behind slow, and live work behind the rest.
type Lane string

// The lanes.
const (
	Answers    Lane = "answers"    // answers that the default validator compares
	Checks     Lane = "checks"     // answers that a checker judges
	Programs   Lane = "programs"   // programs and runs
	Light      Lane = "light"      // background work that needs no sandbox
	Searches   Lane = "searches"   // the first failing inputs of wrong programs, before other background work
	Background Lane = "background" // background work that takes a slot
	Challenges Lane = "challenges" // accepted programs on fresh inputs, after all other work
	Webhooks   Lane = "webhooks"
)

// HasSlots reports whether the lane's jobs go only to workers with a sandbox, which give each a slot.
func (l Lane) HasSlots() bool {
	return l == Checks || l == Programs || l == Searches || l == Background || l == Challenges
}

// Route says which workers can take a job.
type Route struct {
	Lane Lane
	// Needs are the ids of languages.
	Needs []string
}

// Ticket stands for a queued job in Redis.
type Ticket struct {
	ID   int64
	Lane Lane
}

// Lease is one claim on a job. Each claim has a new token.
type Lease struct {
	JobID int64
	Token string
}

package wire

import "time"

// Worker is a worker process that was seen in the last day.
type Worker struct {
	ID           string           `json:"id"`
	Host         string           `json:"host"`
	Version      string           `json:"version"`
	Live         bool             `json:"live"`
	Slots        int              `json:"slots"`
	Running      int              `json:"running" doc:"The jobs that it holds."`
	Languages    []WorkerLanguage `json:"languages"`
	SandboxError string           `json:"sandbox_error,omitempty" doc:"Why it grades answers only."`
	Paused       string           `json:"paused,omitempty" doc:"Why it runs no programs for the moment. It resumes by itself."`
	StartedAt    time.Time        `json:"started_at"`
	LastSeen     time.Time        `json:"last_seen"`
}

// WorkerLanguage is the result of a worker's self-test in one language.
type WorkerLanguage struct {
	ID      string `json:"id"`
	State   string `json:"state" doc:"testing, ready or failed."`
	Version string `json:"version,omitempty"`
	Error   string `json:"error,omitempty"`
}

// Lane is one lane of the queue.
type Lane struct {
	Name          string  `json:"name"`
	Waiting       int     `json:"waiting"`
	Running       int     `json:"running"`
	Delayed       int     `json:"delayed" doc:"Jobs that will be tried again later."`
	OldestSeconds float64 `json:"oldest_seconds" doc:"How long the oldest waiting job has been due."`
}

// FailedJob is a job that was given up, or that ended in judge_error.
type FailedJob struct {
	ID       string    `json:"id"`
	Kind     string    `json:"kind" doc:"grade, rejudge, search, explain, challenge, run, import or webhook."`
	Subject  string    `json:"subject" doc:"The id of its submission, judgement, run, import or delivery."`
	Cause    string    `json:"cause"`
	FailedAt time.Time `json:"failed_at"`
}

// AuditEntry records who changed what.
type AuditEntry struct {
	ID        string    `json:"id"`
	Actor     *string   `json:"actor" doc:"Null for the server itself."`
	Action    string    `json:"action"`
	Subject   string    `json:"subject"`
	Detail    string    `json:"detail"`
	CreatedAt time.Time `json:"created_at"`
}

// NewWebhook asks for a POST at each verdict.
type NewWebhook struct {
	URL string `json:"url" maxLength:"2000"`
}

// Webhook is a registered receiver.
type Webhook struct {
	ID        string    `json:"id"`
	URL       string    `json:"url"`
	Secret    string    `json:"secret,omitempty" doc:"For the Standard Webhooks signature. Shown only when it is made."`
	CreatedAt time.Time `json:"created_at"`
}

// WebhookEvent is the body of a delivery.
type WebhookEvent struct {
	Type      string            `json:"type" enum:"submission.judged,submission.rejudged"`
	Timestamp time.Time         `json:"timestamp"`
	Data      SubmissionSummary `json:"data" doc:"As its author sees it, without the explanation."`
}

// Delivery is one event on its way to one receiver.
type Delivery struct {
	ID         string    `json:"id"`
	Submission string    `json:"submission"`
	State      string    `json:"state" doc:"pending, delivered or failed."`
	Attempts   []Attempt `json:"attempts" doc:"The last 50."`
	CreatedAt  time.Time `json:"created_at"`
}

// Attempt is one POST to a receiver.
type Attempt struct {
	At     time.Time `json:"at"`
	Status int       `json:"status,omitempty" doc:"Absent where no reply came."`
	Error  string    `json:"error,omitempty"`
}

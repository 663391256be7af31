// Package sandbox runs one program at a time under limits, cut off from the
// host. It knows nothing of judging.
//
// A Box is a long-lived init process with namespaces of its own. The init is
// this same binary, started again and taken over before main.
package sandbox

import (
	"io"
	"time"
)

// WorkDir is the one writable folder of a run. It starts empty, and lives in memory.
const WorkDir = "/tmp"

// Mount shows a file or folder of the host to a run, read-only.
type Mount struct{ Source, Target string }

// Limits bound one run. All must be set.
type Limits struct {
	CPU time.Duration
	// Wall bounds CPU time and sleep together. Waiting for a core is not counted, nor is waiting while the other side of a Dialogue works.
	Wall time.Duration
	// MemoryBytes includes what is written to WorkDir.
	MemoryBytes, StackBytes int64
	// DiskBytes is the size of WorkDir.
	DiskBytes int64
	// OutputBytes bounds standard output.
	OutputBytes int64
	// Tasks counts processes and threads.
	Tasks int
}

// Command is what to run. Its paths are those inside the sandbox.
type Command struct {
	// Args begin with the absolute path of the program.
	Args []string
	Env  []string
	// Dir is WorkDir where it is empty.
	Dir string
	// Mounts add to the system's programs and libraries, which every run sees.
	Mounts []Mount
	Limits Limits
}

// Request is a command with its input and outputs, any of which may be nil.
type Request struct {
	Command
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Collect is given WorkDir once every process of the run has ended.
	Collect func(Result, Files) error
}

// Limit names one of the Limits.
type Limit string

// The limits that end a run.
const (
	CPULimit    Limit = "cpu"
	WallLimit   Limit = "wall"
	MemoryLimit Limit = "memory"
	OutputLimit Limit = "output"
)

// Result is how a run ended.
type Result struct {
	// Exceeded is empty where the run kept within its limits.
	Exceeded Limit
	ExitCode int
	// Signal is the name of the one that killed the program, such as "SIGSEGV".
	Signal      string
	CPU         time.Duration
	MemoryBytes int64
}

// OK reports whether the program exited with 0, within its limits.
func (r Result) OK() bool { return r.Exceeded == "" && r.Signal == "" && r.ExitCode == 0 }

// UnavailableError says why this host cannot give a sandbox, and what to do.
type UnavailableError struct {
	Cause error
	Fix   string
}

func (e *UnavailableError) Error() string { return e.Cause.Error() + "; " + e.Fix }
func (e *UnavailableError) Unwrap() error { return e.Cause }

//go:build !linux

package sandbox

import (
	"context"
	"errors"
)

var errNotLinux = &UnavailableError{
	Cause: errors.New("the sandbox needs Linux"),
	Fix:   "run a worker on Linux, or with docker compose",
}

// Box exists on Linux only.
type Box struct{}

// Supported says why this system has no sandbox.
func Supported() error { return errNotLinux }

// New returns a box that runs nothing.
func New(string) *Box { return &Box{} }

// Run always fails.
func (*Box) Run(context.Context, Request) (Result, error) { return Result{}, errNotLinux }

// Kind is empty.
func (*Box) Kind() string { return "" }

// Close does nothing.
func (*Box) Close() {}

// Converse always fails.
func Converse(context.Context, *Box, *Box, Dialogue) (DialogueResult, error) {
	return DialogueResult{}, errNotLinux
}

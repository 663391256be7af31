package api

import (
	"github.com/airjudge/airjudge/internal/app/wait"
)

// These parameters are embedded in several routes' inputs. huma sees only exported ones.

// BySlug names a problem.
type BySlug struct {
	Slug string `path:"slug"`
}

// ByID names a submission, or whatever else the path is about.
type ByID struct {
	ID string `path:"id"`
}

// ByName names a user, a test or an attachment.
type ByName struct {
	Name string `path:"name"`
}

// Waiting holds a reply.
type Waiting struct {
	Wait int `query:"wait" minimum:"0" doc:"Hold the reply for up to so many seconds (60 at most), until its state is done or failed."`
}

func (w Waiting) options() wait.Options { return wait.Options{Seconds: w.Wait} }

// WaitingUntil holds the reply about a submission.
type WaitingUntil struct {
	Waiting
	Until string `query:"until" enum:"done,explained,challenged" doc:"With explained, wait for the finished explanation too, and with challenged for the challenge."`
}

func (w WaitingUntil) options() wait.Options {
	return wait.Options{Seconds: w.Wait, Explained: w.Until == "explained", Challenged: w.Until == "challenged"}
}

type nothing struct{}

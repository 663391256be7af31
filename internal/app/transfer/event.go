package transfer

// Event is one of a submission's or a course's events. One with no Name only keeps the stream alive.
type Event struct {
	// ID, where it is set, is what a reconnecting client gives as after.
	ID   int
	Name string
	Data any
}

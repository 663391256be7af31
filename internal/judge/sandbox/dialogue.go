package sandbox

// Party is one of the two sides of a dialogue.
type Party int

// The parties.
const (
	Program Party = iota
	Interactor
)

// Dialogue is two runs at once, each of which reads what the other prints. Their Stdin and Stdout are not used.
//
// Neither side is charged for the time that it waits while the other works. Neither meets the end
// of its input until the other is known to have ended, and neither ever meets a broken pipe.
type Dialogue struct {
	Program, Interactor Request
	// GoesOn says, of an interactor that has ended first, whether the program still matters. If not, it is stopped.
	GoesOn func(Result) bool
	// Listen, if set, is told all that is said, in order. The dialogue then passes through this
	// process, which is slower than the plain pipes that join the two otherwise, and OutputBytes holds for the program.
	Listen func(from Party, said []byte)
}

// DialogueResult is how both sides ended.
type DialogueResult struct {
	Program, Interactor Result
	// InteractorFirst means that the interactor ended without having met the end of its input.
	InteractorFirst bool
	// InteractorStopped means that it was not waited for, since the program had failed.
	InteractorStopped bool
}

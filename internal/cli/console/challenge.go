package console

import "github.com/airjudge/airjudge/client/wire"

// PrintChallenge shows what came of running an accepted program on fresh inputs.
func PrintChallenge(out *Console, challenge *wire.Challenge) {
	switch {
	case challenge == nil:
	case !challenge.State.Ended():
		out.Printf("\n%s\n", Paint(Dim, "It will also be tried on fresh inputs; --challenge waits for that."))
	case challenge.Counterexample == nil:
		out.Printf("\n%s\n", Paint(Dim, Wrap(challenge.Summary)))
	default:
		out.Printf("\n%s\n", Paint(Yellow, Wrap(challenge.Summary)))
		PrintCounterexample(out, "Failing input", *challenge.Counterexample)
	}
}

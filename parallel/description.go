package parallel

// A Description fixes what each unit of a job sums, whatever the release, the
// machine or the options. It is plain data, from which the solver's RestoreJob
// makes the job again. docs/ledger.md defines those of qtally's own solvers.
type Description struct {
	// Problem is lines of text, without the last newline. Its first word names
	// the solver. Jobs with the same text have the same total.
	Problem string

	// Plan is one word that names a way to split the problem, and its version.
	Plan string

	// Prefixes has the choices of each unit, as numbers that the plan explains.
	// It is empty if the plan follows from the problem.
	Prefixes [][]int
}

package queens

import (
	"fmt"
	"slices"
	"strings"
)

// An Algorithm is a way to count. Counts never depend on it; only speed does.
type Algorithm int

const (
	Auto     Algorithm = iota // the fastest for the board at hand
	Color                     // counts the white and the black squares apart, and joins the counts
	Bitmask                   // backtracks through every solution
	Symmetry                  // backtracks, and skips rotations and reflections; Bitmask if the board has none
	DLX                       // solves the board as an exact-cover problem, with package dlx

	// The textbook searches, which tally their effort and can be traced.
	Scan // row by row, checking each square against every queen so far
	Sets // row by row, with the sets of taken columns and diagonals
	MRV  // branches on the row or column with the fewest free squares
)

var algorithmNames = [...]string{
	Auto: "auto", Color: "color", Bitmask: "bitmask", Symmetry: "symmetry", DLX: "dlx",
	Scan: "scan", Sets: "sets", MRV: "mrv",
}

// Algorithms returns every algorithm, starting with [Auto].
func Algorithms() []Algorithm {
	all := make([]Algorithm, len(algorithmNames))
	for i := range all {
		all[i] = Algorithm(i)
	}
	return all
}

// String returns the name that [ParseAlgorithm] accepts.
func (a Algorithm) String() string {
	if a < 0 || int(a) >= len(algorithmNames) {
		return fmt.Sprintf("Algorithm(%d)", int(a))
	}
	return algorithmNames[a]
}

// ParseAlgorithm returns the algorithm of the given name, in any letter case.
func ParseAlgorithm(name string) (Algorithm, error) {
	i := slices.Index(algorithmNames[:], strings.ToLower(name))
	if i < 0 {
		return Auto, fmt.Errorf("unknown algorithm %q; choose from %s", name, strings.Join(algorithmNames[:], ", "))
	}
	return Algorithm(i), nil
}

package sudoku

import (
	"fmt"
	"slices"
	"strings"
)

// An Algorithm is a way to count. Counts never depend on it; only speed does.
// [Lanes], [Band] and [Bulk] leave a grid that is not 9x9 to [Auto].
type Algorithm int

const (
	Auto  Algorithm = iota // the fastest for the puzzle at hand
	Lanes                  // 9x9: hundreds of search nodes at once, one in each bit of a vector
	Band                   // 9x9: one node at a time, a band of three rows in a word
	Bulk                   // 9x9: counts an open grid without visiting its solutions
	DLX                    // any size: an exact-cover problem, for package dlx
	Learn                  // any size: learns from dead ends, which hard large grids need

	// The textbook searches, for any size. They tally their effort and can be traced.
	FirstEmpty // tries each digit in the first empty cell
	MRV        // tries each digit in the cell with the fewest candidates
)

var algorithmNames = [...]string{
	Auto: "auto", Lanes: "lanes", Band: "band", Bulk: "bulk", DLX: "dlx", Learn: "learn",
	FirstEmpty: "first-empty", MRV: "mrv",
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

// forPuzzle returns the algorithm that starts on a resolved puzzle by itself.
// Auto may move on from there when the solutions prove to be many.
func (a Algorithm) forPuzzle(p *Puzzle) Algorithm {
	switch {
	case a == DLX || a == Learn || a.isTextbook():
		return a
	case p.Box != nineBox:
		return Learn
	case a != Auto:
		return a
	case len(p.Candidates) != 0:
		return Lanes // pencilmarks make trees wide enough to fill them
	}
	return Band
}

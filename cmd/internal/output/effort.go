package output

import (
	"fmt"

	"github.com/qtally/qtally/parallel"
)

// Effort is the work of a textbook search. Other algorithms leave it nil.
type Effort struct {
	Tries      uint64 `json:"tries"`
	Nodes      uint64 `json:"nodes"`
	Backtracks uint64 `json:"backtracks"`
}

// NewEffort returns nil for a search that kept no tally.
func NewEffort(e parallel.Effort) *Effort {
	if e.Nodes == 0 {
		return nil
	}
	return new(Effort(e))
}

// Words returns the effort as the end of a line of statistics.
func (e *Effort) Words() string {
	if e == nil {
		return ""
	}
	tries := fmt.Sprint(e.Tries, " tries")
	if e.Tries == 1 {
		tries = "1 try"
	}
	return fmt.Sprintf("; %s, %s, %s", tries, Plural(e.Nodes, "node"), Plural(e.Backtracks, "backtrack"))
}

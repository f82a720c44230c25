// Package output defines the results that commands print, as text and as JSON.
package output

import (
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"time"

	"github.com/qtally/qtally/bench/words"
	"github.com/qtally/qtally/parallel/clock"
)

// A Result is one answer. Its JSON encoding is what --json prints. A command
// adds fields of its own by embedding one of this package's types.
type Result interface {
	Text() string // for stdout, without the last newline
}

// Write writes a result as JSON or as text. A label, if not empty, starts each
// line of text, to tell the results of one command apart.
func Write(w io.Writer, label string, result Result, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(w).Encode(result)
	}
	_, err := fmt.Fprintln(w, Prefixed(label, result.Text()))
	return err
}

// A Run says how an answer was found.
type Run struct {
	Algo    string  `json:"algo"`
	Kernel  string  `json:"kernel"`
	Threads int     `json:"threads"`
	Seconds float64 `json:"seconds"`
}

// NewRun describes a run that began at start and has just ended.
func NewRun(algo, kernel fmt.Stringer, threads int, start time.Time) Run {
	return Run{Algo: algo.String(), Kernel: kernel.String(), Threads: threads, Seconds: clock.Since(start).Seconds()}
}

// Stats returns the run in words.
func (r Run) Stats() string {
	return fmt.Sprintf("in %s, algorithm %s, kernel %s, %s", words.Duration(r.Seconds), r.Algo, r.Kernel, Plural(r.Threads, "thread"))
}

// A Count is a number of solutions.
type Count struct {
	Count string `json:"count"` // a string, since JSON readers round large numbers
	Exact bool   `json:"exact"`
	Run
	*Effort
}

// NewCount returns a count, which is not exact if it reached a limit.
func NewCount(count *big.Int, exact bool, run Run) Count {
	return Count{Count: count.String(), Exact: exact, Run: run}
}

// Text returns the count, and "+" if there may be more.
func (c Count) Text() string {
	if c.Exact {
		return c.Count
	}
	return c.Count + "+"
}

// Stats returns the count and its run in words.
func (c Count) Stats() string {
	return Plural(c.Text(), "solution") + " " + c.Run.Stats() + c.Effort.Words()
}

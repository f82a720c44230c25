package choose

import (
	"cmp"
	"fmt"
	"math"
	"runtime"

	"github.com/dustin/go-humanize"

	"github.com/qtally/qtally/dlx/internal/decompose"
	"github.com/qtally/qtally/dlx/internal/links"
	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/order"
	"github.com/qtally/qtally/dlx/internal/search"
	"github.com/qtally/qtally/parallel"
)

const mebibyte = 1 << 20

// smallAnalysisBytes is so little that even the least budget lets a structural method
// find out what it would need.
const smallAnalysisBytes = mebibyte / 2

// baseBytes covers the runtime, the plan, the problem and small analyses.
func baseBytes(p *model.Problem) int64 { return 10*mebibyte + p.Bytes() }

func linksBytes(p *model.Problem) int64 { return 64<<10 + links.Bytes(p) }

func componentsBytes(p *model.Problem) int64 { return order.EliminatorBytes(p) + decompose.Bytes(p) }

func (o Options) memory() int64 { return cmp.Or(o.Memory, parallel.DefaultMemory()) }

// budgetAfter returns what is left of the memory after so many bytes. The default
// memory grows to fit them.
func (o Options) budgetAfter(needed int64) (*search.Budget, error) {
	if o.Memory != 0 && o.Memory < needed {
		return nil, fmt.Errorf("%w: the budget is %s, and this problem needs %d MiB",
			model.ErrMemory, humanize.IBytes(uint64(o.Memory)), (needed+mebibyte-1)/mebibyte)
	}
	return search.NewBudget(max(0, o.memory()-needed)), nil
}

// A shortage says that a structural method has left a race for want of memory.
type shortage struct {
	bytes      float64 // that would do, for the whole process
	isFrontier bool    // whether it is the states that do not fit, and not an analysis
	isGuess    bool    // whether they have yet to run out
	order      []int32 // of that frontier
	searchWork float64 // that was predicted for the search beside it
	outcome    string  // what follows from it, if that is known
}

func (s *shortage) Error() string {
	subject := "the states of the frontier do not fit"
	if s.isGuess {
		subject = "the states of the frontier may not fit"
	} else if !s.isFrontier {
		subject = "there is no room to look for the problem's structure"
	}
	if s.Budget() == "" {
		subject += " in any machine"
	}
	return fmt.Sprintf("%v: %s%s", model.ErrMemory, subject, s.outcome)
}

func (s *shortage) Unwrap() error { return model.ErrMemory }

// Budget returns the memory that would do, such as "20MiB", or "" if no machine has it.
func (s *shortage) Budget() string {
	amount := s.bytes / mebibyte
	for _, unit := range []string{"MiB", "GiB", "TiB"} {
		if amount < 10_000 {
			return fmt.Sprintf("%.0f%s", math.Ceil(amount), unit)
		}
		amount /= 1024
	}
	return ""
}

// so returns the shortage with its outcome.
func (s shortage) so(outcome string) *shortage {
	s.outcome = ", " + outcome
	return &s
}

// addCache notes a cache that takes from the race's budget.
func (r *race) addCache(c *search.Cache) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.caches = append(r.caches, c)
}

// makeRoom empties the caches of the other methods, if the runner may well win. They
// can go on without their counts, but a frontier or a fold cannot without its states.
func (r *runner) makeRoom() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if !isClose(r.forecast, r.favorite().forecast) {
		return
	}
	for _, c := range r.caches {
		if c.Clear() {
			runtime.GC()
		}
	}
}

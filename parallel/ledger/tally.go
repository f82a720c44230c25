package ledger

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"sync"

	"github.com/qtally/qtally/parallel"
)

// A Tally is the subtotals that ledgers hold of one job, less those withdrawn.
// Its methods may be called from several goroutines at once.
type Tally struct {
	header
	shard  Shard    // the units that Total needs
	shards int      // the most shards that any run cut the job into
	paths  []string // of the ledgers

	mu      sync.Mutex
	stacks  map[int]stack    // by unit, for those that have a record
	origins []Origin         // by originID
	usages  map[string]usage // by run
}

func newTally(h header, paths ...string) *Tally {
	return &Tally{
		header: h, paths: paths,
		stacks: map[int]stack{}, origins: []Origin{unknownOrigin: parseOrigin(nil)}, usages: map[string]usage{},
	}
}

// ID returns the digest of the header, which is the same in all ledgers of a job.
func (t *Tally) ID() string { return t.id }

// Description returns the job as the header gives it.
func (t *Tally) Description() parallel.Description { return t.description }

// Units returns the number of units in the whole job.
func (t *Tally) Units() int { return t.units }

// Kernels returns the names of the kernels that runs and workers have recorded, sorted.
func (t *Tally) Kernels() []string {
	names := t.distinct(func(o Origin) string { return o.Kernel })
	return slices.DeleteFunc(names, func(name string) bool { return name == unknown })
}

// hosts returns, sorted, every name that the Host of a record can have.
func (t *Tally) hosts() []string { return t.distinct(func(o Origin) string { return o.Host }) }

func (t *Tally) distinct(field func(Origin) string) []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	var names []string
	for _, o := range t.origins {
		names = append(names, field(o))
	}
	return sortedSet(names)
}

// sortedSet returns the values in order, each once.
func sortedSet[T cmp.Ordered](values []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

// Subtotals returns the count of each part of a unit, with nil for a part that
// is missing. The result is empty if they all are.
func (t *Tally) Subtotals(unit int) []*big.Int {
	t.mu.Lock()
	defer t.mu.Unlock()
	k := t.stacks[unit]
	counts := make([]*big.Int, k.parts())
	for part := range counts {
		if s := k.first(part); s != nil {
			counts[part] = s.count(part)
		}
	}
	return counts
}

// A Record is the subtotal of one part of a unit, and where it comes from.
type Record struct {
	Unit, Part int
	Parts      int // of the unit
	Count      *big.Int
	Origin
	Path string // of its ledger
}

// Records returns those of a unit. A part may have none, or several.
func (t *Tally) Records(unit int) (records []Record) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, s := range t.stacks[unit] {
		for part := range s.slots {
			if s.has(part) {
				records = append(records, t.record(s, unit, part))
			}
		}
	}
	return records
}

func (t *Tally) record(s *sheet, unit, part int) Record {
	return Record{unit, part, len(s.slots), s.count(part), t.origins[s.origins[part]], t.paths[s.file]}
}

// Total returns the sum of all units, or of a [Ledger]'s shard. If any is
// unfinished or disputed, the error names them and the shards to run again.
func (t *Tally) Total() (*big.Int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.disagreement(); err != nil {
		return nil, err
	}
	total := new(big.Int)
	var gaps []int
	for unit := range t.units {
		if !t.shard.has(unit, t.units) {
			continue
		}
		k := t.stacks[unit]
		if !k.isFinished() {
			gaps = append(gaps, unit)
			continue
		}
		for part := range k.parts() {
			total.Add(total, k.first(part).count(part))
		}
	}
	if len(gaps) > 0 {
		return nil, fmt.Errorf("no total: %d of %d units are missing (%s); finish %s", len(gaps), t.units, list(gaps, maxUnitsListed), t.owners(gaps))
	}
	return total, nil
}

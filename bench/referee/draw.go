package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/qtally/qtally/parallel/ledger"
)

// chooseUnits returns the units of an audit, in order.
func chooseUnits(ctx context.Context, tally *ledger.Tally, opts AuditOptions) ([]int, error) {
	if len(opts.Units) > 0 {
		return slices.Compact(slices.Sorted(slices.Values(opts.Units))), nil
	}
	if opts.Sample < 0 {
		return nil, fmt.Errorf("cannot draw %d units: want at least 1, or 0 for the default", opts.Sample)
	}
	// The job only gives weights, so it need not fit this machine's memory.
	job, err := Restore(ctx, tally.Description(), Options{Threads: 1, Memory: 1 << 40})
	if err != nil {
		return nil, err
	}
	if planned := job.Spec().Units; planned != tally.Units() {
		return nil, fmt.Errorf("audit failed: the header has %d units, but its plan gives %d", tally.Units(), planned)
	}
	candidates := candidatesOf(tally, opts.Host, job.Spec().Weight)
	if disputed := tally.Disputed(); len(disputed) > 0 && opts.Host == "" {
		candidates = slices.DeleteFunc(candidates, func(c candidate) bool {
			_, isDisputed := slices.BinarySearch(disputed, c.unit)
			return !isDisputed
		})
	}
	if len(candidates) == 0 {
		return nil, errors.New("nothing to audit: no unit is recorded " + scope(opts.Host))
	}
	return draw(candidates, cmp.Or(opts.Sample, 3), rand.New(rand.NewPCG(opts.Seed, 0))), nil
}

// A candidate is a unit that has a record.
type candidate struct {
	unit   int
	work   float64 // its weight, for the parts that are recorded
	isZero bool    // whether they all count nothing
}

func candidatesOf(tally *ledger.Tally, host string, weight func(unit int) float64) (candidates []candidate) {
	recorded := map[int]bool{} // by part
	for unit := range tally.Units() {
		clear(recorded)
		parts := 0
		isZero := true
		for _, r := range tally.Records(unit) {
			if host == "" || r.Host == host {
				recorded[r.Part] = true
				parts = r.Parts
				isZero = isZero && r.Count.Sign() == 0
			}
		}
		if len(recorded) > 0 {
			candidates = append(candidates, candidate{unit, weight(unit) * float64(len(recorded)) / float64(parts), isZero})
		}
	}
	return candidates
}

// zeroOdds is the least odds against drawing a unit that is recorded as 0. Most
// such units are quick and empty, whatever their weights say. But a fault can
// give 0 too, so they must have some chance.
const zeroOdds = 19

// draw returns some of the units, in order. Each in turn is drawn from the rest
// with a chance in proportion to its work, since that is where a fault is likely.
func draw(candidates []candidate, sample int, random *rand.Rand) (units []int) {
	var zeros, others float64
	for _, c := range candidates {
		if c.isZero {
			zeros += c.work
		} else {
			others += c.work
		}
	}
	// Let each wait for a random time at the rate of its work, and take the first to come.
	waits := make(map[int]float64, len(candidates))
	for _, c := range candidates {
		rate := c.work
		switch {
		case c.work == 0 && !c.isZero:
			rate = math.Inf(1) // only a unit that counts nothing weighs nothing
		case c.isZero && others > 0 && zeros > others/zeroOdds:
			rate *= others / zeroOdds / zeros
		}
		waits[c.unit] = random.ExpFloat64() / rate
		units = append(units, c.unit)
	}
	slices.SortStableFunc(units, func(a, b int) int { return cmp.Compare(waits[a], waits[b]) })
	return slices.Sorted(slices.Values(units[:min(sample, len(units))]))
}

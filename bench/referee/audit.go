package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"
	"sync"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/ledger"
)

// The ways to recount.
const (
	Auto   = "auto"   // fast for the color split of a board larger than 20, and else scalar
	Scalar = "scalar" // with plain code that no solver uses
	Fast   = "fast"   // with the engine of the color split, along another path
)

// Up to this size of board, a scalar recount of a unit takes seconds.
const maxScalarSize = 20

// AuditOptions adjust [Audit]. The zero value is ready to use.
type AuditOptions struct {
	// Units are the units to recount. If there are none, Sample of them are
	// drawn from the Seed, each with a chance in proportion to its work. If
	// records disagree and there is no Host, only their units are drawn.
	Units  []int
	Sample int // 0 means 3
	Seed   uint64

	// Host, if not empty, confines the audit to what that host counted.
	Host string

	Algorithm string       // [Auto], [Scalar] or [Fast]; "" means Auto
	Kernel    kernel.Level // of a fast recount; by default, for each part, one that did not count it
	Threads   int
	Memory    int64 // of a fast recount

	// Begin, if not nil, is called before the recount with what it will do.
	Begin func(Forecast)

	// Found, if not nil, is called with each mismatch at once. Calls never overlap.
	Found func(Mismatch)

	// Progress is as in [parallel.Options]. It starts again with each kernel.
	Progress func(parallel.Progress)
}

// A Forecast says what an audit is about to do, and roughly how long that will take.
type Forecast struct {
	Units      int
	Algorithm  string
	Kernels    []string // of a fast recount
	SameKernel bool     // whether some part gets the kernel that counted it
	Seconds    float64
	Threads    int

	// IsBound is set for an exact cover. Its recount remembers subproblems, which the
	// samples cannot show, so on a cover with a structure it takes far less than Seconds.
	IsBound bool
}

// A Report is the outcome of an audit.
type Report struct {
	Algorithm  string
	Kernels    []string     // of a fast recount
	Units      []UnitReport // in order
	Mismatches []Mismatch   // likewise
}

// A UnitReport has both sums of the parts of a unit that were audited. Of several
// records of a part, a wrong one goes into Recorded.
type UnitReport struct {
	Unit, Parts         int
	Recorded, Recounted *big.Int
	Hosts               []string // that counted those parts, sorted
}

// A Mismatch is a record whose part recounts to another value.
type Mismatch struct {
	ledger.Record
	Recounted *big.Int
}

// ErrMismatch is wrapped by the error of an audit that found a wrong subtotal.
var ErrMismatch = errors.New("audit failed")

// Audit recounts recorded units in another way than they were counted. If any
// differs, it returns the whole report, and an error that wraps [ErrMismatch].
func Audit(ctx context.Context, tally *ledger.Tally, opts AuditOptions) (Report, error) {
	units, err := chooseUnits(ctx, tally, opts)
	if err != nil {
		return Report{}, err
	}
	if cmp.Or(opts.Algorithm, Auto) == Auto {
		d := tally.Description()
		opts.Algorithm = Scalar
		if isColorSplit(d) && strings.Count(d.Problem, "\n") > maxScalarSize {
			opts.Algorithm = Fast
		}
	}
	passes, forecast, err := arrange(tally, units, opts)
	if err != nil {
		return Report{}, err
	}
	if opts.Begin != nil {
		for _, p := range passes {
			seconds, threads, err := p.forecast(ctx)
			if err != nil {
				return Report{}, err
			}
			forecast.Seconds += seconds
			forecast.Threads = max(forecast.Threads, threads)
		}
		forecast.IsBound = strings.HasPrefix(tally.Description().Problem, "cover")
		opts.Begin(forecast)
	}

	c := comparison{found: opts.Found, units: map[int]*UnitReport{}}
	for _, p := range passes {
		if err := p.run(ctx, c.compare); err != nil {
			return Report{}, err
		}
	}
	report := c.report()
	report.Algorithm = forecast.Algorithm
	report.Kernels = forecast.Kernels
	if n := len(report.Mismatches); n > 0 {
		return report, fmt.Errorf("%w: %d of the sampled subtotals did not match", ErrMismatch, n)
	}
	return report, nil
}

// arrange deals the recorded parts of some units to a pass for each kernel. Its
// forecast lacks the time and the threads.
func arrange(tally *ledger.Tally, units []int, opts AuditOptions) (passes []*pass, _ Forecast, _ error) {
	forecast := Forecast{Units: len(units), Algorithm: opts.Algorithm}
	byKernel := map[kernel.Level]*pass{}
	for _, unit := range units {
		parts := auditedParts(tally, unit, opts.Host)
		if len(parts) == 0 {
			return nil, forecast, fmt.Errorf("nothing to audit: unit %d is not recorded %s", unit, scope(opts.Host))
		}
		for part, records := range parts {
			settled := opts
			if opts.Algorithm == Fast {
				used := kernelsOf(records)
				settled.Kernel = cmp.Or(opts.Kernel, otherKernel(kernel.Supported(), used))
				forecast.SameKernel = forecast.SameKernel || ranBefore(settled.Kernel.String(), used)
			}
			if byKernel[settled.Kernel] == nil {
				byKernel[settled.Kernel] = &pass{tally: tally, opts: settled, records: map[place][]ledger.Record{}}
			}
			byKernel[settled.Kernel].add(place{unit, part}, records)
		}
	}
	for _, level := range slices.Sorted(maps.Keys(byKernel)) {
		passes = append(passes, byKernel[level])
		if opts.Algorithm == Fast {
			forecast.Kernels = append(forecast.Kernels, level.String())
		}
	}
	return passes, forecast, nil
}

// auditedParts returns the records of a unit by part: all, or those of one host.
func auditedParts(tally *ledger.Tally, unit int, host string) map[int][]ledger.Record {
	parts := map[int][]ledger.Record{}
	for _, r := range tally.Records(unit) {
		if host == "" || r.Host == host {
			parts[r.Part] = append(parts[r.Part], r)
		}
	}
	return parts
}

func scope(host string) string {
	if host == "" {
		return "in these ledgers"
	}
	return fmt.Sprintf("for the host %q in these ledgers", host)
}

// A comparison gathers the outcome of the recounts.
type comparison struct {
	found func(Mismatch)

	mu         sync.Mutex
	units      map[int]*UnitReport
	mismatches []Mismatch
}

// compare takes the records of one part, and its recount.
func (c *comparison) compare(records []ledger.Record, count *big.Int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	unit := records[0].Unit
	if c.units[unit] == nil {
		c.units[unit] = &UnitReport{Unit: unit, Recorded: new(big.Int), Recounted: new(big.Int)}
	}
	u := c.units[unit]
	recorded := count
	for _, r := range records {
		if !slices.Contains(u.Hosts, r.Host) {
			u.Hosts = append(u.Hosts, r.Host)
		}
		if r.Count.Cmp(count) == 0 {
			continue
		}
		m := Mismatch{r, new(big.Int).Set(count)}
		recorded = r.Count
		c.mismatches = append(c.mismatches, m)
		if c.found != nil {
			c.found(m)
		}
	}
	u.Parts++
	u.Recorded.Add(u.Recorded, recorded)
	u.Recounted.Add(u.Recounted, count)
}

func (c *comparison) report() Report {
	report := Report{Mismatches: c.mismatches}
	slices.SortStableFunc(report.Mismatches, func(a, b Mismatch) int { return cmp.Or(a.Unit-b.Unit, a.Part-b.Part) })
	for _, unit := range slices.Sorted(maps.Keys(c.units)) {
		slices.Sort(c.units[unit].Hosts)
		report.Units = append(report.Units, *c.units[unit])
	}
	return report
}

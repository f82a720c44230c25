package order

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/search"
)

// An Order is a sequence of all primary items, with its predicted cost.
type Order struct {
	Items []int32

	// Work is the predicted time of a frontier count, in about nanoseconds. It is
	// within a few times for tilings and graphs. It is far too high where most
	// boundaries cannot occur, as for queens.
	Work float64

	// Profile has what is predicted for each level: the undecided options of an item, or
	// each of them if the item has room for several. It ends early if it is hopeless.
	Profile []Level
}

// A Level is the predicted states of a frontier count at one level, and its work there.
type Level struct{ States, Work float64 }

// A Finder keeps the best order that it has seen, and looks for a better one for
// as long as that could pay.
type Finder struct {
	matrix  *model.Indexed
	weights []float32
	greedy  *greedy // nil until the first try
	random  *rand.Rand
	starts  []int32 // the primary items, those with the fewest neighbors first
	tries   int
	best    Order

	owned []bool // for each option, whether an item so far has it
	items []itemProgress
}

type itemProgress struct {
	decided int32   // how many of its options are owned
	bits    float32 // what it adds to the boundary
}

const (
	maxTries = 256

	// Looking for an order may take the predicted work of the count over this.
	workPerSearch = 16
)

// NewFinder returns a finder whose best order is that of the matrix.
func NewFinder(m *model.Indexed) *Finder {
	f := &Finder{
		matrix: m, weights: weigh(m), random: rand.New(rand.NewPCG(1, 2)),
		owned: make([]bool, len(m.Kept)), items: make([]itemProgress, m.NumItems()),
	}
	for item, b := range m.Items() {
		if b.IsPrimary() {
			f.starts = append(f.starts, int32(item))
		}
	}
	f.best = f.measure(slices.Clone(f.starts))
	return f
}

// Best returns the best order so far.
func (f *Finder) Best() Order { return f.best }

// Improve tries another order. It reports false if the meter stops, or if no more are
// worth trying after the meter's work so far.
func (f *Finder) Improve(meter *search.Meter) bool {
	if f.tries == maxTries || len(f.starts) <= 2 || float64(meter.Work)*workPerSearch >= f.best.Work {
		return false
	}
	if f.greedy == nil {
		g, ok := newGraph(f.matrix, f.weights, meter)
		if !ok {
			return false
		}
		slices.SortStableFunc(f.starts, func(a, b int32) int { return cmp.Compare(len(g.of(a)), len(g.of(b))) })
		f.greedy = newGreedy(g, f.matrix.Items(), f.weights, f.starts)
	}

	// A corner is the best start. It has few neighbors, or a good order ends in it.
	first := f.starts[f.random.IntN(min(len(f.starts), 1+f.tries/2))]
	if f.tries%3 == 1 {
		first = f.best.Items[len(f.best.Items)-1]
	}
	items := f.greedy.walk(first, style(f.tries%int(styles)), f.random, meter)
	if items == nil {
		return false
	}
	f.tries++
	for range 2 {
		o := f.measure(items)
		if o.Work < f.best.Work {
			o.Items = slices.Clone(items)
			f.best = o
		}
		slices.Reverse(items)
		meter.Work += slowdown(f.matrix.NumItems()) * (12*int64(f.matrix.NumEntries()) + 50*int64(len(items)))
	}
	return true
}

// measure predicts the cost of an order. Each option is decided with the first
// of its primary items, and an item is on the boundary while only some of its
// options are.
func (f *Finder) measure(items []int32) Order {
	const stateWork, maxBits = 30, 900
	clear(f.owned)
	clear(f.items)
	o := Order{Items: items, Profile: make([]Level, 0, len(items))}
	bits := 0.0
	for _, item := range items {
		startsLevel := true
		for _, u := range f.matrix.Uses(item) {
			if f.owned[u.Place] {
				continue
			}
			if startsLevel || bits > maxBits {
				// Counts grow by about a bit a level, and every move copies one.
				states := math.Exp2(min(bits, maxBits))
				o.Profile = append(o.Profile, Level{states, states * float64(stateWork+len(o.Profile)/16)})
				o.Work += o.Profile[len(o.Profile)-1].Work
			}
			if bits > maxBits { // it is hopeless, and a large shuffled file is slow to go through
				return o
			}
			level := &o.Profile[len(o.Profile)-1]
			level.Work += level.States
			o.Work += level.States
			f.owned[u.Place] = true
			startsLevel = f.matrix.Items()[item].High > 1
			entries := f.matrix.At(u.Place)
			for _, entry := range entries {
				item := &f.items[entry.Item]
				item.decided++
				now := f.weights[entry.Item] * uncertainty(item.decided, len(f.matrix.Uses(entry.Item)), len(entries))
				bits += float64(now - item.bits)
				item.bits = now
			}
		}
	}
	return o
}

// uncertainty is the share of an item's bits that vary among the states. An item
// that only a few options have reached is mostly still free, and counting it in
// full would overrate wide tiles a hundredfold. The curve is fitted to tilings.
// One option is one bit, which its other items divide among them.
func uncertainty(decided int32, uses, length int) float32 {
	if int(decided) == uses {
		return 0
	}
	return min(1, max(float32(math.Sqrt(2*float64(decided)/float64(uses))), 1/float32(max(1, length-1))))
}

package reduce

import (
	"context"
	"math/big"
	"slices"

	"github.com/qtally/qtally/dlx/internal/model"
)

// Options are of one kind if they do the same to every binding item. A search
// tries each of them, though all that matters is how many are chosen: k of n can
// be in C(n, k) ways. So a component with few items and many equal options is
// counted kind by kind, in a table of the ways to reach each load.

const (
	maxLoadItems = 16
	maxLoadWords = 1 << 18 // in one table, of which there are two
	maxKindWork  = 1 << 25 // in words, after which the search takes over
	loadWords    = 16      // a load's cost in a table, apart from its digits
)

// A load has the [model.Problem.Load] of some options on each item of a component.
type load [maxLoadItems]int32

// addOptions adds n for each item that an option has.
func (l *load) addOptions(option *load, n int) {
	for i, use := range option {
		if use != 0 {
			l[i] += int32(n)
		}
	}
}

// A kind is a set of equal options.
type kind struct {
	load    load
	options int
}

// items returns how many items an option of the kind has.
func (k kind) items() (n int) {
	for _, use := range k.load {
		if use != 0 {
			n++
		}
	}
	return n
}

// kinds sorts the options of a component, or returns nil if that is not worthwhile.
func (s splitter) kinds(c component) (kinds []kind) {
	if len(c.items) > maxLoadItems {
		return nil
	}
	number := map[load]int{}
	for _, place := range c.places {
		var l load
		for _, entry := range s.At(place) {
			i := slices.Index(c.items, entry.Item)
			if i >= 0 {
				l[i] = s.Load(entry)
			}
		}
		_, known := number[l]
		if !known {
			if 2*len(kinds) >= len(c.places)-1 || len(kinds)*loadWords > maxLoadWords {
				return nil
			}
			number[l] = len(kinds)
			kinds = append(kinds, kind{load: l})
		}
		kinds[number[l]].options++
	}
	return kinds
}

// addLoad adds an option to a load, and reports whether it fits.
func (s splitter) addLoad(c component, l, option *load) bool {
	for i, item := range c.items {
		sum, fits := model.AddLoads(l[i], option[i], s.Items()[item].High)
		if !fits {
			return false
		}
		l[i] = sum
	}
	return true
}

// countByKind returns the count of a component, or nil if the method does not suit
// it or ctx is done.
func (s splitter) countByKind(ctx context.Context, c component) *big.Int {
	kinds := s.kinds(c)
	if kinds == nil {
		return nil
	}
	// Kinds with few items go last, where few choices of them can still succeed.
	slices.SortStableFunc(kinds, func(a, b kind) int { return b.items() - a.items() })
	var toCome load // how many options of the later kinds have each item
	for _, kind := range kinds {
		toCome.addOptions(&kind.load, kind.options)
	}

	table := map[load]*big.Int{{}: big.NewInt(1)}
	work := 0
	for _, kind := range kinds {
		toCome.addOptions(&kind.load, -kind.options)
		next, words := map[load]*big.Int{}, 0
		for l, before := range table {
			ways := new(big.Int).Set(before) // times C(options, k)
			for k := 0; k == 0 || k <= kind.options && s.addLoad(c, &l, &kind.load); k++ {
				size := loadWords + len(ways.Bits())
				if s.canSucceed(c, &l, &toCome) {
					sum := next[l]
					if sum == nil {
						sum = new(big.Int)
						next[l] = sum
						words += size
					}
					sum.Add(sum, ways)
				}
				work += size
				if work > maxKindWork || words > maxLoadWords || ctx.Err() != nil {
					return nil
				}
				nextBinomial(ways, kind.options, k)
			}
		}
		table = next
	}
	count := new(big.Int)
	for _, ways := range table {
		count.Add(count, ways)
	}
	return count
}

// canSucceed reports whether the options to come are enough to make a load a solution.
func (s splitter) canSucceed(c component, l, toCome *load) bool {
	for i, item := range c.items {
		b := s.Items()[item]
		if b.IsPrimary() && l[i]+toCome[i] < b.Low {
			return false
		}
	}
	return true
}

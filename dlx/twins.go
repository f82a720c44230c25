package dlx

import (
	"context"
	"math/big"
	"slices"
)

// Twins are options that do the same to every binding item. A search tries
// each of them, though all that matters is how many are chosen: k of n twins
// can be in C(n, k) ways. So a part with few items and many twins is counted
// kind by kind, in a table of the ways to reach each load.

const (
	maxTwinItems = 16
	maxLoadWords = 1 << 18 // in one table, of which there are two
	maxTwinWork  = 1 << 25 // in words, after which the search takes over
	loadWords    = 16      // a load's cost in a table, apart from its digits
)

// A load is what some options do to the items of a part: how often they cover
// a primary one, and their claim on a secondary one.
type load [maxTwinItems]int32

// A kind is a set of twins.
type kind struct {
	load  load
	twins int
}

// kinds sorts the options of a part, or returns nil if that is not worthwhile.
func (s splitter) kinds(p part) (kinds []kind) {
	if len(p.items) > maxTwinItems {
		return nil
	}
	number := map[load]int{}
	for _, place := range p.places {
		var l load
		for _, entry := range s.option(int(s.kept[place])) {
			switch i := slices.Index(p.items, int32(entry.index())); {
			case i < 0:
			case s.items[entry.index()].isPrimary():
				l[i] = 1
			case entry.color == Color{}:
				l[i] = exclusive
			default:
				l[i] = entry.color.number
			}
		}
		if _, known := number[l]; !known {
			if 2*len(kinds) >= len(p.places)-1 || len(kinds)*loadWords > maxLoadWords {
				return nil
			}
			number[l], kinds = len(kinds), append(kinds, kind{load: l})
		}
		kinds[number[l]].twins++
	}
	return kinds
}

// addLoad adds an option to a load, and reports whether it fits.
func (s splitter) addLoad(p part, sum, option *load) bool {
	for i, item := range p.items {
		switch b := s.items[item]; {
		case option[i] == 0:
		case b.isPrimary():
			if sum[i]++; sum[i] > b.high {
				return false
			}
		case sum[i] == exclusive || clashes(sum[i], option[i]):
			return false
		default:
			sum[i] = option[i]
		}
	}
	return true
}

// countTwins returns the count of a part, or nil if the method does not suit
// it or ctx is done.
func (s splitter) countTwins(ctx context.Context, p part) *big.Int {
	kinds := s.kinds(p)
	if kinds == nil {
		return nil
	}
	table, work := map[load]*big.Int{{}: big.NewInt(1)}, 0
	for _, kind := range kinds {
		next, words := map[load]*big.Int{}, 0
		for l, before := range table {
			ways := new(big.Int).Set(before) // times C(twins, k)
			for k := 0; k == 0 || k <= kind.twins && s.addLoad(p, &l, &kind.load); k++ {
				size := loadWords + len(ways.Bits())
				sum := next[l]
				if sum == nil {
					sum, words = new(big.Int), words+size
					next[l] = sum
				}
				if work += size; work > maxTwinWork || words > maxLoadWords || ctx.Err() != nil {
					return nil
				}
				sum.Add(sum, ways)
				nextBinomial(ways, kind.twins, k)
			}
		}
		table = next
	}
	count := new(big.Int)
	for l, ways := range table {
		if s.isSolution(p, &l) {
			count.Add(count, ways)
		}
	}
	return count
}

func (s splitter) isSolution(p part, l *load) bool {
	for i, item := range p.items {
		if b := s.items[item]; b.isPrimary() && l[i] < b.low {
			return false
		}
	}
	return true
}

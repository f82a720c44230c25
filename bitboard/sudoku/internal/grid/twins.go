package grid

import "math/big"

// Twins returns the digits that are candidates in just the same cells as the
// given one, itself included. Permuting twins permutes the solutions. Digits
// count from 0 here, and the puzzle must have only Candidates.
func (p *Puzzle) Twins(digit int) uint64 {
	set := uint64(1)<<p.Size() - 1
	for _, marks := range p.Candidates {
		if marks>>digit&1 == 0 {
			marks = ^marks
		}
		set &= marks
		if set == 1<<digit {
			break
		}
	}
	return set
}

// LimitOfEach returns how many solutions reach a limit when each stands for
// factor of them, as under permutations of twins. No limit, 0, stays 0.
func LimitOfEach(limit uint64, factor *big.Int) uint64 {
	if limit == 0 || !factor.IsUint64() {
		return min(limit, 1)
	}
	return (limit-1)/factor.Uint64() + 1
}

// TwinSets yields each set of two or more twins.
func (p *Puzzle) TwinSets(yield func(twins uint64) bool) {
	for digit := range p.Size() {
		twins := p.Twins(digit)
		if twins&-twins == 1<<digit && twins != 1<<digit && !yield(twins) {
			return
		}
	}
}

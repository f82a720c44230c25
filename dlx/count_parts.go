package dlx

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/parallel"
)

// countByParts multiplies the counts of the independent parts of a matrix.
func countByParts(ctx context.Context, m matrix, opts Options) (Result, error) {
	index, err := newItemIndex(ctx, m)
	if err != nil {
		return Result{}, err
	}
	s := splitter{m, index}
	var total product
	parts, err := s.separate(ctx, &total)
	if err != nil {
		return Result{}, err
	}
	if len(parts) == 1 && s.isWhole(parts[0]) {
		return countMatrix(ctx, m, opts)
	}

	result := Result{Removed: m.NumOptions() - len(m.kept), Algorithm: Links, Kernel: kernel.Portable, Threads: 1}
	each := opts
	each.Progress = withoutEnd(opts.Progress)
	for _, p := range parts {
		r, err := countPart(ctx, s.extract(p), each)
		if err != nil {
			return Result{}, err
		}
		result.Nodes, result.CacheHits = result.Nodes+r.Nodes, result.CacheHits+r.CacheHits
		result.Algorithm, result.Kernel, result.Threads = r.Algorithm, r.Kernel, max(result.Threads, r.Threads)
		if total.times(r.Count); total.isZero() {
			break
		}
		if opts.Limit != 0 {
			// The limit over the product so far, rounded up, is all that is still needed.
			each.Limit = (each.Limit-1)/r.Count.Uint64() + 1
		}
	}
	result.Count, result.Exact = total.value(), true
	if limit := new(big.Int).SetUint64(opts.Limit); opts.Limit != 0 && result.Count.Cmp(limit) >= 0 {
		result.Count, result.Exact = limit, false
	}
	opts.reportEnd()
	return result, nil
}

// separate multiplies total by the count of each part that needs no search.
// It returns the other parts, the smallest first.
func (s splitter) separate(ctx context.Context, total *product) (rest []part, _ error) {
	for p := range s.parts {
		var count *big.Int
		if low, high, free := s.freeChoice(p); free {
			count = subsets(ctx, len(p.places), low, high)
		} else {
			count = s.countTwins(ctx, p)
		}
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if count == nil {
			rest = append(rest, p)
		} else if total.times(count); total.isZero() {
			return nil, nil
		}
	}
	slices.SortStableFunc(rest, func(a, b part) int { return cmp.Compare(len(a.places), len(b.places)) })
	return rest, nil
}

func countPart(ctx context.Context, p *Problem, opts Options) (Result, error) {
	if result, done, err := countBriefly(ctx, p, opts); done || err != nil {
		return result, err
	}
	return countMatrix(ctx, wholeMatrix(p), opts)
}

// withoutEnd keeps the end of a part from looking like that of the count.
func withoutEnd(report func(parallel.Progress)) func(parallel.Progress) {
	if report == nil {
		return nil
	}
	return func(p parallel.Progress) {
		if p.Done < 1 {
			report(p)
		}
	}
}

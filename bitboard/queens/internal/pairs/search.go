package pairs

import (
	"context"
	"errors"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens/internal/cache"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
)

// CountBits is how many bits a count can have.
const CountBits = maxHeight + 1

// ErrOverflow is the error for a count that would need more.
var ErrOverflow = errors.New("internal error: a count outgrew its counter")

// A Searcher counts pairs on one goroutine.
type Searcher struct {
	// Meanwhile, if not nil, is called rather than wait for a list that another
	// thread is making. It may do this searcher's tasks.
	Meanwhile cache.Task

	*kernels
	*scratch
	alignment // of the current Count
	cache     *Cache
	placer    placer
	packer    packer

	listed        []record
	tabled        mask              // the rows whose diagonals are in avoided
	narrowed      []*siblingQueries // by depth in the tree of slabs
	counters      []counter         // zero between passes
	buffers       []buffer          // likewise
	planeChoosers [MaxQueens + 1]planeChooser
}

// NewSearcher takes a level that this machine can run.
func NewSearcher(level kernel.Level, lists *Cache) *Searcher {
	k := kernelsFor(level)
	buffers := new(scratch)
	buffers.avoided.set(shape{})
	return &Searcher{kernels: k, scratch: buffers, cache: lists, packer: packer{kernels: k, scratch: buffers}}
}

// Count adds to a table the number of pairs, for each Ce and Co of a rectangle,
// of a query and a pattern that share no diagonal. The two sides must be of one
// color, and have as many rows as each Ce and each Co has columns.
func (s *Searcher) Count(ctx context.Context, table []uint32, rect *Rectangle, queries, patterns terms.Side) error {
	s.alignment.set(rect.way, queries, patterns)
	for i := range rect.oddRuns {
		if err := s.countOddRun(ctx, table, rect.evenRuns, &rect.oddRuns[i]); err != nil {
			return err
		}
	}
	return nil
}

func (s *Searcher) countOddRun(ctx context.Context, table []uint32, evenRuns []evenRun, oddRun *oddRun) error {
	slabs, err := s.cache.Acquire(ctx, s.slabRequest(oddRun, s.patterns, s.way), s.Meanwhile)
	if err != nil {
		return err
	}
	defer s.cache.Release(slabs)
	for i := range evenRuns {
		evenRun := &evenRuns[i]
		queries, err := s.cache.Acquire(ctx, s.queryRequest(evenRun, s.queries), s.Meanwhile)
		if err != nil {
			return err
		}
		p := s.newPass(table, evenRun, oddRun)
		err = p.run(ctx, slabs.Item.slabs, queries.Item.queries.upTo(evenRun.wanted))
		s.cache.Release(queries)
		if err != nil {
			return err
		}
	}
	return nil
}

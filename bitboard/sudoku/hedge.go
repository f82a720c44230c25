package sudoku

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/qtally/qtally/bitboard/sudoku/internal/bulk"
)

const (
	// visitTime is about what the lanes take over each solution of an open grid.
	visitTime = 50 * time.Nanosecond

	// The lanes reach shortLimit before Bulk has listed the deals of a loose grid.
	shortLimit = 1 << 15
)

// hedges reports whether [Bulk] has to beat a plain search to the limit. It may
// be a million times faster, or go through deals for minutes and find nothing.
func (o *Options) hedges() bool { return o.Algorithm == Auto && o.Limit != 0 }

// timeToLimit predicts how long one thread takes to visit Limit solutions.
func (o *Options) timeToLimit() time.Duration {
	return time.Duration(min(o.Limit, uint64(math.MaxInt64/visitTime))) * visitTime
}

// hasNearLimit reports whether the options hedge on a limit that one thread can
// reach within its patience.
func (o *Options) hasNearLimit() bool { return o.hedges() && o.timeToLimit() <= patience }

// hedge counts in bulk. If the options hedge, it allows that the time of a plain
// search, and then turns to one.
func (o *Options) hedge(ctx context.Context, inBulk func(context.Context) error, plainly func() error) error {
	if !o.hedges() {
		return inBulk(ctx)
	}
	allowed, cancel := context.WithTimeoutCause(ctx, o.timeToLimit(), bulk.ErrLong)
	defer cancel()
	if err := inBulk(allowed); !errors.Is(err, bulk.ErrLong) {
		return err
	}
	return plainly()
}

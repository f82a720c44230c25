package choose

import (
	"context"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku/internal/band"
	"github.com/qtally/qtally/bitboard/sudoku/internal/cover"
	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/bitboard/sudoku/internal/learn"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
	"github.com/qtally/qtally/bitboard/sudoku/internal/prune"
	"github.com/qtally/qtally/bitboard/sudoku/internal/templates"
	"github.com/qtally/qtally/dlx"
)

// Each passes each solution to yield, in a reused slice, until that returns
// false. It runs on the calling goroutine.
func Each(ctx context.Context, p *grid.Puzzle, opts Options, yield func([]uint8) bool) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	engine := opts.lister(p)
	byDLX := opts.forDLX()
	if opts.Listing != nil {
		level := kernel.Portable // until DLX has picked its own
		if engine == Templates {
			level = opts.Kernel
		}
		opts.Listing(engine, level)
		byDLX.Listing = func(_ dlx.Algorithm, level kernel.Level) { opts.Listing(DLX, level) }
	}
	switch {
	case engine.IsTextbook():
		return opts.forTextbook(p).Each(ctx, opts.Listed, yield)
	case engine == Templates:
		return templates.New(opts.Kernel).Each(ctx, p, yield)
	case engine == Learn:
		return new(learn.Solver).Search(ctx, p, yield)
	case !new(prune.Grid).Load(p):
		return nil
	case engine == DLX:
		return cover.Each(ctx, p, byDLX, yield)
	}
	return new(band.Solver).Each(ctx, new(p.Nine()), func(solution nine.Cells) bool { return yield(solution[:]) })
}

package queens

import (
	"cmp"
	"context"
	"fmt"

	"github.com/qtally/qtally/bitboard/queens/internal/recount"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
	"github.com/qtally/qtally/parallel"
)

// AuditJob returns a job whose unit i sums, part by part, what units[i] of a
// described color split does. It counts each term in plain scalar code that
// has no packing, pruning or kernel of [Color], and is far slower.
// Its estimates give only a time.
func AuditJob(ctx context.Context, d parallel.Description, units []int) (*parallel.Job, error) {
	board, plan, err := auditedBoard(ctx, d)
	if err != nil {
		return nil, err
	}
	return recount.NewPlainJob(board.grid().Rows(), plan, units)
}

// FastAuditJob is like [AuditJob], but quick enough for the largest boards. It
// runs the inner loops of [Color] on other lists, and without its shortcuts for
// shifted rows and columns. Of the options it uses Kernel, Threads and Memory;
// a kernel that the count did not use makes it the better check.
func FastAuditJob(ctx context.Context, d parallel.Description, units []int, opts Options) (*parallel.Job, error) {
	board, plan, err := auditedBoard(ctx, d)
	if err == nil {
		opts, err = opts.resolve(board)
	}
	if err != nil {
		return nil, err
	}
	return recount.NewFastJob(colorConfig(board, plan, opts), units)
}

func auditedBoard(ctx context.Context, d parallel.Description) (Board, terms.Version, error) {
	plan, known := colorPlans[d.Plan]
	if !known {
		return Board{}, 0, fmt.Errorf("cannot audit the units of plan %q", d.Plan)
	}
	board, err := describedBoard(d.Problem)
	if err == nil {
		err = checkColorPlan(board, d.Plan)
	}
	return board, plan, cmp.Or(err, context.Cause(ctx))
}

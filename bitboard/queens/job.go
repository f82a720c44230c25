package queens

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"runtime"
	"slices"
	"strings"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens/internal/color"
	"github.com/qtally/qtally/bitboard/queens/internal/large"
	"github.com/qtally/qtally/bitboard/queens/internal/recount"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
	"github.com/qtally/qtally/parallel"
)

// The plans of docs/ledger.md. Ledgers in use rely on what their units sum, so
// any change to that needs a new version, beside the old.
const rowsPlan = "queens-rows/1"

var colorPlans = map[string]terms.Version{
	"queens-color/1": terms.Plan1,
	"queens-color/2": terms.Plan2,
	"queens-color/3": terms.Plan3,
}

// NewJob returns the count of all solutions as a job that a ledger can keep.
// The options must have neither Unique nor Limit; see [Unique]. The job's run
// takes its own threads and progress.
func NewJob(ctx context.Context, board Board, opts Options) (*parallel.Job, error) {
	opts, err := opts.resolve(board)
	if err == nil {
		err = board.checkCountable()
	}
	if err != nil {
		return nil, err
	}
	if board.N > MaxLargeN {
		return nil, fmt.Errorf("a ledger takes boards up to size %d, not %d", MaxLargeN, board.N)
	}
	grid := board.openSquares()
	d := parallel.Description{Problem: describe(grid), Plan: rowsPlan}
	if choose(board, opts) == Color {
		d.Plan = fmt.Sprint("queens-color/", terms.VersionFor(board.grid().Rows()))
	} else {
		d.Prefixes = firstRows(grid)
	}
	return RestoreJob(ctx, d, opts)
}

// RestoreJob returns the job that [NewJob] of this or an earlier release described.
func RestoreJob(ctx context.Context, d parallel.Description, opts Options) (*parallel.Job, error) {
	board, err := describedBoard(d.Problem)
	if err == nil {
		opts, err = opts.resolve(board)
	}
	var spec parallel.Spec
	switch {
	case err != nil:
	case ctx.Err() != nil:
		err = context.Cause(ctx)
	case opts.Unique || opts.Limit != 0:
		err = errors.New("a job counts all solutions: want neither Unique nor Limit")
	case colorPlans[d.Plan] != 0:
		spec, err = colorSpec(board, d.Plan, opts)
	case d.Plan == rowsPlan:
		spec, err = rowsSpec(board, d.Prefixes, opts)
	default:
		err = fmt.Errorf("unknown plan %q: this release has %s and %s", d.Plan, strings.Join(slices.Sorted(maps.Keys(colorPlans)), ", "), rowsPlan)
	}
	if err != nil {
		return nil, err
	}
	spec.Description = d
	return parallel.NewJob(spec), nil
}

// describe draws only the open squares, so that it does not matter in what
// order or form queens and blocks were given.
func describe(grid *large.Grid) string {
	n := grid.N()
	picture := []byte(strings.Repeat("\n"+strings.Repeat("X", n), n))
	for row, col := range grid.Squares() {
		picture[row*(n+1)+1+col] = '.'
	}
	return fmt.Sprintf("queens %d%s", n, picture)
}

func describedBoard(problem string) (board Board, err error) {
	if _, picture, ok := strings.Cut(problem, "\n"); ok {
		board, err = ReadBoard(strings.NewReader(picture))
	}
	if err != nil || describe(board.openSquares()) != problem {
		return Board{}, errors.New(`the problem is no board: want "queens N" and N rows of . and X`)
	}
	return board, nil
}

// checkColorPlan refuses a board that a plan of the color split does not define.
func checkColorPlan(board Board, plan string) error {
	switch {
	case board.isLarge():
		return fmt.Errorf("plan %s takes boards up to size %d, not %d", plan, MaxN, board.N)
	case !board.openSquares().FitsRooks():
		return fmt.Errorf("plan %s needs a board that can give each row a column of its own", plan)
	case colorPlans[plan] == terms.Plan3 && terms.VersionFor(board.grid().Rows()) != terms.Plan3:
		return fmt.Errorf("plan %s needs a board on which no row has open squares of both colors", plan)
	}
	return nil
}

func colorSpec(board Board, plan string, opts Options) (parallel.Spec, error) {
	if err := checkColorPlan(board, plan); err != nil {
		return parallel.Spec{}, err
	}
	if opts.Algorithm != Auto && opts.Algorithm != Color {
		return parallel.Spec{}, fmt.Errorf("the %v algorithm cannot count the units of plan %s: want auto or color", opts.Algorithm, plan)
	}
	job, _, err := color.NewJob(colorConfig(board, colorPlans[plan], opts))
	if mustFallBack(err, opts) {
		// Shards must agree on the plan whatever their memory, so it stays.
		job = recount.NewLeanJob(board.grid().Rows(), colorPlans[plan])
		opts.Kernel = kernel.Portable
	} else if err != nil {
		return parallel.Spec{}, err
	}
	spec := job.Spec()
	spec.Algorithm, spec.Kernel = Color.String(), opts.Kernel.String()
	return spec, nil
}

// firstRows lists the ways to fill the first rows, as columns. It takes rows
// until there are enough ways to keep many machines busy.
func firstRows(grid *large.Grid) [][]int {
	const enough = 2000
	prefixes := [][]int{nil}
	if !grid.FitsRooks() {
		return prefixes
	}
	for row := 0; row < grid.N() && len(prefixes) < enough; row++ {
		var longer [][]int
		for _, prefix := range prefixes {
			queens := queensOf(prefix)
			for col := range grid.N() {
				if grid.IsOpen(row, col) && !slices.ContainsFunc(queens, Square{row, col}.attacks) {
					longer = append(longer, append(slices.Clip(prefix), col))
				}
			}
		}
		prefixes = longer
	}
	return prefixes
}

// queensOf returns the queens of the first rows, given their columns.
func queensOf(prefix []int) []Square {
	queens := make([]Square, len(prefix))
	for row, col := range prefix {
		queens[row] = Square{row, col}
	}
	return queens
}

// rowsSpec counts each unit as a board of its own, which any algorithm can do.
func rowsSpec(board Board, prefixes [][]int, opts Options) (parallel.Spec, error) {
	for unit, prefix := range prefixes {
		if err := (Board{N: board.N, Placed: queensOf(prefix)}).Validate(); err != nil {
			return parallel.Spec{}, fmt.Errorf("unit %d: %w", unit, err)
		}
	}
	threads := cmp.Or(opts.Threads, runtime.GOMAXPROCS(0))
	opts.Algorithm = chooseForUnits(board, opts, len(prefixes))
	if opts.Algorithm == DLX {
		threads = int(max(1, min(int64(threads), opts.Memory/dlxMemory(board))))
	}
	opts.Memory = max(1, opts.Memory/int64(threads)) // zero would mean the default
	spec := parallel.Spec{Units: len(prefixes), Algorithm: opts.Algorithm.String(), Kernel: kernel.Portable.String()}
	if opts.Algorithm == Color || opts.Algorithm == DLX {
		spec.Kernel, spec.MaxThreads = opts.Kernel.String(), threads
	}
	opts.Threads, opts.Progress = 1, nil
	spec.NewWorker = func() parallel.Worker {
		return func(ctx context.Context, unit, _ int) (*big.Int, error) {
			result, err := Count(ctx, Board{N: board.N, Placed: queensOf(prefixes[unit]), Blocked: board.Blocked}, opts)
			return result.Count, err
		}
	}
	return spec, nil
}

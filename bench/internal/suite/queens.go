package suite

import (
	"cmp"
	"context"
	"fmt"

	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens"
)

// publishedQueens has the number of solutions for each n, from OEIS A000170.
var publishedQueens = [...]uint64{
	1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104, 666090624,
	4968057848, 39029188884, 314666222712, 2691008701644, 24233937684440, 227514171973736,
}

func queensProblem(n int) *problem {
	return &problem{
		Problem: record.Problem{Name: fmt.Sprint(record.Queens, "/", n), N: n, Source: "OEIS A000170"},
		want:    fmt.Appendln(nil, publishedQueens[n]),
		solve: func(ctx context.Context, engine record.Engine) (outcome, error) {
			algorithm, algoErr := queens.ParseAlgorithm(engine.Algo)
			level, kernelErr := kernel.Parse(engine.Kernel)
			if err := cmp.Or(algoErr, kernelErr); err != nil {
				return outcome{}, err
			}
			r, err := queens.Count(ctx, queens.Board{N: n}, queens.Options{Algorithm: algorithm, Kernel: level, Threads: engine.Threads})
			if err != nil {
				return outcome{}, err
			}
			return outcome{fmt.Appendln(nil, r.Count), r.Nodes, ranAs(r.Algorithm, r.Kernel, r.Threads)}, nil
		},
	}
}

package main

import (
	"iter"
	"math/big"

	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/progress"
)

// forEachSolution calls found with each solution, and shows progress. It returns
// their number, which is not exact if it reached the limit they were cut at.
func forEachSolution[S []int | []uint8](printer *cli.Printer, solutions iter.Seq2[S, error], limit uint64, found func(S) error) (count *big.Int, exact bool, err error) {
	var listed progress.Batch
	stop := printer.Progress.Follow("solution", &listed)
	defer stop()
	for solution, err := range solutions {
		if err == nil {
			err = found(solution)
		}
		if err != nil {
			return nil, false, err
		}
		listed.Done.Add(1)
	}
	return new(big.Int).SetUint64(listed.Done.Load()), limit == 0 || listed.Done.Load() < limit, nil
}

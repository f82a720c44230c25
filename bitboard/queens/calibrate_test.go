package queens

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/qtally/qtally/bitboard/queens/internal/backtrack"
	"github.com/qtally/qtally/bitboard/queens/internal/large"
)

var calibrate = flag.Bool("calibrate", false, "measure the costs by which Auto chooses")

// TestCalibrate prints the nanoseconds that each algorithm takes for a try of its
// predicted cost. The constants of tuning.go are right where those are equal.
func TestCalibrate(t *testing.T) {
	if !*calibrate {
		t.Skip("it runs only with -calibrate")
	}
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range []struct{ n, blockedPercent int }{{14, 5}, {16, 20}, {18, 40}, {20, 55}, {22, 65}} {
		board := Board{N: size.n}
		for square := range size.n * size.n {
			if random.IntN(100) < size.blockedPercent {
				board.Blocked = append(board.Blocked, Square{square / size.n, square % size.n})
			}
		}
		costs := map[Algorithm]float64{
			Bitmask: backtrack.GuessTries(board.grid()),
			Color:   colorCost(board.grid()),
			DLX:     dlxStartCost + dlxNodeCost*large.GuessNodes(board.openSquares(), countableNodes),
		}
		line := fmt.Sprintf("n = %d, %d%% blocked, auto takes %v:", size.n, size.blockedPercent, fastest(board))
		for _, algorithm := range slices.Sorted(maps.Keys(costs)) {
			if costs[algorithm] > 1e9 {
				continue // it would take many seconds
			}
			start := time.Now()
			if _, err := Count(t.Context(), board, Options{Algorithm: algorithm, Threads: 1}); err != nil {
				t.Fatal(err)
			}
			elapsed := time.Since(start)
			line += fmt.Sprintf("  %v %.3f s, %.1f ns", algorithm, elapsed.Seconds(), float64(elapsed)/costs[algorithm])
		}
		t.Log(line)
	}
}

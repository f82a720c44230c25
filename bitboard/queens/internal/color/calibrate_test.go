package color

import (
	"flag"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/qtally/qtally/bitboard/queens/internal/pairs"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
	"github.com/qtally/qtally/bitboard/queens/internal/terms/termstest"
)

var calibrate = flag.String("calibrate", "", "measure the fitted numbers on open boards of these `sizes`, such as 20,24")

// TestCalibrate prints, for each class that matters, its share of the time beside
// its share of the weight, and the time of each color by each method. The two
// shares should agree, and the method that is starred should be the fastest.
func TestCalibrate(t *testing.T) {
	if *calibrate == "" {
		t.Skip("it runs only with -calibrate")
	}
	for size := range strings.SplitSeq(*calibrate, ",") {
		n, err := strconv.Atoi(size)
		must(t, err)
		e := testEngine(termstest.OpenBoard(n), terms.Plan2, 1)
		w, units, random := e.newWorker(), e.unitWeights(), termstest.Seeded(n)

		const samples = 200
		drawn, seconds, total := make([][]int, len(e.Classes)), make([]float64, len(e.Classes)), 0.0
		for range samples {
			unit, chance := units.Draw(random)
			sampled, err := w.sampleUnit(t.Context(), unit, random)
			must(t, err)
			class := e.Units[unit].Class
			drawn[class] = append(drawn[class], unit)
			seconds[class] += sampled / chance
			total += sampled / chance
		}
		for class, some := range drawn {
			if len(some) >= samples/20 {
				t.Logf("n = %d, k = %d: %.0f%% of the time, %d%% of the weight", n, e.Classes[class].K, 100*seconds[class]/total, 100*len(some)/samples)
				logMethods(t, e, some[:samples/40], white)
				logMethods(t, e, some[:samples/40], black)
			}
		}
	}
}

func logMethods(t *testing.T, e *engine, units []int, color terms.Color) {
	defer func() { e.choose = e.fastest }()
	c := &e.Classes[e.Units[units[0]].Class]
	queens := e.QueensOf(color, c.K)
	chosen, line := e.fastest(queens, len(c.Columns[even])), fmt.Sprintf("  %v queens, ms with one rectangle and two:", queens)
	for way, name := range [...]string{pairs.Tied: "tied", pairs.Dense: "dense", pairs.Sparse: "sparse", pairs.Mixed: "mixed"} {
		line += "  " + name
		for _, use := range [...]columnUse{oneRectangle, twoRectangles} {
			m := method{pairs.Way(way), use}
			e.choose = func([2]int, int) method { return m }
			line += fmt.Sprintf(" %.2f", 1000*timeCounts(t, e.newWorker(), units, color))
			if m == chosen {
				line += "*"
			}
		}
	}
	t.Log(line)
}

// timeCounts returns the seconds that one row set of each unit takes, with its lists at hand.
func timeCounts(t *testing.T, w *worker, units []int, color terms.Color) (seconds float64) {
	for _, unit := range units {
		chains := w.chainsOf(w.Units[unit])
		if len(chains) == 0 {
			continue
		}
		must(t, w.setPatch(t.Context(), w.patchesOf(unit, 0)[0]))
		var start time.Time
		for range 2 {
			clear(w.tables[color])
			start = time.Now()
			must(t, w.countColor(t.Context(), chains[0].Links[0].Rows, color))
		}
		seconds += time.Since(start).Seconds()
	}
	return seconds
}

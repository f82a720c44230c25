package bulk

import (
	"errors"
	"math"
	"math/big"
	"testing"
	"time"

	"github.com/qtally/qtally/bitboard/sudoku/internal/oracle"
)

func TestSharedUnitsAddUp(t *testing.T) {
	for _, grid := range []string{fourteenClues, "4" + fourteenClues[1:], fullBand + "2.4......5.....8"} {
		p := oracle.Parse(grid)
		shared, err := Share(t.Context(), p.Candidates(), math.MaxInt64)
		if shared == nil {
			t.Fatalf("%s is not shared: %v", grid, err)
		}
		var sum big.Int
		for thread := range 2 {
			counter := shared.NewCounter()
			for unit := thread; unit < shared.Units(); unit += 2 {
				n, err := counter(t.Context(), unit, 0)
				if err != nil {
					t.Fatal(err)
				}
				sum.Add(&sum, n)
			}
		}
		if want := count(t, new(Counter), p); sum.Cmp(want) != 0 {
			t.Errorf("%s: got %v, want %v", grid, &sum, want)
		}
	}
}

func TestSharingNeedsMemory(t *testing.T) {
	if shared, err := Share(t.Context(), oracle.Parse(fourteenClues).Candidates(), pageBytes); shared != nil || err != nil {
		t.Errorf("got %v, %v; want neither", shared, err)
	}
}

func TestLongCountIsDeclined(t *testing.T) {
	c := Counter{Patience: time.Microsecond}
	if _, err := c.Count(t.Context(), oracle.Parse(fourteenClues).Candidates(), 0); !errors.Is(err, ErrLong) {
		t.Errorf("got %v, want ErrLong", err)
	}
}

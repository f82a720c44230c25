package referee

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/qtally/qtally/bench/internal/published"
	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/parallel"
)

func open(n int) parallel.Description {
	return parallel.Description{Problem: fmt.Sprint("queens ", n, strings.Repeat("\n"+strings.Repeat(".", n), n))}
}

func TestOpenBoards(t *testing.T) {
	for _, test := range []struct {
		n                     int
		total, fails, warning string
	}{
		{0, "1", "", ""},
		{20, "39029188884", "", ""},
		{20, "39029188885", "Q(20) is 39029188884", ""},
		{20, "39029188892", "Q(20) is 39029188884", ""},
		{27, "234907967154122528", "", ""},
		{27, "18681652040863674144", "Q(27)", ""}, // the same modulo 2^64
		{28, "2564269152506723832", "", ""},
		{29, "28898919943828158328", "", ""},
		{29, "28898919943828158332", "multiple of 8", ""},
		{29, "28898919943828158336", "", "claimed 28898919943828158328"},
		{30, "800", "", ""},
		{31, "801", "multiple of 8", ""},
		{32, "804", "multiple of 8", ""},
	} {
		total, _ := new(big.Int).SetString(test.total, 10)
		failure, warning := "", ""
		checks, err := CheckTotal(t.Context(), open(test.n), total)
		if last := checks[len(checks)-1]; err != nil {
			failure = err.Error()
		} else if !last.Passed {
			warning = fmt.Sprint(last.Name, " ", last.Value)
		}
		for got, want := range map[*string]string{&failure: test.fails, &warning: test.warning} {
			if !strings.Contains(*got, want) || want == "" && *got != "" {
				t.Errorf("Q(%d) = %s: got %q, want %q", test.n, test.total, *got, want)
			}
		}
	}
}

func TestConfirmedValuesAreTheCountedOnes(t *testing.T) {
	for n, want := range published.Confirmed[:17] {
		if got, err := queens.Count(t.Context(), queens.Board{N: n}, queens.Options{}); err != nil || got.Count.Uint64() != want {
			t.Errorf("Q(%d) counts to %v, %v; the table has %d", n, got.Count, err, want)
		}
	}
}

// A right total always passes, and on a symmetric board no other within 7 of it does.
func TestBoardsWithClosedSquares(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 78 {
		n, symmetric := 1+i%13, i%3 > 0
		b := queens.Board{N: n}
		for range 1 + random.IntN(3) {
			row, col := random.IntN(n), random.IntN(n)
			for range 4 {
				row, col = col, n-1-row
				if b.Blocked = append(b.Blocked, queens.Square{Row: row, Col: col}); symmetric {
					b.Blocked = append(b.Blocked, queens.Square{Row: col, Col: row})
				}
			}
		}
		job, err := queens.NewJob(t.Context(), b, queens.Options{Algorithm: queens.Color})
		if err != nil {
			t.Fatal(err)
		}
		result, err := job.Run(t.Context(), parallel.Options{})
		if err != nil {
			t.Fatal(err)
		}
		d := job.Spec().Description
		for excess := range int64(8) {
			_, err := CheckTotal(t.Context(), d, new(big.Int).Add(result.Count, big.NewInt(excess)))
			if excess == 0 && err != nil || excess > 0 && symmetric && n >= 6 && err == nil {
				t.Fatalf("%v + %d gives %v for\n%s", result.Count, excess, err, d.Problem)
			}
		}
	}
}

func TestOtherProblemsPass(t *testing.T) {
	for _, problem := range []string{"", "queens", "queens 3\n..\n..", "queens 2\n.\n..", "queens 2\nab\ncd", "cover\nitems"} {
		if checks, err := CheckTotal(t.Context(), parallel.Description{Problem: problem}, big.NewInt(5)); checks != nil || err != nil {
			t.Errorf("%q: %v, %v", problem, checks, err)
		}
	}
}

package queens_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/qtally/qtally/bitboard/queens"
)

func TestSolutionsAgreeWithNaive(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	boards := []queens.Board{{N: 0}, nearlySolved(t, random, 32, sized(14, 10))}
	for range sized(300, 30) {
		boards = append(boards, randomBoard(random, 10))
	}
	for _, board := range boards {
		if got, want := list(t, board, queens.Options{}), naiveSolutions(board); !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("%+v:\n got %v\nwant %v", board, got, want)
		}
	}
}

func TestUniqueSolutions(t *testing.T) {
	for n, want := range uniques[:12] {
		if got := list(t, queens.Board{N: n}, queens.Options{Unique: true}); len(got) != want {
			t.Errorf("n = %d: %d solutions, want %d", n, len(got), want)
		}
	}
}

func TestSolutionsStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var errs []error
	for _, err := range queens.Solutions(ctx, queens.Board{N: 24}, queens.Options{}) {
		cancel()
		if err != nil || errs != nil {
			errs = append(errs, err)
		}
	}
	if len(errs) != 1 || errs[0] != context.Canceled {
		t.Errorf("the sequence ended with %v, want one cancellation", errs)
	}
}

func BenchmarkFirstSolution(b *testing.B) {
	for n := 28; n <= queens.MaxN; n++ {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			for b.Loop() {
				list(b, queens.Board{N: n}, queens.Options{Limit: 1})
			}
		})
	}
}

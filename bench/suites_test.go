package bench

import (
	"context"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/dlx"
)

func constant(count uint64) Heuristic {
	answer := Answer{Count: new(big.Int).SetUint64(count)}
	return Heuristic{
		Name:   "constant",
		Queens: func(context.Context, queens.Board, uint64) (Answer, error) { return answer, nil },
		Sudoku: func(context.Context, sudoku.Puzzle, uint64) (Answer, error) { return answer, nil },
		Cover:  func(context.Context, *dlx.Problem, uint64) (Answer, error) { return answer, nil },
	}
}

func TestEverySuiteProblemFailsAConstantAnswer(t *testing.T) {
	for _, suite := range []string{quickSuite, fullSuite} {
		if suite == fullSuite && testing.Short() {
			continue
		}
		s := scales[suite]
		s.puzzles, s.few = 500, 10 // a larger set only adds to the end
		if testing.Short() {
			s.puzzles, s.few, s.trominoes = 50, 4, 3
		}
		for _, p := range s.problems(0, 1) {
			if suite == fullSuite && p.want == nil && p.Kind() == "cover" {
				continue // too slow to count here
			}
			if p.judge == sudoku.Learn.String() {
				p.judge = sudoku.Templates.String() // likewise
			}
			p.signed = nil
			if err := p.settle(t.Context(), time.Minute); err != nil {
				t.Fatal(err)
			}
			guesses := []uint64{0, 1, 2, p.Limit}
			if p.Puzzles > 1 {
				first, _ := new(big.Int).SetString(strings.Fields(string(p.want))[0], 10)
				guesses = append(guesses, first.Uint64())
			}
			for _, guess := range guesses {
				cheat := liveCase{problem: p, heuristic: new(constant(guess))}
				if _, err := cheat.call(t.Context()); err == nil || !strings.Contains(err.Error(), "wrong") {
					t.Errorf("%s: the answer %d gave %v", p.Name, guess, err)
				}
			}
		}
	}
}

func TestHeuristicsGetUnusualSudokuOnlyByName(t *testing.T) {
	for patterns, want := range map[string][]string{
		"":                               {"sudoku/few-mixed"},
		"sudoku":                         {"sudoku/minimal-mixed", "sudoku/loose", "sudoku/few-mixed"},
		"sudoku/minimal sudoku/f*":       {"sudoku/minimal-mixed", "sudoku/few-mixed"},
		"sudoku/few sudoku/few-diagonal": {"sudoku/few-mixed", "sudoku/few-diagonal"},
	} {
		var got []string
		for _, c := range mustPlan(t, Options{Problems: strings.Fields(patterns), Heuristics: []Heuristic{{Name: "mine", Sudoku: byBlanks}}}).cases {
			if c.Custom {
				got = append(got, c.Problem)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", patterns, got, want)
		}
	}
}

func TestOptionsWithNoEffectSaySo(t *testing.T) {
	puzzles := []Data{{Name: "set.txt", Text: []byte("1234341221434...\n")}}
	portable := []kernel.Level{kernel.Portable}
	for _, test := range []struct {
		opts Options
		want string
	}{
		{Options{}, ""},
		{Options{Suite: fullSuite, Samples: 4, Rounds: 6, Budget: time.Second, Threads: []int{1}, Kernels: portable, Data: puzzles, Limit: 5}, ""},
		{Options{Samples: 4}, "--samples"},
		{Options{Data: puzzles, Limit: 5, Problems: []string{"sudoku/loose"}}, "--limit"},
		{Options{Problems: []string{"queens/8"}, Algorithms: []string{"mrv"}, Budget: time.Second}, "--budget"},
		{Options{Problems: []string{"projected"}, Rounds: 6, TimeoutEach: time.Second, Threads: []int{2}, Kernels: portable}, "--rounds --threads --timeout-each"},
		{Options{Heuristics: []Heuristic{constant(1)}, Algorithms: []string{"constant"}, Threads: []int{2}, Kernels: portable}, "--kernel --threads"},
	} {
		var flags []string
		for _, warning := range test.opts.Warnings() {
			flags = append(flags, strings.Fields(warning)[0])
		}
		if got := strings.Join(flags, " "); got != test.want {
			t.Errorf("%+v: warned of %q, want %q", test.opts, got, test.want)
		}
	}
}

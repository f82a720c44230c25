package stress

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/qtally/qtally/bench/internal/explicit"
	"github.com/qtally/qtally/bitboard/sudoku"
)

func jobOf(seed uint64, puzzles ...sudoku.Puzzle) *job {
	j := &job{Seed: seed, Puzzles: len(puzzles), Workers: 1}
	for _, p := range puzzles {
		j.Sources = append(j.Sources, source{Puzzle: explicit.Sudoku(p)})
	}
	return j
}

func TestTrialsKeepTheCountAndCanBeReadBack(t *testing.T) {
	marked := read(t, proper)
	marked.Candidates = slices.Repeat([]uint64{0x1ff}, 81)
	marked.Candidates[1] = 0x1fe
	j := jobOf(0, read(t, proper), marked, read(t, "123456"+"456..."+"..1..."+strings.Repeat(".", 18)),
		sudoku.Puzzle{Cells: append([]uint8{12, 1, 0, 7}, make([]uint8, 140)...)})
	seen := map[string]bool{}
	for trial := uint64(1); trial <= 40; trial++ {
		text := j.textOf(trial)
		want, _ := sudoku.Count(t.Context(), j.sourceOf(trial).Puzzle, sudoku.Options{Limit: 50})
		got, err := sudoku.Count(t.Context(), read(t, text), sudoku.Options{Limit: 50})
		if err != nil || got.Count.Cmp(want.Count) != 0 || seen[text] {
			t.Fatalf("%s is a repeat, or has %v solutions, %v; want %v", text, got.Count, err, want.Count)
		}
		seen[text] = true
	}
}

func TestWorkersRunTheTrialsThatTheyName(t *testing.T) {
	small := read(t, "1..4..1..3..4..3")
	j := jobOf(3, small, read(t, proper), small)
	j.Puzzles, j.Workers = 5, 2 // the last two are left out
	runs := map[uint64]int{}
	for worker := range j.Workers {
		turn := uint64(0)
		for record := range j.records(worker) {
			trial := j.trialAt(worker, turn)
			if runs[trial]++; turn%97 == 0 && textOf(&record.Puzzle) != j.textOf(trial) {
				t.Fatalf("turn %d of worker %d is not trial %d", turn, worker, trial)
			}
			if turn++; turn == 2*blockTurns {
				break
			}
		}
	}
	for trial, times := range runs {
		if times != repeats {
			t.Fatalf("trial %d ran %d times", trial, times)
		}
	}
}

func allows(p *sudoku.Puzzle, cell int, digit uint8) bool {
	return (p.Cells[cell] == 0 || p.Cells[cell] == digit) && (len(p.Candidates) == 0 || p.Candidates[cell]>>(digit-1)&1 != 0)
}

func solvesNaively(grid []uint8, p *sudoku.Puzzle) bool {
	size := p.Box.Size()
	for a, digit := range grid {
		if digit == 0 || int(digit) > size || !allows(p, a, digit) {
			return false
		}
		for b, other := range grid[:a] {
			sameBox := a/size/p.Box.Rows == b/size/p.Box.Rows && a%size/p.Box.Cols == b%size/p.Box.Cols
			if digit == other && (a/size == b/size || a%size == b%size || sameBox) {
				return false
			}
		}
	}
	return true
}

func TestSolvesAgreesWithANaiveCheck(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for box, rounds := range map[sudoku.Box]int{{Rows: 2, Cols: 2}: 999, {Rows: 2, Cols: 3}: 999, {Rows: 3, Cols: 2}: 999, {Rows: 3, Cols: 3}: 999, {Rows: 1, Cols: 5}: 999, {Rows: 8, Cols: 8}: 7} {
		size, verdicts := box.Size(), map[bool]int{}
		for round := range rounds {
			grid := make([]uint8, size*size)
			for cell := range grid {
				row := cell / size
				grid[cell] = uint8(1 + (row*box.Cols+row/box.Rows+cell)%size)
			}
			p := explicit.Sudoku(sudoku.Puzzle{Box: box, Candidates: slices.Repeat([]uint64{1<<size - 1}, len(grid))})
			a, b := random.IntN(len(grid)), random.IntN(len(grid))
			switch round % 7 {
			case 1:
				grid[a] = uint8(random.IntN(256))
			case 2: // spoils columns, and perhaps nothing else
				grid[a], grid[a-a%size] = grid[a-a%size], grid[a]
			case 3: // likewise rows
				grid[a], grid[a%size] = grid[a%size], grid[a]
			case 4: // only boxes
				for col := range size {
					grid[a-a%size+col], grid[b-b%size+col] = grid[b-b%size+col], grid[a-a%size+col]
				}
			case 5:
				p.Cells[a] = grid[b]
			case 6:
				p.Candidates[a] &^= 1 << (grid[b] - 1)
			}
			want := solvesNaively(grid, &p)
			if verdicts[want]++; solves(grid, &p) != want {
				t.Fatalf("%v for %+v: want %v", grid, p, want)
			}
		}
		if len(verdicts) != 2 {
			t.Errorf("box %v: the verdicts are %v", box, verdicts)
		}
	}
}

// A full grid has one solution if it obeys a variant's rules, and otherwise none.
func TestSolvesAgreesWithTheEnginesOnVariants(t *testing.T) {
	regions, err := sudoku.ParseRegions("AAABBBBCC AAABBBCCC AADBBECCC ADDDEEEFC DDDEEEFFF DDGEEHFFF GGGHHHIFF GGGHHHIII GGHHIIIII")
	if err != nil {
		t.Fatal(err)
	}
	variants := []sudoku.Puzzle{{Regions: regions}}
	for rule := sudoku.Diagonal; rule <= sudoku.AntiKing; rule <<= 1 {
		variants = append(variants, sudoku.Puzzle{Rules: rule})
	}
	for i, maker := range variants {
		maker.Cells = make([]uint8, 81)
		for grid, err := range sudoku.Solutions(t.Context(), maker, sudoku.Options{Limit: 2}) {
			if err != nil {
				t.Fatal(err)
			}
			for j, p := range variants {
				p.Cells = grid
				p = explicit.Sudoku(p)
				var image sudoku.Puzzle
				newDisguiser().disguise(&image, &p, 1, uint64(i+j))
				result, err := sudoku.Count(t.Context(), p, sudoku.Options{})
				if err != nil {
					t.Fatal(err)
				}
				if want := result.Count.Sign() != 0; solves(grid, &p) != want || solves(image.Cells, &image) != want || i == j && !want {
					t.Errorf("%s, disguised as %s: want %v", textOf(&p), textOf(&image), want)
				}
			}
		}
	}
}

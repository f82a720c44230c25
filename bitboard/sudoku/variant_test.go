package sudoku_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/parallel"
)

const jigsawMap = "AAABBBBCC AAABBBCCC AADBBECCC ADDDEEEFC DDDEEEFFF DDGEEHFFF GGGHHHIFF GGGHHHIII GGHHIIIII"

// mustDiffer spells out the rules for two cells of a variant.
func mustDiffer(p sudoku.Puzzle, a, b int) bool {
	size, box := p.Box.Size(), p.Box
	r, c, s, d := a/size, a%size, b/size, b%size
	down, across := max(r-s, s-r), max(c-d, d-c)
	window := func(line int) int { return []int{-1, 0, 0, 0, -1, 1, 1, 1, -1}[line] }
	switch {
	case r == s || c == d:
		return true
	case p.Regions != nil && p.Regions[a] == p.Regions[b]:
		return true
	case p.Regions == nil && r/box.Rows == s/box.Rows && c/box.Cols == d/box.Cols:
		return true
	}
	return p.Rules&sudoku.Diagonal != 0 && (r == c && s == d || r+c == size-1 && s+d == size-1) ||
		p.Rules&sudoku.Windoku != 0 && window(r) == window(s) && window(c) == window(d) && min(window(r), window(c)) >= 0 ||
		p.Rules&sudoku.Disjoint != 0 && down%box.Rows == 0 && across%box.Cols == 0 ||
		p.Rules&sudoku.AntiKnight != 0 && down*across == 2 ||
		p.Rules&sudoku.AntiKing != 0 && down*across == 1
}

// naiveSolutions fills the blanks in order with every digit that fits, and returns
// the grids as sorted text.
func naiveSolutions(p sudoku.Puzzle) []string {
	solutions, _ := searchNaively(p, math.MaxInt)
	return solutions
}

func searchNaively(p sudoku.Puzzle, nodes int) (solutions []string, finished bool) {
	grid := slices.Clone(p.Cells)
	peers := make([][]int, len(grid))
	for a := range grid {
		for b := range grid {
			if a != b && mustDiffer(p, a, b) {
				peers[a] = append(peers[a], b)
			}
		}
	}
	var fill func(cell int)
	fill = func(cell int) {
		if cell == len(grid) {
			solutions = append(solutions, string(grid))
			return
		}
		nodes--
		for digit := uint8(1); int(digit) <= p.Box.Size() && nodes > 0; digit++ {
			allowed := (p.Cells[cell] == 0 || p.Cells[cell] == digit) && (p.Candidates == nil || p.Candidates[cell]>>(digit-1)&1 != 0)
			if allowed && !slices.ContainsFunc(peers[cell], func(peer int) bool { return grid[peer] == digit }) {
				grid[cell] = digit
				fill(cell + 1)
				grid[cell] = p.Cells[cell]
			}
		}
	}
	fill(0)
	return solutions, nodes > 0
}

// randomVariant returns a puzzle that naiveSolutions can do. Most have solutions,
// and many have twins.
func randomVariant(t *testing.T, random *rand.Rand) sudoku.Puzzle {
	shapes := []struct{ rows, cols, blanks, rules int }{
		{2, 2, 16, 2}, {1, 5, 22, 2}, {2, 3, 30, 2}, {3, 2, 30, 2}, {1, 7, 32, 1}, {2, 4, 42, 1}, {3, 3, 52, 1}, {3, 3, 56, 2}, {2, 5, 58, 1},
	}
	shape := shapes[random.IntN(len(shapes))]
	full, hasRegions := emptyGrid(shape.rows, shape.cols), random.IntN(3) == 0
	size := full.Box.Size()
	for full.Rules == 0 && (!hasRegions || random.IntN(2) == 0) {
		for range shape.rules {
			if rule := sudoku.Rules(1) << random.IntN(5); (rule != sudoku.Windoku || size == 9) && (rule != sudoku.Disjoint || !hasRegions) {
				full.Rules |= rule
			}
		}
	}
	empty := full
	full.Cells = patternGrid(full.Box).Cells // stays if the rules allow no grid
	for solution, err := range sudoku.Solutions(t.Context(), empty, sudoku.Options{Limit: 1}) {
		if err != nil {
			t.Fatal(err)
		}
		full.Cells = solution
	}
	if hasRegions {
		full.Regions = regionsAround(random, full)
	}
	if random.IntN(4) == 0 {
		for _, digit := range full.Cells {
			full.Candidates = append(full.Candidates, (random.Uint64()|random.Uint64()|1<<(digit-1))&(1<<size-1))
		}
	}
	for blanks, missing := shape.blanks, uint8(random.IntN(4)); ; blanks -= 1 + blanks/10 {
		p := blanked(random, full, blanks)
		for cell, digit := range p.Cells {
			if digit <= missing {
				p.Cells[cell] = 0
			}
		}
		if _, finished := searchNaively(p, 20_000); finished {
			return p
		}
	}
}

// regionsAround starts from a full grid's boxes, and trades cells that hold the same digit.
func regionsAround(random *rand.Rand, full sudoku.Puzzle) []uint8 {
	size, regions := full.Box.Size(), make([]uint8, len(full.Cells))
	for cell := range regions {
		regions[cell] = uint8('z' - cell/size/full.Box.Rows*full.Box.Rows - cell%size/full.Box.Cols)
	}
	for trades := 0; trades < size; {
		if a, b := random.IntN(len(regions)), random.IntN(len(regions)); full.Cells[a] == full.Cells[b] && a != b {
			regions[a], regions[b] = regions[b], regions[a]
			trades++
		}
	}
	return regions
}

func TestVariantsAgreeWithANaiveCounter(t *testing.T) {
	random, several := rand.New(rand.NewPCG(19, 1)), 0
	rounds := 90
	if testing.Short() {
		rounds = 15
	}
	for round := range rounds {
		p := randomVariant(t, random)
		want := naiveSolutions(p)
		several += min(len(want)/2, 1)
		for _, opts := range append(enginesFor(p), sudoku.Options{Algorithm: sudoku.FirstEmpty}, sudoku.Options{Algorithm: sudoku.MRV}) {
			opts.Threads, opts.Limit = 1+round%2, []uint64{0, 0, 2, 5000}[random.IntN(4)]
			got, count := mustCount(t, p, opts), uint64(len(want))
			if opts.Limit != 0 {
				count = min(count, opts.Limit)
			}
			if got.Count.Uint64() != count || opts.Algorithm != sudoku.Auto && got.Algorithm != opts.Algorithm {
				t.Fatalf("%s with %+v: got %+v, want %d", sudoku.AppendLine(nil, p, nil), opts, got, count)
			}
			if len(want) < 2000 {
				checkList(t, p, opts, want)
			}
		}
		if round%6 == 0 {
			checkVariantJob(t, p, len(want))
		}
	}
	if several < rounds/3 {
		t.Errorf("only %d of %d puzzles have several solutions", several, rounds)
	}
}

func checkList(t *testing.T, p sudoku.Puzzle, opts sudoku.Options, want []string) {
	t.Helper()
	var got []string
	opts.Limit = 0
	for solution, err := range sudoku.Solutions(t.Context(), p, opts) {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, string(solution))
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Fatalf("%s by %v: listed %d solutions, which are not the %d", sudoku.AppendLine(nil, p, nil), opts.Algorithm, len(got), len(want))
	}
}

func checkVariantJob(t *testing.T, p sudoku.Puzzle, want int) {
	t.Helper()
	job, err := sudoku.NewJob(t.Context(), p, sudoku.Options{})
	if err != nil {
		t.Fatal(err)
	}
	d := job.Spec().Description
	if result, err := job.Run(t.Context(), parallel.Options{}); err != nil || result.Count.Int64() != int64(want) {
		t.Fatalf("the job of\n%s\ngives %v, %v; want %d", d.Problem, result.Count, err, want)
	}
	d.Plan = "sudoku-cells/1"
	if _, err := sudoku.RestoreJob(t.Context(), d, sudoku.Options{}); err == nil {
		t.Fatalf("a plain plan was restored for\n%s", d.Problem)
	}
}

// Plain puzzles take a shortcut through a batch, which must not catch their neighbors.
func TestABatchKeepsVariantsApart(t *testing.T) {
	random := rand.New(rand.NewPCG(19, 2))
	var puzzles []sudoku.Puzzle
	var want [][]string
	for range 15 {
		plain := blanked(random, patternGrid(nineBox), 45)
		ruled := plain
		ruled.Rules = sudoku.AntiKing
		for _, p := range []sudoku.Puzzle{randomVariant(t, random), plain, ruled} {
			puzzles, want = append(puzzles, p), append(want, naiveSolutions(p))
		}
	}
	for answers, err := range sudoku.CountAll(t.Context(), collection(puzzles...), sudoku.BatchOptions{Solve: true}) {
		if err != nil {
			t.Fatal(err)
		}
		for _, a := range answers {
			p, solutions := puzzles[a.Index], want[a.Index]
			solved := slices.Contains(solutions, string(a.Solution)) || a.Solution == nil && solutions == nil
			if a.Err != nil || a.Count != uint64(len(solutions)) || !solved || a.Puzzle.Rules != p.Rules || len(a.Puzzle.Regions) != len(p.Regions) {
				t.Errorf("%s: got %+v, want %d solutions", sudoku.AppendLine(nil, p, nil), a, len(solutions))
			}
		}
	}
}

func TestCandidatesOfVariants(t *testing.T) {
	random := rand.New(rand.NewPCG(19, 3))
	var puzzles []sudoku.Puzzle
	for len(puzzles) < 6 {
		if p := randomVariant(t, random); p.Box == nineBox {
			puzzles = append(puzzles, p)
		}
	}
	for _, f := range findings(t, sudoku.Candidates(t.Context(), collection(puzzles...), sudoku.CollectionOptions{}), len(puzzles)) {
		p, want := puzzles[f.Index], make([]uint64, 81)
		for _, solution := range naiveSolutions(p) {
			for cell, digit := range []byte(solution) {
				want[cell] |= 1 << (digit - 1)
			}
		}
		if !slices.Equal(f.Value.Candidates, want) || f.Value.Rules != p.Rules || len(f.Value.Regions) != len(p.Regions) {
			t.Errorf("%s: got %+v, want %v", sudoku.AppendLine(nil, p, nil), f, want)
		}
	}
}

func TestGeneratedVariantsAreMinimal(t *testing.T) {
	regions, err := sudoku.ParseRegions("aacccabbbcabeecabeeeddddd")
	if err != nil {
		t.Fatal(err)
	}
	for p, err := range sudoku.Generate(t.Context(), sudoku.GenerateOptions{Count: 5, Variant: &sudoku.Puzzle{Regions: regions}}) {
		if err != nil || len(naiveSolutions(p)) != 1 {
			t.Fatalf("%v, %v: want one solution", p, err)
		}
		for cell, digit := range p.Cells {
			looser := p.Clone()
			looser.Cells[cell] = 0
			if digit != 0 && len(naiveSolutions(looser)) == 1 {
				t.Errorf("%v can spare cell %d", p, cell)
			}
		}
	}
}

func TestPlainEnginesRefuseVariants(t *testing.T) {
	regions, err := sudoku.ParseRegions(jigsawMap)
	if err != nil {
		t.Fatal(err)
	}
	cells := cellsOf(hardPuzzle)
	for _, p := range []sudoku.Puzzle{{Cells: cells, Rules: sudoku.Diagonal}, {Cells: cells, Regions: regions}} {
		for _, algorithm := range []sudoku.Algorithm{sudoku.Lanes, sudoku.Band, sudoku.Bulk} {
			opts := sudoku.Options{Algorithm: algorithm}
			_, countErr := sudoku.Count(t.Context(), p, opts)
			_, estimateErr := sudoku.Estimate(t.Context(), p, sudoku.EstimateOptions{Options: opts})
			_, jobErr := sudoku.NewJob(t.Context(), p, opts)
			errs := []error{countErr, estimateErr, jobErr}
			for _, err := range sudoku.Solutions(t.Context(), p, opts) {
				errs = append(errs, err)
			}
			for answers := range sudoku.CountAll(t.Context(), collection(p), sudoku.BatchOptions{Options: opts}) {
				errs = append(errs, answers[0].Err)
			}
			if len(errs) != 5 || slices.Contains(errs, nil) {
				t.Errorf("%v on %v: the errors are %v", algorithm, p, errs)
			}
		}
	}
}

func TestMalformedVariants(t *testing.T) {
	regions, _ := sudoku.ParseRegions(jigsawMap)
	for want, p := range map[string]sudoku.Puzzle{
		"windoku needs a 9x9":   {Cells: make([]uint8, 36), Rules: sudoku.Windoku},
		"disjoint needs boxes":  {Cells: make([]uint8, 81), Rules: sudoku.Disjoint, Regions: regions},
		"unknown rules":         {Cells: make([]uint8, 81), Rules: 64},
		"81 labels for 36":      {Cells: make([]uint8, 36), Regions: regions},
		"has no 2x3 boxes":      {Cells: make([]uint8, 81), Regions: regions, Box: sudoku.Box{Rows: 2, Cols: 3}},
		"of r1c1 has 81 cells":  {Cells: make([]uint8, 81), Regions: make([]uint8, 81)},
		"cannot be cut into bo": {Cells: make([]uint8, 25), Rules: sudoku.Diagonal},
	} {
		if err := p.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestParseRegions(t *testing.T) {
	want := []uint8{0, 0, 0, 1, 0, 2, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3}
	for _, text := range []string{
		"aaabacbbccdbcddd", "1112\r\n1322\r\n3342\r\n3444\r\n", "# a map\nA A A|B\n-+-\nA C B B\rC C D B\nC D D D",
		"[[10,10,10,7],[10,0,7,7],[0,0,11,7],[0,11,11,11]]", "01;01;01;02;01;03;02;02;03;03;04;02;03;04;04;04",
	} {
		if got, err := sudoku.ParseRegions(text); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{"": "has 0 labels", jigsawMap + "I": "has 82 labels", "aaaaacbbccdbcddd": "r1c1 has 5 cells"} {
		if _, err := sudoku.ParseRegions(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestIsVariant(t *testing.T) {
	for _, test := range []struct {
		puzzle sudoku.Puzzle
		want   bool
	}{
		{sudoku.Puzzle{Box: sudoku.Box{Rows: 3, Cols: 2}, Regions: []uint8{}}, false},
		{sudoku.Puzzle{Rules: sudoku.AntiKing}, true},
		{sudoku.Puzzle{Regions: make([]uint8, 16)}, true},
	} {
		if got := test.puzzle.IsVariant(); got != test.want {
			t.Errorf("IsVariant of %+v = %v, want %v", test.puzzle, got, test.want)
		}
	}
}

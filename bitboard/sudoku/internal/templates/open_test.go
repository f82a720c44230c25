package templates

import (
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// These tests have more solutions than a naive search can count.

const jigsaw = "AAABBBCCC" + "AAABBBCCC" + "AADBBBCCC" + "ADDEEEFFF" + "DDDEEEFFF" + "DDDEEHFFF" + "GGGEHHIII" + "GGGHHHIII" + "GGGHHHIII"

func count(t testing.TB, s *Solver, p *grid.Puzzle) *big.Int {
	n, err := s.Count(t.Context(), p, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	return new(big.Int).Set(n)
}

func latinSquare(t *testing.T, size int) *grid.Puzzle {
	p := &grid.Puzzle{Box: grid.Box{Rows: 1, Cols: size}, Cells: make([]uint8, size*size)}
	if err := p.Resolve(); err != nil {
		t.Fatal(err)
	}
	return p
}

func TestKnownCounts(t *testing.T) {
	cases := map[uint64]*grid.Puzzle{
		12:          parse(t, 4, grid.Diagonal, "1", ""), // the package's example
		28_200_960:  parse(t, 6, 0, "", ""),
		812_851_200: latinSquare(t, 6),
	}
	if !testing.Short() {
		cases[3_080_888_939_520] = parse(t, 9, grid.AntiKnight, "", "")
	}
	for want, p := range cases {
		if got := count(t, New(fastest()), p); got.Uint64() != want {
			t.Errorf("%+v: got %v, want %d", *p, got, want)
		}
	}
}

// A cell's digits split the solutions, and each piece has other twins, lists and symmetries.
func TestPiecesAddUp(t *testing.T) {
	random, solver := rand.New(rand.NewPCG(3, 4)), New(fastest())
	for _, layout := range []*grid.Puzzle{
		parse(t, 9, grid.AntiKnight, "", ""),
		parse(t, 9, grid.Diagonal|grid.Windoku, "", ""),
		parse(t, 9, grid.Diagonal, "", jigsaw),
		parse(t, 8, grid.Diagonal|grid.AntiKing, "", ""),
	} {
		size := layout.Size()
		full := make([]uint8, size*size)
		if n, _ := solver.Count(t.Context(), layout, 1, full); n.Sign() == 0 {
			t.Fatalf("%+v has no solution", *layout)
		}
		for range 4 {
			p := randomPuzzle(random, *layout, full)
			clear(p.Cells)
			for _, cell := range random.Perm(len(full)) {
				const enough = 20_000
				if n, _ := solver.Count(t.Context(), &p, enough, nil); n.Uint64() < enough {
					break
				}
				p.Cells[cell] = full[cell]
			}
			want, sum, blank := count(t, solver, &p), new(big.Int), slices.Index(p.Cells, 0)
			for digit := range uint8(size) {
				p.Cells[blank] = 1 + digit
				sum.Add(sum, count(t, solver, &p))
			}
			if sum.Cmp(want) != 0 {
				t.Errorf("%+v: the pieces at cell %d have %v, want %v", p, blank, sum, want)
			}
		}
		if testing.Short() {
			break
		}
	}
}

func TestSymmetriesKeepTheCount(t *testing.T) {
	given, pencilled := latinSquare(t, 6), latinSquare(t, 6)
	given.Cells[0], given.Cells[7] = 1, 2
	pencilled.Candidates = slices.Repeat([]uint64{1<<6 - 1}, 36)
	pencilled.Candidates[1] = 0b111110
	for _, p := range []*grid.Puzzle{given, pencilled, parse(t, 6, 0, "", "")} {
		p.Cells[35] = 3
		solver := New(fastest())
		want, plainly := count(t, solver, p), solver.Nodes()

		l, s := &solver.loader, &solver.search
		if err := l.load(t.Context(), p); err != nil {
			t.Fatal(err)
		}
		l.symmetries = l.appendSymmetries(t.Context(), nil)
		s.start()
		s.reset(t.Context(), 0)
		s.visit(0)
		got, _ := solver.result.of(s, 0)
		if got.Cmp(want) != 0 || len(l.symmetries) < 2 || s.visited > plainly {
			t.Errorf("%+v: %d symmetries gave %v in %d nodes, want %v in up to %d", *p, len(l.symmetries), got, s.visited, want, plainly)
		}
	}
}

func TestFindsEverySymmetry(t *testing.T) {
	for want, p := range map[int]*grid.Puzzle{
		8:    parse(t, 9, grid.AntiKnight, "", ""), // those of the square
		2:    parse(t, 9, grid.AntiKnight, "1", ""),
		1:    parse(t, 9, grid.AntiKnight, "12", ""),
		5184: parse(t, 9, grid.Disjoint, "", ""), // 36 for rows, 36 for columns, transposing, and boxes for groups
	} {
		l := &New(fastest()).loader
		l.begin(p)
		if got := len(l.appendSymmetries(t.Context(), nil)); got != want {
			t.Errorf("%+v: found %d, want %d", *p, got, want)
		}
	}
}

// The first two regions share rows 1 and 2, so r1c8 and r1c9 hold the digits of r2c1 and r2c2.
// Pencilmarks keep that of r1c9 from r2c2, and so r2c1 can have no other.
func TestRivalsAreDropped(t *testing.T) {
	const rest = "CCCDDDEEE" + "CCCDDDEEE" + "CCCDDDEEE" + "FFFGGGHHH" + "FFFGGGHHH" + "FFFGGGHHH" + "IIIIIIIII"
	p, solver := parse(t, 9, 0, "", "AAAAAAABB"+"AABBBBBBB"+rest), New(fastest())
	p.Candidates = slices.Repeat([]uint64{1<<9 - 1}, 81)
	p.Candidates[8], p.Candidates[10] = 0b000000011, 0b111111100
	if err := solver.loader.load(t.Context(), p); err != nil {
		t.Fatal(err)
	}
	s, r1c9, r2c1 := &solver.search, itemOf(0, 8), itemOf(1, 0)
	s.start()
	s.reset(t.Context(), 0)
	root := &s.nodes[0]
	root.survey(s.kernels)
	before := root.counts
	s.examine(0)
	if before[r2c1] <= before[r1c9] || root.counts[r2c1] != before[r1c9] {
		t.Errorf("r2c1 had %d options and has %d, want the %d of r1c9", before[r2c1], root.counts[r2c1], before[r1c9])
	}
}

func TestCountsPass64Bits(t *testing.T) {
	solver := New(fastest())
	solver.loader.begin(parse(t, 9, 0, "", ""))
	s := &solver.search
	s.reset(t.Context(), 0)
	s.copies = 1 << 62
	s.add(3)
	s.add(6)
	want := new(big.Int).Lsh(big.NewInt(9*362_880), 62)
	if got, err := solver.result.of(s, 0); err != nil || got.Cmp(want) != 0 {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
}

func TestBytesBoundTheMemory(t *testing.T) {
	inUse := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	pencilled := latinSquare(t, 8)
	pencilled.Candidates = slices.Repeat([]uint64{1<<8 - 1}, 64)
	for digit := range 8 {
		pencilled.Candidates[digit] ^= 1 << digit
	}
	for _, p := range []*grid.Puzzle{parse(t, 9, 0, "", ""), latinSquare(t, 8), pencilled} {
		before, solver := inUse(), New(fastest())
		for range catalogAfter {
			if _, err := solver.Count(t.Context(), p, 1, nil); err != nil {
				t.Fatal(err)
			}
		}
		if used := inUse() - before; used > Bytes(p) {
			t.Errorf("%v boxes: %d bytes are in use, want up to %d", p.Box, used, Bytes(p))
		}
		runtime.KeepAlive(solver)
	}
}

func BenchmarkCount(b *testing.B) {
	for _, c := range []struct {
		name   string
		puzzle *grid.Puzzle
	}{
		{"proper", parse(b, 9, grid.Windoku, ".......86.65....1.............4..5...3...6.98.....9...7.2.14...............8.....", "")},
		{"sparse", parse(b, 9, grid.AntiKnight, "8...........2....7.5.......6.........4..3...1...8.......1..5....2.........9......", "")},
		{"open", parse(b, 9, grid.Diagonal, "123456789456......7...........8.........2.......................................3", "")},
		{"empty", parse(b, 9, grid.AntiKnight, "", "")},
	} {
		b.Run(c.name, func(b *testing.B) {
			solver := New(fastest())
			for b.Loop() {
				count(b, solver, c.puzzle)
			}
		})
	}
}

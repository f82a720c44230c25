package color

import (
	"cmp"
	"maps"
	"slices"
	"testing"
)

func TestTranspose(t *testing.T) {
	random := seeded(1)
	for range 20 {
		var m, want bitMatrix
		for i := range m {
			m[i] = random.Uint64()
			for j := range ones(m[i]) {
				want[j] |= 1 << i
			}
		}
		if m.transpose(); m != want {
			t.Fatalf("got %x, want %x", m, want)
		}
	}
}

func TestSquaresClashOnlyOnADiagonal(t *testing.T) {
	for n := 1; n <= maxSize; n++ {
		b := newBoard(openBoard(n))
		square := func(row, column int) uint64 { return b.lattices[(row+column)%2][column%2].squares[row/2][column/2] }
		for i := range n * n {
			for j := range i {
				r, c, s, d := i/n, i%n, j/n, j%n
				if (r+c)%2 == (s+d)%2 && (square(r, c)&square(s, d) != 0) != (r+c == s+d || r-c == s-d) {
					t.Fatalf("n = %d: squares %d,%d and %d,%d are %#x and %#x", n, r, c, s, d, square(r, c), square(s, d))
				}
			}
			if own := square(i/n, i%n); own&present != 0 || own>>b.diagonals != 0 {
				t.Fatalf("n = %d: square %d is %#x, outside the diagonals", n, i, own)
			}
		}
	}
}

// naivePlacements returns the ways to add queens to p, which has so many already.
func naivePlacements(l *lattice, rows, columns mask, p placement, queens int) (all []placement) {
	for row := range ones(rows) {
		for column := range ones(columns) {
			if square := l.squares[row][column]; square&p.diagonals == 0 {
				child := placement{p.diagonals | square, p.columns | uint64(column)<<(4*queens)}
				all = append(all, naivePlacements(l, rows^1<<row, columns^1<<column, child, queens+1)...)
			}
		}
		return all
	}
	return []placement{p}
}

func TestSharesMakeUpAllPlacements(t *testing.T) {
	random := seeded(2)
	var p placer
	for range sized(400, 40) {
		n := 2 + random.IntN(maxSize-1)
		l := &newBoard(lopsidedBoard(random, n)).lattices[random.IntN(2)][random.IntN(2)]
		k := random.IntN(min(l.rows, l.columns, 8) + 1)
		rows, columns := randomMask(random, l.rows, k), randomMask(random, l.columns, k)
		shares := []uint16{1, 2, 7, 100}[random.IntN(4)]
		if k == 0 {
			shares = 1
		}
		var got []placement
		for index := range shares {
			got = append(got, p.place(l, rows, columns, share{index, shares})...)
		}
		want := naivePlacements(l, rows, columns, placement{diagonals: present}, 0)
		for _, list := range [][]placement{got, want} {
			slices.SortFunc(list, func(a, b placement) int { return cmp.Compare(a.columns, b.columns) })
		}
		if !slices.Equal(got, want) {
			t.Fatalf("n = %d, rows %b, columns %b, %d shares: got %d placements, want %d", n, rows, columns, shares, len(got), len(want))
		}
	}
}

// pattern returns the diagonals of the pattern in a slot, or zero if it is empty.
func (s slab) pattern(layer, lane int) (diagonals uint64) {
	if s.free[0][layer].bit(lane) == 0 {
		return 0
	}
	for diagonal := range s.free {
		diagonals |= (1 - s.free[diagonal][layer].bit(lane)) << diagonal
	}
	return diagonals | present
}

func TestPackerKeepsEveryPatternOnce(t *testing.T) {
	type lanePattern struct {
		co        int
		diagonals uint64
	}
	random := seeded(3)
	var p packer
	for range sized(40, 6) {
		n := 8 + random.IntN(maxSize-7)
		b := newBoard(lopsidedBoard(random, n))
		s := source{listKey: listKey{color: shade(random.IntN(2)), share: share{0, 1}}, doubled: random.IntN(2) == 0}
		l, k := &b.lattices[s.color][odd], random.IntN(min(n/2, 6)+1)
		s.rows = randomMask(random, l.rows, k)
		lanes := vectorLanes >> oneIf(s.doubled)
		want := make(map[lanePattern]int)
		for co := range min(lanes, 1+random.IntN(2*lanes)) {
			columns := randomMask(random, l.columns, k)
			s.columns = append(s.columns, b.lines(s.color, odd, columns))
			for _, pattern := range naivePlacements(l, s.rows, columns, placement{diagonals: present}, 0) {
				want[lanePattern{co, pattern.diagonals}]++
			}
		}

		slabs, err := p.pack(t.Context(), b, s)
		must(t, err)
		got := make(map[lanePattern]int)
		for _, slab := range slabs {
			for slot := range slabLayers * vectorLanes {
				if pattern := slab.pattern(slot/vectorLanes, slot%vectorLanes); pattern != 0 {
					got[lanePattern{slot % lanes, pattern}]++
					if slab.common&^pattern != 0 {
						t.Fatalf("n = %d: pattern %#x lacks some of its slab's diagonals %#x", n, pattern, slab.common)
					}
				}
			}
		}
		if !maps.Equal(got, want) {
			t.Fatalf("n = %d, %+v: the slabs hold other patterns than the lanes have", n, s)
		}
	}
}

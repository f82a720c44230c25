package terms_test

import (
	"math/bits"
	"testing"

	"github.com/qtally/qtally/bitboard/queens/internal/scalar"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
	"github.com/qtally/qtally/bitboard/queens/internal/terms/termstest"
)

// A ledger holds what has been credited to each term of a board.
type ledger struct {
	n      int
	rank   []int                        // of each set of lines, among those with as many even and odd ones
	sets   [terms.MaxLines + 1][]uint32 // by their even lines, then by rank
	credit [][]uint8                    // by rows, then by the rank of the columns
}

func newLedger(n int) ledger {
	l := ledger{n: n, rank: make([]int, 1<<n), credit: make([][]uint8, 1<<n)}
	for _, allocate := range []bool{false, true} {
		for lines := range uint32(1) << n {
			switch k := bits.OnesCount32(lines & 0x55555555); {
			case bits.OnesCount32(lines) != 2*k-n%2:
			case allocate:
				l.credit[lines] = make([]uint8, len(l.sets[k]))
			default:
				l.rank[lines], l.sets[k] = len(l.sets[k]), append(l.sets[k], lines)
			}
		}
	}
	return l
}

func (l ledger) add(rows, columns uint32, weight uint64) {
	l.credit[rows][l.rank[columns]] += uint8(weight)
}

// addImages credits a term's image under each of the eight symmetries.
func (l ledger) addImages(rows, columns uint32, weight uint64) {
	for range 4 {
		l.add(rows, columns, weight)
		l.add(columns, rows, weight)
		rows, columns = columns, bits.Reverse32(rows)>>(32-l.n)
		if l.n%2 == 0 { // a quarter turn exchanges the colors
			rows, columns = rows^(1<<l.n-1), columns^(1<<l.n-1)
		}
	}
}

func TestWeightsCoverEachTermOnce(t *testing.T) {
	termstest.ForEachPlan(t, func(t *testing.T, version terms.Version) {
		for n := range termstest.Sized(16, 12) {
			boards := termstest.Boards(n)
			if n > 14 {
				boards = boards[:1] // only the open one, for time
			}
			for _, open := range boards {
				p, l := terms.NewPlan(open, version), newLedger(n)
				credit, want := l.addImages, uint8(8)
				if p.Kind == terms.Asymmetric {
					credit, want = l.add, 1
				}
				for unit := range p.Units {
					for part := range p.PartCount(unit) {
						termstest.EachTerm(p, unit, part, credit)
					}
				}
				for rows, credits := range l.credit {
					for rank, got := range credits {
						// Plan 2 leaves out hopeless row sets, and with them their transposed images.
						columns := l.sets[bits.OnesCount32(uint32(rows)&0x55555555)][rank]
						if got != want && (version == terms.Plan1 || !p.Hopeless(rowSetOf(uint32(rows))) && (want == 1 || !p.Hopeless(rowSetOf(columns)))) {
							t.Fatalf("n = %d, kind %d: rows %b, columns of rank %d: got %d, want %d", n, p.Kind, rows, rank, got, want)
						}
					}
				}
			}
		}
	})
}

func rowSetOf(lines uint32) (rows terms.RowSet) {
	for line := range terms.MaxSize {
		rows[line%2] |= terms.Mask(lines>>line&1) << (line / 2)
	}
	return rows
}

// Small boards have one part to a unit, so this looks at the parts of large ones.
func TestPartsMakeUpTheirUnit(t *testing.T) {
	for _, n := range []int{24, 27, 28, 29} {
		for _, open := range termstest.Boards(n) {
			p := terms.NewPlan(open, terms.Plan2)
			for unit := 0; unit < len(p.Units); unit += 1 + len(p.Units)/200 {
				tile := p.Units[unit].Tile
				extent, columns := p.Extent(tile), p.Classes[tile.Class].Columns
				var last terms.Window
				for number := range p.PartCount(unit) {
					part := p.Part(unit, number)
					sameOdds := part[terms.Odd] == last[terms.Odd] && part[terms.Even].First == last[terms.Even].End
					nextOdds := part[terms.Odd].First == last[terms.Odd].End && part[terms.Even].First == 0 && (number == 0 || last[terms.Even].End == extent[terms.Even].End)
					if !sameOdds && !nextOdds {
						t.Fatalf("n = %d, unit %d of columns %v: part %v follows %v", n, unit, extent, part, last)
					}
					for parity, run := range part {
						if p.IsOpen() && p.OrbitEnd(parity, columns[parity], int(run.First)) != int(run.First) {
							t.Fatalf("n = %d, unit %d: part %v cuts an orbit", n, unit, part)
						}
					}
					last = part
				}
				if last[terms.Even].End != extent[terms.Even].End || last[terms.Odd].End != extent[terms.Odd].End {
					t.Fatalf("n = %d, unit %d of columns %v: the last part is %v", n, unit, extent, last)
				}
			}
		}
	}
}

func TestCrowdedRowSetsCountNothing(t *testing.T) {
	t.Parallel()
	pruned := 0
	for n := range termstest.Sized(16, 12) {
		s, oracle := terms.NewPlan(termstest.OpenBoard(n), terms.Plan1), scalar.NewCounter(termstest.OpenBoard(n))
		for k := n % 2; k <= s.Half[terms.Even]; k++ {
			var sets []terms.RowSet
			for lines := range uint32(1) << n {
				if rows := rowSetOf(lines); rows[terms.Even].Size() == k && rows[terms.Odd].Size() == k-n%2 {
					sets = append(sets, rows)
				}
			}
			for _, rows := range sets {
				if !s.Crowded(rows, terms.White) && !s.Crowded(rows, terms.Black) && s.AlwaysCrowded(k) {
					t.Fatalf("n = %d: rows %b are not crowded, though their class is", n, rows)
				}
				for _, color := range []terms.Color{terms.White, terms.Black} {
					if !s.Crowded(rows, color) {
						continue
					}
					pruned++
					for _, columns := range sets {
						if got, err := oracle.Count(t.Context(), scalar.Color(color), terms.AsLines(rows[terms.Even], rows[terms.Odd]), terms.AsLines(columns[terms.Even], columns[terms.Odd])); got != 0 || err != nil {
							t.Fatalf("n = %d: rows %b are crowded in color %d, but columns %b give %d, %v", n, rows, color, columns, got, err)
						}
					}
				}
			}
		}
	}
	if pruned == 0 {
		t.Error("no row set was crowded")
	}
}

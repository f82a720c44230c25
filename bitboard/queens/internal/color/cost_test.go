package color

import (
	"math"
	"slices"
	"testing"

	"github.com/qtally/qtally/bitboard/queens/internal/pairs"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
	"github.com/qtally/qtally/bitboard/queens/internal/terms/termstest"
)

func TestNoLatticeHasMoreQueensThanARecord(t *testing.T) {
	for n := range terms.MaxSize + 1 {
		b := newPlan(termstest.OpenBoard(n), terms.Plan1)
		for k := n % 2; k <= b.Half[even]; k++ {
			if queens := max(k, b.Half[even]-k); queens > pairs.MaxQueens && !b.AlwaysCrowded(k) {
				t.Errorf("n = %d: %d queens on a lattice are not always crowded", n, queens)
			}
		}
	}
}

func TestPlansStaySmall(t *testing.T) {
	t.Parallel()
	const maxUnits = 3 << 19
	for n := range termstest.Sized(terms.MaxSize, 22) + 1 {
		for _, open := range termstest.Boards(n) {
			p := newPlan(open, terms.Plan2)
			if len(p.Units) > maxUnits {
				t.Errorf("n = %d, kind %d: %d units", n, p.Kind, len(p.Units))
			}
			weight := p.weights()
			for unit := 0; unit < len(p.Units); unit += 1 + len(p.Units)/20_000 {
				if w := weight(unit); !(w >= 0) || math.IsInf(w, 0) || p.PartCount(unit) < 1 {
					t.Fatalf("n = %d, kind %d: unit %d has weight %v and %d parts", n, p.Kind, unit, w, p.PartCount(unit))
				}
			}
			if b, err := NewBudget(p.Plan, 1<<30, 2); b.Threads != 2 || err != nil {
				t.Errorf("n = %d, kind %d: 1 GiB gives %d threads, %v; want two", n, p.Kind, b.Threads, err)
			}
		}
	}
}

// Weight on units that end at once would make the time left look far too short.
func TestLittleWeightIsOnCrowdedRowSets(t *testing.T) {
	for n := 20; n <= termstest.Sized(terms.MaxSize, 24); n++ {
		p := newPlan(termstest.OpenBoard(n), terms.Plan2)
		random, units := termstest.Seeded(n), p.unitWeights()
		const draws = 200
		crowded := 0
		for range draws {
			unit, _ := units.Draw(random)
			if chains := p.Chains(p.Units[unit].Tile); len(chains) > 0 {
				links := chains[random.IntN(len(chains))].Links
				crowded += oneIf(p.Hopeless(links[random.IntN(len(links))].Rows))
			}
		}
		if crowded > draws/8 {
			t.Errorf("n = %d: %d of %d row sets drawn by weight are crowded", n, crowded, draws)
		}
	}
}

// The weights are the trend in the cost of units, which the order of the units
// must let the dealing of docs/ledger.md even out.
func TestThousandShardsWeighTheSame(t *testing.T) {
	const shards, stretch = 1000, 4
	p, totals, sum := newPlan(termstest.OpenBoard(28), terms.Plan2), make([]float64, shards), 0.0
	weight := p.weights()
	for unit := range p.Units {
		turn := unit / stretch % (2 * shards)
		totals[min(turn, 2*shards-1-turn)] += weight(unit)
		sum += weight(unit)
	}
	if least, most := slices.Min(totals)*shards/sum, slices.Max(totals)*shards/sum; least < 0.96 || most > 1.04 {
		t.Errorf("shards weigh from %.3f to %.3f times their mean", least, most)
	}
}

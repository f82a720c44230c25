package links

import (
	"math"

	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/search"
)

// With more primary items than this, a ranking always beats a scan.
const maxScannedItems = 1024

// paysToRank compares the items that a node would scan with those that it changes.
func paysToRank(s model.Shape) bool {
	const scansPerChange = 16 // measured on dominoes and Sudoku
	return s.Primaries > maxScannedItems || float64(s.Primaries) > max(128, scansPerChange*s.LinksPerNode())
}

// A ranking finds the open item of least degree without looking at them all,
// which would make a long solution take quadratic time. It is a tournament
// that is replayed for the items that have changed.
type ranking struct {
	tree    []uint64 // the items are the second half; i is the lesser of 2i and 2i+1
	stale   []int32
	isStale []bool
}

func newRanking(d *engine) *ranking {
	n := int(d.root)
	r := &ranking{tree: make([]uint64, 2*n), isStale: make([]bool, n)}
	for item := range d.root {
		r.tree[n+int(item)] = d.rankOf(item)
	}
	for i := n - 1; i > 0; i-- {
		r.tree[i] = min(r.tree[2*i], r.tree[2*i+1])
	}
	return r
}

func (d *engine) rankOf(item int32) uint64 {
	if !d.isOpen(item) {
		return math.MaxUint64
	}
	it := &d.items[item]
	return search.Rank(item, search.Urgency(d.degree(item), it.room-it.slack))
}

func (r *ranking) best(d *engine) int32 {
	d.meter.Work += 8 * int64(len(r.stale))
	for _, item := range r.stale {
		r.isStale[item] = false
		i, winner := len(r.isStale)+int(item), d.rankOf(item)
		for ; i > 0 && r.tree[i] != winner; i /= 2 {
			r.tree[i] = winner
			winner = min(winner, r.tree[i^1])
		}
	}
	r.stale = r.stale[:0]
	item, _ := search.Unrank(r.tree[1])
	return item
}

func (r *ranking) touch(item int32) {
	if r != nil && !r.isStale[item] {
		r.isStale[item] = true
		r.stale = append(r.stale, item)
	}
}

func (r *ranking) touchOption(nodes []node, x int32) {
	for y := nodes[x].right; y != x; y = nodes[y].right {
		r.touch(nodes[y].item)
	}
}

func (r *ranking) touchList(nodes []node, item int32) {
	for x := nodes[item].down; x != item; x = nodes[x].down {
		r.touchOption(nodes, x)
	}
}

// touchOption notes that the other items of x's option have changed.
func (d *engine) touchOption(x int32) {
	if d.ranking != nil {
		d.ranking.touchOption(d.nodes, x)
	}
}

// touchList does so for every option of an item.
func (d *engine) touchList(item int32) {
	if d.ranking != nil {
		d.ranking.touchList(d.nodes, item)
	}
}

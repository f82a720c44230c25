package color

import "github.com/qtally/qtally/bitboard/queens/internal/terms"

// A liveLink is a link that is not hopeless, with the colors in which it differs
// from the live link before.
//
// A join is linear in each color. So where links in a row keep one color, the
// counts of the other are added up and joined once, which saves half the joins.
type liveLink struct {
	terms.Link
	adds  bool // to the counts of the link before, since the next link does not need its own
	joins bool // since the next link does not add
}

func (p plan) appendLiveLinks(live []liveLink, c *terms.Chain) []liveLink {
	var fresh [2]bool
	for _, l := range c.Links {
		fresh = [2]bool{fresh[white] || l.Fresh[white], fresh[black] || l.Fresh[black]}
		if !p.Hopeless(l.Rows) {
			live = append(live, liveLink{Link: terms.Link{Rows: l.Rows, Fresh: fresh}, joins: true})
			fresh = [2]bool{}
		}
	}
	for i := 1; i < len(live); i++ {
		l := &live[i]
		color := oneIf(l.Fresh[black])
		l.adds = l.Fresh[white] != l.Fresh[black] && (i+1 == len(live) || live[i+1].Fresh[color])
		live[i-1].joins = !l.adds
	}
	return live
}

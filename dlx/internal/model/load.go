package model

// Exclusive is the load of an option that has a secondary item without a color.
const Exclusive = -1

// Load returns the load of one entry. A load is what some options do to an item: how
// often they cover a primary one, or what color they give a secondary one. It is 0 if
// none of them has the item.
func (p *Problem) Load(e Entry) int32 {
	switch {
	case p.items[e.Item].IsPrimary():
		return 1
	case e.Color == 0:
		return Exclusive
	}
	return e.Color
}

// AddLoads returns two loads of one item together, and whether they fit. Those of a
// primary item add up, as far as most. If most is 0, they must agree.
func AddLoads(a, b, most int32) (sum int32, fits bool) {
	switch {
	case a == 0 || b == 0:
		return a + b, true
	case most == 0:
		return a, a == b && a != Exclusive
	}
	return min(a+b, most), a+b <= most
}

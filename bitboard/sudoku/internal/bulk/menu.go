package bulk

import "math/bits"

// A tripleSet has a bit for each rank.
type tripleSet [2]uint64

// overlaps[set][n] has the triples with at least n digits of the set.
var overlaps = func() (table [allDigits + 1][4]tripleSet) {
	var holding [9]tripleSet
	for rank := range allTriples {
		table[0][0][rank/64] |= 1 << (rank % 64)
		for _, digit := range membersOf[rank] {
			holding[digit][rank/64] |= 1 << (rank % 64)
		}
	}
	for set := digits(1); set <= allDigits; set++ {
		rest := &table[set&^set.lowest()]
		table[set] = *rest
		for n := 1; n <= 3; n++ {
			for half, held := range holding[set.first()] {
				table[set][n][half] |= rest[n-1][half] & held
			}
		}
	}
	return table
}()

// A menu has the triples that fit a line of a box.
type menu struct {
	fits    [allDigits + 1]bool
	triples [allTriples]digits
	size    int
}

// fill applies Hall's condition: any n cells of the line must have n digits of
// the triple among their candidates.
func (m *menu) fill(line *[3]digits) {
	a, b, c := line[0], line[1], line[2]
	for half := range len(tripleSet{}) {
		ranks := overlaps[a][1][half] & overlaps[b][1][half] & overlaps[c][1][half] &
			overlaps[a|b][2][half] & overlaps[a|c][2][half] & overlaps[b|c][2][half] &
			overlaps[a|b|c][3][half]
		for ; ranks != 0; ranks &= ranks - 1 {
			triple := tripleOf[64*half+bits.TrailingZeros64(ranks)]
			m.fits[triple] = true
			m.triples[m.size] = triple
			m.size++
		}
	}
}

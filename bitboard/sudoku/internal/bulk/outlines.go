package bulk

import "slices"

// An outline is a deal with nothing kept but the grouping of each box. Its three
// groupings all differ, or else it is flat: they are all the same. It is packed into
// one number because Go keeps no array in registers.
type outline uint32

const groupingBits = 9

func outlineOf(first, second, third grouping) outline {
	return outline(first) | outline(second)<<groupingBits | outline(third)<<(2*groupingBits)
}

func (o outline) in(box int) grouping {
	return grouping(o>>(groupingBits*box&31)) % (1 << groupingBits)
}

func (o outline) isFlat() bool { return o.in(0) == o.in(1) }

func (o outline) reordered(order *[3]int) outline {
	return outlineOf(o.in(order[0]), o.in(order[1]), o.in(order[2]))
}

func (o outline) under(r *relabelling) outline { return outlineOf(r[o.in(0)], r[o.in(1)], r[o.in(2)]) }

// An outlineSet holds outlines by their first two groupings, which fix the third.
type outlineSet [Groupings]groupingSet

func (s *outlineSet) add(o outline)      { s[o.in(0)].add(o.in(1)) }
func (s *outlineSet) has(o outline) bool { return s[o.in(0)].has(o.in(1)) }

// outlines are the deals of a chute, for a puzzle in which nothing else about a
// deal matters.
type outlines struct {
	list   []outline // a flat one may come twice, as its triples can move up or down
	factor int64     // the deals that each stands for
	set    outlineSet
	flats  [Groupings]uint8 // how often each flat outline is listed
	used   [3]groupingSet   // by box
}

// load outlines the listed deals of a chute. It reports false if two of them differ
// only in the order of their lines. Givens never allow that, as they either fix two
// lines or leave two alike.
func (o *outlines) load(c *chute) bool {
	*o = outlines{list: o.list[:0], factor: c.factor}
	for i := range c.deals {
		d := &c.deals[i]
		next := outlineOf(d[0].grouping(), d[1].grouping(), d[2].grouping())
		if next.isFlat() {
			o.flats[next.in(0)]++
		}
		if o.flats[next.in(0)] > 2 || !next.isFlat() && o.set.has(next) {
			return false
		}
		o.list = append(o.list, next)
		o.set.add(next)
		for box := range o.used {
			o.used[box].add(next.in(box))
		}
	}
	return true
}

// times returns how often an outline is listed.
func (o *outlines) times(x outline) int {
	switch {
	case x.isFlat():
		return int(o.flats[x.in(0)])
	case o.set.has(x):
		return 1
	}
	return 0
}

// areKeptBy reports whether a relabelling keeps the outlines. It tests one in stride.
func (o *outlines) areKeptBy(r *relabelling, stride int) bool {
	if len(o.list) == allDeals/6 {
		return true
	}
	for i := 0; i < len(o.list); i += stride {
		x := o.list[i]
		if !o.set.has(x.under(r)) || x.isFlat() && o.flats[x.in(0)] != o.flats[r[x.in(0)]] {
			return false
		}
	}
	return true
}

// hasOnlyLineRules reports whether each digit's candidates in each box of a band come
// down to some rows and some columns. A deal of the band sees to the rows and a deal
// of the stack to the columns, so they agree as soon as their groupings meet.
func (c *chute) hasOnlyLineRules() bool {
	for _, box := range &c.cells {
		var rows, columns [3]digits
		var once, twice digits
		for row := range 3 {
			for column, candidates := range box[row] {
				rows[row] |= candidates
				columns[column] |= candidates
				twice |= once & candidates
				once |= candidates
			}
		}
		for row := range 3 {
			for column, candidates := range box[row] {
				// A digit that has no other place keeps the rest out of this one.
				isTaken := candidates&^twice != 0
				if !isTaken && candidates != rows[row]&columns[column] {
					return false
				}
			}
		}
	}
	return true
}

// A symmetry is swaps of two digits that keep the outlines of all six chutes. It has
// those of twins, and more: a given that is alone in its band and in its stack rules
// out no outline at all.
type symmetry struct {
	swaps        []*relabelling
	permutations int // that they make up
}

// findSymmetry returns enough swaps to make up every one that passes a test.
func findSymmetry(passes func(digit, lower int) bool) symmetry {
	s := symmetry{permutations: 1}
	var firsts []int  // of each set of digits that may be swapped
	var others [9]int // how many more each set has
	for digit := range 9 {
		i := slices.IndexFunc(firsts, func(first int) bool { return passes(digit, first) })
		if i < 0 {
			firsts = append(firsts, digit)
			continue
		}
		others[i]++
		s.swaps = append(s.swaps, &allSwaps()[digit][firsts[i]])
		s.permutations *= 1 + others[i]
	}
	return s
}

// orbits calls visit with one outline of each orbit of a list, and the orbit's size.
// The list must hold whole orbits. Outlines that have the same name count as one.
func (s symmetry) orbits(list []outline, name func(outline) outline, visit func(first outline, size int)) {
	var seen outlineSet
	var orbit []outline
	for _, first := range list {
		first = name(first)
		if seen.has(first) {
			continue
		}
		seen.add(first)
		orbit = append(orbit[:0], first)
		for i := 0; i < len(orbit); i++ {
			for _, swap := range s.swaps {
				image := name(orbit[i].under(swap))
				if !seen.has(image) {
					seen.add(image)
					orbit = append(orbit, image)
				}
			}
		}
		visit(first, len(orbit))
	}
}

// groupingOrbits returns the orbits of the groupings. It also returns, for each
// grouping but the first of its orbit, a swap that takes it a step nearer to that one.
func (s symmetry) groupingOrbits() (orbits [][]grouping, homeward [Groupings]*relabelling) {
	var seen groupingSet
	for first := range grouping(Groupings) {
		if seen.has(first) {
			continue
		}
		seen.add(first)
		orbit := []grouping{first}
		for i := 0; i < len(orbit); i++ {
			for _, swap := range s.swaps {
				image := swap[orbit[i]]
				if !seen.has(image) {
					seen.add(image)
					orbit = append(orbit, image)
					homeward[image] = swap
				}
			}
		}
		orbits = append(orbits, orbit)
	}
	return orbits, homeward
}

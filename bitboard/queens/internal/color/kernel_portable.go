package color

import "math/bits"

func portableKernels() *kernels {
	k := &kernels{sieve: sievePortable, combine: combinePortable, join: joinWith(dotPortable)}
	for lookups := minLookups; lookups <= maxLookups; lookups++ {
		k.add[lookups] = func(counters []counter, table []entry, records []record, picked []uint16, height int, _ *entry) int {
			for _, query := range picked {
				r := records[query]
				height = addPortable(&counters[r.cell()], table, r, lookups, height)
			}
			return height
		}
	}
	k.addRare = k.add
	return k
}

func sievePortable(picked []uint16, pages []stripe, width, items int, avoid uint64) int {
	n := 0
	for first := 0; first < items; first, pages = first+pageSize, pages[width:] {
		kept := pages[0]
		for diagonal := range ones(avoid) {
			for i, users := range &pages[diagonal] {
				kept[i] &^= users
			}
		}
		for i, word := range kept[:min(stripeWords, ceilDiv(items-first, 64))] {
			for bit := range ones(word) {
				picked[n] = uint16(first + 64*i + bit)
				n++
			}
		}
	}
	return n
}

func combinePortable(out, in []entry, recipes []recipe, picked []uint16) {
	for _, i := range picked {
		out[i].setAnd(&in[recipes[i][0]/entryWords], &in[recipes[i][1]/entryWords])
	}
}

func (e *entry) setAnd(a, b *entry) {
	for layer := range e {
		x, y, z := &a[layer], &b[layer], &e[layer]
		z[0], z[1], z[2], z[3] = x[0]&y[0], x[1]&y[1], x[2]&y[2], x[3]&y[3]
	}
}

// addPortable adds the outcome of one query to its counter.
func addPortable(c *counter, table []entry, r record, lookups, height int) int {
	var partial entry
	a, b := &table[r.entry(0)], &table[r.entry(1)]
	for lookup := 2; lookup < lookups; lookup++ {
		partial.setAnd(a, b)
		a, b = &partial, &table[r.entry(lookup)]
	}
	for word := range vectorWords {
		low, twos := fullAdd(c[0][word], a[0][word]&b[0][word], a[1][word]&b[1][word])
		low, moreTwos := fullAdd(low, a[2][word]&b[2][word], a[3][word]&b[3][word])
		second, carry := fullAdd(c[1][word], twos, moreTwos)
		third := c[2][word]
		c[0][word], c[1][word], c[2][word] = low, second, third^carry
		carry &= third
		for plane := 3; carry != 0; plane++ {
			height = max(height, plane+1)
			if plane == maxHeight {
				break
			}
			c[plane][word], carry = c[plane][word]^carry, c[plane][word]&carry
		}
	}
	return height
}

func fullAdd(a, b, c uint64) (sum, carry uint64) {
	return a ^ b ^ c, a&b | (a^b)&c
}

// joinWith returns a join kernel that multiplies two counters with dot.
func joinWith(dot func(a, b []vector, lanes *vector) uint64) func([]uint64, []counter, []counter, int, *vector, bool) {
	return func(sums []uint64, whites, blacks []counter, height int, lanes *vector, fold bool) {
		for i := range sums {
			if fold {
				whites[i].fold(height)
			}
			sums[i] = dot(whites[i].planes(height+1), blacks[i].planes(height), lanes)
		}
	}
}

// fold puts the sum of the two halves of a counter in both.
func (c *counter) fold(height int) {
	const half = vectorWords / 2
	for word := range half {
		var sum, carry uint64
		for plane := range c[:height+1] {
			sum, carry = fullAdd(c[plane][word], c[plane][word+half], carry)
			c[plane][word], c[plane][word+half] = sum, sum
		}
	}
}

// planes returns the first height planes, without the zeros at the top.
func (c *counter) planes(height int) []vector {
	for height > 0 && c[height-1] == (vector{}) {
		height--
	}
	return c[:height]
}

// dotPortable returns the sum of a * b over the given lanes.
func dotPortable(a, b []vector, lanes *vector) (sum uint64) {
	for i := range a {
		for j := range b {
			both := 0
			for word, chosen := range lanes {
				both += bits.OnesCount64(a[i][word] & b[j][word] & chosen)
			}
			sum += uint64(both) << (i + j)
		}
	}
	return sum
}

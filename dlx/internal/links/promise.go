package links

import "math"

// Promise guesses the logarithm of the number of solutions below the node, from the
// items that need an exact number of options. Each has so many ways to choose them,
// and the last term allows for their having to choose the same options (Good,
// Probability and the Weighing of Evidence, 1950, for tables with given sums).
func (d *engine) Promise() float64 {
	promise, live, needed := 0.0, 0, 0
	for item := d.items[d.root].next; item != d.root; item = d.items[item].next {
		it := &d.items[item]
		if it.slack == 0 {
			promise += logBinomial(int(d.nodes[item].item), int(it.room))
			live += int(d.nodes[item].item)
			needed += int(it.room)
		}
	}
	d.meter.Work += 3 * int64(d.open)
	return promise - (1-1/d.exactPerOption)*logBinomial(live, needed)
}

// logBinomial is 0 for a choice that is impossible, so that a promise is finite.
func logBinomial(n, k int) float64 {
	if k >= n {
		return 0
	}
	return logFactorial(n) - logFactorial(k) - logFactorial(n-k)
}

func logFactorial(n int) float64 {
	if n < len(logFactorials) {
		return logFactorials[n]
	}
	x, _ := math.Lgamma(float64(n + 1))
	return x
}

var logFactorials = func() (table [256]float64) {
	for n := 2; n < len(table); n++ {
		table[n] = table[n-1] + math.Log(float64(n))
	}
	return table
}()

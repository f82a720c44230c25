package chart

import "math"

// An axis maps values to pixels. It runs from its first tick to its last.
type axis struct {
	ticks    []float64
	log      bool
	from, to float64 // in pixels
}

const maxTicks = 12

// logAxis has a tick at each power of ten around the values.
func logAxis(low, high, from, to float64) axis {
	a := axis{log: true, from: from, to: to}
	first := int(math.Floor(math.Log10(low)))
	last := max(first+1, int(math.Ceil(math.Log10(high))))
	for power := first; power <= last; power++ {
		a.ticks = append(a.ticks, math.Pow10(power))
	}
	return a
}

// linearAxis has ticks at whole numbers, a power of two apart.
func linearAxis(low, high, from, to float64) axis {
	step := 1.0
	for (high-low)/step > maxTicks {
		step *= 2
	}
	a := axis{from: from, to: to}
	first := math.Floor(low / step)
	for i := range 1 + max(1, int(math.Ceil(high/step)-first)) {
		a.ticks = append(a.ticks, (first+float64(i))*step)
	}
	return a
}

func (a axis) at(value float64) float64 {
	low, high := a.ticks[0], a.ticks[len(a.ticks)-1]
	if a.log {
		value, low, high = math.Log(max(value, low)), math.Log(low), math.Log(high)
	}
	return a.from + (a.to-a.from)*(value-low)/(high-low)
}

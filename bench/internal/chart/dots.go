package chart

import (
	"cmp"
	"math"
)

// Dots is a chart of named values on a logarithmic scale, where the length of
// a bar would mean nothing.
type Dots struct {
	Title  string
	Format func(float64) string // of a value
	Rows   []Row                // at least one
}

// A Row is one dot. Rows of one group share a color.
type Row struct {
	Name  string
	Group int
	Value
	Bar [2]float64 // if not zero, a range to draw thickly
}

// SVG draws the chart.
func (d Dots) SVG() string {
	const axisRoom, valueRoom = 32, 72
	names := make([]string, len(d.Rows))
	low, high := math.Inf(1), 0.0
	for i, row := range d.Rows {
		// A logarithmic axis cannot show 0, so it starts at the least value above that.
		names[i] = row.Name
		low = min(low, cmp.Or(row.Low, row.Bar[0], row.Center, row.Bar[1], row.High))
		high = max(high, row.High)
	}
	bottom := plotTop + len(d.Rows)*lineHeight
	x := logAxis(low, high, margin+labelWidth(names)+margin, width-valueRoom)

	c := newCanvas(d.Title, bottom+axisRoom)
	for _, tick := range x.ticks {
		c.line(x.at(tick), plotTop, x.at(tick), float64(bottom), rule)
		c.text(x.at(tick), float64(bottom+14), "middle", dim, d.Format(tick))
	}
	for i, row := range d.Rows {
		y := float64(plotTop + i*lineHeight + lineHeight/2)
		c.text(x.from-10, y, "end", ink, shorten(row.Name, maxLabel))
		c.line(x.from, y, x.at(row.Low), y, rule)
		c.line(x.at(row.Low), y, x.at(row.High), y, color(row.Group))
		if row.Bar[1] > 0 {
			c.bar(x.at(row.Bar[0]), x.at(row.Bar[1]), y, color(row.Group))
		}
		c.dot(x.at(row.Center), y, color(row.Group), row.Name+": "+d.Format(row.Center))
		c.text(x.at(row.High)+8, y, "start", ink, d.Format(row.Center))
	}
	return c.finish()
}

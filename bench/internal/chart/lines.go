package chart

import (
	"cmp"
	"fmt"
	"math"
)

// Lines is a chart of values against a whole number, with a bar for each interval.
type Lines struct {
	Title  string
	XLabel string
	Format func(float64) string // of a value
	Log    bool                 // whether values go on a logarithmic scale
	Series []Series             // at least one, each with a point
}

// A Series is one line.
type Series struct {
	Name   string
	Points []Point // from left to right
	Guide  bool    // drawn dashed and without dots, as it is not a measurement
}

// A Point is a value at X.
type Point struct {
	X int
	Value
}

// SVG draws the chart.
func (l Lines) SVG() string {
	const left, axisRoom, legendGap, swatch = 84, 52, 20, 24
	names := make([]string, len(l.Series))
	for i, s := range l.Series {
		names[i] = s.Name
	}
	height := max(380, plotTop+len(l.Series)*lineHeight+margin)
	legend := width - margin - labelWidth(names) - swatch
	x, y := l.axes(left, legend-legendGap, float64(height-axisRoom))

	c := newCanvas(l.Title, height)
	for _, tick := range y.ticks {
		c.line(x.from, y.at(tick), x.to, y.at(tick), rule)
		c.text(x.from-10, y.at(tick), "end", dim, l.Format(tick))
	}
	for _, tick := range x.ticks {
		c.text(x.at(tick), y.from+16, "middle", dim, fmt.Sprint(tick))
	}
	c.text((x.from+x.to)/2, y.from+36, "middle", dim, l.XLabel)

	for i, s := range l.Series {
		stroke, style := color(i), fmt.Sprintf(`stroke-width="1.75" stroke-dasharray="%s"`, dashes(i))
		if s.Guide {
			stroke, style = dim, `stroke-dasharray="4 4"`
		}
		row := float64(plotTop + i*lineHeight)
		path := fmt.Sprintf("M%.1f %.1fh%d", legend, row, swatch-6)
		verb := 'M'
		for _, p := range s.Points {
			path += fmt.Sprintf("%c%.1f %.1f", verb, x.at(float64(p.X)), y.at(p.Center))
			verb = 'L'
		}
		fmt.Fprintf(c, `<path d="%s" fill="none" stroke="%s" %s/>`+"\n", path, stroke, style)
		c.text(legend+swatch, row, "start", ink, shorten(s.Name, maxLabel))
		if s.Guide {
			continue
		}
		for _, p := range s.Points {
			at := x.at(float64(p.X))
			c.line(at, y.at(p.Low), at, y.at(p.High), stroke)
			c.dot(at, y.at(p.Center), stroke, fmt.Sprintf("%s, %s = %d: %s", s.Name, l.XLabel, p.X, l.Format(p.Center)))
		}
	}
	return c.finish()
}

func (l Lines) axes(left, right, bottom float64) (x, y axis) {
	first, last, low, high := math.Inf(1), math.Inf(-1), math.Inf(1), 0.0
	for _, s := range l.Series {
		for _, p := range s.Points {
			first, last = min(first, float64(p.X)), max(last, float64(p.X))
			low, high = min(low, cmp.Or(p.Low, p.Center)), max(high, p.High)
		}
	}
	x = linearAxis(first, last, left, right)
	if l.Log {
		return x, logAxis(low, high, bottom, plotTop)
	}
	return x, linearAxis(0, high, bottom, plotTop)
}

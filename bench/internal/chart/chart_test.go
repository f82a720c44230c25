package chart

import (
	"encoding/xml"
	"math"
	"testing"
)

type dot struct {
	X float64 `xml:"cx,attr"`
	Y float64 `xml:"cy,attr"`
}

func dotsOf(t *testing.T, svg string) []dot {
	t.Helper()
	var parsed struct {
		Dots []dot `xml:"circle"`
	}
	if err := xml.Unmarshal([]byte(svg), &parsed); err != nil {
		t.Fatal(err)
	}
	return parsed.Dots
}

func unnamed(float64) string { return "" }

func TestLinesPlaceGrowthOnAStraightLine(t *testing.T) {
	points := []Point{{8, Exactly(0.002)}, {9, Exactly(0.01)}, {10, Exactly(0.05)}}
	d := dotsOf(t, Lines{Title: "<&>", Format: unnamed, Log: true, Series: []Series{{Name: "<&>", Points: points}}}.SVG())
	if len(d) != 3 || d[0].X >= d[1].X || d[0].Y <= d[1].Y || math.Abs(d[0].Y-2*d[1].Y+d[2].Y) > 0.2 {
		t.Errorf("the dots %v do not rise evenly", d)
	}
}

func TestDotsStayInside(t *testing.T) {
	for _, values := range [][]float64{{1}, {1, 1}, {1e-9, 3e4}} {
		chart := Dots{Format: unnamed}
		for _, value := range values {
			chart.Rows = append(chart.Rows, Row{Name: "a name that is much too long to fit beside the chart", Value: Exactly(value)})
		}
		d := dotsOf(t, chart.SVG())
		if len(d) != len(values) || !(margin < d[0].X && d[0].X <= d[len(d)-1].X && d[len(d)-1].X < width-margin) {
			t.Errorf("%v gave the dots %v", values, d)
		}
	}
}

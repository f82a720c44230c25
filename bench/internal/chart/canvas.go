// Package chart draws line and dot charts as SVG that needs no script, font or
// other file.
package chart

import (
	"fmt"
	"html"
	"strings"
	"unicode/utf8"
)

const (
	width      = 760
	margin     = 16
	plotTop    = 48
	lineHeight = 20
	charWidth  = 7 // a generous mean, as the viewer picks the font

	ink  = "#1f2328"
	dim  = "#59636e"
	rule = "#e1e4e8"
)

// palette has the colors of Okabe and Ito, which color-blind readers can tell
// apart, with two darker ones in place of their yellow.
var palette = [...]string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#882255", "#999933"}

func color(series int) string { return palette[series%len(palette)] }

// dashes tell apart the lines that share a color.
func dashes(series int) string {
	patterns := [...]string{"none", "8 3", "2 2"}
	return patterns[series/len(palette)%len(patterns)]
}

// A Value is a measurement with its interval. High is above zero. On a
// logarithmic axis, a zero is drawn at the axis's low end.
type Value struct {
	Center, Low, High float64
}

// Exactly returns a value that has no interval.
func Exactly(x float64) Value { return Value{x, x, x} }

type canvas struct{ strings.Builder }

// newCanvas has its own background, so that it can be read on a dark page.
func newCanvas(title string, height int) *canvas {
	c := new(canvas)
	fmt.Fprintf(c, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[2]d" width="%[1]d" height="%[2]d" role="img" `+
		`font-family="system-ui,sans-serif" font-size="12">`+"\n", width, height)
	fmt.Fprintf(c, "<title>%s</title>\n"+`<rect width="100%%" height="100%%" rx="6" fill="#fff"/>`+"\n", html.EscapeString(title))
	fmt.Fprintf(c, `<text x="%d" y="26" font-size="14" font-weight="600" fill="%s">%s</text>`+"\n", margin, ink, html.EscapeString(shorten(title, 86)))
	return c
}

func (c *canvas) finish() string { return c.String() + "</svg>\n" }

func (c *canvas) text(x, y float64, anchor, fill, text string) {
	fmt.Fprintf(c, `<text x="%.1f" y="%.1f" dy=".35em" text-anchor="%s" fill="%s">%s</text>`+"\n", x, y, anchor, fill, html.EscapeString(text))
}

func (c *canvas) line(x1, y1, x2, y2 float64, stroke string) {
	fmt.Fprintf(c, `<path d="M%.1f %.1fL%.1f %.1f" stroke="%s"/>`+"\n", x1, y1, x2, y2, stroke)
}

// bar draws a thick line across.
func (c *canvas) bar(x1, x2, y float64, stroke string) {
	fmt.Fprintf(c, `<path d="M%.1f %.1fH%.1f" stroke="%s" stroke-width="10" opacity=".35"/>`+"\n", x1, y, x2, stroke)
}

// dot shows its tip under the pointer.
func (c *canvas) dot(x, y float64, fill, tip string) {
	fmt.Fprintf(c, `<circle cx="%.1f" cy="%.1f" r="3.5" fill="%s"><title>%s</title></circle>`+"\n", x, y, fill, html.EscapeString(tip))
}

const maxLabel = 32

// labelWidth returns the room for the longest of some labels, once shortened.
func labelWidth(labels []string) float64 {
	longest := 0
	for _, label := range labels {
		longest = max(longest, utf8.RuneCountInString(label))
	}
	return float64(min(longest, maxLabel) * charWidth)
}

// shorten cuts from the middle, since names tend to differ at their ends.
func shorten(text string, most int) string {
	runes := []rune(text)
	if len(runes) <= most {
		return text
	}
	return string(runes[:most/2]) + "…" + string(runes[len(runes)-(most-1)/2:])
}

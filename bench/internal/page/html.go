package page

import (
	_ "embed"
	"fmt"
	"html"
	"strings"
)

const (
	longCell     = 32 // a longer cell of words may wrap
	manySections = 4  // a page with more starts with links to them
)

//go:embed page.css
var styleSheet string

// HTML returns one file with the tables and the charts. It has no script, and
// loads nothing.
func (p *Page) HTML() string {
	var out strings.Builder
	fmt.Fprintf(&out, `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%[1]s</title>
<style>
%[2]s</style>
<h1>%[1]s</h1>
`, escapeHTML(p.title), styleSheet)
	for _, warning := range p.warnings {
		fmt.Fprintf(&out, "<p class=\"warning\">%s</p>\n", escapeHTML(warning))
	}
	if len(p.sections) > manySections {
		out.WriteString("<nav>\n")
		for i, s := range p.sections {
			fmt.Fprintf(&out, "<a href=\"#section-%d\">%s</a>\n", i+1, escapeHTML(s.heading))
		}
		out.WriteString("</nav>\n")
	}
	for i, s := range p.sections {
		fmt.Fprintf(&out, "<section id=\"section-%d\">\n", i+1)
		s.writeHTML(&out)
		out.WriteString("</section>\n")
	}
	return out.String() + "</html>\n"
}

func (s section) writeHTML(out *strings.Builder) {
	if s.heading != "" {
		fmt.Fprintf(out, "<h2>%s</h2>\n", escapeHTML(s.heading))
	}
	for _, paragraph := range s.paragraphs() {
		fmt.Fprintf(out, "<p>%s</p>\n", escapeHTML(paragraph))
	}
	for _, chart := range s.charts {
		fmt.Fprintf(out, "<figure>%s</figure>\n", printableLines(chart.svg))
	}
	if len(s.table.rows) == 0 {
		return
	}
	out.WriteString("<div class=\"table\"><table>\n")
	s.table.writeHTMLRow(out, "th", s.table.columns)
	for _, row := range s.table.rows {
		s.table.writeHTMLRow(out, "td", row)
	}
	out.WriteString("</table></div>\n")
}

func (t table) writeHTMLRow(out *strings.Builder, tag string, cells []string) {
	out.WriteString("<tr>")
	for i, cell := range cells {
		class := ""
		switch {
		case i >= t.labels:
			class = ` class="n"`
		case len(cell) > longCell && strings.Contains(cell, " "):
			class = ` class="long"`
		}
		fmt.Fprintf(out, "<%[1]s%[2]s>%[3]s</%[1]s>", tag, class, escapeHTML(cell))
	}
	out.WriteString("</tr>\n")
}

func escapeHTML(text string) string { return html.EscapeString(printable(text)) }

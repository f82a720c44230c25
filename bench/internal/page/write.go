package page

import (
	"fmt"
	"html"
	"strings"
	"text/tabwriter"
)

// Text returns the tables for a terminal, and last, where they are seen, the warnings.
func (p *Page) Text() string {
	var out strings.Builder
	for _, s := range p.sections {
		if len(s.table.rows)+len(s.lines) == 0 {
			continue
		}
		if s.heading != "" {
			fmt.Fprintf(&out, "\n%s\n\n", printable(s.heading))
		}
		for _, line := range s.lines {
			fmt.Fprintln(&out, printable(line))
		}
		if len(s.table.rows) == 0 {
			continue
		}
		var block strings.Builder
		aligned := tabwriter.NewWriter(&block, 0, 0, 2, ' ', 0)
		for _, row := range append([][]string{s.table.columns}, s.table.rows...) {
			fmt.Fprintln(aligned, " ", joinCells(row, printable, "\t"))
		}
		aligned.Flush()
		for line := range strings.Lines(block.String()) {
			fmt.Fprintln(&out, strings.TrimRight(line, " \n"))
		}
	}
	for _, warning := range p.warnings {
		fmt.Fprintf(&out, "\nWarning: %s\n", printable(warning))
	}
	return strings.TrimPrefix(out.String(), "\n")
}

func joinCells(cells []string, escape func(string) string, separator string) string {
	escaped := make([]string, len(cells))
	for i, cell := range cells {
		escaped[i] = escape(cell)
	}
	return strings.Join(escaped, separator)
}

// Markdown returns the tables in GitHub's dialect.
func (p *Page) Markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "# %s\n", escapeMarkdown(p.title))
	for _, warning := range p.warnings {
		fmt.Fprintf(&out, "\n> **Warning:** %s\n", escapeMarkdown(warning))
	}
	for _, s := range p.sections {
		t := s.table
		if len(t.rows)+len(s.lines) == 0 {
			continue
		}
		if s.heading != "" {
			fmt.Fprintf(&out, "\n## %s\n", escapeMarkdown(s.heading))
		}
		for _, paragraph := range s.paragraphs() {
			fmt.Fprintf(&out, "\n%s\n", escapeMarkdown(paragraph))
		}
		if len(t.rows) == 0 {
			continue
		}
		fmt.Fprintf(&out, "\n| %s |\n", joinCells(t.columns, escapeMarkdown, " | "))
		fmt.Fprintf(&out, "|%s%s\n", strings.Repeat("---|", t.labels), strings.Repeat("--:|", len(t.columns)-t.labels))
		for _, row := range t.rows {
			fmt.Fprintf(&out, "| %s |\n", joinCells(row, escapeMarkdown, " | "))
		}
	}
	return out.String()
}

func escapeMarkdown(text string) string {
	var out strings.Builder
	for _, r := range printable(text) {
		switch {
		case strings.ContainsRune("<>&", r):
			out.WriteString(html.EscapeString(string(r)))
		case strings.ContainsRune("\\`*_[]|~#$", r):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

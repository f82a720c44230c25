// Package page lays reports and comparisons out as tables and charts, and
// writes those as text, Markdown or HTML.
package page

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A Page holds plain text, which each writer escapes in its own way.
type Page struct {
	title    string
	warnings []string
	sections []section
}

type section struct {
	heading string
	note    string   // on how to read it, which a terminal is spared
	lines   []string // findings that need no table
	table   table
	charts  []figure
}

func (s section) paragraphs() []string {
	if s.note == "" {
		return s.lines
	}
	return append([]string{s.note}, s.lines...)
}

type table struct {
	columns []string
	labels  int // how many columns, from the left, hold words and not figures
	rows    [][]string
}

func (t *table) add(cells ...string) { t.rows = append(t.rows, cells) }

// withoutEmptyColumns leaves out the figures that no row has.
func (t table) withoutEmptyColumns() table {
	kept := table{labels: t.labels, rows: make([][]string, len(t.rows))}
	for i, heading := range t.columns {
		isFilled := slices.ContainsFunc(t.rows, func(row []string) bool { return row[i] != "" })
		if i >= t.labels && !isFilled {
			continue
		}
		kept.columns = append(kept.columns, heading)
		for r, row := range t.rows {
			kept.rows[r] = append(kept.rows[r], row[i])
		}
	}
	return kept
}

type figure struct {
	name string
	svg  string
}

// add leaves out what has nothing to show.
func (p *Page) add(sections ...section) {
	for _, s := range sections {
		if len(s.table.rows)+len(s.lines)+len(s.charts) > 0 {
			s.table = s.table.withoutEmptyColumns()
			p.sections = append(p.sections, s)
		}
	}
}

// SVG returns the first chart of the given name. For "" it takes the most
// telling name that has one.
func (p *Page) SVG(name string) (string, error) {
	var charts []figure
	for _, s := range p.sections {
		charts = append(charts, s.charts...)
	}
	for _, known := range []string{peersChart, queensChart, heuristicsChart, threadsChart, nodesChart, effortChart, projectionsChart} {
		i := slices.IndexFunc(charts, func(chart figure) bool { return chart.name == known })
		if i >= 0 && (name == "" || name == known) {
			return printableLines(charts[i].svg), nil
		}
	}
	return "", fmt.Errorf("there are no cases for a %s", strings.TrimSpace(name+" chart"))
}

// printable replaces what could break a line, steer a terminal or spoil XML.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, text)
}

func printableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = printable(line)
	}
	return strings.Join(lines, "\n")
}

package draw

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/qtally/qtally/bitboard/sudoku"
)

// WriteSudokuSVG writes one image of the grids, in reading order, with the
// givens in bold.
func WriteSudokuSVG(w io.Writer, grids []Sudoku) error {
	pitch := sudoku.MinSize + 1
	for _, grid := range grids {
		pitch = max(pitch, grid.size()+1)
	}
	across, down := arrange(len(grids))
	// Viewers draw tiny fonts badly, so this image is measured in pixels.
	const square = pixelsPerSquare
	width, height := (across*pitch+1)*square, (down*pitch+1)*square

	// A failed write to out makes every later one fail, and Flush report it.
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="14" text-anchor="middle">`+"\n", width, height)
	out.WriteString(`<title>Sudoku</title><rect width="100%" height="100%" fill="#fff"/>` + "\n")
	for i, grid := range grids {
		fmt.Fprintf(out, `<g transform="translate(%d %d)">`, (1+i%across*pitch)*square, (1+i/across*pitch)*square)
		if grid.Solution == nil {
			fmt.Fprintf(out, `<text x="%d" y="%[1]d">%s</text>`, (pitch-1)*square/2, html.EscapeString(grid.Caption))
		} else {
			grid.writeSVG(out)
		}
		out.WriteString("</g>\n")
	}
	out.WriteString("</svg>\n")
	return out.Flush()
}

func (s *Sudoku) writeSVG(out *bufio.Writer) {
	const square, baseline = pixelsPerSquare, 17
	size := s.size()
	s.writeRules(out)
	out.WriteString(`<path d="`)
	for line := range size + 1 {
		fmt.Fprintf(out, "M0 %dh%dM%[1]d 0v%[2]d", line*square, size*square)
	}
	out.WriteString(`" stroke="#bbb"/>`)
	s.writeBorders(out)
	for i, digit := range s.Solution {
		style := `fill="#1d4f91"`
		if givens := s.Puzzle.Cells; len(givens) > 0 && givens[i] != 0 {
			style = `font-weight="bold"`
		}
		fmt.Fprintf(out, `<text x="%d" y="%d" %s>%s</text>`, i%size*square+square/2, i/size*square+baseline, style, html.EscapeString(s.Symbols[digit-1]))
	}
}

// writeBorders draws the frame, and the edges of the boxes or regions.
func (s *Sudoku) writeBorders(out *bufio.Writer) {
	const square = pixelsPerSquare
	size := s.size()
	fmt.Fprintf(out, `<path d="M0 0h%dv%[1]dH0z`, size*square)
	for cell := range s.Solution {
		x, y := cell%size*square, cell/size*square
		if x > 0 && s.isBorder(cell-1, cell) {
			fmt.Fprintf(out, "M%d %dv%d", x, y, square)
		}
		if y > 0 && s.isBorder(cell-size, cell) {
			fmt.Fprintf(out, "M%d %dh%d", x, y, square)
		}
	}
	out.WriteString(`" fill="none" stroke="#000" stroke-width="2" stroke-linecap="square"/>`)
}

// writeRules shades the windows, draws the diagonals, and names all the rules
// below the grid.
func (s *Sudoku) writeRules(out *bufio.Writer) {
	const square = pixelsPerSquare
	rules, side := s.Puzzle.Rules, s.size()*square
	if rules&sudoku.Windoku != 0 {
		for window := range 4 {
			fmt.Fprintf(out, `<rect x="%d" y="%d" width="%d" height="%[3]d" fill="#e4e9f0"/>`, (1+window%2*4)*square, (1+window/2*4)*square, 3*square)
		}
	}
	if rules&sudoku.Diagonal != 0 {
		fmt.Fprintf(out, `<path d="M0 0L%d %[1]dM0 %[1]dL%[1]d 0" stroke="#c5cfdd" stroke-width="2"/>`, side)
	}
	if rules != 0 {
		fmt.Fprintf(out, `<text x="%d" y="%d" font-size="9">%s</text>`, side/2, side+square/2, strings.ReplaceAll(rules.String(), ",", ", "))
	}
}

package draw

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"math"
	"strings"

	"github.com/qtally/qtally/bitboard/sudoku"
)

// A Sudoku is a solution, and how to write it.
type Sudoku struct {
	Box      sudoku.Box
	Symbols  []string // for the digits from 1 up; the last is the longest
	Solution []uint8
	Givens   []uint8 // may be nil
	Caption  string  // what an image shows if there is no solution
}

func (s *Sudoku) symbolWidth() int { return len(s.Symbols[len(s.Symbols)-1]) }

// AppendLine appends the solution on one line, without a newline. Spaces part
// the cells if a symbol has several characters.
func (s *Sudoku) AppendLine(text []byte) []byte {
	if s.Symbols[0] == "1" && len(s.Symbols) <= 9 {
		start := len(text)
		text = append(text, s.Solution...)
		for i := range text[start:] {
			text[start+i] += '0'
		}
		return text
	}
	for i, digit := range s.Solution {
		if i > 0 && s.symbolWidth() > 1 {
			text = append(text, ' ')
		}
		text = append(text, s.Symbols[digit-1]...)
	}
	return text
}

// AppendGrid appends the solution in rows, with rulers between the boxes,
// and without the last newline.
func (s *Sudoku) AppendGrid(text []byte) []byte {
	size, width := s.Box.Size(), s.symbolWidth()
	dashes := strings.Repeat("-", s.Box.Cols*(width+1)-1)
	ruler := "\n" + strings.Repeat(dashes+"-+-", s.Box.Rows-1) + dashes + "\n"
	for i, digit := range s.Solution {
		switch {
		case i == 0:
		case i%(size*s.Box.Rows) == 0:
			text = append(text, ruler...)
		case i%size == 0:
			text = append(text, '\n')
		case i%s.Box.Cols == 0:
			text = append(text, " | "...)
		default:
			text = append(text, ' ')
		}
		symbol := s.Symbols[digit-1]
		text = append(append(text, " "[:width-len(symbol)]...), symbol...)
	}
	return text
}

// WriteSudokuSVG writes one image of the grids, in reading order, with the
// givens in bold.
func WriteSudokuSVG(w io.Writer, grids []Sudoku) error {
	pitch := sudoku.MinSize + 1
	for _, grid := range grids {
		pitch = max(pitch, grid.Box.Size()+1)
	}
	across := min(max(1, int(math.Ceil(math.Sqrt(float64(len(grids)))))), maxBoardsAcross)
	down := (len(grids) + across - 1) / across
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
	size := s.Box.Size()
	rule := func(rows, cols int, style string) {
		out.WriteString(`<path d="`)
		for row := 0; row <= size; row += rows {
			fmt.Fprintf(out, "M0 %dh%d", row*square, size*square)
		}
		for col := 0; col <= size; col += cols {
			fmt.Fprintf(out, "M%d 0v%d", col*square, size*square)
		}
		fmt.Fprintf(out, `" %s/>`, style)
	}
	rule(1, 1, `stroke="#bbb"`)
	rule(s.Box.Rows, s.Box.Cols, `stroke="#000" stroke-width="2" stroke-linecap="square"`)
	for i, digit := range s.Solution {
		style := `fill="#1d4f91"`
		if len(s.Givens) > 0 && s.Givens[i] != 0 {
			style = `font-weight="bold"`
		}
		fmt.Fprintf(out, `<text x="%d" y="%d" %s>%s</text>`, i%size*square+square/2, i/size*square+baseline, style, html.EscapeString(s.Symbols[digit-1]))
	}
}

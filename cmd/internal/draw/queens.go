// Package draw renders solutions as text and as SVG.
//
// A queens solution holds the column of the queen in each row.
package draw

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/qtally/qtally/bitboard/queens"
)

// QueensColumns returns a solution as numbers on a line, without a newline.
func QueensColumns(solution []int) string {
	text := make([]byte, 0, 4*len(solution))
	for row, col := range solution {
		if row > 0 {
			text = append(text, ' ')
		}
		text = strconv.AppendInt(text, int64(col), 10)
	}
	return string(text)
}

// QueensPicture returns a solution in the form that [queens.ReadBoard] reads,
// without the last newline.
func QueensPicture(board queens.Board, solution []int) string {
	stride := board.N + 1
	text := bytes.Repeat([]byte{'.'}, board.N*stride)
	for _, square := range board.Blocked {
		text[square.Row*stride+square.Col] = 'X'
	}
	for row, col := range solution {
		text[row*stride+col] = 'Q'
		text[row*stride+board.N] = '\n'
	}
	return string(bytes.TrimSuffix(text, []byte{'\n'}))
}

// An image is measured in squares, and has a gap of one around each board.
const (
	pixelsPerSquare = 24
	maxBoardsAcross = 10
)

// arrange returns the shape of an image of so many boards: square, until that is too wide.
func arrange(boards int) (across, down int) {
	across = min(max(1, int(math.Ceil(math.Sqrt(float64(boards))))), maxBoardsAcross)
	return across, (boards + across - 1) / across
}

// The queen is a path, since a viewer may have no font with chess pieces.
const queensDefinitions = `<defs>
<pattern id="checks" width="2" height="2" patternUnits="userSpaceOnUse"><path d="M0 0h2v2h-2z" fill="#f0d9b5"/><path d="M1 0h1v1h-2v1h1z" fill="#b58863"/></pattern>
<path id="queen" d="M.24 .7L.1 .26L.34 .48L.5 .12L.66 .48L.9 .26L.76 .7zM.24 .76h.52v.1h-.52z"/>
<path id="block" d="M.25 .25l.5 .5m0 -.5l-.5 .5" stroke="#a61c1c" stroke-width=".1"/>
<g id="board">
<rect width="%[1]d" height="%[1]d" fill="url(#checks)" stroke="#5c4033" stroke-width=".06"/>
`

// QueensSVG returns an image of a solution, without the last newline.
func QueensSVG(board queens.Board, solution []int) string {
	var image strings.Builder
	_ = WriteQueensSVG(&image, board, [][]int{solution}) // a Builder never fails
	return strings.TrimSuffix(image.String(), "\n")
}

// WriteQueensSVG writes one image of the solutions, in reading order.
func WriteQueensSVG(w io.Writer, board queens.Board, solutions [][]int) error {
	across, down := arrange(len(solutions))
	pitch := board.N + 1
	width, height := across*pitch+1, down*pitch+1

	// A failed write to out makes every later one fail, and Flush report it.
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d">`+"\n",
		width*pixelsPerSquare, height*pixelsPerSquare, width, height)
	fmt.Fprintf(out, "<title>%d queens</title>\n", board.N)
	fmt.Fprintf(out, queensDefinitions, board.N)
	for _, square := range board.Blocked {
		fmt.Fprintf(out, `<use href="#block" x="%d" y="%d"/>`+"\n", square.Col, square.Row)
	}
	out.WriteString("</g>\n</defs>\n")
	for i, solution := range solutions {
		fmt.Fprintf(out, `<g transform="translate(%d %d)"><title>%s</title><use href="#board"/>`,
			1+i%across*pitch, 1+i/across*pitch, QueensColumns(solution))
		for row, col := range solution {
			fmt.Fprintf(out, `<use href="#queen" x="%d" y="%d"/>`, col, row)
		}
		out.WriteString("</g>\n")
	}
	out.WriteString("</svg>\n")
	return out.Flush()
}

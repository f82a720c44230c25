package main

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/cmd/internal/console"
	"github.com/qtally/qtally/cmd/internal/draw"
)

const (
	formatLine = "line"
	formatGrid = "grid"
)

// An SVG image states its size first, so its grids wait in memory. Viewers
// struggle with more than this anyway.
const maxDrawnCells = 2000 * 81

// A sudokuPage gathers answers in their format, since taking the console's lock
// for each would cost more than printing it.
type sudokuPage struct {
	console *console.Console
	format  string
	text    []byte
	started bool // whether a grid would need a blank line before it

	grids []draw.Sudoku
	cells int // in those
}

func (p *sudokuPage) addWord(word string) error {
	if p.format == formatSVG {
		return p.draw(draw.Sudoku{Caption: word})
	}
	p.separate()
	p.text = append(append(p.text, word...), '\n')
	return nil
}

func (p *sudokuPage) addSolution(grid *draw.Sudoku) error {
	p.separate()
	switch p.format {
	case formatSVG:
		return p.draw(*grid)
	case formatGrid:
		p.text = append(grid.AppendGrid(p.text), '\n')
	default:
		p.text = append(grid.AppendLine(p.text), '\n')
	}
	return nil
}

func (p *sudokuPage) addPuzzle(puzzle sudoku.Puzzle, symbols []string) {
	p.text = append(sudoku.AppendLine(p.text, puzzle, symbols), '\n')
}

func (p *sudokuPage) addJSON(result sudokuResult) error {
	object, err := json.Marshal(result)
	p.text = append(append(p.text, object...), '\n')
	return err
}

// A sudokuResult is a struct that embeds a sudokuSubject.
type sudokuResult interface{ aboutSudoku() }

func (sudokuSubject) aboutSudoku() {}

func (p *sudokuPage) separate() {
	if p.format == formatGrid && p.started {
		p.text = append(p.text, '\n')
	}
	p.started = true
}

func (p *sudokuPage) draw(grid draw.Sudoku) error {
	p.cells += max(len(grid.Solution), 81)
	if p.cells > maxDrawnCells {
		return fmt.Errorf("too many grids for one image: draw at most %d", len(p.grids))
	}
	grid.Solution, grid.Puzzle = slices.Clone(grid.Solution), grid.Puzzle.Clone()
	p.grids = append(p.grids, grid)
	return nil
}

// send passes the text so far to the console.
func (p *sudokuPage) send() error {
	if len(p.text) == 0 {
		return nil
	}
	_, err := p.console.Write(p.text)
	p.text = p.text[:0]
	return err
}

// close writes what is left. An image without any solution gives way to words.
func (p *sudokuPage) close() error {
	if p.cells > maxDrawnCells {
		return nil
	}
	if slices.ContainsFunc(p.grids, func(grid draw.Sudoku) bool { return grid.Solution != nil }) {
		return draw.WriteSudokuSVG(p.console, p.grids)
	}
	for _, grid := range p.grids {
		p.text = append(append(p.text, grid.Caption...), '\n')
	}
	return p.send()
}

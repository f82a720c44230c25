package problem

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/cmd/internal/cli"
)

// SudokuFlags say how to read puzzles, and what holds for all of them.
type SudokuFlags struct {
	Box     sudoku.Box
	Rules   sudoku.Rules
	Regions []uint8
	Form    string
}

// Register adds all the flags to a command.
func (f *SudokuFlags) Register(cmd *cobra.Command) {
	cmd.Flags().Var(cli.Value(&f.Box, parseBox), "box", "boxes have `RxC` cells (default the most nearly square, with R <= C)")
	f.RegisterVariant(cmd)
	cli.OptionalChoiceVar(cmd, &f.Form, "form", "read the files as the form `NAME`, with no guess at another", sudoku.Forms()...)
}

// RegisterVariant adds only --rule and --regions.
func (f *SudokuFlags) RegisterVariant(cmd *cobra.Command) {
	cmd.Flags().Func("rule", "add the rules of these `NAMES`: diagonal, windoku, disjoint, anti-knight, anti-king", func(names string) error {
		rules, err := sudoku.ParseRules(names)
		f.Rules |= rules
		return err
	})
	cmd.Flags().Func("regions", "put regions in place of the boxes; `MAP` is a label for each cell, or a file of them", func(arg string) (err error) {
		f.Regions, err = readRegions(arg)
		return err
	})
}

// Check refuses flags that no puzzle could meet under the algorithm.
func (f *SudokuFlags) Check(algorithm sudoku.Algorithm) error {
	if f.Regions != nil && f.Box != (sudoku.Box{}) {
		return cli.Usage(errors.New("--regions cannot be used with --box"))
	}
	cells := cmp.Or(len(f.Regions), f.Box.Size()*f.Box.Size(), 9*9)
	return cli.Usage(algorithm.Check(sudoku.Puzzle{Box: f.Box, Cells: make([]uint8, cells), Rules: f.Rules, Regions: f.Regions}))
}

// ReadOptions returns the options that apply the flags.
func (f *SudokuFlags) ReadOptions() sudoku.ReadOptions {
	return sudoku.ReadOptions{Box: f.Box, Rules: f.Rules, Regions: f.Regions, Form: f.Form}
}

// Obstacle says why a puzzle has no solution, if that is plain. If only its default
// boxes are to blame, it names those that the givens fit.
func (f *SudokuFlags) Obstacle(p sudoku.Puzzle) string {
	reason := p.Obstacle()
	size := p.Box.Size()
	if usual, _ := sudoku.DefaultBox(size); reason == "" || f.Box != (sudoku.Box{}) || p.Box != usual || len(p.Regions) != 0 {
		return reason
	}
	var fitting []string
	for rows := 2; rows <= size/2; rows++ {
		p.Box = sudoku.Box{Rows: rows, Cols: size / rows}
		if p.Box.Size() == size && p.Obstacle() == "" {
			fitting = append(fitting, "--box "+p.Box.String())
		}
	}
	if fitting == nil {
		return reason
	}
	return reason + "; the givens fit " + strings.Join(fitting, " or ")
}

func parseBox(text string) (sudoku.Box, error) {
	rowsText, colsText, _ := strings.Cut(strings.ToLower(text), "x")
	rows, rowsErr := strconv.Atoi(rowsText)
	cols, colsErr := strconv.Atoi(colsText)
	if rowsErr != nil || colsErr != nil || min(rows, cols) < 2 {
		return sudoku.Box{}, errors.New("want the rows and columns of a box, each at least 2, such as 2x3")
	}
	box := sudoku.Box{Rows: rows, Cols: cols}
	return box, box.Validate()
}

// readRegions takes a map, or the name of a file that holds one.
func readRegions(arg string) (regions []uint8, err error) {
	const maxBytes = 1 << 20 // far more than any map needs
	if _, missing := os.Stat(arg); missing != nil {
		regions, err = sudoku.ParseRegions(arg)
		if err != nil && strings.ContainsAny(arg, `./\`) {
			err = fmt.Errorf("no file has that name, and %w", err)
		}
		return regions, err
	}
	err = cli.ReadFile(arg, func(r io.Reader) error {
		text, err := io.ReadAll(transform.NewReader(io.LimitReader(r, maxBytes), unicode.BOMOverride(transform.Nop)))
		if err == nil {
			regions, err = sudoku.ParseRegions(string(text))
		}
		return err
	})
	return regions, err
}

package output

import (
	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/dlx"
)

// A Board starts the JSON object of a result about queens.
type Board struct {
	N      int    `json:"n"`
	RowSet string `json:"rowset,omitempty"` // in lowercase hexadecimal
	Unique bool   `json:"unique,omitempty"`
}

// Turns are the counts that a count of unique queens solutions is made from.
// The zero value adds nothing to a JSON object.
type Turns struct {
	Total       string `json:"total,omitempty"`
	HalfTurn    string `json:"half_turn,omitempty"`
	QuarterTurn string `json:"quarter_turn,omitempty"`
}

// NewTurns returns the turns of a result, if it has them.
func NewTurns(r queens.Result) Turns {
	if r.Total == nil {
		return Turns{}
	}
	return Turns{r.Total.String(), r.HalfTurn.String(), r.QuarterTurn.String()}
}

// A Cover starts the JSON object of a result about an exact cover.
type Cover struct {
	Items   int `json:"items"`
	Options int `json:"options"`
}

// NewCover describes a problem.
func NewCover(p *dlx.Problem) Cover { return Cover{p.NumItems(), p.NumOptions()} }

// A Layout has the JSON keys that say which cells of a Sudoku must differ.
type Layout struct {
	Box     string `json:"box,omitempty"`
	Regions string `json:"regions,omitempty"`
	Rules   string `json:"rules,omitempty"`
}

// NewLayout describes a puzzle whose box is filled in.
func NewLayout(p *sudoku.Puzzle) Layout {
	if len(p.Regions) != 0 {
		return Layout{Regions: sudoku.FormatRegions(p.Regions), Rules: p.Rules.String()}
	}
	return Layout{Box: p.Box.String(), Rules: p.Rules.String()}
}

// Clues returns a puzzle as a line without its [Layout]. The symbols are as for
// [sudoku.AppendLine].
func Clues(p *sudoku.Puzzle, symbols []string) string {
	return string(sudoku.AppendLine(nil, sudoku.Puzzle{Cells: p.Cells, Candidates: p.Candidates}, symbols))
}

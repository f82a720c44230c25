// Package problem reads boards, puzzles and exact covers from a command line.
package problem

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/output"
)

// BoardFlags, with the size argument, say which boards to solve.
type BoardFlags struct {
	Unique bool

	placed, blocked squareList
	file            string  // a path, or "" for none
	whites          *uint32 // the row set, or nil for none
}

// Register adds the flags to a command.
func (f *BoardFlags) Register(cmd *cobra.Command) {
	cmd.SetFlagErrorFunc(explainNegativeSize)
	flags := cmd.Flags()
	flags.Var(&f.placed, "place", "put a queen on a square, given as ROW,COL or as in chess (c1); may repeat")
	flags.Var(&f.blocked, "block", "keep queens off a square; may repeat")
	flags.Var(cli.Value(&f.file, func(path string) (string, error) {
		switch {
		case path == "":
			return "", errors.New("want the name of a file, or - for stdin")
		case f.file != "":
			return "", errors.New("want one board file only")
		}
		return path, nil
	}), "board", "read a picture (Q placed, X blocked, . free), JSON, FEN or CSPLib .param from `FILE`, or - for stdin")
	flags.Var(cli.Value(&f.whites, parseRowSet), "rowset", "put white queens (row + column even) in just the rows of the mask `HEX`; bit 0 is row 0")
	flags.BoolVar(&f.Unique, "unique", false, "take rotations and reflections as one solution (open boards only)")
}

// Check refuses flags that contradict each other.
func (f *BoardFlags) Check(cmd *cobra.Command) error {
	return cli.Excludes(cmd, "unique", "place", "block", "rowset")
}

func parseRowSet(text string) (*uint32, error) {
	whites, err := strconv.ParseUint(strings.TrimPrefix(strings.ToLower(text), "0x"), 16, queens.MaxN)
	if err != nil {
		return nil, fmt.Errorf("want a hexadecimal mask of at most %d bits, one for each row, such as 58b", queens.MaxN)
	}
	return new(uint32(whites)), nil
}

// Subject describes one of the boards for a result.
func (f *BoardFlags) Subject(board queens.Board) output.Board {
	subject := output.Board{N: board.N, Unique: f.Unique}
	if f.whites != nil {
		subject.RowSet = fmt.Sprintf("%x", *f.whites)
	}
	return subject
}

// Sizes is the size argument. The zero value stands for none.
type Sizes struct {
	from, to       int
	given, IsRange bool
}

// Sizes reads the arguments.
func (f *BoardFlags) Sizes(args []string) (Sizes, error) {
	switch {
	case len(args) == 1:
		sizes, err := parseSizes(args[0])
		if sizes.IsRange && f.whites != nil {
			return Sizes{}, cli.Usage(errors.New("--rowset names the rows of one board: want one size, not a range"))
		}
		return sizes, err
	case len(args) > 1:
		return Sizes{}, cli.Usage(fmt.Errorf("unexpected argument %q: want one size, or a range such as 4..10", args[1]))
	case f.file == "":
		return Sizes{}, cli.Usage(errors.New("no board: give a size such as 8, a range such as 4..10, or --board FILE"))
	}
	return Sizes{}, nil
}

func parseSizes(arg string) (Sizes, error) {
	from, to, ok := cli.Range(arg, "..", queens.MaxSize)
	switch {
	case !ok:
		return Sizes{}, badSize(arg)
	case from > to:
		return Sizes{}, cli.Usage(fmt.Errorf("the range %s runs backwards: want %d..%d", arg, to, from))
	}
	return Sizes{from: from, to: to, given: true, IsRange: strings.Contains(arg, "..")}, nil
}

func badSize(arg string) error {
	return cli.Usage(fmt.Errorf("invalid board size %q: want a whole number from 0 to %d, or a range such as 4..10", arg, queens.MaxSize))
}

// explainNegativeSize rewords the error for "queens -1", which the flag parser
// takes for an unknown flag.
func explainNegativeSize(_ *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if rest := unknown.GetSpecifiedShortnames(); strings.IndexAny(rest, "0123456789") == 0 {
			return badSize("-" + rest)
		}
	}
	return err
}

// Boards returns every board at once, so that a bad one is refused before any
// is counted.
func (f *BoardFlags) Boards(sizes Sizes) ([]queens.Board, error) {
	var read queens.Board
	if f.file != "" {
		err := cli.ReadFile(f.file, func(r io.Reader) (err error) {
			read, err = queens.ReadBoard(r)
			return err
		})
		switch {
		case err != nil:
			return nil, err
		case sizes.given && (sizes.from != read.N || sizes.to != read.N):
			return nil, cli.Usage(fmt.Errorf("the file's board has size %d: give that size, or none", read.N))
		case f.Unique && len(read.Placed)+len(read.Blocked) > 0:
			return nil, cli.Usage(errors.New("--unique needs an open board, but the file has queens or blocked squares"))
		}
		sizes.from, sizes.to = read.N, read.N
	}
	var boards []queens.Board
	for n := sizes.from; n <= sizes.to; n++ {
		board, err := f.addTo(queens.Board{N: n, Placed: read.Placed, Blocked: read.Blocked})
		if err != nil {
			return nil, cli.Usage(err)
		}
		boards = append(boards, board)
	}
	return boards, nil
}

// addTo returns the board with the squares and the row set of the flags.
func (f *BoardFlags) addTo(board queens.Board) (_ queens.Board, err error) {
	board.Placed, err = f.placed.appendTo(board.Placed, board.N)
	if err != nil {
		return board, fmt.Errorf("--place %w", err)
	}
	board.Blocked, err = f.blocked.appendTo(board.Blocked, board.N)
	if err != nil {
		return board, fmt.Errorf("--block %w", err)
	}
	if f.whites != nil {
		return board.WithRowSet(*f.whites)
	}
	return board, nil
}

// Board returns the one board of a long run.
func (f *BoardFlags) Board(args []string) (queens.Board, error) {
	sizes, err := f.Sizes(args)
	if err != nil {
		return queens.Board{}, err
	}
	if sizes.IsRange {
		return queens.Board{}, cli.Usage(errors.New("a ledger keeps one count: want one size, not a range"))
	}
	boards, err := f.Boards(sizes)
	if err != nil {
		return queens.Board{}, err
	}
	if n := boards[0].N; n > queens.MaxLargeN {
		return queens.Board{}, cli.Usage(fmt.Errorf("a ledger takes boards up to size %d, not %d", queens.MaxLargeN, n))
	}
	return boards[0], CheckCountable(boards[0])
}

// CheckCountable refuses the full count of a board that is too large.
func CheckCountable(board queens.Board) error {
	if board.N > queens.MaxN && len(board.Placed)+len(board.Blocked) == 0 {
		return cli.Usage(fmt.Errorf("an open board of size %d has too many solutions to count: want a size from 0 to %d; "+
			"up to %d, 'qtally queens' also takes --first, --list or --limit, and up to %d --estimate", board.N, queens.MaxN, queens.MaxSize, queens.MaxLargeN))
	}
	if board.IsRoomy() && board.Obstacle() == "" {
		return TooRoomy("a full count", "--first, --list or --limit")
	}
	return nil
}

// TooRoomy returns the error for something that a roomy board does not take.
func TooRoomy(asked, instead string) error {
	return cli.Usage(fmt.Errorf("the board has too many open squares for %s: want at most 65536, as on a board of size 256, or %s", asked, instead))
}

// A squareList is a flag that gains squares each time it is given. They stay
// text until the size is known, on which a chess square depends.
type squareList []string

func (l *squareList) String() string { return "" }
func (l *squareList) Type() string   { return "SQUARE" }

// Set takes one ROW,COL, or chess squares with commas or spaces between them.
func (l *squareList) Set(text string) error {
	if strings.ContainsFunc(text, unicode.IsLetter) {
		*l = append(*l, strings.Fields(strings.ReplaceAll(text, ",", " "))...)
	} else {
		*l = append(*l, text)
	}
	return nil
}

// appendTo appends the squares as they are on a board of size n.
func (l squareList) appendTo(squares []queens.Square, n int) ([]queens.Square, error) {
	for _, text := range l {
		square, err := queens.ParseSquare(text, n)
		if err != nil {
			return nil, err
		}
		squares = append(squares, square)
	}
	return squares, nil
}

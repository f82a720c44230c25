package forms

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// readFEN reads a position in Forsyth-Edwards Notation, such as
// "8/8/5Q2/8/8/8/8/8 w - - 0 1", bare or as the FEN tag of a PGN file.
func readFEN(text string) (board Board, err error) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		fields := strings.Fields(strings.Trim(strings.TrimPrefix(strings.TrimSpace(line), "[FEN"), ` "]`))
		switch {
		case len(fields) == 0:
			continue
		case board.N > 0:
			err = errors.New("more text follows the position; want one FEN, on one line")
		case !strings.Contains(fields[0], "/") || len(fields) > 1 && !strings.EqualFold(fields[1], "w") && !strings.EqualFold(fields[1], "b"):
			err = errors.New("a line with / is read as FEN, and this is none; want ranks without spaces, as in 4/Q3/4/4 w - - 0 1")
		default:
			// Whose move it is, and what follows that, mean nothing here.
			board, err = readRanks(strings.Split(strings.TrimSuffix(fields[0], "/"), "/"))
		}
		if err != nil {
			return Board{}, errorAt(number, "%v", err)
		}
	}
	return board, nil
}

// readRanks takes the top rank first.
func readRanks(ranks []string) (Board, error) {
	n := len(ranks)
	if n > MaxN {
		return Board{}, fmt.Errorf("the FEN has %d ranks; want at most %d", n, MaxN)
	}
	rows := make([]row, n)
	for i, rank := range ranks {
		if err := rows[i].addRank(rank, n); err != nil {
			return Board{}, fmt.Errorf("rank %d of the FEN%w", n-i, err)
		}
	}
	return boardOf(rows), nil
}

// addRank returns an error that continues a sentence about the rank.
func (r *row) addRank(rank string, n int) error {
	for rest := rank; rest != "" && len(r.squares) <= n; {
		symbol, size := utf8.DecodeRuneInString(rest)
		// A number is a run of free squares. Some programs write 11 for two of them,
		// which can mean nothing else on a board too small for a run of ten.
		if n >= 10 {
			size = max(size, len(rest)-len(strings.TrimLeft(rest, digits)))
		}
		token := rest[:size]
		rest = rest[size:]
		run := 0
		if unicode.IsDigit(symbol) {
			run, _ = strconv.Atoi(token) // too many digits give the largest int
		}
		switch {
		case run > 0:
			r.squares = append(r.squares, bytes.Repeat([]byte{free}, min(run, n+1))...)
		case strings.ContainsRune("KRBNPkrbnp", symbol):
			return fmt.Errorf(" has the piece %s, which might stop attacks or only take up its square; "+
				"want queens only, and X for a square that attacks pass through", token)
		case r.add(symbol) != nil:
			return fmt.Errorf(" has %.20q; want Q for a queen, X for a blocked square, or a number of free squares", token)
		}
	}
	if len(r.squares) != n {
		return fmt.Errorf(", %.40q, does not have %d squares; want as many squares in a rank as there are ranks", rank, n)
	}
	return nil
}

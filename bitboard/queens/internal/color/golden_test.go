package color

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/qtally/qtally/bitboard/queens/internal/terms"
	"github.com/qtally/qtally/bitboard/queens/internal/terms/termstest"
)

// Ledgers in use rely on what each part of a plan sums. If this test fails, the
// change needs a new version of the plan, not a new file.
func TestPlansNeverChange(t *testing.T) {
	termstest.ForEachPlan(t, func(t *testing.T, version terms.Version) {
		golden, err := os.ReadFile(fmt.Sprintf("testdata/plan%d.golden", version))
		must(t, err)
		for n := range termstest.Sized(terms.MaxSize, 22) + 1 {
			for _, shape := range []string{"open", "no-corners", "one-block"} {
				if line := planDigest(version, n, shape); !strings.Contains(string(golden), line+"\n") {
					t.Errorf("not in the golden file: %s", line)
				}
			}
		}
	})
}

// planDigest covers the tile and parts of every unit, the terms and weights of
// a few parts and, for a small board, every subtotal.
func planDigest(version terms.Version, n int, shape string) string {
	open := termstest.OpenBoard(n)
	if n > 1 && shape == "no-corners" {
		open[0] &^= 1 | 1<<(n-1)
		open[n-1] = open[0]
	} else if n > 1 && shape == "one-block" {
		open[0] &^= 2
	}
	e, digest, parts := testEngine(open, version, 1), sha256.New(), 0
	w := e.newWorker()
	var text []byte
	for unit, tile := range e.Units {
		c, count := &e.Classes[tile.Class], e.PartCount(unit)
		parts += count
		text = text[:0]
		for _, number := range []int{
			int(c.Rows[even][tile.Re.First]), int(c.Rows[even][tile.Re.End-1]),
			int(c.Rows[odd][tile.Ro.First]), int(c.Rows[odd][tile.Ro.End-1]), count,
		} {
			text = append(text, byte(number), byte(number>>8))
		}
		digest.Write(text)
		if n <= 13 {
			total, err := w.countPart(context.Background(), unit, 0)
			fmt.Fprintln(digest, total.Big(), err)
		}
		if unit%(1+len(e.Units)/7) != 0 {
			continue
		}
		var last terms.RowSetTerms
		for last = range e.Terms(unit, unit%count) {
			fmt.Fprintln(digest, last.Rows, last.Re, last.Weight, len(last.EvenColumns), len(last.OddColumns))
		}
		for i, ce := range last.EvenColumns {
			co := last.OddColumns[i%len(last.OddColumns)]
			fmt.Fprintln(digest, ce, co, e.ColumnWeight(last.Re, ce, co))
		}
	}
	return fmt.Sprintf("n=%d %s: %d units, %d parts, %.8x", n, shape, len(e.Units), parts, digest.Sum(nil))
}

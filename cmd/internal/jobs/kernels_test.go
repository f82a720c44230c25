package jobs

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/dlx"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/ledger"
)

func planQueens(ctx context.Context, e Engine) (*parallel.Job, error) {
	return e.queens(ctx, queens.Board{N: 12})
}

func planSudoku(ctx context.Context, e Engine) (*parallel.Job, error) {
	var p sudoku.Puzzle
	for _, digit := range "060900200080000054001000030309002008000400600000009502000000000790080400000006000" {
		p.Cells = append(p.Cells, uint8(digit-'0'))
	}
	return e.sudoku(ctx, p)
}

// planCover splits 9 things into threes, each of which takes a spare item
// that no other has. That makes rows of several vectors.
func planCover(ctx context.Context, e Engine) (*parallel.Job, error) {
	const things, spares = 9, "stuvwxyz"
	text := "0 1 2 3 4 5 6 7 8 | " + strings.Join(strings.Split(spares, ""), " ")
	for a := range things {
		for b := range a {
			for c := range b {
				for _, spare := range spares {
					text += fmt.Sprintf("\n%d %d %d %c", a, b, c, spare)
				}
			}
		}
	}
	problem, err := dlx.Read(ctx, strings.NewReader(text), dlx.ReadOptions{})
	if err != nil {
		return nil, err
	}
	return e.cover(ctx, problem)
}

// The digests are pinned so that other processors, and emulators, are held to
// the same subtotals. The test reads no file but those it writes.
func TestEveryKernelRecordsTheSameSubtotals(t *testing.T) {
	for _, test := range []struct {
		algo          string
		plan          func(context.Context, Engine) (*parallel.Job, error)
		total, digest string
	}{
		{"color", planQueens, "14200", "e3a1e890df533f8e"},
		{"lanes", planSudoku, "1089", "eb5dd5521f1b4c9b"},
		{"bitset", planCover, "94080", "3f26ee2a23539b5f"}, // 280 splits, times 8·7·6 spares
	} {
		for _, level := range kernel.Supported() {
			t.Run(test.algo+"/"+level.String(), func(t *testing.T) {
				engine := Engine{Algorithm: test.algo, Kernel: level}
				job, err := test.plan(t.Context(), engine)
				if err != nil {
					t.Fatal(err)
				}
				if ran := job.Spec().Kernel; ran != level.String() {
					t.Fatalf("the job runs the %s kernel", ran)
				}
				if total, digest := record(t, engine, job); total != test.total || digest != test.digest {
					t.Errorf("total %s and digest %s, want %s and %s", total, digest, test.total, test.digest)
				}
			})
		}
	}
}

// record counts a job into a ledger, and returns its total and a digest of its subtotals.
func record(t *testing.T, engine Engine, job *parallel.Job) (total, digest string) {
	path := filepath.Join(t.TempDir(), "ledger")
	l, err := engine.open(t.Context(), path, job, ledger.Options{}, func(warning string) { t.Error(warning) })
	if err != nil {
		t.Fatal(err)
	}
	result, err := l.Run(t.Context(), parallel.Options{})
	if err := errors.Join(err, l.Close()); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	subtotals := regexp.MustCompile(`(?m)^unit .*\n`).FindAllString(string(text), -1)
	slices.Sort(subtotals)
	return result.Count.String(), fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(subtotals, ""))))
}

package stress

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/qtally/qtally/bitboard/sudoku"
)

const proper = "2....1...37...8..6.8.7.......5.8...7......4....94....8.6.5.9.2.5...4..81.......64"

func ExampleRun() {
	puzzle := sudoku.Puzzle{Cells: []uint8{1, 0, 0, 4, 0, 0, 1, 0, 0, 3, 0, 0, 4, 0, 0, 3}}
	report, err := Run(context.Background(), Options{Puzzles: []sudoku.Puzzle{puzzle}, Duration: time.Second})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Trials > 0, report.Mismatch)
	// Output: true <nil>
}

func read(t *testing.T, text string) sudoku.Puzzle {
	t.Helper()
	for record, err := range sudoku.Read(t.Context(), strings.NewReader(text), sudoku.ReadOptions{}) {
		if err == nil && record.Err == nil {
			return record.Puzzle
		}
	}
	t.Fatalf("%q is no puzzle", text)
	return sudoku.Puzzle{}
}

func TestInjectedFaultsAreCaught(t *testing.T) {
	for name, fault := range map[string]func(*sudoku.Answer){
		"lost solution":  func(a *sudoku.Answer) { a.Count = 0 },
		"extra solution": func(a *sudoku.Answer) { a.Count = 2 },
		"flipped bit":    func(a *sudoku.Answer) { a.Solution[40] ^= 4 },
		"another grid":   func(a *sudoku.Answer) { slices.Reverse(a.Solution) },
	} {
		for _, inChecker := range []bool{false, true} {
			r, err := newRun(t.Context(), Options{Puzzles: []sudoku.Puzzle{read(t, proper)}, Seed: 9, Threads: 2})
			if err != nil {
				t.Fatal(err)
			}
			r.tamper = func(t *trial, a *sudoku.Answer) {
				if t.number == 50 && inChecker == (t.checker != sudoku.Auto) {
					fault(a)
				}
			}
			report, err := r.run(t.Context())
			m, ok := errors.AsType[*Mismatch](err)
			if !ok || report.Mismatch != m || m.Trial != 50 {
				t.Fatalf("%s: got %v", name, err)
			}
			r.Replay = m.Trial
			for _, want := range []string{r.newTrial(1).text(), fmt.Sprint("worker ", m.Worker), "kernel " + r.Kernel.String()} {
				if !strings.Contains(err.Error(), want) {
					t.Errorf("%s: %q lacks %q", name, err, want)
				}
			}
		}
	}
}

func TestTrialsKeepTheCountAndCanBeReadBack(t *testing.T) {
	marked := read(t, proper)
	marked.Candidates = slices.Repeat([]uint64{0x1ff}, 81)
	marked.Candidates[1] = 0x1fe
	r := run{Options: Options{Puzzles: []sudoku.Puzzle{
		read(t, proper), marked, read(t, "123456"+"456..."+"..1..."+strings.Repeat(".", 18)),
		{Cells: append([]uint8{12, 1, 0, 7}, make([]uint8, 140)...)},
	}}}
	seen := map[string]bool{}
	for number := range uint64(40) {
		trial := r.newTrial(1 + number)
		want, _ := sudoku.Count(t.Context(), r.Puzzles[trial.source], sudoku.Options{Limit: 50})
		got, err := sudoku.Count(t.Context(), read(t, trial.text()), sudoku.Options{Limit: 50})
		if err != nil || got.Count.Cmp(want.Count) != 0 || seen[trial.text()] {
			t.Fatalf("%s is a repeat, or has %v solutions, %v; want %v", trial.text(), got.Count, err, want.Count)
		}
		seen[trial.text()] = true
	}
}

func TestReportFigures(t *testing.T) {
	r := run{Options: Options{Puzzles: []sudoku.Puzzle{read(t, proper)}}, tally: newTally(nil)}
	for i := range uint64(1000) {
		done := r.newTrial(1 + i*7%1000)
		done.latency = time.Duration(done.number) * time.Second
		r.tally.add([]*trial{done})
	}
	report := r.report()
	l := report.Latency
	for want, got := range map[float64]float64{500: l.P50, 900: l.P90, 990: l.P99, 999: l.P999, 1000: l.Max} {
		if math.Abs(got/want-1.005) > 0.0051 {
			t.Errorf("a percentile is %g, want %g", got, want)
		}
	}
	if report.Throughput[0].Trials != 1000 || report.Slowest[0].Number != 1000 || report.Slowest[4].Number != 996 {
		t.Errorf("got %+v", report)
	}
}

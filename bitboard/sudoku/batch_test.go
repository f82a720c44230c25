package sudoku_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/parallel"
)

// cycle yields so many records, going round the puzzles, from reused slices.
func cycle(records int, puzzles ...sudoku.Puzzle) iter.Seq2[sudoku.Record, error] {
	return func(yield func(sudoku.Record, error) bool) {
		var r sudoku.Record
		for i := range records {
			p := &puzzles[i%len(puzzles)]
			r.Line, r.Puzzle.Box, r.Puzzle.Rules = i+1, p.Box, p.Rules
			r.Puzzle.Regions = append(r.Puzzle.Regions[:0], p.Regions...)
			r.Puzzle.Cells = append(r.Puzzle.Cells[:0], p.Cells...)
			r.Puzzle.Candidates = append(r.Puzzle.Candidates[:0], p.Candidates...)
			if !yield(r, nil) {
				return
			}
		}
	}
}

// outcomes returns each count or error of a batch, and then its own error.
func outcomes(ctx context.Context, records iter.Seq2[sudoku.Record, error], opts sudoku.BatchOptions) (all []string) {
	for answers, err := range sudoku.CountAll(ctx, records, opts) {
		for _, a := range answers {
			if a.Err != nil {
				all = append(all, a.Err.Error())
			} else {
				all = append(all, string(a.AppendCount(nil)))
			}
		}
		if err != nil {
			all = append(all, "stopped: "+err.Error())
		}
	}
	return all
}

func TestBatchAgreesWithOracle(t *testing.T) {
	const records = 400
	random := rand.New(rand.NewPCG(8, 1))
	puzzles, counts := []sudoku.Puzzle{{Cells: []uint8{80: 10}}}, []uint64{0}
	for _, p := range impossibleGrids(nineBox) {
		puzzles, counts = append(puzzles, p), append(counts, 0)
	}
	for range 150 {
		p := randomPuzzle(random)
		puzzles, counts = append(puzzles, p), append(counts, naiveCount(p))
	}
	for _, engine := range enginesFor(emptyGrid(4, 4)) {
		for _, limit := range []uint64{0, 2} {
			opts := sudoku.BatchOptions{Options: engine, Solve: random.IntN(3) != 0}
			opts.Limit, opts.Threads = limit, 1+random.IntN(3)
			index := 0
			for answers, err := range sudoku.CountAll(t.Context(), cycle(records, puzzles...), opts) {
				if err != nil {
					t.Fatal(err)
				}
				for _, a := range answers {
					p, want := puzzles[index%len(puzzles)], counts[index%len(puzzles)]
					exact := limit == 0 || want < limit
					if !exact {
						want = limit
					}
					switch malformed := index%len(puzzles) == 0; {
					case a.Index != index || a.Line != index+1 || malformed != (a.Err != nil):
						t.Fatalf("%+v: answer %d is %+v", opts, index, a)
					case malformed:
					case a.Count != want || a.Exact != exact || !slices.Equal(a.Puzzle.Cells, p.Cells) || (a.Solution != nil) != (opts.Solve && want != 0):
						t.Fatalf("%+v: got %+v, want %d for %v", opts, a, want, p)
					case a.Solution != nil:
						checkSolution(t, p, a.Solution)
					}
					index++
				}
			}
			if index != records {
				t.Fatalf("%+v: %d answers, want %d", opts, index, records)
			}
		}
	}
}

func TestBatchSplitsLargeCounts(t *testing.T) {
	hard := sudoku.Puzzle{Cells: cellsOf(hardPuzzle)}
	open := mustCount(t, openPuzzle(), sudoku.Options{}).Count.String()
	got := outcomes(t.Context(), cycle(5, hard, emptyGrid(3, 3), emptyGrid(1, 5), openPuzzle()), sudoku.BatchOptions{})
	if want := []string{"1", "6670903752021072936960", "161280", open, "1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	var done float64
	opts := sudoku.Options{Algorithm: sudoku.Band, Progress: func(p parallel.Progress) { done = p.Done }}
	got = outcomes(t.Context(), cycle(3, hard, openPuzzle()), sudoku.BatchOptions{Options: opts})
	if want := []string{"1", open, "1"}; !slices.Equal(got, want) || done != 1 {
		t.Errorf("got %q and progress %v, want %q", got, done, want)
	}
}

func TestTimeoutEach(t *testing.T) {
	easy, late := patternGrid(nineBox), sudoku.ErrTimeout.Error()
	for _, algorithm := range []sudoku.Algorithm{sudoku.Auto, sudoku.DLX} {
		opts := sudoku.BatchOptions{Options: sudoku.Options{Algorithm: algorithm}, TimeoutEach: 200 * time.Millisecond}
		got := outcomes(t.Context(), cycle(4, easy, endlessPuzzle(), emptyGrid(5, 5)), opts)
		if want := []string{"1", late, late, "1"}; !slices.Equal(got, want) {
			t.Errorf("%v: got %q, want %q", algorithm, got, want)
		}
	}
	if got := outcomes(t.Context(), cycle(1, easy), sudoku.BatchOptions{TimeoutEach: -1}); len(got) != 1 || got[0] == "1" {
		t.Errorf("a negative time limit gave %q", got)
	}
}

func TestBatchChecksEveryCell(t *testing.T) {
	var puzzles []sudoku.Puzzle
	for cell := range 81 {
		for _, digit := range []uint8{10, 127, 128, 138, 255} {
			p := patternGrid(nineBox)
			p.Cells[cell] = digit
			puzzles = append(puzzles, p)
		}
	}
	got := outcomes(t.Context(), cycle(len(puzzles), puzzles...), sudoku.BatchOptions{})
	for i, p := range puzzles {
		if want := p.Validate().Error(); got[i] != want {
			t.Errorf("got %q, want %q", got[i], want)
		}
	}
}

func TestBatchErrors(t *testing.T) {
	good := sudoku.Record{Puzzle: emptyGrid(2, 2)}
	records := func(yield func(sudoku.Record, error) bool) {
		_ = yield(sudoku.Record{Err: errors.New("smudged")}, nil) && yield(good, nil) &&
			yield(good, errors.New("torn")) && yield(good, nil)
	}
	if got, want := outcomes(t.Context(), records, sudoku.BatchOptions{}), []string{"smudged", "288", "stopped: torn"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// Each record is sent only once the one before it is answered.
func TestBatchKeepsUpWithATrickle(t *testing.T) {
	answered := make(chan struct{})
	records := func(yield func(sudoku.Record, error) bool) {
		for record := range cycle(4, patternGrid(nineBox), patternGrid(sudoku.Box{Rows: 2, Cols: 2})) {
			yield(record, nil)
			<-answered
		}
	}
	for answers, err := range sudoku.CountAll(t.Context(), records, sudoku.BatchOptions{}) {
		if err != nil || len(answers) != 1 || answers[0].Count != 1 {
			t.Fatalf("got %+v, %v", answers, err)
		}
		answered <- struct{}{}
	}
}

func TestEndlessPuzzleHoldsBackNoEarlierAnswer(t *testing.T) {
	for _, endless := range []sudoku.Puzzle{endlessPuzzle(), emptyGrid(5, 5)} {
		for _, threads := range []int{1, 2} {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			records := cycle(1<<30, patternGrid(nineBox), emptyGrid(1, 5), endless)
			var counts []uint64
			var last error
			for answers, err := range sudoku.CountAll(ctx, records, sudoku.BatchOptions{Options: sudoku.Options{Threads: threads}}) {
				for _, a := range answers {
					counts = append(counts, a.Count)
				}
				if last = err; len(counts) == 2 {
					cancel()
				}
			}
			if !slices.Equal(counts, []uint64{1, 161280}) || !errors.Is(last, context.Canceled) {
				t.Errorf("%v boxes, %d threads: got %v, %v", endless.Box, threads, counts, last)
			}
		}
	}
}

func TestLeavingABatchStopsItsRecords(t *testing.T) {
	stopped := make(chan int)
	records := func(yield func(sudoku.Record, error) bool) {
		sent, record := 0, sudoku.Record{Puzzle: patternGrid(nineBox)}
		for yield(record, nil) {
			sent++
		}
		stopped <- sent
	}
	for range sudoku.CountAll(t.Context(), records, sudoku.BatchOptions{Options: sudoku.Options{Threads: 1}}) {
		break
	}
	if sent := <-stopped; sent > 50_000 {
		t.Errorf("the batch read %d records ahead", sent)
	}
}

func TestBatchAllocatesNothingPerPuzzle(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes many puzzles to outweigh the start")
	}
	const records = 50_000
	random := rand.New(rand.NewPCG(9, 1))
	nine, six := blanked(random, patternGrid(nineBox), 40), blanked(random, patternGrid(sudoku.Box{Rows: 2, Cols: 3}), 24)
	for _, algorithm := range []sudoku.Algorithm{sudoku.Auto, sudoku.Band} {
		opts := sudoku.BatchOptions{Options: sudoku.Options{Algorithm: algorithm, Limit: 2}, Solve: true, TimeoutEach: time.Minute}
		allocations := testing.AllocsPerRun(1, func() { drain(t, cycle(records, nine, nine, nine, six), opts) })
		if allocations > records/25 {
			t.Errorf("%v: %v allocations for %d puzzles", algorithm, allocations, records)
		}
	}
}

func drain(t testing.TB, records iter.Seq2[sudoku.Record, error], opts sudoku.BatchOptions) (searching time.Duration) {
	for answers, err := range sudoku.CountAll(t.Context(), records, opts) {
		if err != nil {
			t.Fatal(err)
		}
		for i := range answers {
			searching += answers[i].Elapsed
		}
	}
	return searching
}

// With -cpu 1, the gap between ns/op and search-ns/op is the cost of the batch.
func BenchmarkCountAll(b *testing.B) {
	random := rand.New(rand.NewPCG(10, 1))
	var easy, hard []sudoku.Puzzle
	for range 100 {
		easy = append(easy, blanked(random, randomGrid(b, random, 3), 45))
		hard = append(hard, shuffled(random, sudoku.Puzzle{Box: nineBox, Cells: cellsOf(hardPuzzle)}))
	}
	for i, puzzles := range [][]sudoku.Puzzle{easy, hard} {
		b.Run([]string{"easy", "hard"}[i], func(b *testing.B) {
			b.ReportAllocs()
			searching := drain(b, cycle(b.N, puzzles...), sudoku.BatchOptions{Options: sudoku.Options{Limit: 2}})
			b.ReportMetric(float64(searching)/float64(b.N), "search-ns/op")
		})
	}
}

func BenchmarkCount(b *testing.B) {
	p := sudoku.Puzzle{Cells: cellsOf(hardPuzzle)}
	for _, algorithm := range sudoku.Algorithms() {
		b.Run(fmt.Sprint(algorithm), func(b *testing.B) {
			for b.Loop() {
				mustCount(b, p, sudoku.Options{Algorithm: algorithm, Limit: 2})
			}
		})
	}
}

// A long text is read in blocks and runs, and its answers are formatted by the threads.
// None of that may show: the same lines, read one by one, give the same records.
func TestRunsAndPagesKeepEveryRecordInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(21, 1))
	var text []byte
	var want []string
	for line, ending := 1, "\n"; line <= 6000; line++ {
		p, count := blanked(random, patternGrid(nineBox), 3), "1"
		switch random.IntN(400) {
		case 0:
			ending = []string{"\n", "\r\n"}[random.IntN(2)]
		case 1:
			text = append(text, "# "+strings.Repeat("1", 79)+ending...)
			continue
		case 2:
			p.Rules, count = sudoku.Diagonal, "0"
		case 3:
			p = patternGrid(sudoku.Box{Rows: 2, Cols: 3})
			p.Cells[0] = 0
		}
		text, want = append(sudoku.AppendLine(text, p, nil), ending...), append(want, fmt.Sprint(len(want), line, p.Cells, count))
	}
	describe := func(a *sudoku.Answer) string {
		return fmt.Sprint(a.Index, a.Line, a.Puzzle.Cells, string(a.AppendCount(nil)))
	}
	format := func(text []byte, a *sudoku.Answer) []byte {
		if a.Index%97 < 2 {
			return text
		}
		return append(text, describe(a)+"\n"...)
	}
	for _, source := range []io.Reader{bytes.NewReader(text), iotest.HalfReader(bytes.NewReader(text))} {
		var got []string
		records := sudoku.Read(t.Context(), source, sudoku.ReadOptions{Runs: true})
		for page, err := range sudoku.FormatAll(t.Context(), records, sudoku.BatchOptions{}, format) {
			before := len(got)
			got = append(got, strings.FieldsFunc(string(page.Text), func(c rune) bool { return c == '\n' })...)
			for i := range page.Answers {
				got = append(got, describe(&page.Answers[i]))
			}
			if err != nil || len(got)-before != page.Records {
				t.Fatalf("%T: a page of %d records has %d: %v", source, page.Records, len(got)-before, err)
			}
		}
		if len(got) != len(want) {
			t.Fatalf("%T: %d records, want %d", source, len(got), len(want))
		}
		for i := range want {
			if got[i] != want[i] {
				t.Fatalf("%T: got %s, want %s", source, got[i], want[i])
			}
		}
	}
}

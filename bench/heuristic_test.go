package bench

import (
	"context"
	"errors"
	"maps"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/dlx"
)

// subsets counts exact covers by trying every set of options, with only what
// a caller can learn of a problem.
func subsets(_ context.Context, problem *dlx.Problem, _ uint64) (Answer, error) {
	needed := map[string]int{}
	for i := range problem.NumItems() {
		name, _, low, _ := problem.Item(i)
		needed[name] = low
	}
	count, sets := int64(0), uint64(1)<<problem.NumOptions()
	for set := range sets {
		covered := map[string]int{}
		for option := range problem.NumOptions() {
			for item := range problem.Option(option) {
				covered[item] += int(set >> option & 1)
			}
		}
		if maps.Equal(covered, needed) {
			count++
		}
	}
	return Answer{Count: big.NewInt(count), Nodes: sets}, nil
}

// byBlanks gives a puzzle's empty cells as its nodes, and then spoils the puzzle.
func byBlanks(ctx context.Context, puzzle sudoku.Puzzle, limit uint64) (Answer, error) {
	r, err := sudoku.Count(ctx, puzzle, sudoku.Options{Limit: limit, Threads: 1})
	blanks := strings.Count(string(puzzle.Cells), "\x00")
	clear(puzzle.Cells)
	return Answer{Count: r.Count, Nodes: uint64(blanks)}, err
}

// answering gives every board the same answer.
func answering(answer Answer, err error) []Heuristic {
	return []Heuristic{{Name: "mine", Queens: func(context.Context, queens.Board, uint64) (Answer, error) { return answer, err }}}
}

func TestHeuristicsStandBesideOurs(t *testing.T) {
	report, err := Run(t.Context(), Options{
		Heuristics: []Heuristic{{Name: "mine", Sudoku: byBlanks, Cover: subsets}},
		Data: []Data{
			{Name: "set.txt", Text: []byte("1234341221434...\n123434122143....\n................\n")},
			{Name: "tiny.dlx", Text: []byte("A 2|B\nA\nB\nA B\nB\n")},
		},
		Problems: []string{"sudoku/set", "cover/tiny"}, Algorithms: []string{"mrv", "links"}, Threads: []int{1}, Rounds: 6,
	})
	if err != nil {
		t.Fatal(err)
	}
	stored := mustRead(t, written(t, WriteOptions{Format: JSON}, report))
	page := written(t, WriteOptions{Format: Markdown}, stored)
	for _, want := range []string{"| sudoku/set | mine | 23 |", "| cover/tiny | mine | 16 |", "| sudoku/set | mine | 3 | 3 | 4 | 16 | 16 | 16 | 16 |"} {
		if !strings.Contains(page, want) {
			t.Errorf("no %q in\n%s", want, page)
		}
	}
	for _, chart := range []string{"heuristics", "effort"} {
		if svg := written(t, WriteOptions{Format: SVG, Chart: chart}, stored); !strings.Contains(svg, ">mine<") {
			t.Errorf("the %s chart lacks the heuristic", chart)
		}
	}
	if ratios := stored.data.Ratios; len(ratios) != 2 || ratios[0].Case.Algo != "mine" || ratios[0].Base.Algo != "mrv" {
		t.Errorf("got the ratios %+v, want the heuristic's to ours on each problem", ratios)
	}
}

func TestHeuristicsAreChecked(t *testing.T) {
	broken := errors.New("out of ideas")
	for _, test := range []struct {
		problem    string
		heuristics []Heuristic
		want       string
	}{
		{"queens/8", answering(Answer{Count: big.NewInt(91)}, nil), "queens/8 mine, 1 thread: wrong count: got 91, want 92"},
		{"queens/8", answering(Answer{}, nil), "has no count"},
		{"queens/8", answering(Answer{Count: big.NewInt(92)}, broken), broken.Error()},
		{"queens/first-16", answering(Answer{Count: big.NewInt(1)}, nil), "wrong solution"},
		{"queens/first-16", answering(Answer{Count: big.NewInt(0)}, nil), "wrong count: got 0, want 1"},
		{"sudoku/few", []Heuristic{{Name: "mine", Sudoku: func(context.Context, sudoku.Puzzle, uint64) (Answer, error) {
			return Answer{Count: big.NewInt(2)}, nil
		}}}, "wrong count for puzzle 1: got 2, want 1"},
	} {
		_, err := mustPlan(t, Options{Heuristics: test.heuristics, Problems: []string{test.problem}, Algorithms: []string{"mine"}}).run(t.Context())
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func TestHeuristicGetsNoBoxesWithRegions(t *testing.T) {
	var got sudoku.Box
	spy := Heuristic{Name: "spy", Sudoku: func(_ context.Context, p sudoku.Puzzle, _ uint64) (Answer, error) {
		got = p.Box
		return Answer{}, errors.ErrUnsupported
	}}
	jigsaw := Data{Name: "jigsaw", Text: []byte("1234..2......... aaabcabbccdbcddd\n")}
	mustRun(t, mustPlan(t, Options{Heuristics: []Heuristic{spy}, Data: []Data{jigsaw}, Problems: []string{"sudoku/jigsaw"}}))
	if want := (sudoku.Box{Rows: 1, Cols: 4}); got != want {
		t.Errorf("got the box %v, want %v", got, want)
	}
}

func TestHeuristicMayDecline(t *testing.T) {
	onlyEight := func(_ context.Context, board queens.Board, _ uint64) (Answer, error) {
		if board.N != 8 {
			return Answer{}, errors.ErrUnsupported
		}
		return Answer{Count: big.NewInt(92)}, nil
	}
	report, err := Run(t.Context(), Options{
		Heuristics: []Heuristic{{Name: "mine", Queens: onlyEight}, {Name: "shy", Queens: answering(Answer{}, errors.ErrUnsupported)[0].Queens}},
		Problems:   []string{"queens/[89]"}, Algorithms: []string{"bitmask"}, Rounds: 6,
	})
	if err != nil {
		t.Fatal(err)
	}
	custom := slices.DeleteFunc(report.data.Cases, func(c record.Case) bool { return !c.Custom })
	if len(custom) != 1 || custom[0].Problem != "queens/8" {
		t.Errorf("got %+v, want a case for queens/8 alone", custom)
	}
	if want := []string{"The heuristic shy declined every problem."}; !slices.Equal(report.data.LeftOut, want) {
		t.Errorf("left out %q, want %q", report.data.LeftOut, want)
	}
}

func TestChangedHeuristicKeepsItsOwnNodes(t *testing.T) {
	var reports []*Report
	for label, nodes := range map[string]uint64{"old": 1000, "new": 7} {
		heuristics := answering(Answer{Count: big.NewInt(92), Nodes: nodes}, nil)
		report, err := Run(t.Context(), Options{Heuristics: heuristics, Problems: []string{"queens/8"}, Algorithms: []string{"mine"}, Rounds: 6, Label: label})
		if err != nil {
			t.Fatal(err)
		}
		reports = append(reports, report)
	}
	if page := written(t, WriteOptions{}, reports...); !strings.Contains(page, "1,000 on old") || !strings.Contains(page, "7 on new") {
		t.Errorf("want both counts of nodes in\n%s", page)
	}
}

func TestHeuristicsAreValidated(t *testing.T) {
	for want, heuristics := range map[string][]Heuristic{
		`"a b": want a name`:        {{Name: "a b", Cover: subsets}},
		`"mrv": the name is taken`:  {{Name: "mrv", Cover: subsets}},
		`"twin": the name is taken`: {{Name: "twin", Cover: subsets}, {Name: "twin", Cover: subsets}},
		`"idle": it has no func`:    {{Name: "idle", Sudoku: byBlanks}},
	} {
		if err := (Options{Heuristics: heuristics, Problems: []string{"cover"}}).Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

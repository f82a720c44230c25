package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/dlx"
)

type knownCover struct {
	name, text, count string
}

func knownCovers() []knownCover {
	return []knownCover{
		{"domino tilings of 6x6", dominoes(6), "6728"},                   // OEIS A004003
		{"partitions of a set of 9", partitions(9), "21147"},             // OEIS A000110
		{"3-colorings of a cycle of 10", cycleColorings(10), "1026"},     // 2^10 + 2
		{"cubic graphs on 8 labelled vertices", cubicGraphs(8), "19355"}, // OEIS A002829
	}
}

func coverChecks() []check {
	checks := engineChecks("cover", dlx.Algorithms(), []dlx.Algorithm{dlx.Bitset}, checkCovers)
	return append(checks, check{"cover --list", checkCoverList})
}

// checkCovers counts each problem with the cache and preprocessing, and
// without, since they could hide a fault of the search itself.
func checkCovers(ctx context.Context, algorithm dlx.Algorithm, level kernel.Level) error {
	for _, known := range knownCovers() {
		problem, err := dlx.Read(ctx, strings.NewReader(known.text), dlx.ReadOptions{})
		if err != nil {
			return fmt.Errorf("%s: %w", known.name, err)
		}
		for _, plain := range []bool{false, true} {
			opts := dlx.Options{Algorithm: algorithm, Kernel: level, NoCache: plain, NoPreprocess: plain}
			result, err := dlx.Count(ctx, problem, opts)
			if err != nil {
				return fmt.Errorf("%s: %w", known.name, err)
			}
			if result.Count.String() != known.count {
				return fmt.Errorf("%s, plain search %v: counted %v, want %s", known.name, plain, result.Count, known.count)
			}
		}
	}
	return nil
}

func checkCoverList(ctx context.Context) error {
	problem, err := dlx.Read(ctx, strings.NewReader("A B | x\nA x:1\nB x:2\nB x:1\nA B\n"), dlx.ReadOptions{})
	if err != nil {
		return err
	}
	var got []string
	for options, err := range dlx.Solutions(ctx, problem, dlx.Options{}) {
		if err != nil {
			return err
		}
		got = append(got, fmt.Sprint(options))
	}
	slices.Sort(got)
	if want := []string{"[0 2]", "[3]"}; !slices.Equal(got, want) {
		return fmt.Errorf("listed %v, want %v", got, want)
	}
	return nil
}

// numbered returns n words, made from a format and the numbers from 0.
func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format+" ", i)
	}
	return text.String()
}

func dominoes(n int) string {
	lines := []string{numbered("%d", n*n)}
	for cell := range n * n {
		if cell%n < n-1 {
			lines = append(lines, fmt.Sprint(cell, cell+1))
		}
		if cell/n < n-1 {
			lines = append(lines, fmt.Sprint(cell, cell+n))
		}
	}
	return strings.Join(lines, "\n")
}

func partitions(n int) string {
	subsets := []string{""} // the reader skips the empty one
	for member := range n {
		for _, subset := range subsets {
			subsets = append(subsets, fmt.Sprint(subset, " ", member))
		}
	}
	return numbered("%d", n) + strings.Join(subsets, "\n")
}

// cycleColorings has an option for each way to color the ends of an edge.
func cycleColorings(n int) string {
	lines := []string{numbered("e%d", n) + "| " + numbered("v%d", n)}
	for edge := range n {
		for _, ends := range []string{"rg", "rb", "gr", "gb", "br", "bg"} {
			lines = append(lines, fmt.Sprintf("e%d v%d:%c v%d:%c", edge, edge, ends[0], (edge+1)%n, ends[1]))
		}
	}
	return strings.Join(lines, "\n")
}

func cubicGraphs(n int) string {
	lines := []string{numbered("3|%d", n)}
	for u := range n {
		for v := range u {
			lines = append(lines, fmt.Sprint(u, v))
		}
	}
	return strings.Join(lines, "\n")
}

package bench

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/dlx"
)

// coverProblem takes a problem in the text format of [dlx.Read].
func coverProblem(name string, text []byte) *problem {
	p := &problem{Problem: record.Problem{Name: record.Cover + "/" + name, SHA256: record.Hash(text)}, judge: dlx.Links.String(), mark: coverMark}
	p.load = func(ctx context.Context) error {
		cover, err := dlx.Read(ctx, bytes.NewReader(text), dlx.ReadOptions{})
		if err != nil {
			return err
		}
		p.solve = func(ctx context.Context, engine record.Engine) (outcome, error) {
			opts, err := coverOptions(engine)
			if err != nil {
				return outcome{}, err
			}
			r, err := dlx.Count(ctx, cover, opts)
			return oneCount(engine, r.Count, r.Nodes, ranAs(r.Algorithm, r.Kernel, r.Threads)), err
		}
		p.solveWith = func(ctx context.Context, h *Heuristic) (outcome, error) {
			answer, err := h.Cover(ctx, cover, p.Limit)
			return answer.outcome(err)
		}
		var plain bytes.Buffer // without comments, which other programs may not take
		err = dlx.Write(&plain, cover)
		p.file = plain.Bytes()
		return err
	}
	return p
}

func coverOptions(engine record.Engine) (opts dlx.Options, err error) {
	switch engine.Algo {
	case record.PlainFirst:
		opts.Branch = dlx.First
		fallthrough
	case record.PlainMRV:
		opts.Algorithm = dlx.Links
		opts.NoCache = true
		opts.NoPreprocess = true
	default:
		opts.Algorithm, err = dlx.ParseAlgorithm(engine.Algo)
		if err != nil {
			return opts, err
		}
	}
	opts.Threads = engine.Threads
	opts.Kernel, err = kernel.Parse(engine.Kernel)
	return opts, err
}

func textOf(lines []string) []byte { return []byte(strings.Join(lines, "\n") + "\n") }

func knownCover(name string, lines []string, count, source string) *problem {
	p := coverProblem(name, textOf(lines))
	p.want, p.Source = []byte(count+"\n"), source
	return p
}

// langford places two each of 1 to n in a row, with k places between the two
// k's. OEIS takes a row and its mirror image as one; here they are two.
func langford(n int) *problem {
	lines := []string{items("k", n) + items("p", 2*n)}
	for k := range n {
		for place := range 2*n - k - 2 {
			lines = append(lines, fmt.Sprintf("k%d p%d p%d", k, place, place+k+2))
		}
	}
	count := map[int]string{8: "300", 11: "35584", 12: "216288"}[n]
	return knownCover(fmt.Sprint("langford-", n), lines, count, "OEIS A014552, doubled")
}

// dominoes tiles a square. Its subproblems repeat, which rewards a cache.
func dominoes(n int) *problem {
	lines := []string{items("c", n*n)}
	for cell := range n * n {
		if cell%n+1 < n {
			lines = append(lines, fmt.Sprintf("c%d c%d", cell, cell+1))
		}
		if cell+n < n*n {
			lines = append(lines, fmt.Sprintf("c%d c%d", cell, cell+n))
		}
	}
	count := map[int]string{8: "12988816", 12: "53060477521960000"}[n]
	return knownCover(fmt.Sprint("dominoes-", n), lines, count, "OEIS A004003")
}

// trominoes tiles a rectangle with both pieces of three squares. Its items and
// options are shuffled, so an engine has to find the narrow way through by itself.
func trominoes(rows, cols int) *problem {
	// Each shape has the row and column of its squares.
	shapes := [][3][2]int{
		{{0, 0}, {0, 1}, {0, 2}}, {{0, 0}, {1, 0}, {2, 0}},
		{{0, 0}, {0, 1}, {1, 0}}, {{0, 0}, {0, 1}, {1, 1}}, {{0, 0}, {1, 0}, {1, 1}}, {{0, 1}, {1, 0}, {1, 1}},
	}
	random := rand.New(rand.NewPCG(0, 0))
	numbers := random.Perm(rows * cols)
	var options []string
	for cell := range rows * cols {
		for _, shape := range shapes {
			var option []string
			for _, square := range shape {
				if row, col := cell/cols+square[0], cell%cols+square[1]; row < rows && col < cols {
					option = append(option, fmt.Sprint("c", numbers[row*cols+col]))
				}
			}
			if len(option) == len(shape) {
				options = append(options, strings.Join(option, " "))
			}
		}
	}
	random.Shuffle(len(options), func(i, j int) { options[i], options[j] = options[j], options[i] })
	return coverProblem(fmt.Sprintf("trominoes-%dx%d", rows, cols), textOf(append([]string{items("c", rows*cols)}, options...)))
}

func items(prefix string, n int) (names string) {
	for i := range n {
		names += fmt.Sprint(prefix, i, " ")
	}
	return names
}

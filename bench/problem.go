package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"time"

	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/bitboard/kernel"
)

// A problem is cheap to describe, so that filters can drop it before it loads.
type problem struct {
	record.Problem
	engines []record.Engine
	signed  []string // the algorithms whose nodes go into the signature
	small   bool     // whether it is sized for a plain search, such as a user's heuristic

	// onRequest is set if an ordinary solver of its kind cannot take it. Heuristics
	// and peers then get it only if it is named in full.
	onRequest bool

	// anyAlgo has the algorithms that it takes when asked, if it is not a suite's.
	anyAlgo []string

	// The counts to match, one a line, or else the algorithm that finds them.
	want  []byte
	judge string

	// openEnded is set if the count may be out of the judge's reach, or of any
	// algorithm's, and the run should go on regardless.
	openEnded bool

	load      func(context.Context) error // sets the three below, if they are not set
	solve     func(context.Context, record.Engine) (outcome, error)
	solveWith func(context.Context, *Heuristic) (outcome, error)
	file      []byte // the input for a process

	mark string // the placeholder of the peers that can take it, if any can
}

type outcome struct {
	counts []byte // one a line
	ran    record.Engine

	// Nodes are given only by the searches for which [countsNodes] holds, by
	// heuristics and by peers.
	nodes       uint64
	puzzleNodes []uint64
}

func (o *outcome) addPuzzleNodes(nodes uint64) {
	o.nodes += nodes
	o.puzzleNodes = append(o.puzzleNodes, nodes)
}

// countsNodes reports whether an algorithm searches the same tree on any machine.
func countsNodes(algo string) bool {
	switch algo {
	case "scan", "sets", "mrv", "first-empty", "band", record.PlainMRV, record.PlainFirst:
		return true
	}
	return false
}

// oneCount returns the outcome of an engine on a board or an exact cover.
func oneCount(engine record.Engine, count *big.Int, nodes uint64, ran record.Engine) outcome {
	out := outcome{counts: fmt.Appendln(nil, count), ran: ran}
	if countsNodes(engine.Algo) {
		out.nodes = nodes
	}
	return out
}

func ranAs(algorithm fmt.Stringer, level kernel.Level, threads int) record.Engine {
	return record.Engine{Algo: algorithm.String(), Kernel: level.String(), Threads: threads}
}

// scalar returns an algorithm on one thread, with no vector kernel.
func scalar(algo string) record.Engine {
	return record.Engine{Algo: algo, Kernel: kernel.Portable.String(), Threads: 1}
}

// settle loads the problem, and fills in all that the signature covers. An
// open-ended problem gives each try at its count so much time, and is left
// without one if all fail.
func (p *problem) settle(ctx context.Context, each time.Duration) error {
	if p.load != nil {
		if err := p.load(ctx); err != nil {
			return err
		}
	}
	if err := p.findCounts(ctx, each); err != nil || p.want == nil {
		return err
	}
	sum := new(big.Int)
	for line := range strings.FieldsSeq(string(p.want)) {
		count, _ := new(big.Int).SetString(line, 10)
		sum.Add(sum, count)
	}
	p.Count = sum.String()
	if p.Puzzles > 0 {
		p.CountsSHA256 = record.Hash(p.want)
	}
	p.Nodes = map[string]uint64{}
	for _, algo := range p.signed {
		out, err := p.solve(ctx, scalar(algo))
		if err == nil {
			err = p.check(out.counts)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", algo, err)
		}
		p.Nodes[algo] = out.nodes
	}
	return nil
}

func (p *problem) findCounts(ctx context.Context, each time.Duration) error {
	ask := func(engine record.Engine) func(context.Context) error {
		return func(ctx context.Context) error {
			out, err := p.solve(ctx, engine)
			if err == nil {
				p.want, p.Source = out.counts, "--algo "+out.ran.Algo
			}
			return err
		}
	}
	judge := record.Engine{Algo: p.judge, Kernel: kernel.Portable.String()}
	switch {
	case p.want != nil:
		return nil
	case !p.openEnded:
		return ask(judge)(ctx)
	}
	for _, engine := range []record.Engine{judge, {Algo: record.Auto, Kernel: record.Auto}} {
		if err := within(ctx, each, ask(engine)); !errors.Is(err, errTooSlow) || ctx.Err() != nil {
			return err
		}
	}
	p.Source = "nothing: no count came in time"
	return nil
}

func (p *problem) check(counts []byte) error {
	if bytes.Equal(counts, p.want) {
		return nil
	}
	got, want := strings.Fields(string(counts)), strings.Fields(string(p.want))
	if len(got) != len(want) {
		return fmt.Errorf("wrong number of counts: got %d, want %d, one a line", len(got), len(want))
	}
	for i := range want {
		switch {
		case got[i] == want[i]:
		case p.Puzzles > 0:
			return fmt.Errorf("wrong count for puzzle %d: got %.40s, want %s (from %s)", i+1, got[i], want[i], p.Source)
		default:
			return fmt.Errorf("wrong count: got %.80s, want %s (from %s)", got[i], want[i], p.Source)
		}
	}
	return nil
}

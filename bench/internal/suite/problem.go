// Package suite chooses the cases of a benchmark, checks them and times them.
//
// A problem is an input whose counts are settled before any timing. A case is
// one way to solve it: a call of the library, or a whole process. Each case is
// warmed up once; then each round takes one sample of every case, in a new
// order, so that a slow spell of the machine falls on all of them alike.
package suite

import (
	"bytes"
	"context"
	"fmt"
	"math/big"
	"strings"

	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/bitboard/kernel"
)

// A problem is cheap to describe, so that filters can drop it before it loads.
type problem struct {
	record.Problem
	engines []record.Engine
	anyAlgo bool     // whether it takes the algorithms asked for, not those of a suite
	signed  []string // the algorithms whose nodes go into the signature

	// The counts to match, one a line, or else the algorithm that finds them.
	want  []byte
	judge string

	load  func(context.Context) error // sets the two below, if they are not set
	solve func(context.Context, record.Engine) (outcome, error)
	file  []byte // the input for a process
}

type outcome struct {
	counts []byte // one a line
	nodes  uint64
	ran    record.Engine
}

func ranAs(algorithm fmt.Stringer, level kernel.Level, threads int) record.Engine {
	return record.Engine{Algo: algorithm.String(), Kernel: level.String(), Threads: threads}
}

// scalar returns an engine that searches the same tree on any machine.
func scalar(algo string) record.Engine {
	return record.Engine{Algo: algo, Kernel: kernel.Portable.String(), Threads: 1}
}

// settle loads the problem, and fills in all that the signature covers.
func (p *problem) settle(ctx context.Context) error {
	if p.load != nil {
		if err := p.load(ctx); err != nil {
			return err
		}
	}
	if p.want == nil {
		out, err := p.solve(ctx, record.Engine{Algo: p.judge, Kernel: kernel.Portable.String()})
		if err != nil {
			return err
		}
		p.want, p.Source = bytes.Clone(out.counts), "--algo "+p.judge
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
		out, err := p.solveAndCheck(ctx, scalar(algo))
		if err != nil {
			return fmt.Errorf("%s: %w", algo, err)
		}
		p.Nodes[algo] = out.nodes
	}
	return nil
}

func (p *problem) solveAndCheck(ctx context.Context, engine record.Engine) (outcome, error) {
	out, err := p.solve(ctx, engine)
	if err != nil {
		return out, err
	}
	return out, p.check(out.counts)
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

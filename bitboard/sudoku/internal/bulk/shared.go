package bulk

import (
	"context"
	"math/big"

	"github.com/qtally/qtally/bitboard/sudoku/internal/band"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

// fewestUnits keeps the last unit of a shared count short.
const fewestUnits = 1024

// A Shared is one count in units of about equal cost, for any number of threads.
// They all read the same tables, so the units cost no more than the whole.
type Shared struct {
	join   *join
	twins  twins
	firsts []*deal // of the first stack: those that stand for their twins
	parts  int     // that the deals of the second stack are cut into
}

// Share builds the tables for a puzzle. It returns nil if they would take more
// than memory bytes, or if the puzzle is better counted without a join.
func Share(ctx context.Context, puzzle *nine.Candidates, memory int64) (*Shared, error) {
	var g band.Grid
	if !g.Load(puzzle) || HasLoneChute(&g) {
		return nil, nil
	}
	c := new(Counter)
	load(&c.chutes, &g)
	steps := c.join.arrange(&c.chutes)
	if c.join.bytes() > memory {
		return nil, nil
	}
	if done, err := c.visit(ctx, &g, 0, max(visitsBefore(steps), Threshold)); done {
		return nil, err
	}
	c.join.prepare()
	s := &Shared{join: &c.join, twins: findTwins(g.Candidates())}
	for i := range s.join.stacks[0].deals {
		if first := &s.join.stacks[0].deals[i]; s.twins.factor(first) != 0 {
			s.firsts = append(s.firsts, first)
		}
	}
	s.parts = min(1+fewestUnits/len(s.firsts), len(s.join.stacks[1].deals))
	return s, nil
}

// Units returns the number of units.
func (s *Shared) Units() int { return len(s.firsts) * s.parts }

// NewCounter returns one thread's way to count a unit. It may stop once it has
// reached a limit that is not 0. Its result is valid until its next call.
func (s *Shared) NewCounter() func(ctx context.Context, unit int, limit uint64) (*big.Int, error) {
	j, sum := *s.join, new(total)
	for i := range j.bands {
		j.bands[i].left, j.bands[i].shares = [3]subset{}, nil
	}
	j.makeRoom()
	return func(ctx context.Context, unit int, limit uint64) (*big.Int, error) {
		first, part, seconds := s.firsts[unit/s.parts], unit%s.parts, j.stacks[1].deals
		seconds = seconds[part*len(seconds)/s.parts : (part+1)*len(seconds)/s.parts]
		sum.reset(limit)
		err := j.add(ctx, first, s.twins.factor(first), seconds, sum)
		return sum.capped(), err
	}
}

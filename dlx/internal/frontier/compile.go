package frontier

import (
	"context"
	"math"
	"slices"
	"unsafe"

	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/order"
)

// A program is a matrix as levels. Every mask of a level has a word for each word
// of the key that is in use by then.
type program struct {
	levels  []level
	effects []effect
	checks  []check
	width   int // the most items on the boundary
}

// A level's effects are those of each move in turn, and the last move takes no option.
type level struct {
	effects, checks int // where they start
	keyWords, moves int32
	predicted       order.Level
}

// A check ends a move. The state goes on if adding slack to its key would bring on
// all bits of need, and it keeps the bits of the items that stay on the boundary.
type check struct {
	slack, need, keep uint64
	taken             uint64 // bits that clash with every option of the level
}

func (p *program) bytes() int64 {
	const levelBytes, effectBytes, checkBytes = 48, 24, 32
	return levelBytes*int64(cap(p.levels)) + effectBytes*int64(cap(p.effects)) + checkBytes*int64(cap(p.checks))
}

type compiler struct {
	program
	matrix *model.Indexed
	layout layout
	fields map[int32]*field // of the items on the boundary
	free   []bool           // for each item, whether it needs no field
}

// compile returns nil for a matrix that plainly has no solution.
func compile(ctx context.Context, m *model.Indexed, o order.Order, memory int64) (*program, error) {
	c := compiler{matrix: m, fields: map[int32]*field{}, free: make([]bool, m.NumItems())}
	for item, b := range m.Items() {
		if int(b.Low) > len(m.Uses(int32(item))) {
			return nil, nil
		}
		c.free[item] = !m.Binds(int32(item))
	}
	c.levels, c.checks = make([]level, 0, len(o.Items)), make([]check, 0, len(o.Items))
	c.effects = make([]effect, 0, len(o.Items)+len(m.Kept))
	decided := make([]bool, len(m.Kept))
	var places []int32
	for i, item := range o.Items {
		places = places[:0]
		for _, u := range m.Uses(item) {
			if !decided[u.Place] {
				decided[u.Place] = true
				places = append(places, u.Place)
			}
		}
		perLevel := 1
		if m.Items()[item].High == 1 {
			perLevel = max(1, len(places))
		}
		for options := range slices.Chunk(places, perLevel) {
			if err := model.Interrupted(ctx, len(c.levels)); err != nil {
				return nil, err
			}
			predicted := o.Profile[min(len(c.levels), len(o.Profile)-1)]
			if !c.addLevel(options, predicted, memory) {
				return nil, &FullError{Bytes: 2 * float64(memory) * float64(len(o.Items)) / float64(i+1)}
			}
		}
	}
	return &c.program, nil
}

// addLevel reports whether there was room.
func (c *compiler) addLevel(places []int32, predicted order.Level, memory int64) bool {
	opened := c.openFields(places)
	words, moves := max(1, (c.layout.end+63)/64), len(places)+1
	// A slice that grows takes over twice its size for a moment.
	if 3*(c.bytes()+int64(words*moves)*int64(unsafe.Sizeof(effect{}))) > memory {
		return false
	}
	l := level{effects: len(c.effects), checks: len(c.checks), keyWords: int32(words), moves: int32(moves), predicted: predicted}
	c.effects = append(c.effects, make([]effect, words*moves)...)
	c.checks = append(c.checks, make([]check, words)...)
	effects, checks := c.effects[l.effects:], c.checks[l.checks:]

	for move, place := range places {
		for _, entry := range c.matrix.At(place) {
			f := c.fields[entry.Item]
			if f == nil {
				continue
			}
			e := f.effect(entry.Color)
			to, shift := &effects[move*words+int(f.at/64)], f.at%64
			to.clash |= e.clash << shift
			to.set |= e.set << shift
			to.add |= e.add << shift
			f.left--
		}
	}
	for _, f := range opened {
		for move := range moves {
			effects[move*words+int(f.at/64)].add += f.start() << (f.at % 64)
		}
	}
	for word := range checks {
		checks[word].keep, checks[word].taken = math.MaxUint64, math.MaxUint64
		for move := range places {
			checks[word].taken &= effects[move*words+word].clash
		}
	}
	c.closeFields(places, checks)
	c.width = max(c.width, len(c.fields))
	c.levels = append(c.levels, l)
	return true
}

// openFields makes the fields that some options need, and returns those that do
// not start at zero.
func (c *compiler) openFields(places []int32) (counters []*field) {
	for _, place := range places {
		for _, entry := range c.matrix.At(place) {
			if !c.free[entry.Item] && c.fields[entry.Item] == nil {
				f := newField(c.matrix, entry.Item)
				f.at = c.layout.take(f.size)
				c.fields[entry.Item] = &f
				if f.start() != 0 {
					counters = append(counters, &f)
				}
			}
		}
	}
	return counters
}

// closeFields checks the lower bounds of the items of some options, and frees the
// fields of those that have no option left.
func (c *compiler) closeFields(places []int32, checks []check) {
	for _, place := range places {
		for _, entry := range c.matrix.At(place) {
			f := c.fields[entry.Item]
			if f == nil {
				continue
			}
			to, shift := &checks[f.at/64], f.at%64
			if f.mayFallShort() {
				to.slack |= f.slack() << shift
				to.need |= f.top() << shift
			}
			if f.left == 0 {
				to.keep &^= f.all() << shift
				c.layout.release(f.at, f.size)
				delete(c.fields, entry.Item)
			}
		}
	}
}

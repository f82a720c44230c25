package main

import "slices"

// maxDepth is how deeply loops may nest.
const maxDepth = 3

// An index is a constant plus a multiple of the counter of each enclosing
// loop, outermost first.
type index struct {
	offset  int
	strides [maxDepth]int
}

func fixed(n int) index { return index{offset: n} }

func (i index) plus(n int) index { return i.add(fixed(n)) }

func (i index) add(j index) index {
	i.offset += j.offset
	for depth := range i.strides {
		i.strides[depth] += j.strides[depth]
	}
	return i
}

func (i index) times(n int) index {
	i.offset *= n
	for depth := range i.strides {
		i.strides[depth] *= n
	}
	return i
}

type opcode int

const (
	opLoad opcode = iota
	opStore
	opConstant // a 64-bit word, repeated
	opAnd
	opOr
	opXor
	opAndNot
	opShiftLeft // each 64-bit word
	opShiftRight
	opZipLow // interleave the bytes of the lower halves of each 128 bits
	opZipHigh
	opTable // any function of up to three vectors, which only fuse makes
)

func (op opcode) isLogic() bool { return opAnd <= op && op <= opAndNot }

// A step is one operation on vectors, and stands for its result.
type step struct {
	op        opcode
	args      []vector
	plane     index  // of a load or a store
	immediate uint64 // a constant, a shift count or a truth table
}

// A vector lasts until a loop begins or ends. Only planes outlive that.
type vector = *step

// A block is either straight-line code or a loop. Within straight-line code,
// a plane that is stored to must always be named by the same index.
type block struct {
	steps []*step
	trips int
	body  []*block
}

// A program is the description of a kernel, whose only argument is the planes.
type program struct {
	name   string
	blocks []*block
	depth  int
}

func describe(name string, kernel func(*program)) *program {
	p := &program{name: name}
	kernel(p)
	return p
}

// loop repeats body at run time, where a Go loop would unroll it.
func (p *program) loop(trips int, body func(counter index)) {
	var counter index
	counter.strides[p.depth] = 1
	outer := p.blocks
	p.blocks = nil
	p.depth++
	body(counter)
	p.depth--
	p.blocks = append(outer, &block{trips: trips, body: p.blocks})
}

func (p *program) emit(s step) vector {
	if len(p.blocks) == 0 || p.blocks[len(p.blocks)-1].trips > 0 {
		p.blocks = append(p.blocks, &block{})
	}
	last := p.blocks[len(p.blocks)-1]
	last.steps = append(last.steps, &s)
	return &s
}

func (p *program) apply(op opcode, args ...vector) vector { return p.emit(step{op: op, args: args}) }

// load reads a plane. A result that is used once needs no register on x86.
func (p *program) load(plane index) vector { return p.emit(step{op: opLoad, plane: plane}) }

func (p *program) store(plane index, v vector) {
	p.emit(step{op: opStore, args: []vector{v}, plane: plane})
}

func (p *program) constant(word uint64) vector { return p.emit(step{op: opConstant, immediate: word}) }

func (p *program) shift(op opcode, v vector, count int) vector {
	return p.emit(step{op: op, args: []vector{v}, immediate: uint64(count)})
}

func (p *program) zeros() vector             { return p.constant(0) }
func (p *program) ones() vector              { return p.constant(1<<64 - 1) }
func (p *program) not(a vector) vector       { return p.xor(a, p.ones()) }
func (p *program) and(a, b vector) vector    { return p.apply(opAnd, a, b) }
func (p *program) xor(a, b vector) vector    { return p.apply(opXor, a, b) }
func (p *program) andNot(a, b vector) vector { return p.apply(opAndNot, a, b) }

// or skips nil vectors, so that a running union can start from nil.
func (p *program) or(vectors ...vector) (union vector) {
	for _, v := range vectors {
		switch {
		case union == nil:
			union = v
		case v != nil:
			union = p.apply(opOr, union, v)
		}
	}
	return union
}

// include sets the lanes of v in a plane.
func (p *program) include(plane index, v vector) { p.store(plane, p.or(v, p.load(plane))) }

// readers lists, for each vector, the positions of the steps that use it.
func readers(steps []*step) map[vector][]int {
	positions := map[vector][]int{}
	for position, s := range steps {
		for _, arg := range s.args {
			positions[arg] = append(positions[arg], position)
		}
	}
	return positions
}

// prune returns the steps that some store depends on.
func prune(steps []*step) []*step {
	needed := map[vector]bool{}
	for _, s := range slices.Backward(steps) {
		if needed[s] || s.op == opStore {
			needed[s] = true
			for _, arg := range s.args {
				needed[arg] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(steps), func(s *step) bool { return !needed[s] })
}

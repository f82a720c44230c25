package machine

import (
	"math"
	"slices"

	"github.com/mmcloughlin/avo/reg"
)

// A register is a vector register.
type register struct {
	reg.VecVirtual
	bytes int
}

// A Sum is a number that is spread over the words of a register.
type Sum = register

// A logic is a bitwise operation of two operands.
type logic int

const (
	and logic = iota
	or
	xor
	andNot // the first and not the second
)

// vectors are the vector instructions. The unexported ones work on single
// registers, and the methods of [Machine] apply them to whole vectors.
// One that returns a function sets up constants for it, and so belongs before a loop.
type vectors interface {
	arithmetic

	// register returns the widest register that is no wider than bytes.
	register(bytes int) register
	zero(to register)
	move(to, from register)
	load(to register, from Address)
	store(to Address, from register)
	apply(op logic, to, a, b register)
	keep(a register, others []Address)
	// fullAdd adds two bits to each bit of sum and returns the carries.
	fullAdd(sum, a, b register) register
	// halves returns the low and the high half of a register.
	halves(r register) (low, high register)
	testAny(r register)
	repeat(word uint64, bytes int) register
	// shift moves the bits of each word up, or down if by is negative.
	shift(to, from register, by int)
	// swapBits exchanges the bits of b that are in low with those of a that
	// lie so many places higher.
	swapBits(a, b, low register, distance int)
	addWords(to, a, b register)
	addUint32s(to, a, b register)

	// NonzeroWords returns a bit for each word of v, set if the word is not zero.
	NonzeroWords(v Vector) Word
	// WordMarker takes up to eight vectors of 32 bytes, and sets bit 2i of its result
	// if their word i is not zero. The bits beyond their words mean nothing.
	WordMarker() func(...Vector) Word
	// ByteMarker gives a bit for each of the 64 bytes of a vector, set if the byte is not zero.
	ByteMarker() func(Vector) Word

	// WordTransposer transposes a 4 by 4 matrix of words in each 32 bytes of four
	// vectors. They must be 32 bytes long, or one register if that is more.
	WordTransposer() func(rows [4]Vector) [4]Vector

	// OnesCount returns the number of set bits in a word.
	OnesCount(w Word) Word
	// PopCounter counts the bits of a vector of up to 256 bytes.
	PopCounter() func(Vector) Sum
	// NativePopCounter is a faster PopCounter for one register. With AVX-512 it
	// needs VPOPCNTDQ, which the first processors of that level lack.
	NativePopCounter() func(Vector) Sum
	// Total returns s as one word.
	Total(s Sum) Word

	// Lister appends the positions of a word's set bits to the count 16-bit numbers
	// at out. Positions run on by 64 with each call at run time, and up to 64 numbers
	// are written in any case.
	Lister() func(out, count, bits Word)
	// ListByte is a Lister for the low byte of bits, whose positions start at first.
	// Table is from BitPositions, and 8 numbers are written in any case.
	ListByte(table, out, count, first, bits Word)
}

// A Vector is a run of bits, a multiple of 16 bytes long, in as few registers
// as hold it. Methods that return a Vector leave their operands as they were.
type Vector []register

// Bytes returns the length of the vector.
func (v Vector) Bytes() int { return len(v) * v[0].bytes }

// NewVector returns a vector with no value yet.
func (m *Machine) NewVector(bytes int) (v Vector) {
	for ; bytes > 0; bytes -= v[0].bytes {
		v = append(v, m.register(bytes))
	}
	return v
}

// Zero returns a vector of zeros.
func (m *Machine) Zero(bytes int) Vector {
	v := m.NewVector(bytes)
	for _, r := range v {
		m.zero(r)
	}
	return v
}

// Set copies one vector to another.
func (m *Machine) Set(to, from Vector) {
	for i := range to {
		m.move(to[i], from[i])
	}
}

// Load reads a vector from memory.
func (m *Machine) Load(bytes int, from Address) Vector {
	v := m.NewVector(bytes)
	for i, r := range v {
		m.load(r, from.Offset(i*r.bytes))
	}
	return v
}

// Keep keeps in v the bits that are set in the vector at each address.
func (m *Machine) Keep(v Vector, masks ...Address) {
	for i, r := range v {
		shifted := make([]Address, len(masks))
		for j, mask := range masks {
			shifted[j] = mask.Offset(i * r.bytes)
		}
		m.keep(r, shifted)
	}
}

// LoadLow returns a vector as wide as a register, or as bytes if that is more.
// It has that many bytes from memory, and then zeros.
func (m *Machine) LoadLow(bytes int, from Address) Vector {
	if bytes >= m.Width {
		return m.Load(bytes, from)
	}
	wide := m.register(m.Width)
	m.zero(wide) // tells the allocator that the load below defines it all
	m.load(register{wide.VecVirtual, bytes}, from)
	return Vector{wide}
}

// Store writes a vector to memory.
func (m *Machine) Store(to Address, v Vector) {
	for i, r := range v {
		m.store(to.Offset(i*r.bytes), r)
	}
}

func (m *Machine) update(op logic, to, a, b Vector) Vector {
	for i := range to {
		m.apply(op, to[i], a[i], b[i])
	}
	return to
}

func (m *Machine) combine(op logic, a, b Vector) Vector {
	return m.update(op, m.NewVector(a.Bytes()), a, b)
}

// And, Or, Xor and AndNot combine two vectors of one length.
func (m *Machine) And(a, b Vector) Vector    { return m.combine(and, a, b) }
func (m *Machine) Or(a, b Vector) Vector     { return m.combine(or, a, b) }
func (m *Machine) Xor(a, b Vector) Vector    { return m.combine(xor, a, b) }
func (m *Machine) AndNot(a, b Vector) Vector { return m.combine(andNot, a, b) }

// Split cuts a vector into vectors of the given length, which may share its registers.
func (m *Machine) Split(v Vector, bytes int) []Vector {
	if v[0].bytes > bytes {
		var narrow Vector
		for _, r := range v {
			low, high := m.halves(r)
			narrow = append(narrow, low, high)
		}
		v = narrow
	}
	return slices.Collect(slices.Chunk(v, bytes/v[0].bytes))
}

// TestAny sets the condition NotEqual if any bit of v is set, and else Equal.
func (m *Machine) TestAny(v Vector) {
	for len(v) > 1 {
		v = m.Or(v[:len(v)/2], v[len(v)/2:])
	}
	m.testAny(v[0])
}

// Repeat returns a vector with the same word throughout, all in one register.
func (m *Machine) Repeat(word uint64, bytes int) Vector {
	r := m.repeat(word, bytes)
	return slices.Repeat(Vector{r}, bytes/r.bytes)
}

// Shift moves the bits of each word up, or down if by is negative.
// It may share v's registers.
func (m *Machine) Shift(v Vector, by int) Vector {
	if by == 0 {
		return v
	}
	shifted := m.NewVector(v.Bytes())
	for i := range v {
		m.shift(shifted[i], v[i], by)
	}
	return shifted
}

// AddUint32s adds term to v, both taken as 32-bit numbers.
func (m *Machine) AddUint32s(v, term Vector) {
	for i := range v {
		m.addUint32s(v[i], v[i], term[i])
	}
}

// NewSum returns zero, for the popcounts of vectors of the given length.
func (m *Machine) NewSum(bytes int) Sum {
	s := m.register(bytes)
	m.zero(s)
	return s
}

// Accumulate adds term to s.
func (m *Machine) Accumulate(s, term Sum) { m.addWords(s, s, term) }

// BitTransposer sets up constants, and returns a function that transposes 8 by
// 8 matrices in place. Their rows are in the eight vectors, and their elements
// are runs of size bits: 1 or 8.
func (m *Machine) BitTransposer(size, bytes int) func(rows [8]Vector) {
	var low [3]Vector
	for step := range low {
		low[step] = m.Repeat(math.MaxUint64/(1<<(size<<step)+1), bytes)
	}
	return func(rows [8]Vector) {
		for step := range low {
			for row := range rows {
				for i := 0; i < len(low[step]) && row>>step&1 == 0; i++ {
					m.swapBits(rows[row][i], rows[row|1<<step][i], low[step][i], size<<step)
				}
			}
		}
	}
}

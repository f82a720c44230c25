// Package machine lets a kernel be described once and generated for AVX2,
// AVX-512 and NEON.
//
// A description calls the methods of a [Machine], each of which emits a few
// instructions on virtual registers. avo allocates the real ones; arm64, which
// avo does not know, borrows its allocator.
package machine

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type (
	// A Word is a 64-bit register.
	Word = reg.GPVirtual
	// An Address is a place in memory. Its Offset method gives one nearby.
	Address = operand.Mem
)

// A Condition is a signed comparison, of the last result with zero or of the
// two operands of Compare.
type Condition int

const (
	Equal Condition = iota
	NotEqual
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
)

// scalars are the instructions on words, and control flow.
// Methods that return a Word leave their operands as they were.
type scalars interface {
	// Param, Base and Len load a parameter, or a part of a slice parameter.
	Param(name string) Word
	Base(name string) Word
	Len(name string) Word
	// Return ends the function with the given results.
	Return(results ...Word)

	Constant(value int) Word
	// BitPositions returns the address of a [256][8]uint16 that lists the set bits of each byte.
	BitPositions() Word
	Move(to, from Word)
	MoveIf(c Condition, to, from Word)

	// These three set the condition.
	Compare(a, b Word)
	CompareTo(a Word, value int)
	Increase(w Word, by int)

	AddTo(w, term Word)
	// Mask and AndFrom clear the bits of w that the other word lacks.
	Mask(w, mask Word)
	AndFrom(w Word, from Address)
	Negate(w Word)
	Times(w Word, factor int) Word
	// Field returns so many bits of w from the first on, shifted left within 31 bits.
	Field(w Word, first, count, shift int) Word
	// These two set the condition Equal or NotEqual.
	TestCommonBits(a, b Word)
	CompareLowBytes(a, b Word)
	// TakeLowestBit clears the lowest set bit of w and returns its position.
	TakeLowestBit(w Word) Word

	// Indexed returns base + index*scale, for a scale of 1, 2, 4 or 8.
	Indexed(base, index Word, scale int) Address
	LoadUint8(from Address) Word
	LoadUint16(from Address) Word
	// LoadUint16Pair reads two neighboring 16-bit numbers with one load.
	LoadUint16Pair(from Address) (low, high Word)
	LoadUint32(from Address) Word
	LoadWord(to Word, from Address)
	StoreUint8(to Address, from Word)
	StoreUint16(to Address, from Word)
	StoreUint32(to Address, from Word)
	StoreWord(to Address, from Word)
	// Prefetch asks for a cache line that is needed in some microseconds.
	Prefetch(a Address)
	// PrefetchNow asks for one that is needed within a hundred instructions or so.
	PrefetchNow(a Address)

	Label(name string)
	Jump(label string)
	JumpIf(c Condition, label string)
}

// A Machine generates code for one instruction set.
type Machine struct {
	scalars
	vectors
	file  *file
	name  string // the suffix of its functions: AVX2, AVX512 or NEON
	scope string // what the enclosing cases put before each label

	// Width is the size in bytes of its widest register.
	Width int
	// Without three-operand logic a full adder takes five instructions, and
	// it pays to hold bits in pairs.
	pairsBits bool
}

// Function starts a function whose name is the given one and then the machine's.
// Types of the kernel's package may stand in the signature behind a pointer or
// in a slice.
func (m *Machine) Function(name, signature string) { m.file.function(name+m.name, signature) }

// PlainX86 starts a function that exists once, for x86-64 alone, and has body write
// its instructions. It does so on the AVX2 machine, and nothing on the others.
func (m *Machine) PlainX86(name, signature string, body func(*build.Context)) {
	if m.name == "AVX2" {
		m.file.function(name, signature)
		body(m.file.Context)
	}
}

// Narrow returns a machine that writes to the same function, and whose registers have
// 32 bytes at most. It serves the methods that would fill a wider one.
func (m *Machine) Narrow() *Machine {
	narrow := *m
	if wide, ok := m.vectors.(avx512); ok {
		narrow.vectors, narrow.Width = wide.avx2, 32
	}
	return &narrow
}

// Label, Jump and JumpIf name places within the current case of a [Machine.Switch].
func (m *Machine) Label(name string)                { m.scalars.Label(m.scope + name) }
func (m *Machine) Jump(label string)                { m.scalars.Jump(m.scope + label) }
func (m *Machine) JumpIf(c Condition, label string) { m.scalars.JumpIf(c, m.scope+label) }

// Loop writes a loop that runs body at least once, and then moves pointer on by
// step, until it reaches end.
func (m *Machine) Loop(label string, pointer, end Word, step int, body func()) {
	m.Label(label)
	body()
	m.Increase(pointer, step)
	m.Compare(pointer, end)
	m.JumpIf(Less, label)
}

// Switch writes the rest of a function once for each value that a parameter
// can have. Each body must return.
func (m *Machine) Switch(param string, least, most int, body func(value int)) {
	name := func(value int) string { return fmt.Sprint(param, value) }
	selector, outer := m.Param(param), m.scope
	for value := least + 1; value <= most; value++ {
		m.CompareTo(selector, value)
		m.JumpIf(Equal, name(value))
	}
	for value := least; value <= most; value++ {
		m.Label(name(value))
		m.scope += name(value) + "_"
		body(value)
		m.scope = outer
	}
}

// At returns the address that a word holds.
func At(pointer Word) Address { return Address{Base: pointer} }

// Copy returns a new word with the value of w.
func (m *Machine) Copy(w Word) Word {
	duplicate := m.NewWord()
	m.Move(duplicate, w)
	return duplicate
}

// Plus returns a new word that is so much more than w.
func (m *Machine) Plus(w Word, more int) Word {
	sum := m.Copy(w)
	m.Increase(sum, more)
	return sum
}

// LoadUint64 returns a new word from memory.
func (m *Machine) LoadUint64(from Address) Word {
	w := m.NewWord()
	m.LoadWord(w, from)
	return w
}

// Byte returns byte i of w, shifted left.
func (m *Machine) Byte(w Word, i, shift int) Word { return m.Field(w, 8*i, 8, shift) }

// NewWord returns a word with no value yet.
func (m *Machine) NewWord() Word { return m.file.GP64() }

// Bounds returns the start and the end of a slice parameter whose elements have the given size.
func (m *Machine) Bounds(name string, size int) (start, end Word) {
	start, end = m.Base(name), m.Times(m.Len(name), size)
	m.AddTo(end, start)
	return start, end
}

package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// x86 writes the kernels that use no vectors. They lean on the carry flag and on
// PEXT, which arm64 has no match for; there Go's own code serves.
type x86 struct{ *build.Context }

type ref = operand.LabelRef

func (x x86) scalar(name string) reg.Register { return x.Load(x.Param(name), x.GP64()) }
func (x x86) data(name string) reg.Register   { return x.Load(x.Param(name).Base(), x.GP64()) }
func (x x86) size(name string) reg.Register   { return x.Load(x.Param(name).Len(), x.GP64()) }

// word addresses base[i], and wordAt base[index+i].
func word(base reg.Register, i int) operand.Mem { return operand.Mem{Base: base, Disp: 8 * i} }
func wordAt(base, index reg.Register, i int) operand.Mem {
	return word(base, i).Idx(index, 8)
}

func (x x86) load(from operand.Op) reg.GPVirtual {
	r := x.GP64()
	x.MOVQ(from, r)
	return r
}

// loopLabel starts a hot loop on a cache line. Left to the linker, where the loops
// fall changes from build to build, and with it their speed by up to 15%.
func (x x86) loopLabel(name string) {
	x.Instruction(&ir.Instruction{Opcode: "PCALIGN", Operands: []operand.Op{operand.I8(64)}})
	x.Label(name)
}

// offsetList returns the start and the end of a parameter of type []int32.
func (x x86) offsetList(name string) (start, end reg.Register) {
	start, end = x.data(name), x.size(name)
	x.LEAQ(word(start, 0).Idx(end, 4), end)
	return start, end
}

// scan has a loop for each small width, and one for all the others. Their only
// branch on data is the exit at a dead end: an item that was just covered has
// degree 0, and drops out by arithmetic.
func scan(c *build.Context) {
	x := x86{c}
	rows, live, next := x.data("rows"), x.data("live"), x.data("next")
	open, end := x.offsetList("open")
	option, column := x.scalar("option"), x.GP64()
	x.MOVQ(option, column)
	x.SHRQ(operand.U8(6), column)
	x.LEAQ(wordAt(rows, column, 0), column)
	bit, left, best := x.load(operand.U32(0)), x.load(operand.U32(0)), x.load(operand.I32(-1))
	x.BTSQ(option, bit)

	width := x.size("live")
	for w := 1; w <= maxUnrolledWidth; w++ {
		x.CMPQ(width, operand.U8(w))
		x.JEQ(ref(fmt.Sprint("width", w)))
	}
	loop := func(name string, count func(row reg.Register) reg.Register) {
		x.loopLabel(name)
		row := x.GP64()
		x.MOVL(word(open, 0), row.As32())
		degree := count(row)
		alive := x.load(wordAt(column, row, 0))
		x.ANDQ(bit, alive)
		x.ORQ(degree, alive)
		x.JZ(ref("dead"))
		x.MOVL(row.As32(), word(next, 0).Idx(left, 4))
		x.SUBQ(operand.U8(1), degree)
		x.SBBQ(operand.I8(-1), left)
		x.SHLQ(operand.U8(32), degree)
		x.ORQ(row, degree)
		x.CMPQ(degree, best)
		x.CMOVQCS(degree, best)
		x.ADDQ(operand.U8(4), open)
		x.CMPQ(open, end)
		x.JNE(ref(name))
		x.JMP(ref("done"))
	}
	loop("wide", func(row reg.Register) reg.Register {
		degree, i, address := x.load(operand.U32(0)), x.size("live"), x.GP64()
		x.LEAQ(wordAt(rows, row, 0), address)
		x.Label("words")
		x.ADDQ(x.countCommon(wordAt(live, i, -widthStep), wordAt(address, i, -widthStep), widthStep), degree)
		x.SUBQ(operand.U8(widthStep), i)
		x.JNZ(ref("words"))
		return degree
	})
	for w := 1; w <= maxUnrolledWidth; w++ {
		loop(fmt.Sprint("width", w), func(row reg.Register) reg.Register {
			return x.countCommon(word(live, 0), wordAt(rows, row, 0), w)
		})
	}

	x.Label("dead")
	x.MOVQ(operand.I32(deadEnd), left)
	x.Label("done")
	x.Store(left, x.Return("left"))
	x.Store(best, x.Return("best"))
	x.RET()
}

// countCommon counts the bits that two runs of words share.
func (x x86) countCommon(a, b operand.Mem, words int) (sum reg.Register) {
	for i := range words {
		n := x.load(a.Offset(8 * i))
		x.ANDQ(b.Offset(8*i), n)
		x.POPCNTQ(n, n)
		if i == 0 {
			sum = n
		} else {
			x.ADDQ(n, sum)
		}
	}
	return sum
}

// squeeze has one loop for bits that fit in a word, and one for bits that
// spill into the next.
func squeeze(c *build.Context) {
	x := x86{c}
	to, width, from, mask, shift := x.data("to"), x.scalar("width"), x.data("from"), x.scalar("mask"), x.scalar("shift")
	offsets, end := x.offsetList("offsets")
	filled, back := x.GP64(), x.load(shift)
	x.NEGQ(back)
	x.POPCNTQ(mask, filled)
	x.ADDQ(shift, filled)
	x.CMPQ(filled, operand.U8(64))
	x.JHI(ref("spill"))
	for _, name := range []string{"fit", "spill"} {
		x.loopLabel(name)
		bits := x.GP64()
		x.MOVL(word(offsets, 0), bits.As32())
		x.MOVQ(wordAt(from, bits, 0), bits)
		x.PEXTQ(mask, bits, bits)
		if name == "spill" {
			high := x.GP64()
			x.SHRXQ(back, bits, high)
			x.MOVQ(high, word(to, 1))
		}
		x.SHLXQ(shift, bits, bits)
		x.ORQ(bits, word(to, 0))
		x.LEAQ(wordAt(to, width, 0), to)
		x.ADDQ(operand.U8(4), offsets)
		x.CMPQ(offsets, end)
		x.JNE(ref(name))
		x.RET()
	}
}

func finish(c *build.Context) {
	x := x86{c}
	found, _ := x.Return("found").Resolve()
	stack, _ := x.Param("stack").Base().Resolve()
	x.MOVQ(operand.U32(0), found.Addr)
	level, stride, allowed := x.data("stack"), x.scalar("stride"), x.scalar("limit")
	x.LEAQ(wordAt(level, x.scalar("top"), 0), level)
	x.SHLQ(operand.U8(3), stride)

	x.Label("resume")
	untried := x.load(word(level, 0))
	x.TESTQ(untried, untried)
	x.JZ(ref("back"))
	x.Label("node")
	x.TESTQ(allowed, allowed)
	x.JZ(ref("done"))
	x.DECQ(allowed)
	keep, alive := x.GP64(), x.GP64()
	x.TZCNTQ(untried, keep) // runs as BSF without BMI1, to the same effect
	x.MOVQ(wordAt(x.data("conflicts"), keep, 0), keep)
	x.NOTQ(keep)
	x.LEAQ(operand.Mem{Base: untried, Disp: -1}, alive)
	x.ANDQ(untried, alive)
	x.MOVQ(alive, word(level, 0))
	x.XORQ(untried, alive)
	x.ORQ(keep, alive) // an item without one of these is neither covered nor coverable

	item, end, next := x.load(level), x.load(word(level, 1)), x.load(level)
	x.LEAQ(wordAt(level, end, 0), end)
	x.ADDQ(stride, next)
	left, least := x.load(operand.U32(0)), x.load(operand.U32(64))
	x.loopLabel("item")
	options, degree := x.load(word(item, levelHeader)), x.GP64()
	x.TESTQ(alive, options)
	x.JZ(ref("resume"))
	x.ANDQ(keep, options)
	x.MOVQ(options, wordAt(next, left, levelHeader))
	x.POPCNTQ(options, degree)
	x.SUBQ(operand.U8(1), degree)
	x.SBBQ(operand.I8(-1), left)
	x.CMPQ(degree, least)
	x.CMOVQCS(degree, least)
	x.CMOVQCS(options, untried)
	x.ADDQ(operand.U8(8), item)
	x.CMPQ(item, end)
	x.JNE(ref("item"))

	x.TESTQ(left, left)
	x.JZ(ref("solved"))
	x.MOVQ(next, level)
	x.MOVQ(untried, word(level, 0))
	x.MOVQ(left, word(level, 1))
	x.JMP(ref("node"))

	x.Label("solved")
	x.INCQ(found.Addr)
	x.JMP(ref("resume"))

	x.Label("back")
	x.SUBQ(stride, level)
	x.CMPQ(level, stack.Addr)
	x.JGE(ref("resume"))

	x.Label("done")
	x.SUBQ(stack.Addr, level)
	x.SARQ(operand.U8(3), level)
	x.Store(level, x.Return("newTop"))
	nodes := x.scalar("limit")
	x.SUBQ(allowed, nodes)
	x.Store(nodes, x.Return("nodes"))
	x.RET()
}

// Cover generates the assembly of the exact-cover bitset engine.
// The kernels' contracts are in dlx/kernel.go.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

//go:generate go run . -out ../../../dlx/kernel_amd64.s

// kernel.go has these too.
const (
	deadEnd          = -1
	levelHeader      = 2
	maxUnrolledWidth = 8
	widthStep        = 4
)

func main() {
	build.ConstraintExpr("!purego")
	scan()
	squeeze()
	finish()
	build.Generate()
}

type ref = operand.LabelRef

func scalar(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }
func data(name string) reg.Register   { return build.Load(build.Param(name).Base(), build.GP64()) }
func size(name string) reg.Register   { return build.Load(build.Param(name).Len(), build.GP64()) }

// word addresses base[i], and wordAt base[index+i].
func word(base reg.Register, i int) operand.Mem { return operand.Mem{Base: base, Disp: 8 * i} }
func wordAt(base, index reg.Register, i int) operand.Mem {
	return word(base, i).Idx(index, 8)
}

func load(from operand.Op) reg.GPVirtual {
	r := build.GP64()
	build.MOVQ(from, r)
	return r
}

// offsetList returns the start and the end of a parameter of type []int32.
func offsetList(name string) (start, end reg.Register) {
	start, end = data(name), size(name)
	build.LEAQ(word(start, 0).Idx(end, 4), end)
	return start, end
}

// scan has a loop for each small width, and one for all the others. Their only
// branch on data is the exit at a dead end: an item that was just covered has
// degree 0, and drops out by arithmetic.
func scan() {
	build.TEXT("scanPopcnt", build.NOSPLIT, "func(rows, live []uint64, open, next []int32, option int) (left int, best uint64)")
	rows, live, next := data("rows"), data("live"), data("next")
	open, end := offsetList("open")
	option, column := scalar("option"), build.GP64()
	build.MOVQ(option, column)
	build.SHRQ(operand.U8(6), column)
	build.LEAQ(wordAt(rows, column, 0), column)
	bit, left, best := load(operand.U32(0)), load(operand.U32(0)), load(operand.I32(-1))
	build.BTSQ(option, bit)

	width := size("live")
	for w := 1; w <= maxUnrolledWidth; w++ {
		build.CMPQ(width, operand.U8(w))
		build.JEQ(ref(fmt.Sprint("width", w)))
	}
	loop := func(name string, count func(row reg.Register) reg.Register) {
		build.Label(name)
		row := build.GP64()
		build.MOVL(word(open, 0), row.As32())
		degree := count(row)
		alive := load(wordAt(column, row, 0))
		build.ANDQ(bit, alive)
		build.ORQ(degree, alive)
		build.JZ(ref("dead"))
		build.MOVL(row.As32(), word(next, 0).Idx(left, 4))
		build.SUBQ(operand.U8(1), degree)
		build.SBBQ(operand.I8(-1), left)
		build.SHLQ(operand.U8(32), degree)
		build.ORQ(row, degree)
		build.CMPQ(degree, best)
		build.CMOVQCS(degree, best)
		build.ADDQ(operand.U8(4), open)
		build.CMPQ(open, end)
		build.JNE(ref(name))
		build.JMP(ref("done"))
	}
	loop("wide", func(row reg.Register) reg.Register {
		degree, i, address := load(operand.U32(0)), size("live"), build.GP64()
		build.LEAQ(wordAt(rows, row, 0), address)
		build.Label("words")
		build.ADDQ(countCommon(wordAt(live, i, -widthStep), wordAt(address, i, -widthStep), widthStep), degree)
		build.SUBQ(operand.U8(widthStep), i)
		build.JNZ(ref("words"))
		return degree
	})
	for w := 1; w <= maxUnrolledWidth; w++ {
		loop(fmt.Sprint("width", w), func(row reg.Register) reg.Register {
			return countCommon(word(live, 0), wordAt(rows, row, 0), w)
		})
	}

	build.Label("dead")
	build.MOVQ(operand.I32(deadEnd), left)
	build.Label("done")
	build.Store(left, build.Return("left"))
	build.Store(best, build.Return("best"))
	build.RET()
}

// countCommon counts the bits that two runs of words share.
func countCommon(a, b operand.Mem, words int) (sum reg.Register) {
	for i := range words {
		n := load(a.Offset(8 * i))
		build.ANDQ(b.Offset(8*i), n)
		build.POPCNTQ(n, n)
		if i == 0 {
			sum = n
		} else {
			build.ADDQ(n, sum)
		}
	}
	return sum
}

// squeeze has one loop for bits that fit in a word, and one for bits that
// spill into the next.
func squeeze() {
	build.TEXT("squeezeBMI2", build.NOSPLIT, "func(to []uint64, width int, from []uint64, offsets []int32, mask uint64, shift int)")
	to, width, from, mask, shift := data("to"), scalar("width"), data("from"), scalar("mask"), scalar("shift")
	offsets, end := offsetList("offsets")
	filled, back := build.GP64(), load(shift)
	build.NEGQ(back)
	build.POPCNTQ(mask, filled)
	build.ADDQ(shift, filled)
	build.CMPQ(filled, operand.U8(64))
	build.JHI(ref("spill"))
	for _, name := range []string{"fit", "spill"} {
		build.Label(name)
		x := build.GP64()
		build.MOVL(word(offsets, 0), x.As32())
		build.MOVQ(wordAt(from, x, 0), x)
		build.PEXTQ(mask, x, x)
		if name == "spill" {
			high := build.GP64()
			build.SHRXQ(back, x, high)
			build.MOVQ(high, word(to, 1))
		}
		build.SHLXQ(shift, x, x)
		build.ORQ(x, word(to, 0))
		build.LEAQ(wordAt(to, width, 0), to)
		build.ADDQ(operand.U8(4), offsets)
		build.CMPQ(offsets, end)
		build.JNE(ref(name))
		build.RET()
	}
}

func finish() {
	build.TEXT("finishPopcnt", build.NOSPLIT,
		"func(stack []uint64, stride, top int, conflicts []uint64, limit int) (newTop, nodes int, found uint64)")
	found, _ := build.Return("found").Resolve()
	stack, _ := build.Param("stack").Base().Resolve()
	build.MOVQ(operand.U32(0), found.Addr)
	level, stride, allowed := data("stack"), scalar("stride"), scalar("limit")
	build.LEAQ(wordAt(level, scalar("top"), 0), level)
	build.SHLQ(operand.U8(3), stride)

	build.Label("resume")
	untried := load(word(level, 0))
	build.TESTQ(untried, untried)
	build.JZ(ref("back"))
	build.Label("node")
	build.TESTQ(allowed, allowed)
	build.JZ(ref("done"))
	build.DECQ(allowed)
	keep, alive := build.GP64(), build.GP64()
	build.TZCNTQ(untried, keep) // runs as BSF without BMI1, to the same effect
	build.MOVQ(wordAt(data("conflicts"), keep, 0), keep)
	build.NOTQ(keep)
	build.LEAQ(operand.Mem{Base: untried, Disp: -1}, alive)
	build.ANDQ(untried, alive)
	build.MOVQ(alive, word(level, 0))
	build.XORQ(untried, alive)
	build.ORQ(keep, alive) // an item without one of these is neither covered nor coverable

	item, end, next := load(level), load(word(level, 1)), load(level)
	build.LEAQ(wordAt(level, end, 0), end)
	build.ADDQ(stride, next)
	left, least := load(operand.U32(0)), load(operand.U32(64))
	build.Label("item")
	options, degree := load(word(item, levelHeader)), build.GP64()
	build.TESTQ(alive, options)
	build.JZ(ref("resume"))
	build.ANDQ(keep, options)
	build.MOVQ(options, wordAt(next, left, levelHeader))
	build.POPCNTQ(options, degree)
	build.SUBQ(operand.U8(1), degree)
	build.SBBQ(operand.I8(-1), left)
	build.CMPQ(degree, least)
	build.CMOVQCS(degree, least)
	build.CMOVQCS(options, untried)
	build.ADDQ(operand.U8(8), item)
	build.CMPQ(item, end)
	build.JNE(ref("item"))

	build.TESTQ(left, left)
	build.JZ(ref("solved"))
	build.MOVQ(next, level)
	build.MOVQ(untried, word(level, 0))
	build.MOVQ(left, word(level, 1))
	build.JMP(ref("node"))

	build.Label("solved")
	build.INCQ(found.Addr)
	build.JMP(ref("resume"))

	build.Label("back")
	build.SUBQ(stride, level)
	build.CMPQ(level, stack.Addr)
	build.JGE(ref("resume"))

	build.Label("done")
	build.SUBQ(stack.Addr, level)
	build.SARQ(operand.U8(3), level)
	build.Store(level, build.Return("newTop"))
	nodes := scalar("limit")
	build.SUBQ(allowed, nodes)
	build.Store(nodes, build.Return("nodes"))
	build.RET()
}

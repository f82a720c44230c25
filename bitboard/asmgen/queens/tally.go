package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// Many virtual machines forbid a load to pass a store whose address is not yet
// known. So sieve and combine load what an address depends on a step early.

// sieve turns bits into indexes a byte at a time, without a branch: it stores
// eight indexes from a table, and moves on by as many as the byte has bits.
func sieve() {
	function("sieveAVX2", "func(picked []uint16, pages []stripe, width, items int, avoid uint64) int")
	picked, avoid, pageBytes := base("picked"), param("avoid"), param("width")
	page, items := base("pages"), param("items")
	build.IMUL3Q(operand.U32(stripeBytes), pageBytes, pageBytes)
	positions, count := build.GP64(), zero()
	build.LEAQ(operand.NewDataAddr(operand.Symbol{Name: "·bitPositions"}, 0), positions)
	first, eights := zeroVector().AsX(), repeated(0x0008_0008_0008_0008).AsX()
	kept := build.AllocLocal(stripeBytes + 8)
	build.JMP(label("more"))

	build.Label("page")
	halves := []vector{load(at(page, 0)), load(at(page, vectorBytes))}
	rest, diagonal := copyOf(avoid), build.GP64()
	build.TESTQ(rest, rest)
	build.JZ(label("sieved"))
	build.Label("diagonal")
	build.TZCNTQ(rest, diagonal)
	build.SHLQ(operand.U8(6), diagonal)
	for i, half := range halves {
		build.VPANDN(half, load(indexed(page, diagonal, 1).Offset(i*vectorBytes)), half)
	}
	build.BLSRQ(rest, rest)
	build.JNZ(label("diagonal"))
	build.Label("sieved")
	for i, half := range halves {
		build.VMOVDQU(half, kept.Offset(i*vectorBytes))
	}

	offset, word, nextWord := zero(), build.GP64(), build.GP64()
	build.VMOVQ(halves[0].AsX(), nextWord)
	build.Label("word")
	build.MOVQ(nextWord, word)
	build.MOVQ(kept.Offset(8).Idx(offset, 1), nextWord)
	for i := range 8 {
		bits, indexes := build.GP64(), build.XMM()
		build.RORXQ(operand.U8((8*i-4)&63), word, bits)
		build.ANDL(operand.U32(0xff<<4), bits.As32())
		build.VPADDW(indexed(positions, bits, 1), first, indexes)
		build.VMOVDQU(indexes, indexed(picked, count, 2))
		build.VPADDW(eights, first, first)
		build.POPCNTL(bits.As32(), bits.As32())
		build.ADDQ(bits, count)
	}
	build.SUBQ(operand.U8(64), items)
	build.JLE(label("done"))
	build.ADDQ(operand.U8(8), offset)
	build.CMPQ(offset, operand.U8(stripeBytes))
	build.JB(label("word"))

	build.ADDQ(pageBytes, page)
	build.Label("more")
	build.TESTQ(items, items)
	build.JG(label("page"))
	build.Label("done")
	build.Store(count, build.ReturnIndex(0))
	leave()
}

func combine() {
	function("combineAVX2", "func(out, in []entry, recipes []recipe, picked []uint16)")
	out, in, recipes := base("out"), base("in"), base("recipes")
	picked, end := bounds("picked", 2)
	next, afterNext := uint16At(at(picked, 0)), uint16At(at(picked, 2))
	build.JMP(label("more"))

	build.Label("entry")
	i := copyOf(next)
	build.MOVQ(afterNext, next)
	build.MOVWLZX(at(picked, 4), afterNext.As32())
	a, b := uint16At(indexed(recipes, i, 4)), uint16At(indexed(recipes, i, 4).Offset(2))
	build.SHLQ(operand.U8(entryShift), i)
	for offset := 0; offset < entryBytes; offset += vectorBytes {
		both := and(load(indexed(in, a, 8).Offset(offset)), indexed(in, b, 8).Offset(offset))
		build.VMOVDQU(both, indexed(out, i, 1).Offset(offset))
	}
	build.ADDQ(operand.U8(2), picked)
	build.Label("more")
	build.CMPQ(picked, end)
	build.JB(label("entry"))
	leave()
}

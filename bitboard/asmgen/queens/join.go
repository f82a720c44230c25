package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// join multiplies two counters as the sum, over a plane i of one and a plane j
// of the other, of popcount(i AND j) << (i + j), by Horner's rule. Most counts
// are small, so it first finds the planes that each counter really uses.
func join() {
	function("joinAVX2", "func(sums []uint64, whites, blacks []counter, height int, lanes *vector, fold bool)")
	whites, blacks, folding := base("whites"), base("blacks"), param("fold")
	sum, end := bounds("sums", 8)
	height := param("height")
	build.IMUL3Q(operand.U32(vectorBytes), height, height)
	lanes, zeros, nibbles := load(at(param("lanes"), 0)), zeroVector(), repeated(0x0f0f_0f0f_0f0f_0f0f)
	bitCounts := build.YMM()
	build.VPUNPCKLQDQ(repeated(0x0403_0302_0302_0201), repeated(0x0302_0201_0201_0100), bitCounts)
	build.JMP(label("more"))

	build.Label("cell")
	total := zeroVector()
	build.TESTQ(folding, folding)
	build.JZ(label("folded"))
	fold(whites, height)
	build.Label("folded")
	i, blackTop := top("white", whites, height, lanes), top("black", blacks, height, lanes)
	build.TESTQ(blackTop, blackTop)
	build.JS(label("sum"))
	build.TESTQ(i, i)
	build.JS(label("sum"))

	build.Label("white_plane")
	low := and(lanes, indexed(whites, i, 1))
	high := and(highNibbles(low), nibbles)
	low = and(low, nibbles)
	row, j := zeroVector(), copyOf(blackTop)
	build.Label("black_plane")
	plane := load(indexed(blacks, j, 1))
	lookUp := maskable(build.VPSHUFB)
	counts := maskable(build.VPADDB)(lookUp(bitCounts, and(plane, low)), lookUp(bitCounts, and(highNibbles(plane), high)))
	horner(row, binary(build.VPSADBW)(counts, zeros))
	build.SUBQ(operand.U8(vectorBytes), j)
	build.JNS(label("black_plane"))
	horner(total, row)
	build.SUBQ(operand.U8(vectorBytes), i)
	build.JNS(label("white_plane"))

	build.Label("sum")
	build.VPADDQ(swapHalves(total), total, total)
	build.VPADDQ(maskable(build.VPUNPCKHQDQ)(total, total), total, total)
	build.VMOVQ(total.AsX(), at(sum, 0))
	build.ADDQ(operand.U8(8), sum)
	build.ADDQ(operand.U32(counterBytes), whites)
	build.ADDQ(operand.U32(counterBytes), blacks)
	build.Label("more")
	build.CMPQ(sum, end)
	build.JB(label("cell"))
	leave()
}

// fold puts the sum of the two halves of a counter in both.
func fold(counter, height reg.Register) {
	carry, offset := zeroVector(), zero()
	build.Label("fold")
	plane := load(indexed(counter, offset, 1))
	out := addPair(carry, pairOf(plane, swapHalves(plane)))
	build.VMOVDQU(carry, indexed(counter, offset, 1))
	build.VMOVDQA(out, carry)
	build.ADDQ(operand.U8(vectorBytes), offset)
	build.CMPQ(offset, height)
	build.JBE(label("fold"))
}

// top returns the offset of a counter's highest plane that is not zero in the lanes,
// or a negative one. It looks at every plane, since stopping early would mispredict.
func top(name string, counter, height reg.Register, lanes vector) reg.Register {
	highest, offset := build.GP64(), zero()
	build.MOVQ(operand.I32(-vectorBytes), highest)
	build.Label(name + "_top")
	build.VPTEST(indexed(counter, offset, 1), lanes)
	build.CMOVQNE(offset, highest)
	build.ADDQ(operand.U8(vectorBytes), offset)
	build.CMPQ(offset, height)
	build.JBE(label(name + "_top"))
	return highest
}

// horner sets each word of sum to twice itself plus that of term.
func horner(sum, term vector) {
	build.VPADDQ(sum, sum, sum)
	build.VPADDQ(term, sum, sum)
}

func highNibbles(v vector) vector { return maskable(build.VPSRLW)(v, operand.U8(4)) }

func swapHalves(v vector) vector {
	swapped := build.YMM()
	build.VPERM2I128(operand.U8(1), v, v, swapped)
	return swapped
}

// dotPopcnt is the multiplication of join, for processors without AVX2.
func dotPopcnt() {
	function("dotPopcnt", "func(a, b []vector, lanes *vector) uint64")
	lanes, total := param("lanes"), zero()
	firstA, a := bounds("a", vectorBytes)
	firstB, endB := bounds("b", vectorBytes)
	build.JMP(label("more_a"))

	build.Label("plane_a")
	var words [vectorBytes / 8]reg.GPVirtual
	for i := range words {
		words[i] = build.GP64()
		build.MOVQ(at(a, 8*i), words[i])
		build.ANDQ(at(lanes, 8*i), words[i])
	}
	row, b := zero(), copyOf(endB)
	build.JMP(label("more_b"))
	build.Label("plane_b")
	build.ADDQ(row, row)
	for i, word := range words {
		both := copyOf(word)
		build.ANDQ(at(b, 8*i), both)
		build.POPCNTQ(both, both)
		build.ADDQ(both, row)
	}
	build.Label("more_b")
	build.SUBQ(operand.U8(vectorBytes), b)
	build.CMPQ(b, firstB)
	build.JGE(label("plane_b"))
	build.LEAQ(indexed(row, total, 2), total)
	build.Label("more_a")
	build.SUBQ(operand.U8(vectorBytes), a)
	build.CMPQ(a, firstA)
	build.JGE(label("plane_a"))
	build.Store(total, build.ReturnIndex(0))
	build.RET()
}

package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// dotPopcnt is the multiplication of join, for processors without AVX2.
func dotPopcnt(c *build.Context) {
	c.Function("dotPopcnt")
	c.Attributes(attr.NOSPLIT)
	c.SignatureExpr("func(a, b [][4]uint64, lanes *[4]uint64) uint64")
	valueOf := func(from operand.Op) reg.Register {
		r := c.GP64()
		c.MOVQ(from, r)
		return r
	}
	bounds := func(name string) (start, end reg.Register) {
		start, end = c.Load(c.Param(name).Base(), c.GP64()), c.Load(c.Param(name).Len(), c.GP64())
		c.IMUL3Q(operand.U32(vectorBytes), end, end)
		c.ADDQ(start, end)
		return start, end
	}
	lanes, total := c.Load(c.Param("lanes"), c.GP64()), valueOf(operand.U32(0))
	firstA, a := bounds("a")
	firstB, endB := bounds("b")
	c.JMP(operand.LabelRef("more_a"))

	c.Label("plane_a")
	var words [vectorBytes / 8]reg.GPVirtual
	for i := range words {
		words[i] = c.GP64()
		c.MOVQ(operand.Mem{Base: a, Disp: 8 * i}, words[i])
		c.ANDQ(operand.Mem{Base: lanes, Disp: 8 * i}, words[i])
	}
	row, b := valueOf(operand.U32(0)), valueOf(endB)
	c.JMP(operand.LabelRef("more_b"))
	c.Label("plane_b")
	c.ADDQ(row, row)
	for i, word := range words {
		both := valueOf(word)
		c.ANDQ(operand.Mem{Base: b, Disp: 8 * i}, both)
		c.POPCNTQ(both, both)
		c.ADDQ(both, row)
	}
	c.Label("more_b")
	c.SUBQ(operand.U8(vectorBytes), b)
	c.CMPQ(b, firstB)
	c.JGE(operand.LabelRef("plane_b"))
	c.LEAQ(operand.Mem{Base: row, Index: total, Scale: 2}, total)
	c.Label("more_a")
	c.SUBQ(operand.U8(vectorBytes), a)
	c.CMPQ(a, firstA)
	c.JGE(operand.LabelRef("plane_a"))
	c.Store(total, c.ReturnIndex(0))
	c.RET()
}

package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A vector is a 256-bit register. The functions here return a new one.
type vector = reg.VecVirtual

func load(m operand.Mem) vector {
	v := build.YMM()
	build.VMOVDQU(m, v)
	return v
}

func binary(instruction func(_, _, _ operand.Op)) func(vector, operand.Op) vector {
	return func(a vector, b operand.Op) vector {
		v := build.YMM()
		instruction(b, a, v)
		return v
	}
}

// maskable adapts an instruction that also has a form with a mask operand.
func maskable(instruction func(...operand.Op)) func(vector, operand.Op) vector {
	return binary(func(b, a, result operand.Op) { instruction(b, a, result) })
}

var (
	and    = binary(build.VPAND)
	or     = binary(build.VPOR)
	xor    = binary(build.VPXOR)
	notAnd = binary(build.VPANDN) // the complement of the first, and the second
)

func zeroVector() vector {
	v := build.YMM()
	build.VPXOR(v, v, v)
	return v
}

// repeated returns a vector with the same word throughout.
func repeated(word uint64) vector {
	r, v := build.GP64(), build.YMM()
	build.MOVQ(operand.U64(word), r)
	build.VMOVQ(r, v.AsX())
	build.VPBROADCASTQ(v.AsX(), v)
	return v
}

// A pair is two bits of equal weight in each lane, held as the first and
// whether the second differs. In this form two full adders take eight gates
// instead of ten (Demenkov, Kojevnikov, Kulikov and Yaroslavtsev, 2010).
type pair struct{ first, differs vector }

func pairOf(a, b vector) pair { return pair{a, xor(a, b)} }

// addPairs adds four bits to a plane and returns the two carries.
func addPairs(plane vector, a, b pair) pair {
	mixed := or(xor(plane, a.first), a.differs)
	build.VPXOR(a.differs, plane, plane)
	first := xor(mixed, plane)
	second := notAnd(b.differs, xor(plane, b.first))
	build.VPXOR(b.differs, plane, plane)
	return pair{first, xor(mixed, second)}
}

// addPair adds two bits to a plane and returns the carry.
func addPair(plane vector, a pair) vector {
	mixed := or(xor(plane, a.first), a.differs)
	build.VPXOR(a.differs, plane, plane)
	return xor(mixed, plane)
}

// addBit adds one bit to the lowest of some planes and returns the last carry.
func addBit(planes []vector, bit vector) vector {
	for _, plane := range planes {
		carry := and(plane, bit)
		build.VPXOR(bit, plane, plane)
		bit = carry
	}
	return bit
}

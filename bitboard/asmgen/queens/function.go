package main

import (
	"regexp"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var engineTypes = regexp.MustCompile(`\b(vector|entry|counter|stripe|recipe|record)\b`)

// function starts a kernel. The engine's types, which this module cannot
// import, appear only behind pointers and so do not shape the frame;
// go vet checks it against the real declaration.
func function(name, signature string) {
	build.TEXT(name, build.NOSPLIT, engineTypes.ReplaceAllString(signature, "byte"))
}

// param, base and length load a parameter, or a part of a slice parameter.
func param(name string) reg.Register  { return build.Load(build.Param(name), build.GP64()) }
func base(name string) reg.Register   { return build.Load(build.Param(name).Base(), build.GP64()) }
func length(name string) reg.Register { return build.Load(build.Param(name).Len(), build.GP64()) }

// bounds returns the start and the end of a slice of elements of the given size.
func bounds(name string, size int) (start, end reg.Register) {
	start, end = base(name), length(name)
	build.IMUL3Q(operand.U32(size), end, end)
	build.ADDQ(start, end)
	return start, end
}

func at(address reg.Register, offset int) operand.Mem {
	return operand.Mem{Base: address, Disp: offset}
}

func indexed(address, index reg.Register, scale uint8) operand.Mem {
	return operand.Mem{Base: address, Index: index, Scale: scale}
}

func label(name string) operand.LabelRef { return operand.LabelRef(name) }

func copyOf(r reg.Register) reg.Register {
	duplicate := build.GP64()
	build.MOVQ(r, duplicate)
	return duplicate
}

func zero() reg.GPVirtual {
	r := build.GP64()
	build.XORL(r.As32(), r.As32())
	return r
}

// uint16At loads a 16-bit number.
func uint16At(m operand.Mem) reg.GPVirtual {
	r := build.GP64()
	build.MOVWLZX(m, r.As32())
	return r
}

func leave() {
	build.VZEROUPPER()
	build.RET()
}

package main

import (
	"fmt"
	"log"
	"strings"
)

const neonBytes = 16

// R11 is scratch.
var (
	arm64Counters = [maxDepth]string{"R8", "R9", "R10"}
	arm64Pointers = []string{"R0", "R1", "R2", "R3", "R4", "R5", "R6", "R7"}
)

// arm64 returns an assembly file with the programs for NEON.
func arm64(programs []*program) []byte {
	file := newAssembly()
	file.functions(neon{file}, "NEON", programs)
	return file.text.Bytes()
}

// neon is the target for arm64.
type neon struct{ *assembly }

func (neon) registers() int                 { return 32 }
func (neon) simplify(steps []*step) []*step { return forward(steps) }
func (neon) foldable(opcode, int) bool      { return false }
func (n neon) enter()                       { n.line("MOVD planes_base+0(FP), R0") }
func (n neon) leave()                       { n.line("RET") }
func (n neon) resetCounter(depth int)       { n.line("MOVD ZR, " + arm64Counters[depth]) }

func (n neon) repeat(depth, trips int, label string) {
	n.line("ADD $1, " + arm64Counters[depth])
	n.line(fmt.Sprintf("CMP $%d, %s", trips, arm64Counters[depth]))
	n.line("BNE " + label)
}

func (n neon) advance(to, from string, depth, stride int) {
	n.line(fmt.Sprintf("MOVD $%d, R11", stride*neonBytes))
	n.line(fmt.Sprintf("MADD R11, %s, %s, %s", from, arm64Counters[depth], to))
}

// memory names a constant by its immediate operand.
func (n neon) memory(s *step) string {
	if s.op != opConstant {
		return fmt.Sprintf("%d(%s)", s.plane.offset*neonBytes, n.pointer(arm64Pointers, s.plane.strides, n.advance))
	}
	if s.immediate != s.immediate&0xff*0x0101010101010101 {
		log.Fatalf("the constant %#x is not one byte repeated", s.immediate)
	}
	return fmt.Sprintf("$%#x", uint8(s.immediate))
}

func (n neon) load(register int, from string) {
	if strings.HasPrefix(from, "$") {
		n.line(fmt.Sprintf("VMOVI %s, V%d.B16", from, register))
	} else {
		n.line(fmt.Sprintf("FMOVQ %s, F%d", from, register))
	}
}

func (n neon) store(to string, register int) { n.line(fmt.Sprintf("FMOVQ F%d, %s", register, to)) }

var neonMnemonics = map[opcode]string{
	opAnd: "VAND", opOr: "VORR", opXor: "VEOR", opAndNot: "VBIC",
	opShiftLeft: "VSHL", opShiftRight: "VUSHR", opZipLow: "VZIP1", opZipHigh: "VZIP2",
}

func (n neon) compute(s *step, register int, args []location) {
	a := args[0].register
	if len(args) == 1 {
		n.line(fmt.Sprintf("%s $%d, V%d.D2, V%d.D2", neonMnemonics[s.op], s.immediate, a, register))
		return
	}
	b := args[1].register
	text := fmt.Sprintf("%s V%d.B16, V%d.B16, V%d.B16", neonMnemonics[s.op], b, a, register)
	if s.op == opAndNot { // Go's assembler has no vector BIC
		text = fmt.Sprintf("WORD $%#x // %s", 0x4e601c00|b<<16|a<<5|register, text)
	}
	n.line(text)
}

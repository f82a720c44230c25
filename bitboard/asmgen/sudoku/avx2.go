package main

import (
	"bytes"
	"cmp"
	"fmt"
	"log"
	"slices"
)

const avx2Bytes = 32

// DI holds the planes and AX is scratch.
var (
	x86Counters = [maxDepth]string{"BX", "CX", "DX"}
	x86Pointers = []string{"SI", "R8", "R9", "R10", "R11", "R12", "R13"}
)

var avx2Mnemonics = map[opcode]string{
	opAnd: "VPAND", opOr: "VPOR", opXor: "VPXOR", opAndNot: "VPANDN",
	opShiftLeft: "VPSLLQ", opShiftRight: "VPSRLQ", opZipLow: "VPUNPCKLBW", opZipHigh: "VPUNPCKHBW",
}

// An avx2Writer is the machine for x86-64 with AVX2.
type avx2Writer struct {
	text      bytes.Buffer
	labels    int
	constants []uint64
	pointers  [][maxDepth]int // the strides that each of x86Pointers follows in this block
}

// avx2 returns an assembly file with the programs.
func avx2(programs []*program) []byte {
	var w avx2Writer
	w.text.WriteString(header + "//go:build !purego\n\n#include \"textflag.h\"\n")
	for _, p := range programs {
		fmt.Fprintf(&w.text, "\n// func %sAVX2(planes []piece)\nTEXT ·%[1]sAVX2(SB), NOSPLIT, $0-24\n", p.name)
		w.line("MOVQ planes_base+0(FP), DI")
		w.blocks(p.blocks, 0)
		w.line("VZEROUPPER")
		w.line("RET")
	}
	w.text.WriteString("\n")
	for n, word := range w.constants {
		for offset := 0; offset < avx2Bytes; offset += 8 {
			fmt.Fprintf(&w.text, "DATA constants<>+%d(SB)/8, $0x%016x\n", n*avx2Bytes+offset, word)
		}
	}
	fmt.Fprintf(&w.text, "GLOBL constants<>(SB), RODATA|NOPTR, $%d\n", len(w.constants)*avx2Bytes)
	return w.text.Bytes()
}

func (w *avx2Writer) line(instruction string) { w.text.WriteString("\t" + instruction + "\n") }

func (w *avx2Writer) blocks(blocks []*block, depth int) {
	for _, b := range blocks {
		if b.trips == 0 {
			w.pointers = nil
			allocate(w, prune(b.steps))
			continue
		}
		w.labels++
		label, counter := fmt.Sprint("loop", w.labels), x86Counters[depth]
		w.line("XORL " + counter + ", " + counter)
		w.text.WriteString(label + ":\n")
		w.blocks(b.body, depth+1)
		w.line("INCL " + counter)
		w.line(fmt.Sprintf("CMPL %s, $%d", counter, b.trips))
		w.line("JNE " + label)
	}
}

// pointer returns a register that follows the loop counters with the given
// strides, and sets it up on its first use in a block.
func (w *avx2Writer) pointer(strides [maxDepth]int) string {
	if strides == [maxDepth]int{} {
		return "DI"
	}
	if n := slices.Index(w.pointers, strides); n >= 0 {
		return x86Pointers[n]
	}
	register, base := x86Pointers[len(w.pointers)], "DI"
	w.pointers = append(w.pointers, strides)
	for depth, stride := range strides {
		if stride != 0 {
			w.line(fmt.Sprintf("IMUL3Q $%d, %s, AX", stride*avx2Bytes, x86Counters[depth]))
			w.line(fmt.Sprintf("LEAQ (%s)(AX*1), %s", base, register))
			base = register
		}
	}
	return register
}

func (w *avx2Writer) registers() int { return 16 }

func (w *avx2Writer) memory(s *step) string {
	if s.op != opConstant {
		return fmt.Sprintf("%d(%s)", s.plane.offset*avx2Bytes, w.pointer(s.plane.strides))
	}
	if !slices.Contains(w.constants, s.immediate) {
		w.constants = append(w.constants, s.immediate)
	}
	return fmt.Sprintf("constants<>+%d(SB)", slices.Index(w.constants, s.immediate)*avx2Bytes)
}

// spillSlot uses planes, which are aligned as Go's stack is not.
func (w *avx2Writer) spillSlot(n int) string {
	if spillPlanes+n >= planeCount {
		log.Fatal("too few planes to spill to")
	}
	return fmt.Sprintf("%d(DI)", (spillPlanes+n)*avx2Bytes)
}

func (w *avx2Writer) foldable(op opcode, arg int) bool {
	switch op {
	case opAnd, opOr, opXor:
		return true
	case opAndNot:
		return arg == 0
	}
	return arg == 1
}

func (w *avx2Writer) load(register int, from string) {
	w.line(fmt.Sprintf("VMOVDQU %s, Y%d", from, register))
}

func (w *avx2Writer) store(to string, register int) {
	w.line(fmt.Sprintf("VMOVDQU Y%d, %s", register, to))
}

func (w *avx2Writer) compute(s *step, register int, args []location) {
	var operands []string
	for _, arg := range args {
		operands = append(operands, cmp.Or(arg.memory, fmt.Sprint("Y", arg.register)))
	}
	// Go lists operands in reverse, and only the first may be memory.
	switch {
	case len(args) == 1:
		operands = []string{fmt.Sprint("$", s.immediate), operands[0]}
	case s.op != opAndNot && args[0].memory == "":
		slices.Reverse(operands)
	}
	w.line(fmt.Sprintf("%s %s, %s, Y%d", avx2Mnemonics[s.op], operands[0], operands[1], register))
}

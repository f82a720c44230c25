// Cover generates the assembly of the exact-cover bitset engine.
// The kernels' contracts are in dlx/internal/bitset/kernel.go and kernel_wide.go.
package main

import "github.com/qtally/qtally/bitboard/asmgen/internal/machine"

//go:generate go run .

// kernel.go has these too.
const (
	deadEnd          = -1
	levelHeader      = 2
	maxUnrolledWidth = 8
	widthStep        = 4
)

func main() {
	machine.Generate("../../../dlx/internal/bitset", func(m *machine.Machine) {
		scanWide(m)
		m.PlainX86("scanPopcnt", "func(rows, live []uint64, open, next []int32, option int) (left int, best uint64)", scan)
		m.PlainX86("squeezeBMI2", "func(to []uint64, width int, from []uint64, offsets []int32, mask uint64, shift int)", squeeze)
		m.PlainX86("finishPopcnt", "func(stack []uint64, stride, top int, conflicts []uint64, limit int) (newTop, nodes int, found uint64)", finish)
	})
}

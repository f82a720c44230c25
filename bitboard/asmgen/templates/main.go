// Templates generates the assembly of the template engine's kernels.
// Their contracts are in bitboard/sudoku/internal/templates/kernel.go.
package main

import "github.com/qtally/qtally/bitboard/asmgen/internal/machine"

//go:generate go run .

// The sizes of the engine's types.
const (
	vectorShift = 5
	vectorBytes = 1 << vectorShift
	optionBytes = 8
	stepBytes   = 2
	fields      = 10
	none        = 9
	fieldBytes  = (none + 1) * vectorBytes
	blockBytes  = fields * fieldBytes
	sheetBytes  = (256 + 2) * vectorBytes
	maxSheets   = 8
)

func main() {
	machine.Generate("../../sudoku/internal/templates", func(m *machine.Machine) {
		index(m)
		filter(m)
		count(m)
		fit(m)
		mark(m)
		list(m)
		advance(m)
		tally(m)
	})
}

// times is a loop that moves a copy of first on by stride, so many times.
func times(m *machine.Machine, label string, count int, first machine.Word, stride int, body func(at machine.Address)) {
	pointer, end := m.Copy(first), m.Plus(first, count*stride)
	m.Loop(label, pointer, end, stride, func() { body(machine.At(pointer)) })
}

// each is a loop over the elements of a slice parameter, which must not be empty.
func each(m *machine.Machine, name string, size int, body func(element machine.Address)) {
	pointer, end := m.Bounds(name, size)
	m.Loop("each_"+name, pointer, end, size, func() { body(machine.At(pointer)) })
}

func load(m *machine.Machine, from machine.Address) machine.Vector { return m.Load(vectorBytes, from) }

package main

import "github.com/qtally/qtally/bitboard/asmgen/internal/machine"

// join multiplies two counters as the sum, over a plane i of one and a plane j
// of the other, of popcount(i AND j) << (i + j), by Horner's rule. Most counts
// are small, so it first finds the planes that each counter really uses.
func join(m *machine.Machine) {
	m.Function("join", "func(sums []uint64, whites, blacks []counter, height int, lanes *vector, fold bool)")
	whites, blacks := m.Base("whites"), m.Base("blacks")
	sum, end := m.Bounds("sums", 8)
	height := m.Times(m.Param("height"), vectorBytes)
	lanes, popCount := m.Load(vectorBytes, machine.At(m.Param("lanes"))), m.PopCounter()
	m.Jump("more")

	m.Label("cell")
	total := m.NewSum(vectorBytes)
	m.CompareTo(m.Param("fold"), 0)
	m.JumpIf(machine.Equal, "folded")
	fold(m, whites, height)
	m.Label("folded")
	i, blackTop := top(m, "white_top", whites, height, lanes), top(m, "black_top", blacks, height, lanes)
	for _, offset := range []machine.Word{blackTop, i} {
		m.CompareTo(offset, 0)
		m.JumpIf(machine.Less, "sum")
	}

	m.Label("white_plane")
	white := m.And(lanes, m.Load(vectorBytes, m.Indexed(whites, i, 1)))
	row, j := m.NewSum(vectorBytes), m.Copy(blackTop)
	m.Label("black_plane")
	m.DoubleAndAdd(row, popCount(m.And(white, m.Load(vectorBytes, m.Indexed(blacks, j, 1)))))
	m.Increase(j, -vectorBytes)
	m.JumpIf(machine.GreaterOrEqual, "black_plane")
	m.DoubleAndAdd(total, row)
	m.Increase(i, -vectorBytes)
	m.JumpIf(machine.GreaterOrEqual, "white_plane")

	m.Label("sum")
	m.StoreWord(machine.At(sum), m.Total(total))
	m.Increase(sum, 8)
	m.Increase(whites, counterBytes)
	m.Increase(blacks, counterBytes)
	m.Label("more")
	m.Compare(sum, end)
	m.JumpIf(machine.Less, "cell")
	m.Return()
}

// eachPlane writes a loop over a counter's planes, up to the one at offset height.
func eachPlane(m *machine.Machine, label string, height machine.Word, body func(offset machine.Word)) {
	offset := m.Constant(0)
	m.Label(label)
	body(offset)
	m.Increase(offset, vectorBytes)
	m.Compare(offset, height)
	m.JumpIf(machine.LessOrEqual, label)
}

// fold puts the sum of the two halves of a counter in both.
func fold(m *machine.Machine, counter, height machine.Word) {
	sum := m.Zero(vectorBytes)
	eachPlane(m, "fold", height, func(offset machine.Word) {
		address := m.Indexed(counter, offset, 1)
		plane := m.Load(vectorBytes, address)
		carry := m.Add(machine.DigitsOf(plane, m.SwapHalves(plane)), sum)
		m.Store(address, sum)
		m.Set(sum, carry.Only())
	})
}

// top returns the offset of a counter's highest plane that is not zero in the lanes,
// or a negative one. It looks at every plane, since stopping early would mispredict.
func top(m *machine.Machine, label string, counter, height machine.Word, lanes machine.Vector) machine.Word {
	highest := m.Constant(-vectorBytes)
	eachPlane(m, label, height, func(offset machine.Word) {
		m.TestAny(m.And(lanes, m.Load(vectorBytes, m.Indexed(counter, offset, 1))))
		m.MoveIf(machine.NotEqual, highest, offset)
	})
	return highest
}

package main

import "github.com/qtally/qtally/bitboard/asmgen/internal/machine"

// scanWide is the vector form of the scan, which serves rows of many words.
func scanWide(m *machine.Machine) {
	m.Function("scanWide", "func(rows, live []uint64, open, next []int32, column []uint64, bit uint64) (left, best int)")
	const stepBytes = 8 * widthStep // a wide row is a multiple of this
	open, end := m.Bounds("open", 4)
	live, liveEnd := m.Bounds("live", 8)
	left, best := m.Constant(0), m.Times(m.Constant(1), 1<<62)
	popCount := m.NativePopCounter()
	m.Jump("more")

	m.Label("item")
	row, word := m.LoadUint32(machine.At(open)), m.NewWord()
	m.Increase(open, 4)
	m.LoadWord(word, m.Indexed(m.Base("column"), row, 8))
	m.TestCommonBits(word, m.Param("bit"))
	m.JumpIf(machine.NotEqual, "more")

	// Wide registers take two steps at a time, after one alone if they are odd in number.
	stride := max(stepBytes, m.Width)
	options, chosen, degree := m.Times(row, 8), m.Copy(live), m.NewSum(stride)
	m.AddTo(options, m.Base("rows"))
	step := func(bytes int) {
		common := m.And(m.LoadLow(bytes, machine.At(options)), m.LoadLow(bytes, machine.At(chosen)))
		m.Accumulate(degree, popCount(common))
		m.Increase(options, bytes)
		m.Increase(chosen, bytes)
	}
	if stride > stepBytes {
		m.TestCommonBits(m.Len("live"), m.Constant(stepBytes/8))
		m.JumpIf(machine.Equal, "words")
		step(stepBytes)
	}
	m.Label("words")
	step(stride)
	m.Compare(chosen, liveEnd)
	m.JumpIf(machine.Less, "words")

	rank := m.Total(degree)
	m.Increase(rank, -1)
	m.JumpIf(machine.Less, "dead")
	rank = m.Times(rank, 1<<32)
	m.AddTo(rank, row)
	m.Compare(rank, best)
	m.MoveIf(machine.Less, best, rank)
	m.StoreUint32(m.Indexed(m.Base("next"), left, 4), row)
	m.Increase(left, 1)
	m.Label("more")
	m.Compare(open, end)
	m.JumpIf(machine.Less, "item")
	m.Return(left, best)

	m.Label("dead")
	m.Return(m.Constant(deadEnd), best)
}

package main

import "github.com/qtally/qtally/bitboard/asmgen/internal/machine"

// transpose takes two passes, as only eight rows fit in registers: it
// transposes the bits within each byte, and then the bytes.
func transpose(m *machine.Machine) {
	m.Function("transpose", "func(out *vector, stride int, in *matrix)")
	loadRows := func(first machine.Address, step int) (rows [8]machine.Vector) {
		for row := range rows {
			rows[row] = m.Load(m.Width, first.Offset(row*step))
		}
		return rows
	}

	in := m.Param("in")
	transposeBits := m.BitTransposer(1, m.Width)
	m.Loop("bits", in, m.Plus(in, matrixBytes), 8*vectorBytes, func() {
		for column := 0; column < vectorBytes; column += m.Width {
			first := machine.At(in).Offset(column)
			rows := loadRows(first, vectorBytes)
			transposeBits(rows)
			for row, v := range rows {
				m.Store(first.Offset(row*vectorBytes), v)
			}
		}
	})

	in, out, stride := m.Param("in"), m.Param("out"), m.Times(m.Param("stride"), vectorBytes)
	eightRows, zeros := m.Times(stride, 8), m.Zero(m.Width)
	transposeBytes := m.BitTransposer(8, m.Width)
	m.Loop("bytes", in, m.Plus(in, 8*vectorBytes), vectorBytes, func() {
		for column := 0; column < vectorBytes; column += m.Width {
			first, to := machine.At(in).Offset(column), m.Copy(out)
			rows := loadRows(first, 8*vectorBytes)
			transposeBytes(rows)
			for row, v := range rows {
				m.Store(first.Offset(row*8*vectorBytes), zeros)
				m.Store(machine.At(to).Offset(column), v)
				m.AddTo(to, eightRows)
			}
		}
		m.AddTo(out, stride)
	})
	m.Return()
}

func overlap(m *machine.Machine) {
	m.Function("overlap", "func(counts *diagonalCounts, chosen *stripe, users *page, diagonals uint64)")
	counts, chosen, users := m.Param("counts"), m.Param("chosen"), m.Param("users")
	popCount := m.PopCounter()
	eachBit(m, "diagonal", m.Param("diagonals"), func(diagonal machine.Word) {
		both := m.Load(stripeBytes, m.Indexed(users, m.Times(diagonal, stripeBytes), 1))
		m.Keep(both, machine.At(chosen))
		total, count := m.Total(popCount(both)), m.Indexed(counts, diagonal, 4)
		m.AddTo(total, m.LoadUint32(count))
		m.StoreUint32(count, total)
	})
	m.Return()
}

func diagonals(m *machine.Machine) {
	m.Function("diagonals", "func(out *matrix, records []record, table *diagonalTable, lookups int)")
	m.Switch("lookups", minLookups, maxLookups, func(lookups int) {
		const unrolled = 4
		out, table, r := m.Param("out"), m.Param("table"), m.NewWord()
		records, end := m.Bounds("records", 8)
		m.Loop("column", records, end, 0, func() {
			row := m.Copy(out)
			m.Loop("rows", records, m.Plus(records, 64*8), unrolled*8, func() {
				for i := range unrolled {
					m.LoadWord(r, machine.At(records).Offset(8*i))
					entry := func(lookup int) machine.Address {
						return m.Indexed(table, m.Byte(r, firstLookup+lookup, 0), 8).Offset(lookup * 256 * 8)
					}
					avoided := m.NewWord()
					m.LoadWord(avoided, entry(0))
					for lookup := 1; lookup < lookups; lookup++ {
						m.AndFrom(avoided, entry(lookup))
					}
					m.StoreWord(machine.At(row).Offset(i*vectorBytes), avoided)
				}
				m.Increase(row, unrolled*vectorBytes)
			})
			m.Increase(out, 8)
		})
		m.Return()
	})
}

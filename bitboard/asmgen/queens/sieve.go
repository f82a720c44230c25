package main

import "github.com/qtally/qtally/bitboard/asmgen/internal/machine"

func sieve(m *machine.Machine) {
	m.Function("sieve", "func(kept *stripe, pages []page, diagonals uint64)")
	kept := m.Param("kept")
	ones := m.Repeat(1<<64-1, stripeBytes)
	page, end := m.Bounds("pages", pageBytes)
	m.Loop("page", page, end, pageBytes, func() {
		left := m.NewVector(stripeBytes)
		m.Set(left, ones)
		eachBit(m, "diagonal", m.Param("diagonals"), func(diagonal machine.Word) {
			m.Keep(left, m.Indexed(page, m.Times(diagonal, stripeBytes), 1))
		})
		m.Store(machine.At(kept), left)
		m.Increase(kept, stripeBytes)
	})
	m.Return()
}

// Many virtual machines forbid a load to pass a store whose address is not yet
// known. So list loads each word a step early.
func list(m *machine.Machine) {
	m.Function("list", "func(picked []uint16, bitmap []uint64) int")
	picked, count := m.Base("picked"), m.Constant(0)
	appendBits := m.Lister()
	next := m.NewWord()
	words, end := m.Bounds("bitmap", 8)
	m.LoadWord(next, machine.At(words))
	m.Loop("word", words, end, 8, func() {
		word := m.Copy(next)
		m.LoadWord(next, machine.At(words).Offset(8))
		appendBits(picked, count, word)
	})
	m.Return(count)
}

func markBytes(m *machine.Machine) {
	m.Function("markBytes", "func(marks []uint64, bitmap *uint64)")
	bitmap := m.Param("bitmap")
	marksOf := m.ByteMarker()
	marks, end := m.Bounds("marks", 8)
	m.Loop("vector", marks, end, 8, func() {
		m.StoreWord(machine.At(marks), marksOf(m.Load(vectorBytes, machine.At(bitmap))))
		m.Increase(bitmap, vectorBytes)
	})
	m.Return()
}

// listBytes loads early, for the same reason as list.
func listBytes(m *machine.Machine) {
	m.Function("listBytes", "func(picked []uint16, bitmap *uint64, marked []uint16) int")
	picked, count, bitmap, table := m.Base("picked"), m.Constant(0), m.Param("bitmap"), m.BitPositions()
	marked, end := m.Bounds("marked", 2)
	place, nextPlace := m.LoadUint16(machine.At(marked)), m.LoadUint16(machine.At(marked).Offset(2))
	nextBits := m.LoadUint16(m.Indexed(bitmap, place, 1))
	m.Loop("byte", marked, end, 2, func() {
		first, bits := m.Times(place, 8), m.Copy(nextBits)
		m.Move(place, nextPlace)
		m.Move(nextBits, m.LoadUint16(m.Indexed(bitmap, nextPlace, 1)))
		m.Move(nextPlace, m.LoadUint16(machine.At(marked).Offset(4)))
		m.ListByte(table, picked, count, first, bits)
	})
	m.Return(count)
}

func prefetch(m *machine.Machine) {
	m.Function("prefetch", "func(first *vector, which uint64)")
	first := m.Param("first")
	eachBit(m, "vector", m.Param("which"), func(i machine.Word) {
		m.Prefetch(m.Indexed(first, m.Times(i, vectorBytes), 1))
	})
	m.Return()
}

func fill(m *machine.Machine) {
	m.Function("fill", "func(section, squares, avoiders *vector, rows *rowPair, first, second uint64, width int)")
	m.Switch("width", 1, 2, func(width int) {
		entryBytes := width * vectorBytes
		squares, avoiders, rows := m.Param("squares"), m.Param("avoiders"), m.Param("rows")
		square := func(row int, column machine.Word) machine.Vector {
			offsets := m.Indexed(rows, column, 2).Offset(row * 2 * 16 * 2)
			v := m.Load(entryBytes, m.Indexed(avoiders, m.LoadUint16(offsets), 1))
			m.Keep(v, m.Indexed(avoiders, m.LoadUint16(offsets.Offset(16*2)), 1))
			return v
		}
		eachBit(m, "square", m.Param("first"), func(column machine.Word) {
			m.Store(m.Indexed(squares, m.Times(column, entryBytes), 1), square(0, column))
		})
		eachBit(m, "second", m.Param("second"), func(column machine.Word) {
			second, entries := square(1, column), m.Times(column, 16*entryBytes)
			m.AddTo(entries, m.Param("section"))
			eachBit(m, "first", m.Param("first"), func(column machine.Word) {
				offset := m.Times(column, entryBytes)
				m.Store(m.Indexed(entries, offset, 1), m.And(second, m.Load(entryBytes, m.Indexed(squares, offset, 1))))
			})
		})
		m.Return()
	})
}

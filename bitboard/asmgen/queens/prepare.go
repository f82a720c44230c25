package main

import "github.com/qtally/qtally/bitboard/asmgen/internal/machine"

// Many virtual machines forbid a load to pass a store whose address is not yet
// known. So these kernels load what an address depends on a step early.

func sieve(m *machine.Machine) {
	m.Function("sieve", "func(picked []uint16, pages []stripe, width, items int, avoid uint64) int")
	picked, page, items := m.Base("picked"), m.Base("pages"), m.Param("items")
	pageBytes, count := m.Times(m.Param("width"), stripeBytes), m.Constant(0)
	kept, list := m.Scratch(stripeBytes+8), m.Lister("bitPositions")
	m.Jump("more")

	m.Label("page")
	present, avoid := m.Load(stripeBytes, machine.At(page)), m.Param("avoid")
	m.CompareTo(avoid, 0)
	m.JumpIf(machine.Equal, "sieved")
	m.Label("diagonal")
	users := m.Indexed(page, m.Times(m.TakeLowestBit(avoid), stripeBytes), 1)
	m.Clear(present, m.Load(stripeBytes, users))
	m.CompareTo(avoid, 0)
	m.JumpIf(machine.NotEqual, "diagonal")
	m.Label("sieved")
	m.Store(machine.At(kept), present)

	offset, next := m.Constant(-stripeBytes), m.NewWord()
	m.LoadWord(next, machine.At(kept))
	m.Label("word")
	word := m.Copy(next)
	m.LoadWord(next, m.Indexed(kept, offset, 1).Offset(stripeBytes+8))
	list(picked, count, word)
	m.Increase(items, -64)
	m.JumpIf(machine.LessOrEqual, "done")
	m.Increase(offset, 8)
	m.JumpIf(machine.NotEqual, "word")

	m.AddTo(page, pageBytes)
	m.Label("more")
	m.CompareTo(items, 0)
	m.JumpIf(machine.Greater, "page")
	m.Label("done")
	m.Return(count)
}

func combine(m *machine.Machine) {
	m.Function("combine", "func(out, in []entry, recipes []recipe, picked []uint16)")
	out, in, recipes := m.Base("out"), m.Base("in"), m.Base("recipes")
	picked, end := m.Bounds("picked", 2)
	next, afterNext := m.LoadUint16(machine.At(picked)), m.LoadUint16(machine.At(picked).Offset(2))
	m.Jump("more")

	m.Label("entry")
	recipe, entry := m.Indexed(recipes, next, 4), m.Indexed(out, m.Times(next, entryBytes), 1)
	a, b := m.Indexed(in, m.LoadUint16(recipe), 8), m.Indexed(in, m.LoadUint16(recipe.Offset(2)), 8)
	m.Move(next, afterNext)
	m.Move(afterNext, m.LoadUint16(machine.At(picked).Offset(4)))
	both := m.Load(entryBytes, a)
	m.Keep(both, b)
	m.Store(entry, both)
	m.Increase(picked, 2)
	m.Label("more")
	m.Compare(picked, end)
	m.JumpIf(machine.Less, "entry")
	m.Return()
}

package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// sieve turns bits into indexes a byte at a time, without a branch: it stores
// eight indexes from a table, and moves on by as many as the byte has bits.
func sieve() {
	function("sieveAVX2", "func(picked []uint16, pages []stripe, width int, avoid uint64) int")
	picked, avoid, pageBytes := base("picked"), param("avoid"), param("width")
	page, end := bounds("pages", stripeBytes)
	build.IMUL3Q(operand.U32(stripeBytes), pageBytes, pageBytes)
	positions, count := build.GP64(), zero()
	build.LEAQ(operand.NewDataAddr(operand.Symbol{Name: "·bitPositions"}, 0), positions)
	first, eights := zeroVector().AsX(), repeated(0x0008_0008_0008_0008).AsX()
	kept := build.AllocLocal(stripeBytes)
	build.JMP(label("more"))

	build.Label("page")
	halves := []vector{load(at(page, 0)), load(at(page, vectorBytes))}
	rest, diagonal := copyOf(avoid), build.GP64()
	build.TESTQ(rest, rest)
	build.JZ(label("sieved"))
	build.Label("diagonal")
	build.TZCNTQ(rest, diagonal)
	build.SHLQ(operand.U8(6), diagonal)
	for i, half := range halves {
		build.VPANDN(half, load(indexed(page, diagonal, 1).Offset(i*vectorBytes)), half)
	}
	build.BLSRQ(rest, rest)
	build.JNZ(label("diagonal"))
	build.Label("sieved")
	for i, half := range halves {
		build.VMOVDQU(half, kept.Offset(i*vectorBytes))
	}

	offset := zero()
	build.Label("word")
	for i := range 8 {
		bits, indexes := build.GP64(), build.XMM()
		build.MOVBLZX(kept.Offset(i).Idx(offset, 1), bits.As32())
		build.VPMOVZXBW(indexed(positions, bits, 8), indexes)
		build.VPADDW(first, indexes, indexes)
		build.VMOVDQU(indexes, indexed(picked, count, 2))
		build.VPADDW(eights, first, first)
		build.POPCNTL(bits.As32(), bits.As32())
		build.ADDQ(bits, count)
	}
	build.ADDQ(operand.U8(8), offset)
	build.CMPQ(offset, operand.U8(stripeBytes))
	build.JB(label("word"))

	build.ADDQ(pageBytes, page)
	build.Label("more")
	build.CMPQ(page, end)
	build.JB(label("page"))
	build.Store(count, build.ReturnIndex(0))
	leave()
}

func combine() {
	function("combineAVX2", "func(out, in []entry, recipes []recipe, picked []uint16)")
	out, in, recipes := base("out"), base("in"), base("recipes")
	picked, end := bounds("picked", 2)
	build.JMP(label("more"))

	build.Label("entry")
	i := uint16At(at(picked, 0))
	a, b := uint16At(indexed(recipes, i, 4)), uint16At(indexed(recipes, i, 4).Offset(2))
	build.IMUL3Q(operand.U32(entryBytes), i, i)
	for offset := 0; offset < entryBytes; offset += vectorBytes {
		both := and(load(indexed(in, a, 8).Offset(offset)), indexed(in, b, 8).Offset(offset))
		build.VMOVDQU(both, indexed(out, i, 1).Offset(offset))
	}
	build.ADDQ(operand.U8(2), picked)
	build.Label("more")
	build.CMPQ(picked, end)
	build.JB(label("entry"))
	leave()
}

// An adder writes the add kernel for one number of lookups.
type adder struct {
	lookups                int
	table, records, picked reg.Register
	next                   reg.GPVirtual // the place in picked, which is negative until its end
	query, cell            reg.GPVirtual
	counter, height        reg.Register
	planes                 []vector
}

// add keeps a cell's low planes in registers for a run of its queries. It takes
// those two at a time, so that the carries from one share adders with the other's.
func add(lookups int) {
	function(fmt.Sprintf("add%dAVX2", lookups),
		"func(counters []counter, table []entry, records, picked []uint16, height int) int")
	a := adder{
		lookups: lookups, table: base("table"), records: base("records"), height: param("height"),
		next: build.GP64(), query: build.GP64(), cell: build.GP64(), counter: build.GP64(),
	}
	counters := base("counters")
	_, a.picked = bounds("picked", 2)
	build.Load(build.Param("picked").Len(), a.next)
	build.NEGQ(a.next)
	build.JZ(label("done"))
	a.fetch()

	build.Label("cell")
	build.MOVWLZX(a.field(lookups), a.cell.As32())
	build.LEAQ(indexed(counters, a.cell, 8), a.counter)
	for plane := range lowPlanes {
		a.planes = append(a.planes, load(at(a.counter, plane*vectorBytes)))
	}

	build.Label("queries")
	twos := a.visit()
	a.advance("single")
	fours := addPairs(a.planes[1], twos, a.visit())
	carry := addBit(a.planes[3:], addPair(a.planes[2], fours))
	jumpIfAny(carry, "spill")
	build.Label("added")
	a.advance("store")
	build.JMP(label("queries"))

	build.Label("single")
	singleCarry := addBit(a.planes[2:], addPair(a.planes[1], twos))
	jumpIfAny(singleCarry, "spill_single")
	build.Label("store")
	for plane, v := range a.planes {
		build.VMOVDQU(v, at(a.counter, plane*vectorBytes))
	}
	build.TESTQ(a.next, a.next)
	build.JNZ(label("cell"))
	build.Label("done")
	build.Store(a.height, build.ReturnIndex(0))
	leave()

	a.spill("spill", "added", carry)
	a.spill("spill_single", "store", singleCarry)
}

// fetch finds the record of the next query.
func (a *adder) fetch() {
	build.MOVWLZX(indexed(a.picked, a.next, 2), a.query.As32())
	if size := 2 * (a.lookups + 1); size != 8 {
		build.IMUL3L(operand.U32(size), a.query.As32(), a.query.As32())
	}
}

// field addresses one number of the current record.
func (a *adder) field(i int) operand.Mem {
	if 2*(a.lookups+1) == 8 {
		return indexed(a.records, a.query, 8).Offset(2 * i)
	}
	return indexed(a.records, a.query, 1).Offset(2 * i)
}

// advance moves to the next query, and jumps if this cell has no more.
func (a *adder) advance(runEnded string) {
	build.INCQ(a.next)
	build.JZ(label(runEnded))
	a.fetch()
	build.CMPW(a.field(a.lookups), a.cell.As16())
	build.JNE(label(runEnded))
}

// visit adds the current query's outcomes to the first plane and returns the carries.
func (a *adder) visit() pair {
	var fits [slabLayers]vector
	for lookup := range a.lookups {
		entry := indexed(a.table, uint16At(a.field(lookup)), 8)
		for layer := range fits {
			if m := entry.Offset(layer * vectorBytes); lookup == 0 {
				fits[layer] = load(m)
			} else {
				fits[layer] = and(fits[layer], m)
			}
		}
	}
	return addPairs(a.planes[0], pairOf(fits[0], fits[1]), pairOf(fits[2], fits[3]))
}

func jumpIfAny(v vector, target string) {
	build.VPTEST(v, v)
	build.JNZ(label(target))
}

// spill ripples a carry out of the registers through the planes in memory.
func (a *adder) spill(name, resume string, carry vector) {
	build.Label(name)
	plane, address := build.GP64(), copyOf(a.counter)
	build.MOVQ(operand.U32(lowPlanes), plane)
	build.Label(name + "_plane")
	build.INCQ(plane)
	build.CMPQ(plane, a.height)
	build.CMOVQGT(plane, a.height)
	build.CMPQ(plane, operand.U8(maxHeight))
	build.JA(label(resume))
	old := load(at(address, lowPlanes*vectorBytes))
	build.VMOVDQU(xor(old, carry), at(address, lowPlanes*vectorBytes))
	build.VPAND(old, carry, carry)
	build.ADDQ(operand.U8(vectorBytes), address)
	jumpIfAny(carry, name+"_plane")
	build.JMP(label(resume))
}

func leave() {
	build.VZEROUPPER()
	build.RET()
}

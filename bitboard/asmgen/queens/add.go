package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An adder writes the add kernel for one number of lookups.
type adder struct {
	lookups                int
	table, records, picked reg.Register
	place                  reg.Register     // in picked, counted from its end
	ahead                  [3]reg.GPVirtual // the current record and the next two
	cell                   reg.GPVirtual
	counter, height        reg.Register
	planes                 []vector
}

// add keeps a cell's low planes in registers for a run of its queries. It takes
// those two at a time, so that the carries from one share adders with the other's.
//
// The processor can hold only about four queries' worth of vector instructions,
// so latency matters: records are fetched two queries early, and the last carry
// is dealt with a round late.
func add(lookups int) {
	function(fmt.Sprintf("add%dAVX2", lookups),
		"func(counters []counter, table []entry, records []record, picked []uint16, height int, soon *entry) int")
	a := adder{
		lookups: lookups, table: base("table"), records: base("records"), height: param("height"),
		ahead: [3]reg.GPVirtual{build.GP64(), build.GP64(), build.GP64()}, cell: build.GP64(), counter: build.GP64(),
	}
	counters, soon := base("counters"), param("soon")
	_, a.picked = bounds("picked", 2)
	a.place = length("picked")
	build.NEGQ(a.place)
	build.JZ(label("done"))
	for i := range a.ahead {
		a.fetch(i)
	}

	build.Label("cell")
	build.MOVBQZX(a.ahead[0].As8(), a.cell)
	build.IMUL3Q(operand.U32(counterBytes), a.cell, a.counter)
	build.ADDQ(counters, a.counter)
	for plane := range lowPlanes {
		a.planes = append(a.planes, load(at(a.counter, plane*vectorBytes)))
	}
	build.PREFETCHT1(at(soon, 0))
	build.PREFETCHT1(at(soon, entryBytes/2))
	build.ADDQ(operand.U32(entryBytes), soon)
	eights := zeroVector()

	build.Label("queries")
	twos := a.visit()
	a.advance("single")
	carry := addBit(a.planes[3:], eights)
	jumpIfAny(carry, "spill")
	build.Label("spilled")
	build.VMOVDQA(addPair(a.planes[2], addPairs(a.planes[1], twos, a.visit())), eights)
	a.advance("paired")
	build.JMP(label("queries"))

	build.Label("single")
	sixteens := addPair(a.planes[3], pairOf(eights, addBit(a.planes[2:3], addPair(a.planes[1], twos))))
	build.JMP(label("last"))
	build.Label("paired")
	build.VMOVDQA(addBit(a.planes[3:4], eights), sixteens)
	build.Label("last")
	lastCarry := addBit(a.planes[4:], sixteens)
	jumpIfAny(lastCarry, "last_spill")
	build.Label("store")
	for plane, v := range a.planes {
		build.VMOVDQU(v, at(a.counter, plane*vectorBytes))
	}
	build.TESTQ(a.place, a.place)
	build.JNZ(label("cell"))
	build.Label("done")
	build.Store(a.height, build.ReturnIndex(0))
	leave()

	a.spill("spill", "spilled", carry)
	a.spill("last_spill", "store", lastCarry)
}

// fetch loads the record of the query that is i places ahead.
func (a *adder) fetch(i int) {
	query := uint16At(indexed(a.picked, a.place, 2).Offset(2 * i))
	build.MOVQ(indexed(a.records, query, 8), a.ahead[i])
}

// advance moves to the next query, and jumps if this cell has no more.
func (a *adder) advance(runEnded string) {
	build.INCQ(a.place)
	build.JZ(label(runEnded))
	build.MOVQ(a.ahead[1], a.ahead[0])
	build.MOVQ(a.ahead[2], a.ahead[1])
	a.fetch(2)
	build.CMPB(a.ahead[0].As8(), a.cell.As8())
	build.JNE(label(runEnded))
}

// visit adds the current query's outcomes to the first plane and returns the carries.
func (a *adder) visit() pair {
	var fits [slabLayers]vector
	for lookup := range a.lookups {
		offset := build.GP64()
		build.RORXQ(operand.U8(8*(lookup+1)-entryShift), a.ahead[0], offset)
		build.ANDL(operand.U32(0xff<<entryShift), offset.As32())
		entry := indexed(a.table, offset, 1).Offset(lookup * sectionEntries * entryBytes)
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

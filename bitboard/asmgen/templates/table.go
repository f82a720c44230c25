package main

import (
	"math"

	"github.com/qtally/qtally/bitboard/asmgen/internal/machine"
)

// index transposes the options, so that it has a vector for each of their bits,
// and makes each item's vector from the four of its field. Only eight vectors fit
// in registers, so it transposes the bits within each byte, and then the bytes.
func index(m *machine.Machine) {
	m.Function("index", "func(b *block, options *batch, scratch *scratch)")
	options, scratch := m.Param("options"), m.Param("scratch")

	transposeWords := m.Narrow().WordTransposer()
	transposeBits := m.BitTransposer(1, vectorBytes)
	times(m, "bits", 8, scratch, 8*vectorBytes, func(to machine.Address) {
		// Word w of row r is option 64w+r.
		var rows [8]machine.Vector
		for half := range 2 {
			var runs [4]machine.Vector
			for w := range runs {
				runs[w] = load(m, machine.At(options).Offset((64*w+4*half)*optionBytes))
			}
			runs = transposeWords(runs)
			copy(rows[4*half:], runs[:])
		}
		transposeBits(rows)
		for r, row := range rows {
			m.Store(to.Offset(r*vectorBytes), row)
		}
		m.Increase(options, 8*optionBytes)
	})

	transposeBytes := m.BitTransposer(8, vectorBytes)
	times(m, "bytes", 8, scratch, vectorBytes, func(at machine.Address) {
		var rows [8]machine.Vector
		for r := range rows {
			rows[r] = load(m, at.Offset(8*r*vectorBytes))
		}
		transposeBytes(rows)
		for r, row := range rows[:fields/2] {
			m.Store(at.Offset(8*r*vectorBytes), row)
		}
	})

	ones := m.Repeat(math.MaxUint64, vectorBytes)
	times(m, "fields", fields, m.Param("b"), fieldBytes, func(to machine.Address) {
		// differs returns the options in which two bits of the field are not each value.
		differs := func(first, values int) (byValue []machine.Vector) {
			low, high := load(m, machine.At(scratch).Offset(first*vectorBytes)), load(m, machine.At(scratch).Offset((first+1)*vectorBytes))
			lowIsNot, highIsNot := [2]machine.Vector{low, m.Xor(low, ones)}, [2]machine.Vector{high, m.Xor(high, ones)}
			for value := range values {
				byValue = append(byValue, m.Or(lowIsNot[value%2], highIsNot[value/2]))
			}
			return byValue
		}
		low, high := differs(0, 4), differs(2, 3)
		for value := range none {
			m.Store(to.Offset(value*vectorBytes), m.Or(low[value%4], high[value/4]))
		}
		m.Store(to.Offset(none*vectorBytes), ones)
		m.Increase(scratch, 4*vectorBytes)
	})
	m.Return()
}

// missing returns where a block has the options that miss the item at an address.
func missing(m *machine.Machine, block machine.Word, item machine.Address) machine.Address {
	return m.Indexed(block, m.Times(m.LoadUint8(item), vectorBytes), 1)
}

func filter(m *machine.Machine) {
	m.Function("filter", "func(out []vector, set *vector, blocks *block, with, without []item)")
	set, block := m.Param("set"), m.Param("blocks")
	eachItem := func(name string, body func(missing machine.Address)) {
		m.CompareTo(m.Len(name), 0)
		m.JumpIf(machine.Equal, "after_"+name)
		each(m, name, 1, func(item machine.Address) { body(missing(m, block, item)) })
		m.Label("after_" + name)
	}
	each(m, "out", vectorBytes, func(out machine.Address) {
		kept := load(m, machine.At(set))
		eachItem("with", func(missing machine.Address) { m.Set(kept, m.AndNot(kept, load(m, missing))) })
		eachItem("without", func(missing machine.Address) { m.Keep(kept, missing) })
		m.Store(out, kept)
		m.Increase(set, vectorBytes)
		m.Increase(block, blockBytes)
	})
	m.Return()
}

func count(m *machine.Machine) {
	m.Function("count", "func(counts *itemCounts, items []item, set []vector, blocks *block)")
	counts, blocks := m.Param("counts"), m.Param("blocks")
	popCount := m.Narrow().PopCounter()
	first, end := m.Bounds("set", vectorBytes)
	each(m, "items", 1, func(at machine.Address) {
		item, sum, set := m.LoadUint8(at), m.NewSum(vectorBytes), m.Copy(first)
		missing := m.Times(item, vectorBytes)
		m.AddTo(missing, blocks)
		m.Loop("block", set, end, vectorBytes, func() {
			m.Accumulate(sum, popCount(m.AndNot(load(m, machine.At(set)), load(m, machine.At(missing)))))
			m.Increase(missing, blockBytes)
		})
		m.StoreUint32(m.Indexed(counts, item, 4), m.Total(sum))
	})
	m.Return()
}

func fit(m *machine.Machine) {
	m.Function("fit", "func(fits []vector, options *option, b *block)")
	options, block := m.Param("options"), m.Param("b")
	each(m, "fits", vectorBytes, func(out machine.Address) {
		option := m.LoadUint64(machine.At(options))
		missing := func(field int) machine.Address {
			return m.Indexed(block, m.Field(option, 4*field, 4, vectorShift), 1).Offset(field * fieldBytes)
		}
		fits := load(m, missing(0))
		for field := 1; field < fields; field += 3 {
			m.Keep(fits, missing(field), missing(field+1), missing(field+2))
		}
		m.Store(out, fits)
		m.Increase(options, optionBytes)
	})
	m.Return()
}

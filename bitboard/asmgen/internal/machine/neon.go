package machine

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/operand"
)

type neon struct{ a arm64 }

func (n neon) register(int) register { return register{n.a.f.XMM(), 16} }

// result is arm64.set for a new register, from other registers.
func (n neon) result(text string, inputs ...register) register {
	r := n.register(16)
	n.set(text, r, inputs...)
	return r
}

func (n neon) set(text string, to register, inputs ...register) {
	var operands []operand.Op
	for _, r := range inputs {
		operands = append(operands, r.VecVirtual)
	}
	n.a.set(text, to.VecVirtual, operands...)
}

// bytewise is the operands of most instructions.
const bytewise = " {V2}.B16, {V1}.B16, {V0}.B16"

func (n neon) zero(to register)                { n.set("VMOVI $0, {V0}.B16", to) }
func (n neon) move(to, from register)          { n.set("VMOV {V1}.B16, {V0}.B16", to, from) }
func (n neon) load(to register, from Address)  { n.a.set("FMOVQ {M1}, {F0}", to.VecVirtual, from) }
func (n neon) store(to Address, from register) { n.a.use("FMOVQ {F0}, {M1}", from.VecVirtual, to) }
func (n neon) addWords(to, a, b register)      { n.set("VADD {V2}.D2, {V1}.D2, {V0}.D2", to, a, b) }
func (n neon) addUint32s(to, a, b register)    { n.set("VADD {V2}.S4, {V1}.S4, {V0}.S4", to, a, b) }

func (n neon) apply(op logic, to, a, b register) {
	if op == andNot { // Go's assembler has no vector BIC
		n.set("VEOR"+bytewise, to, a, n.result("VAND"+bytewise, a, b))
		return
	}
	n.set([...]string{"VAND", "VORR", "VEOR"}[op]+bytewise, to, a, b)
}

func (n neon) loaded(from Address) register {
	r := n.register(16)
	n.load(r, from)
	return r
}

func (n neon) keep(a register, others []Address) {
	for _, other := range others {
		n.apply(and, a, a, n.loaded(other))
	}
}

// fullAdd selects the carry: b where sum and a differ, and a elsewhere.
func (n neon) fullAdd(sum, a, b register) register {
	carry := n.result("VEOR"+bytewise, sum, a)
	n.apply(xor, sum, carry, b)
	n.set("VBSL"+bytewise, carry, b, a, carry)
	return carry
}

func (n neon) halves(register) (low, high register) { panic("a vector is at least one NEON register") }

func (n neon) word(r register, i int) Word {
	return n.a.result(fmt.Sprintf("VMOV {V1}.D[%d], {R0}", i), r.VecVirtual)
}

func (n neon) testAny(r register) {
	n.a.CompareTo(n.a.result("ORR {R1}, {R2}, {R0}", n.word(r, 0), n.word(r, 1)), 0)
}

func (n neon) Total(r register) Word {
	return n.a.result("ADD {R1}, {R2}, {R0}", n.word(r, 0), n.word(r, 1))
}

func (n neon) NonzeroWords(in Vector) Word { return n.markWords(in, 1) }

func (n neon) WordMarker() func(...Vector) Word {
	return func(in ...Vector) Word { return n.markWords(slices.Concat(in...), 2) }
}

// markWords sets bit i*spacing of its result if word i is not zero.
func (n neon) markWords(in Vector, spacing int) Word {
	flags := n.register(16)
	n.zero(flags)
	for _, r := range slices.Backward(in) {
		n.shift(flags, flags, 2*spacing)
		n.set("VUSRA $63, {V1}.D2, {V0}.D2", flags, n.result("VCMTST {V1}.D2, {V1}.D2, {V0}.D2", r), flags)
	}
	return n.a.result(fmt.Sprintf("ORR {R2}<<%d, {R1}, {R0}", spacing), n.word(flags, 0), n.word(flags, 1))
}

func (n neon) repeat(word uint64, _ int) register {
	r := n.register(16)
	n.a.set("VDUP {R1}, {V0}.D2", r.VecVirtual, n.a.Constant(int(word)))
	return r
}

func (n neon) shift(to, from register, by int) {
	if by < 0 {
		n.set(fmt.Sprintf("VUSHR $%d, {V1}.D2, {V0}.D2", -by), to, from)
	} else {
		n.set(fmt.Sprintf("VSHL $%d, {V1}.D2, {V0}.D2", by), to, from)
	}
}

func (n neon) swapBits(a, b, low register, distance int) {
	down, up := n.register(16), n.register(16)
	n.shift(down, a, -distance)
	n.shift(up, b, distance)
	n.set("VBIF"+bytewise, a, up, low, a)
	n.set("VBIT"+bytewise, b, down, low, b)
}

func (n neon) WordTransposer() func([4]Vector) [4]Vector {
	return func(rows [4]Vector) (columns [4]Vector) {
		for column := range columns {
			zip := fmt.Sprintf("VZIP%d {V2}.D2, {V1}.D2, {V0}.D2", 1+column%2)
			for row := 0; row < len(rows); row += 2 {
				columns[column] = append(columns[column], n.result(zip, rows[row][column/2], rows[row+1][column/2]))
			}
		}
		return columns
	}
}

func (n neon) NativePopCounter() func(Vector) Sum { return n.PopCounter() }

func (n neon) countBytes(r register) register { return n.result("VCNT {V1}.B16, {V0}.B16", r) }

func (n neon) OnesCount(w Word) Word {
	r := n.register(16)
	n.a.set("FMOVD {R1}, {F0}", r.VecVirtual, w)
	return n.word(n.PopCounter()(Vector{r}), 0)
}

func (n neon) PopCounter() func(Vector) Sum {
	return func(in Vector) Sum {
		counts := n.countBytes(in[0])
		for _, r := range in[1:] {
			n.set("VADD"+bytewise, counts, counts, n.countBytes(r))
		}
		return n.result("VUADDLV {V1}.B16, {V0}", counts)
	}
}

// Lister is that of AVX2, but counts the bits of all eight bytes at once.
func (n neon) Lister() func(out, count, bits Word) {
	const halfwords = "VADD {V2}.H8, {V1}.H8, {V0}.H8"
	a := n.a
	positions, first, eights := a.BitPositions(), n.register(16), n.register(16)
	n.zero(first)
	a.set("VDUP {R1}, {V0}.H8", eights.VecVirtual, a.Constant(8))
	return func(out, count, bits Word) {
		listed := n.register(16)
		a.set("FMOVD {R1}, {F0}", listed.VecVirtual, bits)
		counts := n.word(n.countBytes(listed), 0)
		for i := range 8 {
			n.load(listed, a.Indexed(positions, a.Field(bits, 8*i, 8, 0), 16))
			n.store(a.Indexed(out, count, 2), n.result(halfwords, listed, first))
			n.set(halfwords, first, first, eights)
			a.AddTo(count, a.Field(counts, 8*i, 8, 0))
		}
	}
}

func (n neon) ListByte(table, out, count, first, bits Word) {
	a, listed, other := n.a, n.register(16), n.register(16)
	row := a.Field(bits, 0, 8, 0)
	n.load(listed, a.Indexed(table, row, 16))
	a.set("VDUP {R1}, {V0}.H8", other.VecVirtual, first)
	n.store(a.Indexed(out, count, 2), n.result("VADD {V2}.H8, {V1}.H8, {V0}.H8", listed, other))
	a.set("FMOVD {R1}, {F0}", other.VecVirtual, row)
	a.AddTo(count, n.word(n.countBytes(other), 0))
}

// ByteMarker gives each byte the value of its own bit, and adds neighbors three times.
func (n neon) ByteMarker() func(Vector) Word {
	values := n.repeat(0x8040_2010_0804_0201, 16)
	addPairs := func(low, high register) register { return n.result("VADDP"+bytewise, low, high) }
	return func(in Vector) Word {
		var marks [4]register
		for i, r := range in {
			marks[i] = n.result("VAND"+bytewise, n.result("VCMTST"+bytewise, r, r), values)
		}
		fours := addPairs(addPairs(marks[0], marks[1]), addPairs(marks[2], marks[3]))
		return n.word(addPairs(fours, fours), 0)
	}
}

package machine

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type avx2 struct{ f *file }

// x86 returns the register under the name that goes with its width.
func (r register) x86() reg.Register {
	switch r.bytes {
	case 16:
		return r.AsX()
	case 32:
		return r.AsY()
	}
	return r.AsZ()
}

func (v avx2) register(bytes int) register { return register{v.f.YMM(), min(bytes, 32)} }

func (v avx2) zero(to register)                { v.f.VPXOR(to.x86(), to.x86(), to.x86()) }
func (v avx2) move(to, from register)          { v.f.VMOVDQA(from.x86(), to.x86()) }
func (v avx2) load(to register, from Address)  { v.f.VMOVDQU(from, to.x86()) }
func (v avx2) store(to Address, from register) { v.f.VMOVDQU(from.x86(), to) }
func (v avx2) testAny(r register)              { v.f.VPTEST(r.x86(), r.x86()) }
func (v avx2) addWords(to, a, b register)      { v.f.VPADDQ(a.x86(), b.x86(), to.x86()) }

func (v avx2) apply(op logic, to, a, b register) {
	f := v.f
	[...]func(_, _, _ operand.Op){f.VPAND, f.VPOR, f.VPXOR, f.VPANDN}[op](a.x86(), b.x86(), to.x86())
}

func (v avx2) keep(a register, others []Address) {
	for _, other := range others {
		v.f.VPAND(other, a.x86(), a.x86())
	}
}

func (v avx2) fullAdd(sum, a, b register) register {
	differs, carry := v.register(sum.bytes), v.register(sum.bytes)
	v.apply(xor, differs, a, b)
	v.apply(xor, carry, a, sum)
	v.apply(or, carry, carry, differs)
	v.apply(xor, sum, sum, differs)
	v.apply(xor, carry, carry, sum)
	return carry
}

func (v avx2) halves(r register) (low, high register) {
	high = v.register(16)
	v.f.VEXTRACTI128(operand.U8(1), r.AsY(), high.AsX())
	return register{r.VecVirtual, 16}, high
}

func (v avx2) swapHalves(r register) register {
	swapped := v.register(32)
	v.f.VPERM2I128(operand.U8(1), r.AsY(), r.AsY(), swapped.AsY())
	return swapped
}

func (v avx2) total(r register) Word {
	low, sum := v.halves(r)
	v.addWords(sum, sum, low)
	high := v.f.XMM()
	v.f.VPUNPCKHQDQ(sum.AsX(), sum.AsX(), high)
	v.f.VPADDQ(sum.AsX(), high, high)
	return x86(v).result(v.f.VMOVQ, high)
}

// repeated returns a register with the same word throughout.
func (v avx2) repeated(word uint64) reg.VecVirtual {
	w, r := v.f.GP64(), v.f.YMM()
	v.f.MOVQ(operand.U64(word), w)
	v.f.VMOVQ(w, r.AsX())
	v.f.VPBROADCASTQ(r.AsX(), r)
	return r
}

// popCounter looks up each nibble with a byte shuffle.
func (v avx2) popCounter() func(Vector) register {
	f := v.f
	nibbles, table, zeros := v.repeated(0x0f0f_0f0f_0f0f_0f0f), f.YMM(), v.register(32)
	f.VPUNPCKLQDQ(v.repeated(0x0403_0302_0302_0201), v.repeated(0x0302_0201_0201_0100), table)
	v.zero(zeros)
	return func(in Vector) register {
		low, high := f.YMM(), f.YMM()
		f.VPAND(in[0].AsY(), nibbles, low)
		f.VPSRLW(operand.U8(4), in[0].AsY(), high)
		f.VPAND(high, nibbles, high)
		f.VPSHUFB(low, table, low)
		f.VPSHUFB(high, table, high)
		f.VPADDB(low, high, low)
		f.VPSADBW(low, zeros.AsY(), low)
		return register{low, 32}
	}
}

// lister stores eight positions from the table for each byte, and moves on by
// as many as the byte has bits.
func (v avx2) lister(table string) func(out, count, bits Word) {
	f, x := v.f, x86(v)
	positions, first, eights := x.Global(table), v.register(16), v.repeated(0x0008_0008_0008_0008)
	v.zero(first)
	return func(out, count, bits Word) {
		for i := range 8 {
			row, listed := x.Byte(bits, i, 4), f.XMM()
			f.VPADDW(x.Indexed(positions, row, 1), first.AsX(), listed)
			f.VMOVDQU(listed, x.Indexed(out, count, 2))
			f.VPADDW(eights.AsX(), first.AsX(), first.AsX())
			f.POPCNTQ(row, row)
			f.ADDQ(row, count)
		}
	}
}

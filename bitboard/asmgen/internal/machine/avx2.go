package machine

import (
	"slices"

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
func (v avx2) addUint32s(to, a, b register)    { v.f.VPADDD(a.x86(), b.x86(), to.x86()) }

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

func (v avx2) Total(r register) Word {
	low, sum := v.halves(r)
	v.addWords(sum, sum, low)
	high := v.f.XMM()
	v.f.VPUNPCKHQDQ(sum.AsX(), sum.AsX(), high)
	v.f.VPADDQ(sum.AsX(), high, high)
	return x86(v).result(v.f.VMOVQ, high)
}

func (v avx2) NonzeroWords(in Vector) Word {
	zeros, flags := v.register(32), x86(v).Constant(0)
	v.zero(zeros)
	for _, r := range slices.Backward(in) {
		isZero, four := v.register(32), v.f.GP64()
		v.f.VPCMPEQQ(r.x86(), zeros.x86(), isZero.x86())
		v.f.VMOVMSKPD(isZero.x86(), four.As32())
		v.f.SHLQ(operand.U8(4), flags)
		v.f.ORQ(four, flags)
	}
	v.f.XORQ(operand.I32(1<<(4*len(in))-1), flags)
	return flags
}

func (v avx2) repeat(word uint64, bytes int) register {
	r := v.register(bytes)
	v.f.VMOVQ(x86(v).result(v.f.MOVQ, operand.U64(word)), r.AsX())
	v.f.VPBROADCASTQ(r.AsX(), r.x86())
	return r
}

func (v avx2) shift(to, from register, by int) {
	if by < 0 {
		v.f.VPSRLQ(operand.U8(-by), from.x86(), to.x86())
	} else {
		v.f.VPSLLQ(operand.U8(by), from.x86(), to.x86())
	}
}

func (v avx2) swapBits(a, b, low register, distance int) {
	differs := v.register(a.bytes)
	v.shift(differs, a, -distance)
	v.apply(xor, differs, differs, b)
	v.apply(and, differs, differs, low)
	v.apply(xor, b, b, differs)
	v.shift(differs, differs, distance)
	v.apply(xor, a, a, differs)
}

func (v avx2) WordTransposer() func([4]Vector) [4]Vector {
	return x86WordTransposer(v, v.f, func(a, b register) (lows, highs register) {
		lows, highs = v.register(32), v.register(32)
		v.f.VPERM2I128(operand.U8(0x20), b.x86(), a.x86(), lows.x86())
		v.f.VPERM2I128(operand.U8(0x31), b.x86(), a.x86(), highs.x86())
		return lows, highs
	})
}

// x86WordTransposer takes the step that differs by level: pairing the low
// halves of each 32 bytes of two registers, and the high halves.
func x86WordTransposer(v vectors, f *file, pairHalves func(a, b register) (lows, highs register)) func([4]Vector) [4]Vector {
	return func(rows [4]Vector) (columns [4]Vector) {
		for column, unpack := range [...]func(...operand.Op){f.VPUNPCKLQDQ, f.VPUNPCKHQDQ} {
			top, bottom := v.register(rows[0].Bytes()), v.register(rows[0].Bytes())
			unpack(rows[1][0].x86(), rows[0][0].x86(), top.x86())
			unpack(rows[3][0].x86(), rows[2][0].x86(), bottom.x86())
			lows, highs := pairHalves(top, bottom)
			columns[column], columns[column+2] = Vector{lows}, Vector{highs}
		}
		return columns
	}
}

func (v avx2) OnesCount(w Word) Word              { return x86(v).result(v.f.POPCNTQ, w) }
func (v avx2) PopCounter() func(Vector) Sum       { return x86PopCounter(v, v.f, 32) }
func (v avx2) NativePopCounter() func(Vector) Sum { return v.PopCounter() }

// x86PopCounter looks up each nibble with a byte shuffle.
func x86PopCounter(v vectors, f *file, bytes int) func(Vector) Sum {
	nibbles, table, zeros := v.repeat(0x0f0f_0f0f_0f0f_0f0f, bytes), v.register(bytes), v.register(bytes)
	f.VPUNPCKLQDQ(v.repeat(0x0403_0302_0302_0201, bytes).x86(), v.repeat(0x0302_0201_0201_0100, bytes).x86(), table.x86())
	v.zero(zeros)
	return func(in Vector) (counts register) {
		for i, r := range in {
			low, high := v.register(bytes), v.register(bytes)
			v.apply(and, low, r, nibbles)
			v.shift(high, r, -4)
			v.apply(and, high, high, nibbles)
			f.VPSHUFB(low.x86(), table.x86(), low.x86())
			f.VPSHUFB(high.x86(), table.x86(), high.x86())
			f.VPADDB(low.x86(), high.x86(), low.x86())
			if i > 0 {
				f.VPADDB(counts.x86(), low.x86(), low.x86())
			}
			counts = low
		}
		f.VPSADBW(counts.x86(), zeros.x86(), counts.x86())
		return counts
	}
}

// Lister stores eight positions from the table for each byte, and moves on by
// as many as the byte has bits.
func (v avx2) Lister() func(out, count, bits Word) {
	f, x := v.f, x86(v)
	positions, first, eights := x.BitPositions(), v.register(16), v.repeat(0x0008_0008_0008_0008, 16)
	v.zero(first)
	return func(out, count, bits Word) {
		for i := range 8 {
			row, listed := x.Field(bits, 8*i, 8, 4), f.XMM()
			f.VPADDW(x.Indexed(positions, row, 1), first.AsX(), listed)
			f.VMOVDQU(listed, x.Indexed(out, count, 2))
			f.VPADDW(eights.AsX(), first.AsX(), first.AsX())
			f.POPCNTQ(row, row)
			f.ADDQ(row, count)
		}
	}
}

func (v avx2) ListByte(table, out, count, first, bits Word) {
	f, x := v.f, x86(v)
	row, listed := x.Field(bits, 0, 8, 4), f.XMM()
	f.VMOVQ(first, listed)
	f.VPBROADCASTW(listed, listed)
	f.VPADDW(x.Indexed(table, row, 1), listed, listed)
	f.VMOVDQU(listed, x.Indexed(out, count, 2))
	f.POPCNTQ(row, row)
	f.ADDQ(row, count)
}

func (v avx2) WordMarker() func(...Vector) Word { return x86WordMarker(v, v.f) }

func x86WordMarker(v vectors, f *file) func(...Vector) Word {
	zeros := v.register(32)
	v.zero(zeros)
	evenBits := x86{f}.result(f.MOVQ, operand.U64(0x5555_5555_5555_5555))
	return func(in ...Vector) (marks Word) {
		for i, words := range in {
			isZero, eight := f.YMM(), f.GP64()
			f.VPCMPEQQ(words[0].x86(), zeros.x86(), isZero)
			f.VMOVMSKPS(isZero, eight.As32())
			if i > 0 {
				f.SHLQ(operand.U8(8*i), eight)
				f.ORQ(marks, eight)
			}
			marks = eight
		}
		f.ANDNQ(evenBits, marks, marks)
		return marks
	}
}

func (v avx2) ByteMarker() func(Vector) Word {
	f, zeros := v.f, v.register(32)
	v.zero(zeros)
	return func(in Vector) Word {
		var halves [2]Word
		for i, r := range in {
			isZero := f.YMM()
			halves[i] = f.GP64()
			f.VPCMPEQB(r.x86(), zeros.x86(), isZero)
			f.VPMOVMSKB(isZero, halves[i].As32())
		}
		f.SHLQ(operand.U8(32), halves[1])
		f.ORQ(halves[1], halves[0])
		f.NOTQ(halves[0])
		return halves[0]
	}
}

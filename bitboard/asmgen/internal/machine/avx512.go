package machine

import "github.com/mmcloughlin/avo/operand"

// avx512 needs the F, BW, DQ and VL extensions.
type avx512 struct{ avx2 }

// Truth tables for VPTERNLOG. Its result is also its first input.
const (
	allOfThree = 0x80
	oddOfThree = 0x96
	// The carry of a full adder, from one addend, the new sum and the other addend.
	carryOfSum = 0xb2
	// The first input or the second, as the third is set or clear; and the reverse.
	firstIfSet   = 0xe4
	firstIfClear = 0xd8
)

func (v avx512) register(bytes int) register {
	if bytes < 64 {
		return v.avx2.register(bytes)
	}
	return register{v.f.ZMM(), 64}
}

func (v avx512) zero(to register)                { v.f.VPXORQ(to.x86(), to.x86(), to.x86()) }
func (v avx512) move(to, from register)          { v.f.VMOVDQA64(from.x86(), to.x86()) }
func (v avx512) load(to register, from Address)  { v.f.VMOVDQU64(from, to.x86()) }
func (v avx512) store(to Address, from register) { v.f.VMOVDQU64(from.x86(), to) }

func (v avx512) apply(op logic, to, a, b register) {
	f := v.f
	[...]func(...operand.Op){f.VPANDQ, f.VPORQ, f.VPXORQ, f.VPANDNQ}[op](a.x86(), b.x86(), to.x86())
}

func (v avx512) keep(a register, others []Address) {
	for ; len(others) >= 2; others = others[2:] {
		b := v.register(a.bytes)
		v.load(b, others[0])
		v.f.VPTERNLOGQ(operand.U8(allOfThree), others[1], b.x86(), a.x86())
	}
	if len(others) == 1 {
		v.f.VPANDQ(others[0], a.x86(), a.x86())
	}
}

func (v avx512) fullAdd(sum, a, b register) register {
	carry := v.register(sum.bytes)
	v.f.VPTERNLOGQ(operand.U8(oddOfThree), b.x86(), a.x86(), sum.x86())
	v.move(carry, a)
	v.f.VPTERNLOGQ(operand.U8(carryOfSum), b.x86(), sum.x86(), carry.x86())
	return carry
}

func (v avx512) halves(r register) (low, high register) {
	if r.bytes < 64 {
		return v.avx2.halves(r)
	}
	high = v.register(32)
	v.f.VEXTRACTI64X4(operand.U8(1), r.AsZ(), high.AsY())
	return register{r.VecVirtual, 32}, high
}

func (v avx512) testAny(r register) {
	nonzero := v.f.K()
	v.f.VPTESTMD(r.x86(), r.x86(), nonzero)
	v.f.KORTESTW(nonzero, nonzero)
}

func (v avx512) Total(r register) Word {
	if r.bytes == 64 {
		low, high := v.halves(r)
		v.addWords(high, high, low)
		r = high
	}
	return v.avx2.Total(r)
}

func (v avx512) NonzeroWords(in Vector) Word {
	nonzero, flags := v.f.K(), v.f.GP64()
	v.f.VPTESTMQ(in[0].x86(), in[0].x86(), nonzero)
	v.f.KMOVB(nonzero, flags.As32())
	return flags
}

func (v avx512) repeat(word uint64, bytes int) register {
	r := v.register(bytes)
	v.f.VPBROADCASTQ(x86(v.avx2).result(v.f.MOVQ, operand.U64(word)), r.x86())
	return r
}

func (v avx512) swapBits(a, b, low register, distance int) {
	down, up := v.register(a.bytes), v.register(a.bytes)
	v.shift(down, a, -distance)
	v.shift(up, b, distance)
	v.f.VPTERNLOGQ(operand.U8(firstIfSet), low.x86(), up.x86(), a.x86())
	v.f.VPTERNLOGQ(operand.U8(firstIfClear), low.x86(), down.x86(), b.x86())
}

func (v avx512) WordTransposer() func([4]Vector) [4]Vector {
	f, x := v.f, x86(v.avx2)
	lowWords, highWords := f.K(), f.K()
	f.KMOVW(x.Constant(0x33).As32(), lowWords)
	f.KMOVW(x.Constant(0xcc).As32(), highWords)
	return x86WordTransposer(v, f, func(a, b register) (lows, highs register) {
		const swapHalves = operand.U8(0x4e)
		lows = v.register(64)
		v.move(lows, a)
		f.VPERMQ(swapHalves, b.x86(), highWords, lows.x86())
		f.VPERMQ(swapHalves, a.x86(), lowWords, b.x86())
		return lows, b
	})
}

func (v avx512) PopCounter() func(Vector) Sum { return x86PopCounter(v, v.f, 64) }

func (v avx512) NativePopCounter() func(Vector) Sum {
	return func(in Vector) Sum {
		counts := v.register(in[0].bytes)
		v.f.VPOPCNTQ(in[0].x86(), counts.x86())
		return counts
	}
}

// Lister compresses 16 positions at a time. VPCOMPRESSW would do 32, but Bochs,
// on which these kernels are checked, gets it wrong for a full mask.
func (v avx512) Lister() func(out, count, bits Word) {
	f, x := v.f, x86(v.avx2)
	const everyBit = 255 * 16 // the table's row that counts from 0 to 7
	positions, twice, step := f.ZMM(), f.YMM(), f.ZMM()
	f.VPBROADCASTD(x.Constant(8).As32(), step)
	f.VBROADCASTI32X4(At(x.BitPositions()).Offset(everyBit), twice)
	f.VPMOVZXWD(twice, positions)
	higher := f.K()
	f.KMOVW(x.Constant(0xff00).As32(), higher)
	f.VPADDD(step, positions, higher, positions)
	f.VPADDD(step, step, step)
	return func(out, count, bits Word) {
		for quarter := range 4 {
			chosen, listed, part := f.K(), f.ZMM(), f.GP64()
			f.RORXQ(operand.U8(16*quarter), bits, part)
			f.MOVWLZX(part.As16(), part.As32())
			f.KMOVW(part.As32(), chosen)
			f.VPCOMPRESSD_Z(positions, chosen, listed)
			f.VPMOVDW(listed, x.Indexed(out, count, 2))
			f.VPADDD(step, positions, positions)
			f.POPCNTL(part.As32(), part.As32())
			f.ADDQ(part, count)
		}
	}
}

func (v avx512) WordMarker() func(...Vector) Word { return x86WordMarker(v, v.f) }

func (v avx512) ByteMarker() func(Vector) Word {
	return func(in Vector) Word {
		nonzero, marks := v.f.K(), v.f.GP64()
		v.f.VPTESTMB(in[0].x86(), in[0].x86(), nonzero)
		v.f.KMOVQ(nonzero, marks)
		return marks
	}
}

package machine

import (
	"math/bits"

	"github.com/mmcloughlin/avo/operand"
)

// x86 is the scalar instructions of x86-64 with BMI1 and BMI2.
type x86 struct{ f *file }

func (x x86) Param(name string) Word { return x.f.Load(x.f.Param(name), x.f.GP64()).(Word) }
func (x x86) Base(name string) Word  { return x.f.Load(x.f.Param(name).Base(), x.f.GP64()).(Word) }
func (x x86) Len(name string) Word   { return x.f.Load(x.f.Param(name).Len(), x.f.GP64()).(Word) }

func (x x86) Return(results ...Word) {
	for i, result := range results {
		x.f.Store(result, x.f.ReturnIndex(i))
	}
	x.f.VZEROUPPER()
	x.f.RET()
}

// result returns a new word after emit has set it.
func (x x86) result(emit func(from, to operand.Op), from operand.Op) Word {
	w := x.f.GP64()
	emit(from, w)
	return w
}

func (x x86) Constant(value int) Word { return x.result(x.f.MOVQ, operand.I32(value)) }

func (x x86) BitPositions() Word {
	return x.result(x.f.LEAQ, operand.NewDataAddr(operand.Symbol{Name: x.f.bitPositions()}, 0))
}

func (x x86) Move(to, from Word) { x.f.MOVQ(from, to) }

func (x x86) MoveIf(c Condition, to, from Word) {
	f := x.f
	[...]func(_, _ operand.Op){f.CMOVQEQ, f.CMOVQNE, f.CMOVQLT, f.CMOVQLE, f.CMOVQGT, f.CMOVQGE}[c](from, to)
}

func (x x86) Compare(a, b Word)            { x.f.CMPQ(a, b) }
func (x x86) CompareTo(a Word, value int)  { x.f.CMPQ(a, operand.I32(value)) }
func (x x86) CompareLowBytes(a, b Word)    { x.f.CMPB(a.As8(), b.As8()) }
func (x x86) TestCommonBits(a, b Word)     { x.f.TESTQ(a, b) }
func (x x86) Increase(w Word, by int)      { x.f.ADDQ(operand.I32(by), w) }
func (x x86) AddTo(w, term Word)           { x.f.ADDQ(term, w) }
func (x x86) Mask(w, mask Word)            { x.f.ANDQ(mask, w) }
func (x x86) AndFrom(w Word, from Address) { x.f.ANDQ(from, w) }
func (x x86) Negate(w Word)                { x.f.NEGQ(w) }

func (x x86) Times(w Word, factor int) Word {
	product := x.f.GP64()
	if factor&(factor-1) == 0 {
		x.f.MOVQ(w, product)
		x.f.SHLQ(operand.U8(bits.TrailingZeros(uint(factor))), product)
	} else {
		x.f.IMUL3Q(operand.U32(factor), w, product)
	}
	return product
}

func (x x86) Field(w Word, first, count, shift int) Word {
	field := x.f.GP64()
	x.f.RORXQ(operand.U8((first-shift)&63), w, field)
	x.f.ANDL(operand.U32((1<<count-1)<<shift), field.As32())
	return field
}

func (x x86) TakeLowestBit(w Word) Word {
	position := x.result(x.f.TZCNTQ, w)
	x.f.BLSRQ(w, w)
	return position
}

func (x x86) Indexed(base, index Word, scale int) Address { return At(base).Idx(index, uint8(scale)) }
func (x x86) LoadUint8(from Address) Word                 { return x.result(x.f.MOVBQZX, from) }
func (x x86) LoadUint16(from Address) Word                { return x.result(x.f.MOVWQZX, from) }
func (x x86) LoadUint32(from Address) Word                { return x.result(x.f.MOVLQZX, from) }
func (x x86) StoreUint8(to Address, from Word)            { x.f.MOVB(from.As8(), to) }
func (x x86) StoreUint16(to Address, from Word)           { x.f.MOVW(from.As16(), to) }
func (x x86) StoreUint32(to Address, from Word)           { x.f.MOVL(from.As32(), to) }
func (x x86) StoreWord(to Address, from Word)             { x.f.MOVQ(from, to) }
func (x x86) LoadWord(to Word, from Address)              { x.f.MOVQ(from, to) }
func (x x86) Prefetch(a Address)                          { x.f.PREFETCHT1(a) }
func (x x86) PrefetchNow(a Address)                       { x.f.PREFETCHT0(a) }

func (x x86) LoadUint16Pair(from Address) (low, high Word) {
	low, high = x.f.GP64(), x.LoadUint32(from)
	x.f.MOVWQZX(high.As16(), low)
	x.f.SHRQ(operand.U8(16), high)
	return low, high
}

func (x x86) Label(name string) { x.f.Label(name) }
func (x x86) Jump(label string) { x.f.JMP(operand.LabelRef(label)) }

func (x x86) JumpIf(c Condition, label string) {
	f := x.f
	[...]func(operand.Op){f.JEQ, f.JNE, f.JLT, f.JLE, f.JGT, f.JGE}[c](operand.LabelRef(label))
}

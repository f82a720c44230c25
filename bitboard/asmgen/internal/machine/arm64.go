package machine

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// arm64 is the scalar instructions of arm64. Each is kept as its text, with a
// letter and a number in place of each register: see printARM64.
type arm64 struct{ f *file }

var conditionCodes = [...]string{"EQ", "NE", "LT", "LE", "GT", "GE"}

// use emits an instruction that writes no register.
func (a arm64) use(text string, inputs ...operand.Op) {
	a.f.Instruction(&ir.Instruction{Opcode: text, Operands: inputs, Inputs: inputs})
}

// set emits an instruction that writes operand 0 and reads the others.
func (a arm64) set(text string, output reg.Register, inputs ...operand.Op) {
	outputs := []operand.Op{output}
	a.f.Instruction(&ir.Instruction{Opcode: text, Operands: slices.Concat(outputs, inputs), Inputs: inputs, Outputs: outputs})
}

// result is set for a new word.
func (a arm64) result(text string, inputs ...operand.Op) Word {
	w := a.f.GP64()
	a.set(text, w, inputs...)
	return w
}

func (a arm64) Param(name string) Word     { return a.argument(slot(a.f.Param(name))) }
func (a arm64) Base(name string) Word      { return a.argument(slot(a.f.Param(name).Base())) }
func (a arm64) Len(name string) Word       { return a.argument(slot(a.f.Param(name).Len())) }
func (a arm64) argument(from Address) Word { return a.result("MOVD " + from.Asm() + ", {R0}") }

func (a arm64) Return(results ...Word) {
	for i, result := range results {
		a.use("MOVD {R0}, "+slot(a.f.ReturnIndex(i)).Asm(), result)
	}
	a.f.Instruction(&ir.Instruction{Opcode: "RET", IsTerminal: true})
}

func (a arm64) Constant(value int) Word { return a.result(fmt.Sprintf("MOVD $%d, {R0}", value)) }
func (a arm64) BitPositions() Word      { return a.result("MOVD $" + a.f.bitPositions() + "(SB), {R0}") }

func (a arm64) Move(to, from Word) { a.set("MOVD {R1}, {R0}", to, from) }

func (a arm64) MoveIf(c Condition, to, from Word) {
	a.set("CSEL "+conditionCodes[c]+", {R1}, {R2}, {R0}", to, from, to)
}

func (a arm64) Compare(x, y Word)           { a.use("CMP {R1}, {R0}", x, y) }
func (a arm64) CompareTo(x Word, value int) { a.use(fmt.Sprintf("CMP $%d, {R0}", value), x) }
func (a arm64) CompareLowBytes(x, y Word) {
	a.use("TST $255, {R0}", a.result("EOR {R1}, {R2}, {R0}", x, y))
}
func (a arm64) TestCommonBits(x, y Word) { a.use("TST {R1}, {R0}", x, y) }
func (a arm64) AddTo(w, term Word)       { a.set("ADD {R1}, {R2}, {R0}", w, term, w) }
func (a arm64) Negate(w Word)            { a.set("NEG {R1}, {R0}", w, w) }
func (a arm64) Mask(w, mask Word)        { a.set("AND {R1}, {R2}, {R0}", w, mask, w) }

func (a arm64) AndFrom(w Word, from Address) { a.Mask(w, a.result("MOVD {M1}, {R0}", from)) }

func (a arm64) Increase(w Word, by int) {
	if by < 0 {
		a.set(fmt.Sprintf("SUBS $%d, {R1}, {R0}", -by), w, w)
	} else {
		a.set(fmt.Sprintf("ADDS $%d, {R1}, {R0}", by), w, w)
	}
}

func (a arm64) Times(w Word, factor int) Word {
	if factor&(factor-1) == 0 {
		return a.result(fmt.Sprintf("LSL $%d, {R1}, {R0}", bits.TrailingZeros(uint(factor))), w)
	}
	return a.result("MUL {R1}, {R2}, {R0}", w, a.Constant(factor))
}

func (a arm64) Field(w Word, first, count, shift int) Word {
	field := a.result(fmt.Sprintf("UBFX $%d, {R1}, $%d, {R0}", first, count), w)
	if shift == 0 {
		return field
	}
	return a.Times(field, 1<<shift)
}

func (a arm64) TakeLowestBit(w Word) Word {
	position := a.result("CLZ {R1}, {R0}", a.result("RBIT {R1}, {R0}", w))
	a.Mask(w, a.result("SUB $1, {R1}, {R0}", w))
	return position
}

func (a arm64) Indexed(base, index Word, scale int) Address {
	return At(a.result(fmt.Sprintf("ADD {R1}<<%d, {R2}, {R0}", bits.TrailingZeros(uint(scale))), index, base))
}

func (a arm64) LoadUint8(from Address) Word       { return a.result("MOVBU {M1}, {R0}", from) }
func (a arm64) LoadUint16(from Address) Word      { return a.result("MOVHU {M1}, {R0}", from) }
func (a arm64) LoadUint32(from Address) Word      { return a.result("MOVWU {M1}, {R0}", from) }
func (a arm64) StoreUint8(to Address, from Word)  { a.use("MOVB {R0}, {M1}", from, to) }
func (a arm64) StoreUint16(to Address, from Word) { a.use("MOVH {R0}, {M1}", from, to) }
func (a arm64) StoreUint32(to Address, from Word) { a.use("MOVW {R0}, {M1}", from, to) }
func (a arm64) StoreWord(to Address, from Word)   { a.use("MOVD {R0}, {M1}", from, to) }
func (a arm64) LoadWord(to Word, from Address)    { a.set("MOVD {M1}, {R0}", to, from) }
func (a arm64) Prefetch(at Address)               { a.use("PRFM {M0}, PLDL2KEEP", at) }
func (a arm64) PrefetchNow(at Address)            { a.use("PRFM {M0}, PLDL1KEEP", at) }

func (a arm64) LoadUint16Pair(from Address) (low, high Word) {
	both := a.LoadUint32(from)
	return a.result("AND $0xffff, {R1}, {R0}", both), a.result("LSR $16, {R1}, {R0}", both)
}

func (a arm64) Label(name string)                { a.f.Label(name) }
func (a arm64) Jump(label string)                { a.branch("B", label, false) }
func (a arm64) JumpIf(c Condition, label string) { a.branch("B"+conditionCodes[c], label, true) }

func (a arm64) branch(opcode, label string, conditional bool) {
	a.f.Instruction(&ir.Instruction{
		Opcode: opcode + " " + label, Operands: []operand.Op{operand.LabelRef(label)},
		IsBranch: true, IsConditional: conditional,
	})
}

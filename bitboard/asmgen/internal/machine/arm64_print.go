package machine

import (
	"bytes"
	"fmt"
	"regexp"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/reg"
)

// allocateOnly is those of avo's passes that know nothing of x86 instructions.
// They number 15 general and 32 vector registers, all of which arm64 has free.
var allocateOnly = pass.Concat(
	pass.FunctionPass(pass.LabelTarget),
	pass.FunctionPass(pass.CFG),
	pass.FunctionPass(pass.Liveness),
	pass.FunctionPass(pass.AllocateRegisters),
	pass.FunctionPass(pass.BindRegisters),
	pass.FunctionPass(pass.VerifyAllocation),
)

// A placeholder stands for the operand of that number: {R1} for a word, {V1}
// and {F1} for a vector register under its two names, {N1} for its bare number,
// and {M1} for an address.
var placeholder = regexp.MustCompile(`\{[RVFMN]\d\}`)

func printARM64(f *ir.File) ([]byte, error) {
	var out bytes.Buffer
	out.WriteString(header("!purego") + "#include \"textflag.h\"\n")
	for _, function := range f.Functions() {
		fmt.Fprintf(&out, "\nTEXT ·%s(SB), NOSPLIT, $%d-%d\n", function.Name, function.FrameBytes(), function.ArgumentBytes())
		for _, node := range function.Nodes {
			switch node := node.(type) {
			case ir.Label:
				fmt.Fprintf(&out, "\n%s:\n", node)
			case *ir.Instruction:
				fmt.Fprintf(&out, "\t%s\n", placeholder.ReplaceAllStringFunc(node.Opcode, func(p string) string {
					return spell(p[1], node.Operands[p[2]-'0'])
				}))
			}
		}
	}
	return out.Bytes(), nil
}

func spell(letter byte, op operand.Op) string {
	if address, ok := op.(Address); ok {
		return fmt.Sprintf("%d(%s)", address.Disp, spell('R', address.Base))
	}
	number := reg.ToPhysical(op.(reg.Register)).PhysicalIndex()
	if letter == 'N' {
		return fmt.Sprint(number)
	}
	return fmt.Sprintf("%c%d", letter, number)
}

package machine

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
)

// arithmetic is the instructions that add and multiply vectors of 16-bit numbers.
// Such a vector has 32 bytes, or one register if that is more.
type arithmetic interface {
	// AddUint16s adds the vector at an address to v.
	AddUint16s(v Vector, term Address)
	// StoreHalves writes each half of v to its own address.
	StoreHalves(low, high Address, v Vector)
	// LoadWidened returns a vector of the given length, with the numbers at an
	// address as 32-bit numbers.
	LoadWidened(bytes int, from Address) Vector
	// LoadPairs reads as many numbers from each of two addresses, and returns a vector
	// of the given length that pairs them off. Each machine lays the pairs out in its
	// own way, so they serve only AddPairProducts.
	LoadPairs(bytes int, first, second Address) Vector
	// AddPairProducts adds a*c + b*d to each 32-bit number of sums, where (a, b) is its
	// pair in pairs and (c, d) its pair at the address. All four must be below 2^15.
	AddPairProducts(sums, pairs Vector, others Address)
	// AddLowProducts adds to each word of sums the product of the low halves of the same
	// word of a and of b.
	AddLowProducts(sums, a, b Vector)
}

// On x86 a vector is one register, and these methods serve AVX-512 too.

func (v avx2) AddUint16s(to Vector, term Address) { v.f.VPADDW(term, to[0].x86(), to[0].x86()) }

func (v avx2) StoreHalves(low, high Address, in Vector) {
	r := in[0]
	v.store(low, register{r.VecVirtual, r.bytes / 2})
	if r.bytes == 64 {
		v.f.VEXTRACTI64X4(operand.U8(1), r.x86(), high)
	} else {
		v.f.VEXTRACTI128(operand.U8(1), r.x86(), high)
	}
}

func (v avx2) LoadWidened(bytes int, from Address) Vector {
	r := avx512{v}.register(bytes)
	v.f.VPMOVZXWD(from, r.x86())
	return Vector{r}
}

// LoadPairs puts the two numbers of a pair side by side, where VPMADDWD wants them.
func (v avx2) LoadPairs(bytes int, first, second Address) Vector {
	low, high := v.LoadWidened(bytes, first)[0], v.LoadWidened(bytes, second)[0]
	v.shift(high, high, 16)
	v.addUint32s(low, low, high)
	return Vector{low}
}

func (v avx2) AddPairProducts(sums, pairs Vector, others Address) {
	products := avx512{v}.register(sums.Bytes())
	v.f.VPMADDWD(others, pairs[0].x86(), products.x86())
	v.addUint32s(sums[0], sums[0], products)
}

func (v avx2) AddLowProducts(sums, a, b Vector) {
	products := avx512{v}.register(sums.Bytes())
	v.f.VPMULUDQ(a[0].x86(), b[0].x86(), products.x86())
	v.addWords(sums[0], sums[0], products)
}

// On NEON a vector is two registers.

func (n neon) AddUint16s(to Vector, term Address) {
	for i, r := range to {
		n.set("VADD {V2}.H8, {V1}.H8, {V0}.H8", r, r, n.loaded(term.Offset(i*r.bytes)))
	}
}

func (n neon) StoreHalves(low, high Address, in Vector) {
	n.store(low, in[0])
	n.store(high, in[1])
}

func (n neon) LoadWidened(_ int, from Address) Vector {
	low, high := n.register(16), n.register(16)
	narrow := n.loaded(from)
	n.set("VUXTL {V1}.H4, {V0}.S4", low, narrow)
	n.set("VUXTL2 {V1}.H8, {V0}.S4", high, narrow)
	return Vector{low, high}
}

// LoadPairs keeps the first numbers in one register, and the second in the other.
func (n neon) LoadPairs(_ int, first, second Address) Vector {
	return Vector{n.loaded(first), n.loaded(second)}
}

// Go's assembler lacks UMLAL, which multiplies half of each of two registers and
// adds the wider products to a third. These are its encodings.
const (
	umlalLowUint16s  = 0x2e608000
	umlalHighUint16s = 0x6e608000
	umlalLowUint32s  = 0x2ea08000
)

func (n neon) multiplyAdd(encoding uint32, sums, a, b register) {
	n.set(fmt.Sprintf("WORD $(%#x | {N2}<<16 | {N1}<<5 | {N0}) // UMLAL", encoding), sums, a, b, sums)
}

func (n neon) AddPairProducts(sums, pairs Vector, others Address) {
	for i, r := range pairs {
		other := n.loaded(others.Offset(i * r.bytes))
		n.multiplyAdd(umlalLowUint16s, sums[0], r, other)
		n.multiplyAdd(umlalHighUint16s, sums[1], r, other)
	}
}

func (n neon) AddLowProducts(sums, a, b Vector) {
	const lowHalves = "VUZP1 {V1}.S4, {V1}.S4, {V0}.S4"
	for i := range sums {
		n.multiplyAdd(umlalLowUint32s, sums[i], n.result(lowHalves, a[i]), n.result(lowHalves, b[i]))
	}
}

package color

// A bitMatrix is 64 rows of 64 bits.
type bitMatrix [64]uint64

// transpose exchanges bit j of row i with bit i of row j. It swaps ever
// smaller off-diagonal blocks, three sizes in each pass over the rows.
func (m *bitMatrix) transpose() {
	for i := range 8 {
		a, b, c, d, e, f, g, h := m[i], m[i+8], m[i+16], m[i+24], m[i+32], m[i+40], m[i+48], m[i+56]
		const low32, low16, low8 = 0x00000000ffffffff, 0x0000ffff0000ffff, 0x00ff00ff00ff00ff
		a, b, e, f = swapBlocks(a, b, e, f, 32, low32)
		c, d, g, h = swapBlocks(c, d, g, h, 32, low32)
		a, b, c, d = swapBlocks(a, b, c, d, 16, low16)
		e, f, g, h = swapBlocks(e, f, g, h, 16, low16)
		m[i], m[i+16], m[i+8], m[i+24] = swapBlocks(a, c, b, d, 8, low8)
		m[i+32], m[i+48], m[i+40], m[i+56] = swapBlocks(e, g, f, h, 8, low8)
	}
	for i := range 8 {
		r := (*[8]uint64)(m[8*i:])
		const low4, low2, low1 = 0x0f0f0f0f0f0f0f0f, 0x3333333333333333, 0x5555555555555555
		a, b, e, f := swapBlocks(r[0], r[1], r[4], r[5], 4, low4)
		c, d, g, h := swapBlocks(r[2], r[3], r[6], r[7], 4, low4)
		a, b, c, d = swapBlocks(a, b, c, d, 2, low2)
		e, f, g, h = swapBlocks(e, f, g, h, 2, low2)
		r[0], r[2], r[1], r[3] = swapBlocks(a, c, b, d, 1, low1)
		r[4], r[6], r[5], r[7] = swapBlocks(e, g, f, h, 1, low1)
	}
}

// swapBlocks swaps the high blocks of a and b with the low blocks of c and d.
func swapBlocks(a, b, c, d uint64, width uint, low uint64) (_, _, _, _ uint64) {
	s, t := (a>>width^c)&low, (b>>width^d)&low
	return a ^ s<<width, b ^ t<<width, c ^ s, d ^ t
}

// Package published has known counts of N-Queens. They only check totals that were counted.
package published

// Confirmed has Q(n), from OEIS A000170.
var Confirmed = [...]uint64{
	1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104, 666090624,
	4968057848, 39029188884, 314666222712, 2691008701644, 24233937684440, 227514171973736, 2207893435808352,
	22317699616364044, 234907967154122528,
}

// Claimed has the values of Q(n) that programs have reported in their READMEs, in 2026.
var Claimed = map[int]struct{ Total, Source string }{
	28: {"2564269152506723832", "SergeyChere/colorsplit-nqueens and peterallenwebb/pnqueens"},
	29: {"28898919943828158328", "peterallenwebb/pnqueens"},
}

// HalfTurns has the solutions that a half turn keeps, from OEIS A032522, for the
// open boards that have no confirmed total.
var HalfTurns = map[int]uint64{28: 1250901440, 29: 3600075088, 30: 14589438024, 31: 43266334696, 32: 181254386312}

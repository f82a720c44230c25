//go:build (amd64 || arm64) && !purego

package color

// bitPositions lists the set bits of each byte, for the sieve.
var bitPositions [256][8]uint16

func init() {
	for value := range bitPositions {
		n := 0
		for bit := range ones(uint16(value)) {
			bitPositions[value][n] = uint16(bit)
			n++
		}
	}
}

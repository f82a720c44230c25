package machine

import (
	"fmt"
	"math/bits"
	"strings"
)

// bitPositions returns the symbol of the table that lists the set bits of each byte.
func (f *file) bitPositions() string {
	f.usesBitPositions = true
	return "·bitPositions"
}

// bitPositionsTable declares that table. As a literal, it costs no time at start-up.
func bitPositionsTable() string {
	var table strings.Builder
	table.WriteString("\nvar bitPositions = [256][8]uint16{\n")
	for value := range 256 {
		var positions []string
		for rest := uint(value); rest != 0; rest &= rest - 1 {
			positions = append(positions, fmt.Sprint(bits.TrailingZeros(rest)))
		}
		fmt.Fprintf(&table, "\t{%s},\n", strings.Join(positions, ", "))
	}
	return table.String() + "}\n"
}

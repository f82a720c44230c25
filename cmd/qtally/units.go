package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/output"
)

// unitRanges are the first and last unit of each range that --unit names.
type unitRanges [][2]int

// add reads a list in the form that merge prints.
func (u *unitRanges) add(list string) error {
	for item := range strings.SplitSeq(list, ",") {
		first, last, ok := cli.Range(strings.TrimSpace(item), "-", math.MaxInt32)
		if !ok || last < first {
			return errors.New("want units from 0, such as 7 or 2,5-9")
		}
		*u = append(*u, [2]int{first, last})
	}
	return nil
}

// expand returns the named units of a job that has so many, in order.
func (u unitRanges) expand(planned int) (units []int, _ error) {
	for _, r := range u {
		if r[1] >= planned {
			return nil, cli.Usage(fmt.Errorf("there is no unit %d: the job has %s, numbered from 0", r[1], output.Plural(planned, "unit")))
		}
		for unit := r[0]; unit <= r[1]; unit++ {
			units = append(units, unit)
		}
	}
	slices.Sort(units)
	return slices.Compact(units), nil
}

package forms

import (
	"fmt"
	"strings"
	"testing"
)

func TestRegionsAsLists(t *testing.T) { check(t, regionSamples()) }

// cellLists writes a list for each region. The format gets a cell's index, row and column.
func cellLists(regions, format string, origin int) string {
	n := sizeOf(len(regions))
	lists := make([]string, n)
	for cell, label := range regions {
		lists[label-'A'] += fmt.Sprintf(format, cell+origin, cell/n+origin, cell%n+origin) + ", "
	}
	return strings.ReplaceAll("[["+strings.Join(lists, "], [")+"]]", ", ]", "]")
}

func regionSamples() (all []sample) {
	const four, uneven = "AAABCABBCCDBCDDD", "!1: the regions do not share out"
	for i, format := range []string{"%[1]d", "[%[2]d, %[3]d]", "(%[2]d, %[3]d)", "'R%[2]dC%[3]d'", "{'col': %[3]d, 'row': %[2]d}", "{'x': %[3]d, 'y': %[2]d}"} {
		for origin := range 2 {
			record := func(puzzle, key, regions string) string {
				return fmt.Sprintf("{'puzzle': '%s', '%s': %s}", puzzle, key, cellLists(regions, format, origin))
			}
			name := fmt.Sprintf("spelling %d from %d", i, origin)
			all = append(all,
				sample{name, lines(record(first, "regions", jigsaw), record(small, "groups", four)), []string{first + inJigsaw, small + " regions=" + four}},
				sample{name + " in a table", lines("puzzle;regions", five+";"+cellLists(fiveMap, format, origin)), []string{five + inFive}},
				sample{name + ", uneven", record(small, "groups", "B"+four[1:]), []string{uneven}})
		}
	}
	return append(all,
		sample{"numbered regions", `{"puzzle": "` + small + `", "jigsawPieces": {"0": [0, 1, 2, 5], "1": [3, 6, 7, 11], "2": [4, 8, 9, 12], "3": [10, 13, 14, 15]}}`, []string{small + " regions=AAABCABBCCDBCDDD"}},
		sample{"long labels", lines("puzzle,regions", small+","+strings.NewReplacer("A", "amber ", "B", "black ", "C", "coral ", "D", "denim ").Replace(four)), []string{small + " regions=" + four}},
		sample{"fractions that are no box", lines("puzzle,region,zone", first+",4.0,1.9", second+",3,2.5"), []string{first, second}},
		sample{"a box of whole numbers with points", `{"puzzle": "` + six + `", "box": [3.0, 2.0]}`, []string{six + " box=3x2"}},
		sample{"a cell twice", `{"puzzle": "` + small + `", "regions": [[0, 1, 2, 5], [3, 6, 7, 11], [4, 8, 9, 12], [10, 13, 14, 14]]}`, []string{uneven}},
		sample{"a cell outside", `{"puzzle": "` + small + `", "regions": [[0, 1, 2, 5], [3, 6, 7, 11], [4, 8, 9, 12], [10, 13, 14, 99]]}`, []string{uneven}})
}

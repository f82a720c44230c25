package plan

import (
	"fmt"
	"slices"

	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/search"
)

// Prefixes gives each unit as the number of steps that it shares with the one
// before, and the item and option of each further step. Written out in full,
// a long forced start would be repeated thousands of times.
func (p *Plan) Prefixes() [][]int {
	prefixes := make([][]int, len(p.units))
	var last []int32
	for i, u := range p.units {
		var ahead []int32
		shared := 0
		for s := u.stem; s != emptyPrefix && shared == 0; s = p.stems[s].parent {
			depth, found := slices.BinarySearch(last, s)
			if found {
				shared = depth + 1
			} else {
				ahead = append(ahead, s)
			}
		}
		prefixes[i] = []int{shared}
		last = last[:shared]
		for _, s := range slices.Backward(ahead) {
			prefixes[i] = append(prefixes[i], int(p.stems[s].step.Item), int(p.stems[s].step.Option))
			last = append(last, s)
		}
	}
	return prefixes
}

// Restore undoes [Plan.Prefixes], but gives all units the same weight.
func Restore(problem *model.Problem, prefixes [][]int) (*Plan, error) {
	p := new(Plan)
	path := []int32{emptyPrefix}
	for i, prefix := range prefixes {
		if len(prefix)%2 != 1 || prefix[0] < 0 || prefix[0] >= len(path) {
			return nil, fmt.Errorf("unit %d: want the number of shared steps, and then pairs of an item and an option", i)
		}
		path = path[:1+prefix[0]]
		for pair := range slices.Chunk(prefix[1:], 2) {
			item, option := pair[0], pair[1]
			if !isStep(problem, item, option) {
				return nil, fmt.Errorf("unit %d: item %d and option %d make no step of this problem", i, item, option)
			}
			p.stems = append(p.stems, stem{path[len(path)-1], search.Step{Item: int32(item), Option: int32(option)}})
			path = append(path, int32(len(p.stems)-1))
		}
		p.units = append(p.units, unit{path[len(path)-1], 1})
	}
	return p, nil
}

func isStep(p *model.Problem, item, option int) bool {
	if item < 0 || item >= p.NumItems() || !p.Items()[item].IsPrimary() || option < search.NoOption || option >= p.NumOptions() {
		return false
	}
	return option == search.NoOption || slices.ContainsFunc(p.Option(int32(option)), func(e model.Entry) bool { return int(e.Item) == item })
}

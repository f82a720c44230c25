package ledger

import (
	"fmt"
	"math"
	"strings"
)

// A Shard is one of Count sets of a job's units, numbered from 0.
// The zero value is the whole job.
type Shard struct {
	Index, Count int
}

// String returns the shard as in "3/7".
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.count()) }

func (s Shard) count() int { return max(1, s.Count) }

func (s Shard) validate() error {
	if s.Count < 0 || s.Count > maxShards || s.Index < 0 || s.Index >= s.count() {
		return fmt.Errorf("there is no shard %d/%d: want I/K with 0 <= I < K <= %d", s.Index, s.Count, maxShards)
	}
	return nil
}

const maxShards = 1<<31 - 1

// Neighboring units use the same tables, so a shard takes a stretch of them at each
// turn, as long as it still gets enough turns to even out its work. Sharded
// runs that are under way rely on these numbers.
const maxStretch, minTurns = 4, 20

// shardOf deals out stretches of units to the shards, forth and then back, so
// that a trend in the cost of units favors none of them.
func shardOf(unit, units, shards int) int {
	stretch := unit / max(1, min(maxStretch, units/shards/minTurns))
	if stretch/shards%2 == 1 {
		return shards - 1 - stretch%shards
	}
	return stretch % shards
}

func (s Shard) has(unit, units int) bool { return shardOf(unit, units, s.count()) == s.Index }

// owners names the shards that have these units.
func (t *Tally) owners(units []int) string {
	if t.shards <= 1 {
		return "the count"
	}
	return fmt.Sprintf("shards %s of %d", t.shardsOf(units), t.shards)
}

// shardsOf lists the shards that have these units.
func (t *Tally) shardsOf(units []int) string {
	shards := make([]int, len(units))
	for i, unit := range units {
		shards[i] = shardOf(unit, t.units, max(1, t.shards))
	}
	return list(shards, math.MaxInt)
}

const maxUnitsListed = 12

// list words a set of numbers as in "2,5-9", which Slurm and Kubernetes use too.
// It stops after so many ranges.
func list(numbers []int, most int) string {
	numbers = sortedSet(numbers)
	var ranges []string
	for len(numbers) > 0 && len(ranges) < most {
		length := 1
		for length < len(numbers) && numbers[length] == numbers[0]+length {
			length++
		}
		text := fmt.Sprint(numbers[0])
		if length > 1 {
			text += fmt.Sprint("-", numbers[length-1])
		}
		ranges = append(ranges, text)
		numbers = numbers[length:]
	}
	if len(numbers) > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(ranges, ","), len(numbers))
	}
	return strings.Join(ranges, ",")
}

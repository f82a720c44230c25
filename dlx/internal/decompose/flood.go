package decompose

import (
	"math"
	"slices"

	"github.com/qtally/qtally/dlx/internal/model"
)

// A component is one that has been found, and is yet to be counted.
type component struct {
	keyStart, keyEnd int   // in the counter's keys; equal if it is not to be cached
	size             int   // its options
	item, place      int32 // what to branch on: an item, or if that is -1 an option
}

// A flooder finds components. A stamp on an item or option is the number of the last
// flood that reached it.
type flooder struct {
	itemStamps, optionStamps, seedStamps []uint64
	floods                               uint64

	places  []int32  // of the last component
	border  []int32  // its dead options by place, and ^item for its items that do not bind
	bounded []uint64 // the need and room of its items with multiplicities
}

func newFlooder(m *model.Indexed) flooder {
	return flooder{itemStamps: make([]uint64, m.NumItems()), seedStamps: make([]uint64, m.NumItems()), optionStamps: make([]uint64, len(m.Kept))}
}

// flood finds the component of a live option.
func (c *Counter) flood(first int32) component {
	c.floods++
	c.optionStamps[first] = c.floods
	c.places = append(c.places[:0], first)
	c.border, c.bounded = c.border[:0], c.bounded[:0]
	var found component
	best := int64(-1) // the highest rank so far
	work := 50
	for i := 0; i < len(c.places); i++ {
		place := c.places[i]
		// Among equal ranks an item comes first, and then one with few options.
		rank := int64(c.ranks.Ranks[len(c.items)+int(place)]) << 32
		if rank > best {
			best, found.item, found.place = rank, -1, place
		}
		for _, entry := range c.matrix.At(place) {
			it := &c.items[entry.Item]
			work += 4
			if it.free || c.itemStamps[entry.Item] == c.floods {
				continue
			}
			c.itemStamps[entry.Item] = c.floods
			if !it.binds() {
				c.border = append(c.border, ^entry.Item)
				continue
			}
			rank = int64(c.ranks.Ranks[entry.Item])<<32 | int64(math.MaxInt32-it.degree)
			if rank > best {
				best, found.item = rank, entry.Item
			}
			if !it.plain {
				c.bounded = append(c.bounded, uint64(2*entry.Item)<<32|uint64(max(0, it.need)), uint64(2*entry.Item+1)<<32|uint64(min(it.room, it.degree)))
			}
			work += 5 * c.reach(entry.Item)
		}
	}
	c.meter.Work += int64(work)
	found.size = len(c.places)
	return found
}

// reach adds the options of an item to the flood, and returns how many they are.
func (c *Counter) reach(item int32) int {
	uses := c.matrix.Uses(item)
	for _, u := range uses {
		if c.optionStamps[u.Place] == c.floods {
			continue
		}
		c.optionStamps[u.Place] = c.floods
		if c.live[u.Place] {
			c.places = append(c.places, u.Place)
		} else {
			c.border = append(c.border, u.Place)
		}
	}
	return len(uses)
}

// appendKey describes the last component by its first option and its border, from
// which a flood would find it again. So a key does not grow with its component.
// In a dense problem the border is long, and a bit for each option is shorter.
func (f *flooder) appendKey(key []uint64) []uint64 {
	const asBits = 1 << 63
	first, last := slices.Min(f.places), slices.Max(f.places)
	head := len(key)
	key = append(key, uint64(len(f.bounded))<<32|uint64(first))
	slices.Sort(f.bounded)
	key = append(key, f.bounded...)
	words := int(last-first)/64 + 1
	if 2*words < len(f.border) {
		key[head] |= asBits
		key = append(key, make([]uint64, words)...)
		set := key[len(key)-words:]
		for _, place := range f.places {
			set[(place-first)/64] |= 1 << ((place - first) % 64)
		}
		return key
	}
	slices.Sort(f.border)
	for pair := range slices.Chunk(f.border, 2) {
		key = append(key, uint64(uint32(pair[0]))<<32|uint64(uint32(pair[len(pair)-1])))
	}
	return key
}

package recount

import (
	"fmt"
	"slices"
	"strings"

	"github.com/qtally/qtally/parallel"
)

// translateCover reads plan cover-steps/1.
func translateCover(d parallel.Description, units []int) (_ *cover, pieces []piece, ok bool) {
	c, ok := parseCover(d.Problem)
	var steps []step
	for unit := 0; ok && len(pieces) < len(units); unit++ {
		prefix := d.Prefixes[unit]
		if len(prefix)%2 != 1 || prefix[0] < 0 || prefix[0] > len(steps) {
			return nil, nil, false
		}
		steps = steps[:prefix[0]]
		for pair := range slices.Chunk(prefix[1:], 2) {
			ok = ok && pair[1] >= noOption && pair[1] < len(c.options)
			steps = append(steps, step{pair[0], pair[1]})
		}
		if unit == units[len(pieces)] {
			pieces = append(pieces, piece{slices.Clone(steps), one})
		}
	}
	return c, pieces, ok
}

func parseCover(text string) (_ *cover, ok bool) {
	c := new(cover)
	for line := range strings.Lines(text) {
		kind, words, _ := strings.Cut(line, " ")
		var option []use
		for word := range strings.FieldsSeq(words) {
			var a, b int32
			if read, _ := fmt.Sscanf(word, "%d:%d", &a, &b); read == 0 || min(a, b) < 0 {
				return nil, false
			}
			if kind == "items" {
				c.items = append(c.items, quota{a, b})
				continue
			}
			if int(a) >= len(c.items) {
				return nil, false
			}
			option = append(option, use{int(a), int(b)})
		}
		if option != nil {
			c.options = append(c.options, option)
		}
	}
	return c, true
}

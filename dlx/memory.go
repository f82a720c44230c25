package dlx

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"
)

// ErrMemory is wrapped by the error for a problem that exceeds its budget.
var ErrMemory = errors.New("too little memory")

// defaultMemory is the memory budget, in bytes, when [Options] sets none.
const defaultMemory = 1 << 30

// A footprint is the memory of a search in bytes, apart from its cache.
type footprint struct{ shared, each int64 }

const mebibyte = 1 << 20

// baseBytes covers the runtime, the plan and the problem.
func baseBytes(p *Problem) int64 { return 10*mebibyte + problemBytes(p) }

// problemBytes covers a problem and its preprocessing, and the whole of a part.
func problemBytes(p *Problem) int64 {
	const entryBytes, itemBytes, optionBytes = 16, 40, 16
	return p.wholeBytes + entryBytes*int64(len(p.entries)) + itemBytes*int64(len(p.items)) +
		optionBytes*int64(len(p.ends)) + int64(len(p.itemNames.text)+len(p.colorNames.text))
}

func linksFootprint(p *Problem) footprint {
	const small = 64 << 10
	return footprint{baseBytes(p), small + linksBytes(p)}
}

func (s shape) bitsetFootprint(p *Problem) footprint {
	frameBytes := func(options int) int64 { return 8 * int64(s.primaries+options) * int64(widthFor(options)) }
	keyWords := min(maxTraitWords, wordsFor(s.primaries+s.entries))
	position := int64(2*s.primaries + 8*(widthFor(s.options)+2*keyWords) + 200)
	stack := 8 * 65 * int64(s.primaries+levelHeader)
	return footprint{
		shared: baseBytes(p) + frameBytes(s.options) + int64(8*s.primaries*keyWords),
		each:   int64(s.primaries+1)*position + stack + 2*frameBytes(min(s.options/narrowFactor, maxNarrowOptions)),
	}
}

// spare returns what one thread leaves of a budget; zero asks for the default.
func (f footprint) spare(memory int64) (int64, error) {
	needed := f.shared + f.each
	if memory != 0 && memory < needed {
		return 0, fmt.Errorf("%w: the budget is %s, and this problem needs %d MiB",
			ErrMemory, humanize.IBytes(uint64(memory)), (needed+mebibyte-1)/mebibyte)
	}
	return max(0, cmp.Or(memory, defaultMemory)-needed), nil
}

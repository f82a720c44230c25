package batch

// maxRun keeps the caller's copy of a run small enough to stay in the cache.
const maxRun = 256

// A Run is answers that follow one another: some as text, and then some to be taken
// one by one.
type Run struct {
	Text      []byte
	Formatted int // how many answers the text stands for

	chunk    *chunk
	from, to int
}

// Len returns the number of answers after the text.
func (r Run) Len() int { return r.to - r.from }

// At returns one of those, which the next call may overwrite. The slices in it last
// as long as the run.
func (r Run) At(i int) *Answer { return r.chunk.answerAt(r.from + i) }

// A page is the text of a chunk's answers, and how much of it is delivered.
type page struct {
	text []byte
	gaps []gap // in order, with one more at the end of the chunk

	delivered, nextGap, sent int // in entries, gaps and text
}

// A gap is an answer that is not in the text.
type gap struct{ at, offset int32 }

// format writes the text of the answers that are settled, if there is a formatter.
func (c *chunk) format(format Formatter) {
	c.page = page{text: c.text[:0], gaps: c.gaps[:0]}
	stragglers := c.stragglers
	for at := range c.entries {
		offset := len(c.text)
		if len(stragglers) > 0 && int(stragglers[0]) == at {
			stragglers = stragglers[1:]
		} else if format != nil {
			c.text = format(c.text, c.answerAt(at))
		}
		if len(c.text) == offset {
			c.gaps = append(c.gaps, gap{int32(at), int32(offset)})
		}
	}
	c.gaps = append(c.gaps, gap{int32(len(c.entries)), int32(len(c.text))})
}

// nextRun returns the text up to the next gap, and the gaps that follow that directly.
// It stops at a given entry, which must be a gap.
func (c *chunk) nextRun(stop int) Run {
	gaps := c.gaps[c.nextGap:]
	from, offset := int(gaps[0].at), int(gaps[0].offset)
	if stop-from > maxRun {
		stop = from + maxRun/2 // so that no run is short, as if the input had paused
	}
	to := from
	for to < stop && int(gaps[to-from].at) == to {
		to++
	}
	run := Run{c.text[c.sent:offset], from - c.delivered, c, from, to}
	c.delivered = to
	c.nextGap += to - from
	c.sent = offset
	return run
}

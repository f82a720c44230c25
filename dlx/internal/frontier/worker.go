package frontier

import (
	"context"
	"math"
	"math/bits"
	"slices"
)

// A worker is one thread of a count.
type worker struct {
	counter *counter
	in, out []bucket // the records that it made at the last level, and at this one
	stock   stock
	full    bool // whether a record found no room

	// The table holds the states of one bucket.
	table []uint64 // records
	slots []uint32 // 1 + where a record starts; 0 if free
	key   []uint64

	states, records, countBits int // of this level

	_ [64]byte // keeps the next worker off its cache lines
}

// run takes buckets through a level until none is left.
func (w *worker) run(ctx context.Context, l level) error {
	c := w.counter
	w.states, w.records, w.countBits = 0, 0, 0
	effects, checks := c.effects[l.effects:][:l.moves*l.keyWords], c.checks[l.checks:][:l.keyWords]
	// Between two looks at ctx lie about a million tests of a move.
	stretch := c.next.words() * (1 + 1<<20/len(effects))
	for {
		i := int(c.started.Add(1) - 1)
		if i >= len(c.workers[0].in) {
			return nil
		}
		if !w.merge(i) {
			return new(FullError)
		}
		for states := range slices.Chunk(w.table, stretch) {
			if len(checks) == 1 {
				w.expandOneWord(states, effects, checks[0])
			} else {
				w.expand(states, effects, checks)
			}
			if w.full {
				return new(FullError)
			}
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
		}
	}
}

// hash mixes a word into the hash of a key. The top bits of the result choose the
// bucket, and the middle ones the slot.
func hash(h, word uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	high, low := bits.Mul64(h^word, odd)
	return (high ^ low) * odd
}

func hashKey(key []uint64) (h uint64) {
	for _, word := range key {
		h = hash(h, word)
	}
	return h
}

func slotOf(h uint64) int { return int(h >> 21 & math.MaxInt32) }

// merge fills the table from bucket i of every worker, and reports whether there
// was room.
func (w *worker) merge(i int) bool {
	c := w.counter
	words := 0
	for _, from := range c.workers[:c.active] {
		for chunk := range from.in[i].all {
			words += len(chunk)
		}
	}
	if !w.resetTable(words / c.now.words()) {
		return false
	}
	for _, from := range c.workers[:c.active] {
		b := &from.in[i]
		for chunk := range b.all {
			if c.now == c.next && c.now.keyWords == 1 && c.now.countWords <= 2 {
				w.insertSmall(chunk, c.now.words())
			} else {
				w.insert(chunk, c.now, c.next)
			}
			w.stock.give(&c.pool, chunk)
		}
		*b = bucket{full: b.full[:0]}
	}
	w.states += len(w.table) / c.next.words()
	if c.saturate {
		w.saturate(c.next)
	}
	w.noteCountBits(c.next)
	return true
}

func (w *worker) resetTable(records int) bool {
	c := w.counter
	words, slots := records*c.next.words(), 2<<bits.Len(uint(records))
	if words > cap(w.table) {
		if words > math.MaxInt32 || !c.pool.reserve(8*(words+words/2-cap(w.table))) {
			return false
		}
		w.table = make([]uint64, words+words/2)
	}
	if slots > cap(w.slots) {
		if !c.pool.reserve(4 * (slots - cap(w.slots))) {
			return false
		}
		w.slots = make([]uint32, slots)
	}
	w.table, w.slots = w.table[:0], w.slots[:slots]
	clear(w.slots)
	return true
}

// insert adds records of one shape to a table of another.
func (w *worker) insert(records []uint64, from, to shape) {
	mask := len(w.slots) - 1
	for ; len(records) > 0; records = records[from.words():] {
		key, count := records[:from.keyWords], records[from.keyWords:from.words()]
		count = count[:min(len(count), to.countWords)] // the rest is zero
		for i := slotOf(hashKey(key)); ; i++ {
			at := int(w.slots[i&mask]) - 1
			if at < 0 {
				at = len(w.table)
				w.slots[i&mask] = uint32(at + 1)
				w.table = w.table[:at+to.words()]
				newKey, newCount := w.table[at:][:to.keyWords], w.table[at+to.keyWords:]
				clear(newKey[copy(newKey, key):])
				clear(newCount[copy(newCount, count):])
				break
			}
			if slices.Equal(w.table[at:][:len(key)], key) {
				add(w.table[at+to.keyWords:][:to.countWords], count)
				break
			}
		}
	}
}

// insertSmall is insert for the usual shapes: a word of key, and one or two of count.
func (w *worker) insertSmall(records []uint64, size int) {
	table, slots, end := w.table[:cap(w.table)], w.slots, len(w.table)
	for r := 0; r < len(records); r += size {
		key, low, high := records[r], records[r+1], records[r+size-1]
		for i := slotOf(hash(0, key)); ; i++ {
			slot := &slots[i&(len(slots)-1)]
			if *slot == 0 {
				table[end+size-1], table[end+1], table[end] = high, low, key
				*slot = uint32(end + 1)
				end += size
				break
			}
			at := int(*slot)
			if table[at-1] == key {
				sum, carry := bits.Add64(table[at], low, 0)
				table[at+size-2] += high + carry // in a count of one word, the next line undoes this
				table[at] = sum
				break
			}
		}
	}
	w.table = table[:end]
}

// add adds a number to one that has room for the sum.
func add(sum, term []uint64) {
	var carry uint64
	for i, word := range term {
		sum[i], carry = bits.Add64(sum[i], word, carry)
	}
	for i := len(term); carry != 0; i++ {
		sum[i], carry = bits.Add64(sum[i], 0, carry)
	}
}

// saturate stops the counts of the table at the largest number of one word. Their
// sums then have two words at most.
func (w *worker) saturate(s shape) {
	for high := s.keyWords + 1; s.countWords > 1 && high < len(w.table); high += s.words() {
		if w.table[high] != 0 {
			w.table[high-1], w.table[high] = math.MaxUint64, 0
		}
	}
}

// noteCountBits raises countBits to that of the largest count in the table.
func (w *worker) noteCountBits(s shape) {
	for word := s.countWords - 1; word >= 0 && w.countBits < 64*(word+1); word-- {
		var union uint64
		for i := s.keyWords + word; i < len(w.table); i += s.words() {
			union |= w.table[i]
		}
		if union != 0 {
			w.countBits = max(w.countBits, 64*word+bits.Len64(union))
		}
	}
}

// expand makes every move that fits each state.
func (w *worker) expand(states []uint64, effects []effect, checks []check) {
	size, keyWords := w.counter.next.words(), len(checks)
	w.key = slices.Grow(w.key[:0], keyWords)[:keyWords]
	for ; len(states) > 0; states = states[size:] {
		moves := effects
		for i, c := range checks {
			if states[i]&c.taken != 0 {
				moves = effects[len(effects)-keyWords:]
			}
		}
	move:
		for ; len(moves) > 0; moves = moves[keyWords:] {
			for i := range checks {
				e, c := &moves[i], &checks[i]
				next := (states[i] | e.set) + e.add
				if states[i]&e.clash != 0 || (next+c.slack)&c.need != c.need {
					continue move
				}
				w.key[i] = next & c.keep
			}
			b := w.bucketOf(hashKey(w.key))
			if cap(b.last)-len(b.last) < size && !w.extend(b) {
				return
			}
			b.last = append(append(b.last, w.key...), states[keyWords:size]...)
			w.records++
		}
	}
}

// expandOneWord is expand for keys of one word.
func (w *worker) expandOneWord(states []uint64, effects []effect, c check) {
	size := w.counter.next.words()
	for s := 0; s < len(states); s += size {
		key, moves := states[s], effects
		if key&c.taken != 0 {
			moves = effects[len(effects)-1:]
		}
		for i := range moves {
			e := &moves[i]
			next := (key | e.set) + e.add
			if key&e.clash|c.need&^(next+c.slack) != 0 {
				continue
			}
			next &= c.keep
			b := w.bucketOf(hash(0, next))
			if cap(b.last)-len(b.last) < size && !w.extend(b) {
				return
			}
			b.last = b.last[:len(b.last)+size]
			record := b.last[len(b.last)-size:]
			record[0], record[1], record[size-1] = next, states[s+1], states[s+size-1]
			if size > 3 {
				copy(record[2:], states[s+2:])
			}
			w.records++
		}
	}
}

func (w *worker) bucketOf(h uint64) *bucket { return &w.out[int(h>>53)&(len(w.out)-1)] }

// extend gives a bucket a new chunk, and reports whether there was room.
func (w *worker) extend(b *bucket) bool {
	if len(b.last) > 0 {
		b.full = append(b.full, b.last)
	}
	b.last = w.stock.take(&w.counter.pool)
	w.full = b.last == nil
	return !w.full
}

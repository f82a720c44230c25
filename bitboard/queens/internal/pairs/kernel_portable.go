package pairs

import (
	"math"
	"math/bits"
	"unsafe"
)

func portableKernels() *kernels {
	return &kernels{
		transpose: transposePortable, overlap: overlapPortable, diagonals: diagonalsPortable,
		sieve: sievePortable, list: listPortable, markBytes: markBytesPortable, listBytes: listBytesPortable, fill: fillPortable,
		visitTied: visitTiedPortable, visitDense: visitDensePortable, visitSparse: visitSparsePortable,
		prefetch: prefetchPortable, locate: locatePortable,
		addSlots: addSlotsPortable, emptyBuffers: emptyBuffersPortable, unslice: unslicePortable,
	}
}

func transposePortable(out *vector, stride int, in *matrix) {
	rows := unsafe.Slice(out, 63*stride+1)
	for distance := 1; distance < 64; distance *= 2 {
		low := math.MaxUint64 / (uint64(1)<<distance + 1)
		for row := 0; row < 64; row = (row + distance + 1) &^ distance {
			a, b := &in[row], &in[row+distance]
			for word := range a {
				differs := (a[word]>>(distance&63) ^ b[word]) & low
				a[word] ^= differs << (distance & 63)
				b[word] ^= differs
			}
		}
	}
	for row := range in {
		rows[row*stride], in[row] = in[row], vector{}
	}
}

func overlapPortable(counts *diagonalCounts, chosen *stripe, users *page, diagonals uint64) {
	for diagonal := range ones(diagonals) {
		both := 0
		for i, word := range users[diagonal].words() {
			both += bits.OnesCount64(word & chosen.words()[i])
		}
		counts[diagonal] += uint32(both)
	}
}

func diagonalsPortable(out *matrix, records []record, table *diagonalTable, lookups int) {
	for i, r := range records {
		avoided := table[0][r.columns(0)]
		for lookup := 1; lookup < lookups; lookup++ {
			avoided &= table[lookup][r.columns(lookup)]
		}
		*out.word(i) = avoided
	}
}

func sievePortable(kept *stripe, pages []page, diagonals uint64) {
	stripes := unsafe.Slice(kept, len(pages))
	for i := range pages {
		stripes[i] = pages[i][bits.TrailingZeros64(diagonals)]
		for diagonal := range ones(diagonals & (diagonals - 1)) {
			for j := range pageVectors {
				stripes[i][j].setAnd(&stripes[i][j], &pages[i][diagonal][j])
			}
		}
	}
}

func (v *vector) setAnd(a, b *vector) {
	v[0], v[1], v[2], v[3] = a[0]&b[0], a[1]&b[1], a[2]&b[2], a[3]&b[3]
	v[4], v[5], v[6], v[7] = a[4]&b[4], a[5]&b[5], a[6]&b[6], a[7]&b[7]
}

func listPortable(picked []uint16, bitmap []uint64) (n int) {
	for i, word := range bitmap {
		for bit := range ones(word) {
			picked[n] = uint16(64*i + bit)
			n++
		}
	}
	return n
}

func markBytesPortable(marks []uint64, bitmap *uint64) {
	clear(marks)
	for i, word := range unsafe.Slice(bitmap, 8*len(marks)) {
		for place := range 8 {
			marks[i/8] |= min(1, word>>(8*place)&0xff) << (i%8*8 + place)
		}
	}
}

func listBytesPortable(picked []uint16, bitmap *uint64, marked []uint16) (n int) {
	words := unsafe.Slice(bitmap, marked[len(marked)-1]/8+1)
	for _, place := range marked {
		for bit := range ones(words[place/8] >> (place % 8 * 8) & 0xff) {
			picked[n] = 8*place + uint16(bit)
			n++
		}
	}
	return n
}

func prefetchPortable(*vector, uint64) {}

func fillPortable(section, squares, avoiders *vector, rows *rowPair, first, second uint64, width int) {
	entries, firsts, slab := unsafe.Slice(section, 256*width), unsafe.Slice(squares, maxLines*width), unsafe.Slice(avoiders, 64*width)
	for i := range width {
		setSquare := func(v *vector, row, column int) {
			v.setAnd(&slab[int(rows[row][0][column])/vectorBytes+i], &slab[int(rows[row][1][column])/vectorBytes+i])
		}
		for a := range ones(first) {
			setSquare(&firsts[a*width+i], 0, a)
		}
		for b := range ones(second) {
			var square vector
			setSquare(&square, 1, b)
			for a := range ones(first) {
				entries[(a+maxLines*b)*width+i].setAnd(&firsts[a*width+i], &square)
			}
		}
	}
}

// visit sets hits to the slots whose patterns fit a query.
func visit(hits []vector, first *vector, r record, lookups int) {
	width := len(hits)
	entries := unsafe.Slice(first, ((lookups-1)*sectionEntries+256)*width)
	for i := range hits {
		so := &entries[int(r.columns(0))*width+i]
		for lookup := 1; lookup < lookups; lookup++ {
			hits[i].setAnd(so, &entries[(lookup*sectionEntries+int(r.columns(lookup)))*width+i])
			so = &hits[i]
		}
	}
}

func fullAdd(a, b, c uint64) (sum, carry uint64) {
	return a ^ b ^ c, a&b | (a^b)&c
}

// carry adds a word of carries into a plane, and returns the new height.
func (c *counter) carry(plane, word int, carries uint64, height int) int {
	for ; carries != 0; plane++ {
		height = max(height, plane+1)
		if plane == maxHeight {
			break
		}
		c[plane][word], carries = c[plane][word]^carries, c[plane][word]&carries
	}
	return height
}

func visitTiedPortable(entries *vector, records []record, picked []uint16, lookups int, counters []counter, height int, _ *vector) int {
	var hits [tiedWidth]vector
	for _, query := range picked {
		visit(hits[:], entries, records[query], lookups)
		c := &counters[records[query].place()]
		for word := range planeWords {
			low, twos := fullAdd(c[0][word], hits[0][word], hits[0][planeWords+word])
			low, moreTwos := fullAdd(low, hits[1][word], hits[1][planeWords+word])
			second, fours := fullAdd(c[1][word], twos, moreTwos)
			third := c[2][word]
			c[0][word], c[1][word], c[2][word] = low, second, third^fours
			height = c.carry(3, word, third&fours, height)
		}
	}
	return height
}

func visitDensePortable(entries *vector, records []record, picked []uint16, lookups int, queue *spillQueue, counts *slotCounts, planes int) (spills int) {
	var hits [1]vector
	for _, query := range picked {
		r, carries := records[query], &hits[0]
		visit(hits[:], entries, r, lookups)
		for plane := range planes {
			sums := &counts[plane][r.place()/64][r.place()%64]
			for word, sum := range sums {
				sums[word], carries[word] = sum^carries[word], sum&carries[word]
			}
		}
		var nonzero uint64
		for word, bits := range carries {
			nonzero |= (bits | -bits) >> 63 << word
		}
		if nonzero != 0 {
			flags, shift := &queue.nonzero[spills/8], spills%8*8
			*flags = *flags&^(0xff<<shift) | nonzero<<shift
			queue.records[spills], queue.slots[spills] = uint32(r), *carries
			spills++
		}
	}
	return spills
}

func visitSparsePortable(entries *vector, records []record, picked []uint16, lookups int, queue *spillQueue) int {
	return visitDensePortable(entries, records, picked, lookups, queue, nil, 0)
}

func locatePortable(out *uint32, places []uint16, queue *spillQueue, owners *uint16, _ *uint32) (left int) {
	offsets, odds := unsafe.Slice(out, len(places)), unsafe.Slice(owners, vectorBits)
	for i, place := range places {
		spill, word := place/vectorWords, int(place%vectorWords)
		hits := &queue.slots[spill][word]
		co := odds[bits.TrailingZeros64(*hits)*vectorWords+word]
		offsets[i] = uint32(co)*planeBits + uint32(record(queue.records[spill]).position())
		*hits &= *hits - 1
		if *hits != 0 {
			places[left] = place
			left++
		}
	}
	return left
}

// addSlotsPortable gains nothing from the buffers.
func addSlotsPortable(_ []buffer, counters []counter, owners []uint16, counts *ceCounts, planes, height int) int {
	for i, owner := range owners {
		c := &counters[owner]
		for quarter := range planeWords {
			var carries uint64
			for plane := range planes {
				c[plane][quarter], carries = fullAdd(c[plane][quarter], counts[plane][quarter][i/vectorWords][i%vectorWords], carries)
			}
			height = c.carry(planes, quarter, carries, height)
		}
	}
	return height
}

func emptyBuffersPortable(buffers []buffer, counters []counter, height int) int {
	for i := range buffers {
		for plane, words := range buffers[i][:bufferPlanes] {
			for word, bits := range words {
				height = counters[i].carry(plane, word, bits, height)
			}
		}
		clear(buffers[i][:bufferPlanes])
	}
	return height
}

func unslicePortable(table []uint32, width int, counters []counter, digit int) {
	for i := range counters {
		planes, row := (*[8]plane)(counters[i][8*digit:]), table[i*width:][:width]
		if *planes == [8]plane{} {
			continue
		}
		var numbers [planeBits]uint8
		for word := range planeWords {
			for bit := range 8 {
				var eight uint64 // a byte for this bit of each byte of the word
				for p := range planes {
					eight |= planes[p][word] >> bit & 0x0101_0101_0101_0101 << p
				}
				for b := range 8 {
					numbers[positionOf(64*word+8*b+bit)] = uint8(eight >> (8 * b))
				}
			}
		}
		*planes = [8]plane{}
		for first := 0; first < planeBits; first += width {
			for column, number := range numbers[first:min(first+width, planeBits)] {
				row[column] += uint32(number) << (8 * digit)
			}
		}
	}
}

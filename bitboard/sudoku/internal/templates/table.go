package templates

import "slices"

// An option is a template and the digit that it is for, in fields of four bits:
// the column that it takes in each row, and then the digit. All count from 0.
type option uint64

const (
	digitField = MaxSize
	fields     = MaxSize + 1

	// none fills the digit of a twin, and the rows that a small grid lacks.
	none = MaxSize
	// blank is the option whose fields are all none.
	blank option = none * 0x11_1111_1111
)

func (o option) field(field int) int { return int(o >> (4 * field) & 15) }

func (o option) with(field, value int) option {
	return o&^(15<<(4*field)) | option(value)<<(4*field)
}

// An item is a value of a field, and so a cell or a digit. A solution has just one
// option for each.
type item uint8

const (
	fieldItems = none + 1
	allItems   = fields * fieldItems
)

func itemOf(field, value int) item { return item(field*fieldItems + value) }

func (i item) field() int    { return int(i / fieldItems) }
func (i item) value() int    { return int(i % fieldItems) }
func (i item) isDigit() bool { return i.field() == digitField }

var digitItems = func() (items [MaxSize]item) {
	for digit := range items {
		items[digit] = itemOf(digitField, digit)
	}
	return items
}()

func (o option) items() (items [fields]item) {
	for field := range items {
		items[field] = itemOf(field, o.field(field))
	}
	return items
}

// A vector is a set of the options of one block.
type vector [vectorBits / 64]uint64

const vectorBits = 256

// firstBits returns the vector of the first n options.
func firstBits(n int) (v vector) {
	for i := range v {
		v[i] = 1<<min(max(n-64*i, 0), 64) - 1
	}
	return v
}

// sizeOf returns the number of options in a set.
func sizeOf(set []vector) (size int) {
	for i := range set {
		size += set[i].common(&set[i])
	}
	return size
}

// A block has, for each item, those of a batch of options that do not cover it.
// No option covers an item whose value is none.
type block [allItems]vector

// A batch is the options of one block.
type batch [vectorBits]option

// An itemCounts has a number of options for each item.
type itemCounts [allItems]uint32

// rank returns a number that orders items by their counts, and has the item in its low byte.
func (c *itemCounts) rank(it item) uint64 { return uint64(c[it])<<8 | uint64(it) }

func blocksFor(options int) int { return (options + vectorBits - 1) / vectorBits }

// A table is a list of options, indexed by item.
type table struct {
	options []option
	blocks  []block
	all     []vector // the set of all its options
}

// index makes the rest of a table from its options.
func (t *table) index(k *kernels) {
	count, blocks := len(t.options), blocksFor(len(t.options))
	t.options = slices.Grow(t.options, blocks*vectorBits-count)
	t.blocks, t.all = resized(t.blocks, blocks), resized(t.all, blocks)
	for b := range blocks {
		// What lies past the last option is indexed too, but is in no set.
		first := b * vectorBits
		k.index(&t.blocks[b], (*batch)(t.options[first:first+vectorBits]), &k.scratch)
		t.all[b] = firstBits(count - first)
	}
}

// appendOptions appends the options of a set.
func (t *table) appendOptions(k *kernels, options []option, set []vector) []option {
	return t.appendFiltered(k, options, set, nil, nil, 0)
}

// appendCovering appends the options of a set that cover an item.
func (t *table) appendCovering(k *kernels, options []option, set []vector, it item) []option {
	k.item[0] = it // a slice of it would escape to the heap
	return t.appendFiltered(k, options, set, k.item[:], nil, 0)
}

// appendFiltered appends the options of a set that cover every item of with and
// none of without, each with the bits of change inverted.
func (t *table) appendFiltered(k *kernels, options []option, set []vector, with, without []item, change option) []option {
	for b := 0; b < len(set); b += vectorBits {
		picked := k.picked[:min(len(set)-b, vectorBits)]
		k.filter(picked, &set[b], &t.blocks[b], with, without)
		k.mark(&k.marked, picked)
		places := k.listSteps(&k.steps, &k.picked, len(picked))
		from := t.options[b*vectorBits:]
		options = slices.Grow(options, len(places))[:len(options)+len(places)]
		added := options[len(options)-len(places):]
		for i, place := range places {
			added[i] = from[place] ^ change
		}
	}
	return options
}

// resized returns a slice of length n and any content, in the memory of s if that will do.
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

package minlex

// unlabelled is the label of a digit that has not appeared. It sorts last, as the
// label that the digit will get does.
const unlabelled = 15

type layout struct {
	labels   [16]uint8 // by digit; a blank is 0 in both
	columns  [9]uint8  // the puzzle's column at each place of the image
	loose    [3]uint8  // how many columns of each stack are loose
	labelled uint8     // how many digits have a label
	used     rowSet
}

// blankLayout has no row yet.
var blankLayout = layout{
	labels:  [16]uint8{0, unlabelled, unlabelled, unlabelled, unlabelled, unlabelled, unlabelled, unlabelled, unlabelled, unlabelled},
	columns: [9]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8},
	loose:   [3]uint8{3, 3, 3},
}

// A tie is count neighbors, of width columns each, from the place first on.
type tie struct{ first, count, width int }

// at returns the label that a row has at a place of the image.
func (l *layout) at(r *row, place int) uint64 {
	return uint64(l.labels[r[l.columns[place]&15]&15])
}

// bound returns the least text that a row can have next. For a row that clashes
// it may return less.
func (l *layout) bound(r *row, clashes bool) uint64 {
	var stacks [3]uint64
	for i, loose := range l.loose {
		a, b, c := l.at(r, 3*i), l.at(r, 3*i+1), l.at(r, 3*i+2)
		if loose > 1 {
			a, b = ordered(a, b)
			if loose > 2 {
				b, c = ordered(b, c)
				a, b = ordered(a, b)
			}
		}
		stacks[i] = a<<8 | b<<4 | c
	}
	a, b, c := stacks[0], stacks[1], stacks[2]
	if l.loose[1] == 3 {
		a, b = ordered(a, b)
		if l.loose[2] == 3 {
			b, c = ordered(b, c)
			a, b = ordered(a, b)
		}
	}
	text := a<<24 | b<<12 | c

	// Of all labels, only unlabelled has both of its top bits set.
	const ones = 0x111111111
	fresh := text >> 3 & (text >> 2) & ones
	ranks := fresh // from 1, among the new digits; if they clash, all may be the same
	if !clashes {
		ranks += ranks >> 4
		ranks += ranks >> 8
		ranks += ranks >> 16
		ranks += ranks >> 32
	}
	return text&^(unlabelled*fresh) | (ranks&(unlabelled*fresh) + uint64(l.labelled)*fresh)
}

// sort orders the loose columns and stacks by their labels in a row, and appends
// the ties among those that are then no longer loose.
func (l *layout) sort(r *row, ties []tie) []tie {
	var given uint64
	for stack, loose := range l.loose {
		for place := 3 * stack; place < 3*stack+int(loose); place++ {
			given |= l.at(r, place)
		}
	}
	if given == 0 {
		return ties
	}
	var stacks [3]uint64
	looseStacks := 0
	for stack, loose := range l.loose {
		var labels [3]uint64
		for i := range int(loose) {
			labels[i] = l.at(r, 3*stack+i)
		}
		l.sortBy(labels[:loose], 3*stack, 1)
		if loose == 3 {
			stacks[stack] = labels[0]<<8 | labels[1]<<4 | labels[2]
			looseStacks++
		}
	}
	l.sortBy(stacks[:looseStacks], 0, 3)
	ties = appendTie(ties, stacks[:looseStacks], 0, 3)

	for stack, loose := range l.loose {
		var labels [3]uint64
		for i := range int(loose) {
			labels[i] = l.at(r, 3*stack+i)
			l.loose[stack] -= uint8(min(labels[i], 1))
		}
		ties = appendTie(ties, labels[:loose], 3*stack, 1)
	}
	return ties
}

// sortBy sorts some keys, and with each its width columns from the place first on.
func (l *layout) sortBy(keys []uint64, first, width int) {
	for i := 1; i < len(keys); i++ {
		for j := i; j > 0 && keys[j] < keys[j-1]; j-- {
			keys[j], keys[j-1] = keys[j-1], keys[j]
			l.swap(first+(j-1)*width, width)
		}
	}
}

// appendTie appends the run of equal keys, if there is one that is not blank. The
// keys are sorted and at most three, so any run includes the second.
func appendTie(ties []tie, keys []uint64, first, width int) []tie {
	if len(keys) < 2 || keys[1] == 0 {
		return ties
	}
	t := tie{first + width, 1, width}
	if keys[0] == keys[1] {
		t.first, t.count = first, 2
	}
	if len(keys) == 3 && keys[2] == keys[1] {
		t.count++
	}
	if t.count == 1 {
		return ties
	}
	return append(ties, t)
}

// swap exchanges the width columns from a place on with the next as many.
func (l *layout) swap(place, width int) {
	for i := place; i < place+width; i++ {
		l.columns[i], l.columns[i+width] = l.columns[i+width], l.columns[i]
	}
}

// label gives labels to the new digits of a row, and returns its text.
func (l *layout) label(r *row) (text uint64) {
	for _, column := range l.columns {
		label := &l.labels[r[column&15]&15]
		if *label == unlabelled {
			l.labelled++
			*label = l.labelled
		}
		text = text<<4 | uint64(*label)
	}
	return text
}

func ordered(a, b uint64) (low, high uint64) { return min(a, b), max(a, b) }

package grid

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
)

// CheckRegions returns an error unless the labels, one for each cell by rows, cut a
// grid of n rows into n regions of n cells. It returns n.
func CheckRegions[Label comparable](labels []Label) (size int, _ error) {
	size = int(math.Sqrt(float64(len(labels))))
	if size*size != len(labels) || size < MinSize || size > MaxSize {
		return 0, fmt.Errorf("the region map has %d labels: want one for each cell of a grid from %dx%d to %dx%d, such as 81",
			len(labels), MinSize, MinSize, MaxSize, MaxSize)
	}
	checked := make([]Label, 0, MaxSize)
	for cell, label := range labels {
		if slices.Contains(checked, label) {
			continue
		}
		cells := 0
		for _, other := range labels[cell:] {
			if other == label {
				cells++
			}
		}
		if cells != size {
			return 0, fmt.Errorf("the region of %s has %d cells: want %d regions of %d cells", CellName(cell, size), cells, size, size)
		}
		checked = append(checked, label)
	}
	return size, nil
}

// NumberRegions replaces the labels of a checked map by numbers from 0, in the order
// in which they first appear. Two maps then differ only if their regions do.
func NumberRegions[Label comparable](labels []Label) []uint8 {
	var seen []Label
	numbers := make([]uint8, len(labels))
	for cell, label := range labels {
		number := slices.Index(seen, label)
		if number < 0 {
			number, seen = len(seen), append(seen, label)
		}
		numbers[cell] = uint8(number)
	}
	return numbers
}

// ParseRegions reads a map whose labels are single characters, or else words.
// Spaces, commas, brackets, rulers and lines that start with "# " are not labels.
// It also reads a list of each region's cells.
func ParseRegions(text string) ([]uint8, error) {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;|[]"'`, r) }
	var words []string
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if !strings.HasPrefix(line, "# ") && strings.Trim(line, "-+=| \t") != "" {
			words = append(words, strings.FieldsFunc(line, isSeparator)...)
		}
	}
	labels := strings.Split(strings.Join(words, ""), "")
	_, err := CheckRegions(labels)
	if err == nil {
		return NumberRegions(labels), nil
	}
	_, wordsErr := CheckRegions(words)
	lists := numberLists(text)
	switch {
	case wordsErr == nil:
		return NumberRegions(words), nil
	case areCellLists(lists):
		return regionsOfLists(lists, namesColumnFirst(text))
	case len(words) > len(labels)/MinSize: // words as short as these are no rows of labels
		return nil, wordsErr
	}
	return nil, err
}

// Connected reports whether each region of a checked map is in one piece, by steps
// along rows and columns.
func Connected(regions []uint8) bool {
	size := int(math.Sqrt(float64(len(regions))))
	reached := make([]bool, len(regions))
	var flood func(row, col int, label uint8) int
	flood = func(row, col int, label uint8) int {
		cell := row*size + col
		if min(row, col) < 0 || max(row, col) >= size || reached[cell] || regions[cell] != label {
			return 0
		}
		reached[cell] = true
		return 1 + flood(row-1, col, label) + flood(row+1, col, label) + flood(row, col-1, label) + flood(row, col+1, label)
	}
	for cell, label := range regions {
		if !reached[cell] && flood(cell/size, cell%size, label) != size {
			return false
		}
	}
	return true
}

// resolveRegions checks the puzzle's map. One that only draws boxes is replaced by
// them, so that the engines for plain grids may take the puzzle.
func (p *Puzzle) resolveRegions() error {
	size, err := CheckRegions(p.Regions)
	if err != nil {
		return err
	}
	if p.Box != (Box{}) && p.Box.Size() != size {
		return fmt.Errorf("the region map is for a %dx%d grid, which has no %v boxes", size, size, p.Box)
	}
	p.Box = Box{1, size}
	p.Regions = NumberRegions(p.Regions)
	cols := max(1, slices.Index(p.Regions, 1))
	box := Box{size / cols, cols}
	if box.Size() == size && slices.Equal(p.Regions, box.regions()) {
		p.Box, p.Regions = box, nil
	}
	return nil
}

// regions returns the map whose regions are the boxes.
func (b Box) regions() []uint8 {
	size := b.Size()
	regions := make([]uint8, size*size)
	for cell := range regions {
		row, col := cell/size, cell%size
		regions[cell] = uint8(row/b.Rows*b.Rows + col/b.Cols)
	}
	return regions
}

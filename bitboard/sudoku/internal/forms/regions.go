package forms

import (
	"strconv"
	"strings"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

var (
	// boxShape matches "3x2", "[3, 2]" and "width 2 height 3", but not "3.2".
	boxShape = lazyRegexp(`^\W*([A-Za-z]*)\W*(\d\d?)(?:\W*[xX×]\W*|[^\w.]+[A-Za-z]*\W*)(\d\d?)\W*$`)
	// zeroFraction matches what a data frame adds to a whole number.
	zeroFraction = lazyRegexp(`\b\.0+\b`)
)

// layoutOf reads regions, or the shape of a box. Under a vague key, the value
// may also be something else.
func layoutOf(r role, key, value string) Terms {
	if len(value) <= maxSize && strings.Contains(value, ".0") {
		value = zeroFraction().ReplaceAllString(value, "")
	}
	shape := boxShape().FindStringSubmatch(value[:min(len(value), maxSize)])
	if shape != nil {
		rows, _ := strconv.Atoi(shape[2])
		cols, _ := strconv.Atoi(shape[3])
		if isOneOf(shape[1], "w", "width", "c", "cols", "columns", "x") {
			rows, cols = cols, rows
		}
		if isOneOf(nameOf(key), "shape", "layout", "map", "area", "zone", "group") { // perhaps the whole grid's
			return Terms{sides: grid.Box{Rows: rows, Cols: cols}}
		}
		return Terms{Box: grid.Box{Rows: rows, Cols: cols}}
	}
	regions, err := grid.ParseRegions(value)
	named := rulesIn(nameOf(value))
	isRemark := label().MatchString(value) || named.rest == "" && nameOf(value) != "" // a count, or "standard"
	isLong := strings.Count(value, "[") > minSize || len(value) > maxSize && !isTitle(value)
	isDamaged := isLong || looksLikeMap([]byte(strings.Join(words(value, spacers), "")))
	switch {
	case err == nil:
		return Terms{Regions: regions}
	case r == regionsRole && isOn(value):
		return Terms{isJigsaw: true}
	case r == regionsRole && !isRemark || isDamaged:
		return Terms{Err: err}
	}
	return Terms{isJigsaw: named.isJigsaw}
}

package forms

import (
	"slices"
	"strings"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// parseLine reads a line that has a whole puzzle, perhaps among a name, a
// rating, a solution, a region map, pencilmarks and fields such as
// "rules=diagonal". It also returns the text before the puzzle. It finds nothing
// if the line may be a title or a row instead.
func (p parser) parseLine(line int, whole string) (record Record, lead string, found bool) {
	text := withoutRemark(whole)
	remark := whole[len(text):]
	text, terms, stated := cutFields(text)
	terms.add(termsOfComment(remark))
	if record, ok := p.parseHoDoKu(line, text); ok {
		record.add(terms)
		return record, "", true
	}
	all := words(text, separators)
	isRowByRow := len(all) >= minSize && len(all[0]) == len(all) && areGroups(all)
	isShort := len(all) == 1 && len(all[0]) <= maxSize && !isRounded(all[0]) && sizeOf(len(all[0])/2) == 0
	if !stated && (isRowByRow || isShort) {
		return Record{}, "", false
	}
	grids, rest := p.gridsAmong(line, all, text)
	hasOnlyAsides := len(grids) > 0 && grids[0].rank >= marksRank
	if hasOnlyAsides || len(grids) == 0 && stated {
		// The puzzle may have spaces between its cells.
		cells, _ := splitCells(rest)
		if sizeOf(len(cells)) != 0 && !isTitle(rest) {
			grids = slices.Insert(grids, 0, gridWord{Record: p.parseCells(line, cells)})
			rest = ""
		}
	}
	if len(grids) == 0 {
		return Record{}, "", false
	}
	first := grids[0]
	mayBeRow := first.word != "" && len(first.word) <= maxSize && !isRounded(first.word) && first.Regions == nil
	if mayBeRow && !stated && (len(all) == 1 || first.rank == damagedRank && len(grids) == 1) {
		return Record{}, "", false
	}
	puzzles := count(grids, func(g gridWord) bool { return g.rank == puzzleRank })
	if puzzles > 1 {
		return failure(line, `found %d puzzles on one line; want one a line, or a header that names the column "puzzle"`, puzzles), "", true
	}
	for _, other := range grids[1:] {
		terms.add(other.besidePuzzle())
	}
	first.add(terms)
	first.add(termsOfRest(rest))
	lead, _, _ = strings.Cut(text, first.word)
	return first.Record, lead, true
}

// termsOfRest reads what is left of a puzzle's line: the names of rules, or a
// region map with spaces between its labels or rows.
func termsOfRest(text string) Terms {
	if len(text) > minSize*minSize {
		regions, err := grid.ParseRegions(text)
		if err == nil && grid.Connected(regions) {
			return Terms{Regions: regions}
		}
	}
	terms, _ := termsOfWords(text)
	return terms
}

// A gridWord is a word of a line that is meant as a grid.
type gridWord struct {
	Record
	word string
	rank int
}

// The grid with the lowest rank is the line's puzzle. So a solution never
// stands in for a damaged puzzle.
const (
	puzzleRank = iota
	damagedRank
	marksRank
	fullRank
	mapRank
)

// gridsAmong returns the grids among the words of a text by rank, and the text without them.
func (p parser) gridsAmong(line int, all []string, text string) (grids []gridWord, rest string) {
	longest := 0
	for _, word := range all {
		if len(word) < minSize*minSize-1 && !isRounded(word) {
			continue
		}
		g := gridWord{Record: p.parseWord(line, word), word: word}
		isMeant := isRounded(word) || looksWhole(word) && strings.Trim(word, "-*_") != "" || len(word) > maxSize && g.Err == nil
		hasWrongLength := len(word) > maxSize && isAllCells(word) && strings.ContainsAny(word, ".0")
		switch {
		case looksLikeMap(g.labels):
			g.rank = mapRank
		case !isMeant && g.Regions == nil:
			continue
		case g.isFull():
			g.rank = fullRank
		case g.Err == nil && g.Cells == nil:
			g.rank = marksRank
		case g.Err != nil && !hasWrongLength:
			g.rank = damagedRank
		}
		grids = append(grids, g)
		longest = max(longest, min(len(word), 81))
		text = strings.Replace(text, word, " ", 1)
		if len(grids) > maxSize {
			break
		}
	}
	// A word far shorter than another is a serial number.
	grids = slices.DeleteFunc(grids, func(g gridWord) bool { return 2*len(g.word) <= longest && !isRounded(g.word) })
	slices.SortStableFunc(grids, func(a, b gridWord) int { return a.rank - b.rank })
	return grids, text
}

// besidePuzzle returns what a grid without a name says of the puzzle beside it.
func (r *Record) besidePuzzle() Terms {
	switch {
	case r.isAside():
		return r.asAside()
	case r.Cells == nil && len(r.Candidates) != 0:
		return r.Terms
	}
	return Terms{}
}

// field matches a key and its value, which may be quoted or a list.
var field = lazyRegexp(`([A-Za-z][\w+-]*)["']? ?[=:] *("[^"]*"|'[^']*'|\[[^=]*\]|(?:[^\s;|=]*, )*[^\s;|]+)`)

// cutFields takes the fields with a role out of a line, and reports whether any stated terms.
func cutFields(text string) (rest string, terms Terms, stated bool) {
	if !strings.ContainsAny(text, "=:") {
		return text, Terms{}, false
	}
	rest = text
	for _, match := range field().FindAllStringSubmatch(text, maxSize) {
		key, value := match[1], strings.Trim(match[2], quotes)
		r := roleOf(key)
		// "Solution: ..." alone is a full grid, and "Diagonal: ..." may lead a puzzle.
		isLoneSolution := r == solutionRole && strings.TrimSpace(text) == match[0]
		own := termsOf(r, key, value)
		if r == noRole && own.isEmpty() || isLoneSolution || r != solutionRole && isPuzzle(value) {
			continue
		}
		if r == solutionRole || !own.isEmpty() || r == rulesRole || isOff(value) {
			terms.add(own)
			rest = strings.Replace(rest, match[0], " ", 1)
			stated = stated || r != solutionRole
		}
	}
	return rest, terms, stated
}

// isPuzzle reports whether text is a sound puzzle with givens and blanks.
func isPuzzle(text string) bool {
	record := parser{}.parseField(0, text)
	return record.Err == nil && record.Cells != nil && !record.isAside()
}

// termsOfLine reads a line without a puzzle: a setting such as "Rules: diagonal",
// several fields, or a title such as "Sudoku X".
func termsOfLine(text string) (terms Terms, stated bool) {
	switch strings.Count(text, "=") + strings.Count(strings.TrimRight(text, ": "), ":") {
	case 0:
		named := rulesIn(nameOf(text))
		if named.Err != nil && cellName().MatchString(text) { // as in "thermo r1c1 r1c2"
			return named.Terms, true
		}
		return termsOfWords(text)
	case 1:
		at := strings.IndexAny(text, "=:")
		key, value := text[:at], strings.Trim(text[at+1:], delimiters+quotes+" ")
		r := roleOf(key)
		terms = termsOf(r, strings.TrimSpace(key), value)
		return terms, !terms.isEmpty() || r == rulesRole || r == flagRole && isOff(value)
	}
	_, terms, stated = cutFields(text)
	return terms, stated
}

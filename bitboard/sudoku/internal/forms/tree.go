package forms

import (
	"slices"
	"strings"
)

// maxFinds bounds the puzzles that wait for the end of the object around them,
// where a key may yet state a rule for them all.
const maxFinds = 1 << 14

// A finder finds the records in a tree of nodes.
type finder struct {
	in        *input
	onlyGames bool            // whether the decoder makes a record of every puzzle
	open      []*scope        // from the file inward
	roles     map[string]role // of the first keys, which the records repeat
}

func findRecords(in *input, onlyGames bool, file func(visit func(node)) bool) {
	f := &finder{in: in, onlyGames: onlyGames, roles: make(map[string]role)}
	in.drain = f.drainItems
	_, finds := f.walk(node{items: file}, Terms{})
	for _, found := range finds {
		in.put(found.Record)
	}
}

// walk reads a list or an object with these terms, and returns the finds that count.
func (f *finder) walk(list node, terms Terms) (*scope, []find) {
	s := newScope(f.in.parser, len(f.open) > 1 && !f.open[len(f.open)-1].hasKeys)
	s.key = list.key
	s.state("", list.line, terms)
	f.open = append(f.open, s)
	ended := list.items(func(item node) {
		f.take(s, item)
		if len(s.finds) >= maxFinds && s.best > noPuzzle {
			f.drain()
		} else if !slices.ContainsFunc(f.open, func(s *scope) bool { return s.isRecord || s.hasKeys }) {
			f.drainItems() // since no key can follow them
		}
	})
	f.open = f.open[:len(f.open)-1]
	if ended {
		s.grids.flush()
		return s, s.settle(true)
	}
	// The lost text may have held terms of a record's own puzzle.
	s.finds = slices.DeleteFunc(s.finds, func(found find) bool { return !found.isItem && len(f.open) > 0 })
	finds := s.settle(false)
	for i := range finds {
		finds[i].isItem = true
	}
	return nil, finds
}

// drainItems drains the finds, if the last is an item or a whole value of the file.
func (f *finder) drainItems() {
	s := f.open[len(f.open)-1]
	if len(s.finds) == 0 {
		return
	}
	isItem := s.finds[len(s.finds)-1].isItem
	isFile := len(f.open) == 1
	if s.best == sure && (isItem || isFile) || s.best > noPuzzle && isItem && isFile {
		f.drain()
	}
}

// drain puts the finds of the open scopes without waiting for their ends.
func (f *finder) drain() {
	var finds []find
	for _, s := range slices.Backward(f.open) {
		for _, found := range finds {
			found.isItem = false
			s.add(found)
		}
		finds = s.settle(false)
	}
	for _, s := range f.open {
		s.answered = s.answered || len(finds) > 0
	}
	for _, found := range finds {
		f.in.put(found.Record)
	}
}

// take takes an item of a scope.
func (f *finder) take(s *scope, item node) {
	if item.key != "" || len(f.open) == 1 {
		s.isRecord = !isIndex(item.key)
		s.hasKeys = s.hasKeys || s.isRecord || len(f.open) > 1
	}
	r := noRole
	if !isIndex(item.key) && (nameOf(item.key) != "x" || isOn(item.text)) { // x is more often a variable
		r = f.roleOf(item.key)
	}
	s.hasID = s.hasID || r == solutionRole || strings.EqualFold(item.key, "id")
	switch {
	case item.record != nil:
		s.add(find{Record: *item.record, weight: sure})
	case r == solutionRole && (len(f.open) > 1 || s.best > fullGrid): // a file may have nothing but solutions
		item.skip()
	case r <= solutionRole:
		f.takeValue(s, item, Terms{})
	default:
		f.takeStatement(s, item, r)
	}
}

func (f *finder) roleOf(key string) role {
	r, known := f.roles[key]
	if known {
		return r
	}
	r = roleOf(key)
	if len(f.roles) < maxWaiting && len(key) <= maxTitle {
		f.roles[strings.Clone(key)] = r
	}
	return r
}

// takeStatement takes a value whose key has a role. The key may also just head
// some puzzles, as in {"diagonal": [...]}.
func (f *finder) takeStatement(s *scope, item node, r role) {
	item, ended := item.load()
	if !ended {
		return
	}
	name, terms := nameOf(item.key), item.terms(r)
	heading, _ := termsOfWords(name)
	isLacked := r == figureRole || r == flagRole && heading.Rules == 0
	isLabel := item.items == nil && len(item.text) <= 2
	if (r == regionsRole || r == layoutRole) && isLabel && strings.ContainsAny(item.key, "0123456789") {
		s.mapKeys++
	}
	switch {
	case s.mapKeys == minSize*minSize:
		s.state("", item.line, refusal("a map with a key for each cell is not applied; want it as one list under \"regions\""))
	case (terms[0].Err != nil || terms[0].isEmpty()) && !isLacked && item.holdsPuzzle():
		f.takeValue(s, item, heading)
	case name == "rule" || name == "constraint": // XML repeats these for one puzzle
		s.state("", item.line, terms...)
	default:
		s.state(name, item.line, terms...)
	}
}

// takeValue takes a value that may be or hold a puzzle with these terms.
func (f *finder) takeValue(s *scope, item node, terms Terms) {
	add := func(found find) {
		found.add(terms)
		s.add(found)
	}
	if item.items == nil {
		f.takeText(s, item, add)
		return
	}
	inner, finds := f.walk(item, terms)
	for _, found := range finds {
		found.isItem = inner == nil || f.onlyGames
		s.add(found)
	}
	if inner == nil || inner.answered {
		return
	}
	if len(finds) == 0 || inner.best == badValue {
		s.state("", item.line, inner.hinted)
	}
	if len(finds) > 0 {
		return
	}
	if inner.hasKeys {
		f.takeObject(s, item, inner, add)
	} else if !f.onlyGames {
		f.takeList(s, item, inner, add)
	}
}

// takeObject takes an object that has turned out to hold no puzzle.
func (f *finder) takeObject(s *scope, item node, inner *scope, add func(find)) {
	var stated Terms
	for _, st := range inner.stated {
		stated.add(st.forAll(true))
	}
	if !s.isRecord && !isIndex(s.key) {
		s.hinted.add(stated.hintInList(s.key))
	}
	isPreface := item.key == "" && s.best == noPuzzle && len(s.finds) == 0 && !inner.hasID && !stated.isEmpty()
	switch {
	case s.isRecord && isCommentary(nameOf(item.key)): // as in {"symmetry": {"type": "diagonal"}}
	case s.isRecord && item.key != "": // as in {"options": {"diagonal": true}}
		s.state("", item.line, stated)
	case len(stated.Candidates) == 81:
		add(find{Record: pencilmarkRecord(item.line, stated), weight: sure})
	case stated.Err != nil:
		add(find{Record: Record{Line: item.line, Terms: stated}, weight: badValue})
	case isPreface: // as in [{"variant": "x"}, {"puzzle": ...}]
		s.state("", item.line, stated)
	default:
		add(find{Record: noPuzzleIn(item)})
	}
}

// takeList takes a list of single cells or words: a puzzle, a row or nothing.
func (f *finder) takeList(s *scope, item node, inner *scope, add func(find)) {
	cells := len(inner.cells)
	words := len(inner.words) - len(inner.cells)
	inFile := len(f.open) == 1
	isHeader := slices.Contains(inner.words, "puzzle") && slices.ContainsFunc(inner.words, statesTerms)
	isRow := cells > words && (cells >= minSize || !s.grids.isEmpty())
	mayBeLostPuzzle := cells+words == 0 || cells > count(inner.cells, isUnknown) || s.best == sure
	switch {
	case isHeader:
		s.state("", item.line, refusal("a list of column names is not applied; want each puzzle in an object with its keys, or CSV"))
	case cells > maxSize || rankOf(item.key) > 0 && cells >= minSize:
		add(weigh(f.in.parseCells(item.line, inner.cells)))
	case isRow && (inFile || !s.hasKeys):
		s.addRow(rowOf(item.line, inner.cells))
	case mayBeLostPuzzle && !inFile:
		add(find{Record: noPuzzleIn(item)})
	}
}

func noPuzzleIn(item node) Record {
	return failure(item.line, "this item has no puzzle; want one, as in the others")
}

// takeText takes a string or a number.
func (f *finder) takeText(s *scope, item node, add func(find)) {
	line, text := item.line, cleanString(item.text)
	s.noteUnknown(item.key, line, text)
	if !s.isRecord && len(f.open) > 1 && len(text) != 1 && missingValue().MatchString(text) {
		add(find{Record: notAPuzzle(line, text)})
	}
	if item.key == "" && (len(text) <= 2 || !isUnknown(text)) {
		s.cells = append(s.cells[:min(len(s.cells), 2*maxCells)], text)
		s.addWord(line, text)
		return
	}
	namesPuzzle := rankOf(item.key) > 0
	if item.key != "" && !namesPuzzle && len(text) <= 9 {
		return
	}
	found := weigh(f.in.parseField(line, text))
	isLong := len(text) > maxSize && (found.Err == nil || looksWhole(text) || found.weight == regionMap)
	switch {
	case f.onlyGames:
		if isLong && found.weight < sure {
			add(found)
		}
	case isLong, namesPuzzle && found.Err == nil, isRounded(text) && (namesPuzzle || item.key == ""):
		add(found)
	case item.key == "":
		s.addText(line, text)
	case found.weight == regionMap || found.Err == nil && looksWhole(text):
		found.weight = min(found.weight, smallPuzzle)
		add(found)
	case isCutPuzzle(text):
		add(found)
	case namesPuzzle && !label().MatchString(text):
		found.weight = badValue
		add(found)
	}
}

// addText takes an item of a list that is a row, a ruler or other short text.
func (s *scope) addText(line int, text string) {
	next := newRow(line, text)
	switch {
	case isRuler(text):
		s.grids.ruler(text)
	case isSize(len(next.cells)) && (next.isSound() || s.grids.lacks(next) || s.best < sure && next.isOfMap()):
		s.addRow(next)
	default:
		s.addWord(line, text)
	}
}

// cleanString trims text, after its spaces have become dots where they are blanks.
func cleanString(text string) string {
	text = toASCII(text)
	if strings.Contains(text, " ") {
		lines := words(text, "\r\n")
		for i := range lines {
			lines[i] = spacesAsDots(lines[i])
		}
		text = strings.Join(lines, "\n")
	}
	return strings.TrimSpace(text)
}

// isCutPuzzle accepts the start of a puzzle that is longer than a row or, if
// its blanks are zeros, longer than a serial number of 128 bits.
func isCutPuzzle(text string) bool {
	return len(text) > 9 && isFragment(text) || len(text) > 40 && strings.Trim(text, "0123456789") == ""
}

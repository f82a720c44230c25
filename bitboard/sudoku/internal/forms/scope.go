package forms

import (
	"bytes"
	"slices"
)

// A scope is an open list or object, or the whole file. It decides which of the
// things found in it get an answer, and gives them the terms that it states.
//
// In a list every item gets one, if any has a puzzle, so that the answers stay
// in line with the items. A record describes one puzzle, so only its weightiest
// finds do, and the others are solutions or maps. Objects are records, and so
// are lists such as [id, puzzle, solution] within a list.
type scope struct {
	key    string // under which it stands
	hinted Terms  // what its words and objects say under that key

	isRecord bool
	hasKeys  bool
	hasID    bool // whether a key shows that it is about one puzzle
	mapKeys  int  // such as "region_12", which may each have one cell of a map
	finds    []find
	best     weight // of all finds so far
	answered bool   // whether some have gone out before its end
	stated   []statement

	grids    gridBuilder // of its items that are rows
	rowCells int         // in all of those
	cells    []string    // its items that are single cells
	words    []string    // those and its other short texts

	isLabeled bool   // whether words came before its first puzzle
	label     Terms  // what the last of them says
	strays    []find // the words since its last puzzle, if it is not labeled
}

// A statement has what one key states: for all puzzles, or for each in turn.
type statement struct {
	name  string
	terms []Terms
}

type find struct {
	Record
	weight weight
	isItem bool // whether it keeps its place beside weightier finds
}

// A weight says how surely a find is meant as a puzzle.
type weight int

const (
	noPuzzle    weight = iota // an item that has none
	regionMap                 // sound or not
	fullGrid                  // most likely a solution
	badValue                  // no puzzle, though its key is that of one
	smallPuzzle               // under any key, so perhaps a serial number
	sure                      // a puzzle with blanks, sound or not
)

func weigh(record Record) find {
	switch {
	case looksLikeMap(record.labels):
		return find{Record: record, weight: regionMap}
	case record.isFull():
		return find{Record: record, weight: fullGrid}
	case bytes.Count(record.Cells, []byte{1}) > record.Size && slices.Max(record.Cells) == 1: // a mask of the givens
		return find{Record: record, weight: badValue}
	}
	return find{Record: record, weight: sure}
}

func newScope(p parser, isRecord bool) *scope {
	s := &scope{isRecord: isRecord}
	s.grids = gridBuilder{parser: p, emit: func(record Record) {
		found := weigh(record)
		if record.Err != nil && s.rowCells < 3*minSize { // as for the year in [2024, puzzle]
			found.weight = noPuzzle
		}
		s.push(found)
	}}
	return s
}

// add takes a find, after the rows that came before it.
func (s *scope) add(found find) {
	s.grids.flush()
	s.push(found)
}

func (s *scope) push(found find) {
	if found.weight == sure {
		s.isLabeled = s.isLabeled || s.best < sure && len(s.words) > 0
		s.finds = append(s.finds, s.strays...)
		s.strays = nil
	}
	if !s.isRecord {
		found.isItem = true
		found.add(s.label)
	}
	// A long list of cells may have any number of nulls.
	if found.weight > noPuzzle || len(s.finds) < maxFinds {
		s.finds = append(s.finds, found)
		s.best = max(s.best, found.weight)
	}
}

func (s *scope) addRow(next row) {
	s.rowCells += len(next.cells)
	s.grids.add(next)
}

// addWord takes an item that is a mere word or number. Between two puzzles it
// stands for a lost one, unless the list is like ["easy", puzzle, "hard", puzzle].
func (s *scope) addWord(line int, text string) {
	s.words = append(s.words[:min(len(s.words), 2*maxCells)], text)
	terms, stated := termsOfWords(text)
	switch {
	case s.isRecord:
		s.label.add(terms)
	case s.best < sure || s.isLabeled:
		s.label = terms
	case stated:
		s.add(find{Record: failure(line, "the rule %s follows a puzzle in a list; want both in an object", quote(text)), weight: sure})
	case s.rowCells == 0 && len(s.strays) < maxWaiting && !missingValue().MatchString(text):
		s.strays = append(s.strays, find{Record: notAPuzzle(line, text), isItem: true})
	}
}

// noteUnknown takes any terms in a text whose key, or else whose list's, has no role.
func (s *scope) noteUnknown(key string, line int, text string) {
	if !mayHint(text) {
		return
	}
	if isIndex(key) {
		s.hinted.add(termsOfUnknown(s.key, text))
		return
	}
	terms := termsOfUnknown(key, text)
	if !terms.isEmpty() {
		s.state("", line, terms)
	}
}

// state takes terms for the scope's puzzles. Those of one name make one statement.
func (s *scope) state(name string, line int, terms ...Terms) {
	if s.answered && slices.ContainsFunc(terms, func(t Terms) bool { return !t.isEmpty() }) {
		s.finds = append(s.finds, find{tooLate(line), sure, true})
	}
	at := slices.IndexFunc(s.stated, func(st statement) bool { return st.name == name })
	if at < 0 {
		at = len(s.stated)
		s.stated = append(s.stated, statement{name: name})
	}
	st := &s.stated[at]
	st.terms = append(st.terms, terms...)
	if name == "" || len(st.terms) > maxFinds {
		st.terms = []Terms{st.forAll(name == "")}
	}
}

// forAll combines a statement. If it may be meant for each puzzle in turn, it must be uniform.
func (st statement) forAll(mayDiffer bool) (all Terms) {
	for _, terms := range st.terms {
		if !mayDiffer && (terms.Rules != st.terms[0].Rules || terms.isEmpty() != st.terms[0].isEmpty()) {
			all.add(refusal("it is unclear which puzzle each %s belongs to; want each puzzle in an object with its own", quote(st.name)))
		}
		all.add(terms)
	}
	return all
}

// settle removes and returns the finds that get an answer, with their terms.
// They are all of the scope's if it is whole.
func (s *scope) settle(isWhole bool) (kept []find) {
	finds := s.finds
	s.finds = nil
	for _, found := range finds {
		switch {
		case s.best == noPuzzle:
		case found.isItem || found.weight == s.best:
			found.weight = s.best
			kept = append(kept, found)
		case found.weight == regionMap:
			s.state("map", found.Line, found.asAside())
		case found.weight == fullGrid:
			s.state("", found.Line, found.asAside())
		}
	}
	if s.isRecord {
		s.state("", 0, s.label)
	}
	for _, st := range s.stated {
		isParallel := isWhole && !s.answered && len(st.terms) == len(kept)
		all := st.forAll(isWhole && !s.answered && len(kept) == 1)
		for i := range kept {
			if isParallel {
				all = st.terms[i]
			}
			kept[i].add(all)
		}
	}
	kept = append(kept, s.finds...) // those that came too late
	s.finds = nil
	return kept
}

package forms

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// A role is what a key, a column's name or a field's name says of its value.
type role int

const (
	noRole role = iota
	solutionRole

	// The other roles state terms.
	regionsRole
	layoutRole // regions or a box, if the value looks like one
	marksRole
	boxRowsRole
	boxColsRole
	heightRole
	widthRole
	rulesRole
	kindRole   // rules, if the value names any
	housesRole // the same, or a rule that we lack if it lists cells
	flagRole   // the key names rules, and the value turns them on or off
	figureRole // a rule that we lack, if the value is a list or true
)

func (r role) listsRules() bool { return r == rulesRole || r == kindRole || r == housesRole }

// roles has keys as [nameOf] spells them. One in the singular also stands for its plural.
var roles = sync.OnceValue(func() map[string]role {
	index := make(map[string]role)
	for r, names := range map[role]string{
		regionsRole: "regions regionmap regionid regionlayout regiongrid cellregion jigsawmap jigsawregion jigsawlayout irregularregion boxmap blockmap",
		layoutRole: "map layout shape area zone group piece sector section partition nonomino nonominoe polyomino polyominoe " +
			"box boxe boxsize boxshape boxdim boxdimension block blocksize blockshape subgrid subgridsize",
		marksRole:   "candidate pencilmark pencil mark",
		boxRowsRole: "boxrow boxheight boxh boxr blockrow blockheight blockh subgridrow subgridheight regionheight",
		boxColsRole: "boxcol boxcolumn boxwidth boxw boxc blockcol blockcolumn blockwidth blockw subgridcol subgridwidth regionwidth",
		heightRole:  "height",
		widthRole:   "width",
		rulesRole:   "rule ruleset variant variation constraint extrarule extraconstraint sudokuvariant",
		kindRole:    "kind mode gamemode category style flavor flavour genre line",
		housesRole:  "units lines extras",
		figureRole:  "odd even oddcell evencell dot sum ratio difference comparison circle quad quadruple skyscraper minimum maximum window house",
	} {
		for name := range strings.FieldsSeq(names) {
			index[name] = r
		}
	}
	return index
})

var (
	solutionWord = lazyRegexp(`(^|[^A-Za-z])(?i:solution|solved|answer)|[a-z](Solution|Solved|Answer)`)
	otherSense   = lazyRegexp(`(?i)(un|not?|non|be|and|with|without|partly|partially)[^a-z]?(solution|solved|answer)`)
)

func roleOf(key string) role {
	name := nameOf(key)
	known := cmp.Or(roles()[name], roles()[strings.TrimSuffix(name, "s")])
	named, within := rulesIn(name), ruleWithin(name)
	switch {
	case named.isWhole && named.isJigsaw:
		return regionsRole
	case known != noRole:
		return known
	case isAboutGivens(name):
		return noRole
	case (strings.Contains(name, "sol") || strings.Contains(name, "answer")) && namesSolution(key):
		return solutionRole
	case named.isWhole && !named.isEmpty() || within.Err != nil:
		return flagRole
	case within.Rules != 0: // as in "diagonalsDiffer", but also in "diagonal_clues"
		return figureRole
	case strings.HasSuffix(name, "type"):
		return kindRole
	case strings.Contains(name, "region") || strings.Contains(name, "jigsaw"):
		return layoutRole
	}
	return noRole
}

// isAboutGivens accepts "diagonal symmetry", which says only where the givens stand.
func isAboutGivens(name string) bool {
	return strings.Contains(name, "symmetr") || strings.Contains(name, "pattern")
}

var solvingWord = lazyRegexp(`step|techni|strateg|trace|deduction|solvepath|^(next)?hint$`)

// isCommentary accepts the name of an object that is about the givens or about solving.
// Its keys have other senses, as in {"hint": {"rule": "naked single"}}.
func isCommentary(name string) bool { return isAboutGivens(name) || solvingWord().MatchString(name) }

// namesSolution accepts "solvedGrid", but not "unsolved" or "to_be_solved".
func namesSolution(key string) bool {
	return solutionWord().MatchString(key) && !otherSense().MatchString(key)
}

func statesTerms(key string) bool { return roleOf(key) > solutionRole }

// rankOf says how surely a column or key of this name has puzzles, from 0.
func rankOf(key string) int {
	name := strings.TrimSuffix(strings.ToLower(key), "s")
	return 1 + slices.Index([]string{"given", "board", "grid", "sudoku", "problem", "question", "quizze", "quiz", "puzzle"}, name)
}

// nameOf returns the letters of a key in lower case, without the x of "9x9".
func nameOf(key string) string {
	if strings.ContainsAny(key, "xX") && strings.ContainsAny(key, "0123456789") {
		key = dimensions().ReplaceAllString(key, "")
	}
	return string(appendName(make([]byte, 0, maxSize), key))
}

var dimensions = lazyRegexp(`\d ?[xX] ?\d`)

func appendName[Text string | []byte](name []byte, key Text) []byte {
	for i := range len(key) {
		if isLetter(key[i]) {
			name = append(name, key[i]|0x20)
		}
	}
	return name
}

func isOneOf(value string, choices ...string) bool {
	return slices.Contains(choices, strings.ToLower(strings.Trim(value, spacers)))
}

func isOn(value string) bool {
	return isOneOf(value, "true", "t", "yes", "y", "on", "1", "1.0", "x", "both")
}

func isOff(value string) bool {
	return isOneOf(value, "", "false", "f", "no", "n", "off", "0", "0.0", "-", "none", "null", "nil", "nan", "na", "n/a")
}

// termsOf returns what a value states under a key that has this role.
func termsOf(r role, key, value string) Terms {
	if r == noRole {
		return termsOfUnknown(key, value)
	}
	if isOff(value) {
		return Terms{}
	}
	number, _ := strconv.Atoi(strings.TrimSuffix(strings.Trim(value, spacers), ".0"))
	if number <= 0 && (r == boxRowsRole || r == boxColsRole) {
		return refusal("%s is %s; want a number of cells", quote(key), quote(value))
	}
	switch r {
	case regionsRole, layoutRole:
		return layoutOf(r, key, value)
	case marksRole:
		return marksOf(value)
	case boxRowsRole:
		return Terms{Box: grid.Box{Rows: number}}
	case boxColsRole:
		return Terms{Box: grid.Box{Cols: number}}
	case heightRole:
		return Terms{sides: grid.Box{Rows: number}}
	case widthRole:
		return Terms{sides: grid.Box{Cols: number}}
	case rulesRole, kindRole:
		return rulesOf(r, value)
	case housesRole:
		terms := rulesOf(kindRole, value)
		if terms.isEmpty() && cellList().MatchString(value) {
			return lacked(key)
		}
		return terms
	case flagRole:
		return flagOf(key, value)
	case figureRole:
		isList := strings.ContainsAny(value, " ,[") || len(value) > maxSize || cellName().MatchString(value)
		if isList || isOneOf(value, "true", "yes") {
			return lacked(key)
		}
	}
	return Terms{}
}

var (
	cellName = lazyRegexp(`(?i)r\d+c\d+`)
	cellList = lazyRegexp(`(?i)r\d+c\d+|(\b[a-z]?\d\d?\b\D+){3}\d`)
)

// rulesOf reads a list of rules. Under a vague key, it may also be something else.
func rulesOf(r role, value string) Terms {
	name := nameOf(value)
	named, within := rulesIn(name), ruleWithin(name)
	switch {
	case named.rest == "":
		return named.Terms
	case r == kindRole && isAboutGivens(name):
		return Terms{}
	case within.Err != nil:
		return within
	case r == rulesRole || !within.isEmpty() || !named.isEmpty() && name[0] != 'x':
		return lacked(value)
	}
	return Terms{}
}

// flagOf reads the value of a key that names a rule.
func flagOf(key, value string) Terms {
	named := rulesIn(nameOf(key))
	isOneDiagonal := strings.HasSuffix(key, "+") || strings.HasSuffix(key, "-")
	switch {
	case nameOf(key) == "x" && !isOneOf(value, "true", "yes"): // more often a variable
		return Terms{}
	case !named.isWhole || named.Err != nil || isOneDiagonal:
		return lacked(key)
	case !isOn(value):
		return refusal("%s is %s; want true or false", quote(key), quote(value))
	}
	return named.Terms
}

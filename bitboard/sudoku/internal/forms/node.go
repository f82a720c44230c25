package forms

import (
	"cmp"
	"slices"
	"strings"
)

const maxDepth = 64

// A node is a value of JSON or XML: text, a list, or a record that its decoder
// has made. An object is a list whose items have keys.
type node struct {
	line   int
	key    string
	text   string
	record *Record

	// items reads the items of a list as it visits them, so that a long list needs
	// no memory. It must be called once. It reports whether the list had its end.
	items func(visit func(node)) bool

	loaded []node // the items, after load
}

// load reads a node whole, so that it can be looked at more than once.
func (n node) load() (_ node, ended bool) {
	if n.items == nil || n.loaded != nil {
		return n, true
	}
	items := []node{}
	ended = n.items(func(item node) {
		item, _ = item.load()
		items = append(items, item)
	})
	n.loaded = items
	n.items = func(visit func(node)) bool {
		for _, item := range items {
			visit(item)
		}
		return ended
	}
	return n, ended
}

func (n node) skip() {
	if n.items != nil {
		n.items(node.skip)
	}
}

// isIndex accepts no key, and the numbers that data frames use as keys.
func isIndex(key string) bool { return strings.Trim(key, "0123456789") == "" }

// hasKeys reports whether a loaded node is an object, or has one at any depth.
func (n node) hasKeys() bool {
	return slices.ContainsFunc(n.loaded, func(item node) bool { return !isIndex(item.key) || item.hasKeys() })
}

// holdsPuzzle reports whether a loaded node is a sound puzzle, or has one at any depth.
func (n node) holdsPuzzle() bool {
	record := parser{}.parseField(0, n.flatten(noRole))
	return n.record != nil || record.Err == nil && !record.isAside() || slices.ContainsFunc(n.loaded, node.holdsPuzzle)
}

// terms returns what a loaded node states under its key: one thing, or one for
// each of several puzzles, as a data frame's column does.
func (n node) terms(r role) []Terms {
	whole := termsOf(r, n.key, n.flatten(r))
	var each []Terms
	for _, item := range n.loaded {
		if !isIndex(item.key) {
			return []Terms{whole}
		}
		each = append(each, termsOf(r, n.key, item.flatten(r)))
	}
	if len(each) < 2 || whole.Regions != nil {
		return []Terms{whole}
	}
	isIndexed := n.loaded[0].key != ""
	isSingular := !strings.HasSuffix(n.key, "s") || r == regionsRole
	someAreSound := slices.ContainsFunc(each, func(t Terms) bool { return t.Err == nil && (!t.isEmpty() || r == flagRole) })
	mayBeSeveral := whole.Err != nil || r.listsRules()
	if isIndexed || isSingular && someAreSound && mayBeSeveral {
		return each
	}
	return []Terms{whole}
}

// allTerms returns what a loaded node says, at any depth, of one puzzle beside it.
func (n node) allTerms() (all Terms) {
	r := roleOf(n.key)
	if r == solutionRole || r == noRole && isCommentary(nameOf(n.key)) {
		return Terms{}
	}
	if r != noRole {
		return statement{terms: n.terms(r)}.forAll(true)
	}
	all = termsOfUnknown(n.key, n.text)
	if !n.hasKeys() {
		other := parser{}.parseField(0, n.flatten(noRole))
		all.add(other.besidePuzzle())
	}
	for _, item := range n.loaded {
		if isIndex(item.key) {
			item.key = n.key
		}
		all.add(item.allTerms())
	}
	return all
}

// flatten returns a loaded node as the text that [termsOf] takes for this role.
func (n node) flatten(r role) string {
	if n.items == nil {
		return toASCII(n.text)
	}
	if r == marksRole {
		return n.flattenMarks()
	}
	var parts []string
	for _, item := range n.loaded {
		text := item.flatten(r)
		isSwitch := isOneOf(item.key, "enabled", "active", "value")
		switch {
		case isIndex(item.key) || isSwitch && !isOff(text):
			parts = append(parts, text)
		case isSwitch:
			return ""
		case r.listsRules(): // as in {"diagonal": true, "antiKnight": false}
			if isOn(text) && text != "x" && text != "X" {
				parts = append(parts, item.key)
			} else if !isOff(text) {
				parts = append(parts, item.key, text)
			}
		case len(n.loaded) == 2 && len(text) <= 2: // as in {"width": 3, "height": 2} or {"x": 0, "y": 4}
			parts = append(parts, item.key, text)
		default:
			parts = append(parts, text)
		}
	}
	if r == figureRole || r == regionsRole || r == layoutRole { // these tell a list from a word
		return "[" + strings.Join(parts, " ") + "]"
	}
	return strings.Join(parts, " ")
}

// flattenMarks writes each cell's digits as a word. The cells may stand in rows.
func (n node) flattenMarks() string {
	cells := n.loaded
	if len(cells) == 1 {
		return cells[0].flatten(marksRole)
	}
	if len(cells) <= 9 {
		cells = nil
		for _, row := range n.loaded {
			cells = append(cells, row.loaded...)
		}
	}
	var lists []string
	for _, cell := range cells {
		digits := characters(strings.Join(words(cell.flatten(noRole), spacers), ""))
		if isOff(strings.Join(digits, "")) {
			digits = nil
		}
		slices.Sort(digits)
		lists = append(lists, cmp.Or(strings.Join(digits, ""), "."))
	}
	return strings.Join(lists, " ")
}

package forms

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// A hint comes from text that names a rule but may not mean it: "# rules: diagonal"
// may describe a file or be switched off, and {"look": "diagonal"} may be about the
// givens. Either guess could give a wrong count. So a hint is never applied, and a
// puzzle is refused unless it has the rule anyway.
type hint struct {
	rules  grid.Rules
	box    grid.Box
	source string // the text, for the message
}

// asHint returns terms that only demand what t would apply.
func (t Terms) asHint(source string) Terms {
	hinted := hint{rules: t.Rules, source: quote(source)}
	if t.Box.Size() != 0 {
		hinted.box = t.Box
	}
	return Terms{hint: hinted, isJigsaw: t.isJigsaw || t.Regions != nil, Err: t.Err}
}

// hintInList returns what an object without a puzzle says of the puzzle beside its list, as in
// "clues": [{"type": "cage"}]. Such objects may be anything, so only known rules count.
func (t Terms) hintInList(key string) Terms {
	rule, isLacked := errors.AsType[lackedRule](t.Err)
	switch {
	case isCommentary(nameOf(key)):
		return Terms{}
	case isLacked && !ruleWithin(nameOf(string(rule))).isEmpty():
		return Terms{Err: rule}
	case t.Rules != 0:
		return Terms{Rules: t.Rules}.asHint(key)
	}
	return Terms{hint: hint{rules: t.hint.rules, source: t.hint.source}}
}

func (h *hint) add(other hint) {
	if h.rules == 0 {
		h.source = cmp.Or(other.source, h.source)
	}
	h.rules |= other.rules
	h.box = cmp.Or(h.box, other.box)
}

// check returns an error unless a puzzle has all that is hinted at.
func (h hint) check(puzzle *grid.Puzzle) error {
	const unclear = `it is unclear whether %s holds for this puzzle; want "%s: %v" or %s if it does, and otherwise that text removed`
	missing := h.rules &^ puzzle.Rules
	switch {
	case missing != 0:
		return fmt.Errorf(unclear, h.source, "rules", missing, "--rule")
	case h.box.Size() == puzzle.Size() && h.box != puzzle.Box && puzzle.Regions == nil:
		return fmt.Errorf(unclear, h.source, "box", h.box, "--box")
	}
	return nil
}

// termsOfComment reads a comment if it has nothing but keys and values, or gives the
// cells of a rule. Other prose states nothing, nor does a title, or a line of code
// or a puzzle that is switched off.
func termsOfComment(comment string) (terms Terms) {
	text := strings.Trim(comment, "#%/* \t\r\n")
	if text == "" || !isLetter(text[0]) || strings.HasSuffix(text, ";") || strings.HasSuffix(text, ",") {
		return Terms{}
	}
	if first := ruleAtStart(text); first.Err != nil && cellName().MatchString(text) { // as in "thermo r1c1 r1c2"
		return first.asHint(comment)
	}
	for key, value := range onlyFields(text) {
		value = strings.Trim(value, quotes+" ,")
		if len(value) > 1 && len(value) < minSize*minSize && strings.Trim(value, "0123456789.") == "" { // a rating or the like
			continue
		}
		r := roleOf(key)
		if r <= solutionRole {
			continue
		}
		own := termsOf(r, key, value)
		namesRules := r.listsRules() && (rulesIn(nameOf(value)).isWhole || isOff(value))
		isNewVariant := r == rulesRole && strings.Contains(nameOf(key), "variant") && oneWord().MatchString(value)
		switch {
		case namesRules, isNewVariant, r == flagRole && isOn(value), own.Regions != nil, own.Box.Size() != 0:
			terms.add(own.asHint(comment))
		case r == rulesRole:
			if mentioned := rulesAmong(value); !mentioned.isEmpty() {
				terms.add(mentioned.asHint(comment))
			}
		}
	}
	return terms
}

var oneWord = lazyRegexp(`^[A-Za-z][A-Za-z-]{3,}$`)

// onlyFields yields the keys and values of a text that has nothing else.
func onlyFields(text string) iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		at := strings.IndexAny(text, ":=")
		switch {
		case at < 0:
		case !strings.ContainsAny(text[at+1:], ":="):
			if !strings.ContainsAny(text[:at], "0123456789.") {
				yield(text[:at], text[at+1:])
			}
		case strings.Trim(field().ReplaceAllString(text, ""), separators) == "":
			for _, match := range field().FindAllStringSubmatch(text, maxSize) {
				if !yield(match[1], match[2]) {
					return
				}
			}
		}
	}
}

var (
	// remarkKey matches the keys under which "diagonal" or "Killer" has another sense.
	remarkKey = lazyRegexp(`sym|pattern|mirror|flip|reflect|transform|axis|difficult|level|tier|grade|rating|rank|techni|strateg|hint|` +
		`author|creator|setter|user|player|source|site|publisher|name|title|label|comment|note|descr|file|^by$|^puzzle$|id$`)
	// surelyRule matches the names of rules that have no other sense.
	surelyRule = lazyRegexp(`doku|rule|variant|constraint|antik|nonconsec`)
)

// mayHint rules out most values at little cost: it wants an object, a key or a rule.
func mayHint[Text string | []byte](value Text) bool {
	hasLetter := false
	for i := range len(value) {
		c := value[i]
		isLink := i+1 < len(value) && value[i+1] == '/'
		if c == '{' || hasLetter && (c == '=' || c == ':' && !isLink) {
			return true
		}
		hasLetter = hasLetter || isLetter(c)
	}
	return hasLetter && mayNameRule(value)
}

// termsOfUnknown reads a value under a key that has no role.
func termsOfUnknown(key, value string) Terms {
	if !mayHint(value) {
		return Terms{}
	}
	if isJSONObject(value) {
		return termsOfJSON(key, value)
	}
	if strings.ContainsAny(value, ":=") {
		return termsOfComment(value)
	}
	if len(value) > maxTitle {
		return Terms{}
	}
	terms, _ := termsOfWords(value)
	name := nameOf(value)
	isCommonWord := terms.Err != nil && ruleWithin(name).isEmpty() // such as "King"
	if terms.isEmpty() || isCommonWord || remarkKey().MatchString(nameOf(key)) && !surelyRule().MatchString(name) {
		return Terms{}
	}
	return terms.asHint(key + ": " + value)
}

package forms

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// Files spell a rule in many ways: "anti-knight", "hasAntiKnight", "Anti Knight
// Sudoku". Without case, spaces and signs, each is a run of the words here.

// tellingWords are found within any key. The others are too common for that,
// and count only if the text has nothing but words of rules.
const (
	tellingWords = lackedRules + " diagonal windoku disjoint antiknight antiking"

	lackedRules = "killer cage thermo thermometer arrow sandwich kropki renban whisper palindrome consecutive nonconsecutive inequality inequalities " +
		"greaterthan lessthan futoshiki nabner antibishop betweenline regionsum extraregion extrahouse extragroup antiqueen antidiagonal " +
		"oddeven evenodd toroidal samurai argyle girandola centerdot centredot whitedot blackdot entropic lockout magicsquare xsum"
	lackedWords = "xv vx anti king knight clone parity asterisk zipper modular fortress maindiagonal positivediagonal negativediagonal"
	fillers     = "s sudoku puzzle variant rule constraint type name apply and with plus is has use check unique enable enabled true yes move group set " +
		"row column col box boxes easy medium hard expert"
)

// A ruleWord is a word of the text that names rules.
type ruleWord struct {
	text      string
	terms     Terms
	isFiller  bool
	hasTerms  bool
	isTelling bool // whether it is one of tellingWords
}

// ruleWords lists the words by their first letter, and the longest first.
var ruleWords = sync.OnceValue(func() *[26][]ruleWord {
	index := new([26][]ruleWord)
	telling := strings.Fields(tellingWords)
	add := func(words string, word ruleWord) {
		for text := range strings.FieldsSeq(words) {
			word.text = text
			word.hasTerms = !word.terms.isEmpty()
			word.isTelling = slices.Contains(telling, text)
			index[text[0]-'a'] = append(index[text[0]-'a'], word)
		}
	}
	add("diagonal diag x", ruleWord{terms: Terms{Rules: grid.Diagonal}})
	add("windoku hyper nrc", ruleWord{terms: Terms{Rules: grid.Windoku}})
	add("disjoint", ruleWord{terms: Terms{Rules: grid.Disjoint}})
	add("antiknight knightmove knightsmove", ruleWord{terms: Terms{Rules: grid.AntiKnight}})
	add("antiking kingmove kingsmove touchless notouch", ruleWord{terms: Terms{Rules: grid.AntiKing}})
	add("jigsaw irregular squiggly", ruleWord{terms: Terms{isJigsaw: true}})
	add("classic standard normal plain regular vanilla ordinary usual traditional basic default", ruleWord{})
	add(fillers, ruleWord{isFiller: true})
	for word := range strings.FieldsSeq(lackedRules + " " + lackedWords) {
		add(word, ruleWord{terms: lacked(word)})
	}
	for _, words := range index {
		slices.SortFunc(words, func(a, b ruleWord) int { return cmp.Compare(len(b.text), len(a.text)) })
	}
	return index
})

// A naming is what the words of rules at the start of a name say.
type naming struct {
	Terms
	rest    string // of the name
	isWhole bool   // whether there is no rest, and more than fillers
}

func rulesIn(name string) naming {
	named := naming{rest: name}
	for word := firstRuleWord(name); word != nil; word = firstRuleWord(named.rest) {
		named.add(word.terms)
		named.rest = named.rest[len(word.text):]
		named.isWhole = named.isWhole || !word.isFiller
	}
	named.isWhole = named.isWhole && named.rest == ""
	return named
}

func firstRuleWord[Text string | []byte](name Text) *ruleWord {
	if len(name) == 0 {
		return nil
	}
	words := ruleWords()[name[0]-'a']
	for i := range words {
		n := len(words[i].text)
		if n <= len(name) && name[n-1] == words[i].text[n-1] && string(name[:n]) == words[i].text {
			return &words[i]
		}
	}
	return nil
}

// mayNameRule reports whether a word starts with a rule, after any words such as "has"
// and "classic". It allocates nothing.
func mayNameRule[Text string | []byte](text Text) bool {
	name := appendName(make([]byte, 0, maxSize), text)
	word := firstRuleWord(name)
	for word != nil && !word.hasTerms {
		name = name[len(word.text):]
		word = firstRuleWord(name)
	}
	return word != nil
}

// termsOfWords reads text without a key, which counts if it has only words of rules.
func termsOfWords(text string) (terms Terms, stated bool) {
	name := nameOf(text)
	named := rulesIn(name)
	has := func(word string) bool { return strings.Contains(name, word) }
	// Elsewhere an x is more likely a tick, a blank or a ten, and hyper an adverb.
	isStrayX := named.Rules == grid.Diagonal && !has("sudoku") && !has("variant") && !has("diag")
	isAdverb := has("hyperhard") || has("hypereasy") || has("hyperexpert")
	if !named.isWhole || isStrayX || isAdverb {
		return Terms{}, false
	}
	return named.Terms, true
}

// ruleWithin returns the terms of the first of tellingWords within a name.
func ruleWithin(name string) Terms {
	for at := range name {
		word := firstRuleWord(name[at:])
		if word != nil && word.isTelling {
			return word.terms
		}
	}
	return Terms{}
}

// ruleAtStart returns the terms of one of tellingWords, if a text starts with it.
func ruleAtStart(text string) Terms {
	word := firstRuleWord(appendName(make([]byte, 0, maxSize), text[:min(len(text), maxSize)]))
	if word == nil || !word.isTelling {
		return Terms{}
	}
	return word.terms
}

// rulesAmong returns the terms of all tellingWords in prose. Unlike [ruleWithin],
// it finds no arrow in "every regular row".
func rulesAmong(prose string) (terms Terms) {
	for at := range len(prose) {
		if isLetter(prose[at]) && (at == 0 || !isLetter(prose[at-1])) {
			terms.add(ruleAtStart(prose[at:]))
		}
	}
	return terms
}

func lacked(rule string) Terms { return Terms{Err: lackedRule(quote(rule))} }

// A lackedRule is the quoted text of a rule that we cannot apply, known or not.
type lackedRule string

func (rule lackedRule) Error() string {
	return fmt.Sprintf("the puzzle has the rule %s, which qtally lacks; want only regions and the rules %v", string(rule), ^grid.Rules(0))
}

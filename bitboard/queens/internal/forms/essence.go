package forms

import (
	"strconv"
	"strings"
	"text/scanner"
)

// A value is a number or a list, in the syntax of the Essence' language.
type value struct {
	line   int
	number int
	isList bool
	list   []value
}

// A letting gives a name its value.
type letting struct {
	name string
	value
}

// An essenceParser reads statements such as "letting n = 8".
type essenceParser struct {
	scanner scanner.Scanner
	token   string // "" at the end
	line    int    // of the token, or of the last one
}

// parseLettings returns the statements of a parameter file, in order.
func parseLettings(text string) ([]letting, error) {
	var p essenceParser
	p.scanner.Init(strings.NewReader(text))
	p.scanner.Mode = scanner.ScanIdents | scanner.ScanInts
	p.scanner.Whitespace |= 1<<'\f' | 1<<'\v'
	p.scanner.Error = func(*scanner.Scanner, string) {} // a bad token is reported where it does not fit
	p.next()
	if p.token == "language" {
		p.skipLine()
		p.next()
	}
	var lettings []letting
	for p.token != "" {
		p.accept("letting") // CSPLib's files of excluded diagonals leave it out
		name := p.token
		p.next()
		if !p.accept("=") && !p.accept("be") {
			return nil, errorAt(p.line, "%.20q is not followed by = or be; want statements such as: letting n = 8", name)
		}
		v, err := p.value(0)
		if err != nil {
			return nil, err
		}
		lettings = append(lettings, letting{name, v})
	}
	return lettings, nil
}

// next moves to the next token that is not in a comment.
func (p *essenceParser) next() {
	p.token = ""
	for p.token == "" && p.scanner.Scan() != scanner.EOF {
		if token := p.scanner.TokenText(); token == "$" {
			p.skipLine()
		} else {
			p.token, p.line = strings.TrimSpace(token), p.scanner.Line // the scanner knows only ASCII spaces
		}
	}
}

func (p *essenceParser) skipLine() {
	for char := p.scanner.Next(); char != '\n' && char != scanner.EOF; {
		char = p.scanner.Next()
	}
}

// accept moves past the token if it is the given one.
func (p *essenceParser) accept(token string) bool {
	found := p.token == token
	if found {
		p.next()
	}
	return found
}

// value reads a value that stands inside depth lists.
func (p *essenceParser) value(depth int) (value, error) {
	const deepest = 2 // a list of pairs
	v := value{line: p.line}
	if depth < deepest && p.accept("[") {
		return p.list(v, depth)
	}
	sign := ""
	if p.accept("-") {
		sign = "-"
	}
	number, err := strconv.Atoi(sign + p.token)
	if err != nil {
		return v, p.unexpected("a whole number")
	}
	v.number = number
	p.next()
	return v, nil
}

// list reads the rest of a list after its opening bracket.
func (p *essenceParser) list(v value, depth int) (value, error) {
	v.isList = true
	for p.token != "]" && p.token != ";" {
		element, err := p.value(depth + 1)
		if err != nil {
			return v, err
		}
		v.list = append(v.list, element)
		if !p.accept(",") {
			break
		}
	}
	// Savile Row and Conjure end a list with its indices, as in [4, 7; int(1..2)].
	if p.accept(";") {
		if !p.accept("int") {
			return v, p.unexpected("a comma between values, or int(...) after ;")
		}
		for p.token != "" && !p.accept(")") {
			p.next()
		}
	}
	if !p.accept("]") {
		return v, p.unexpected("a comma or ]")
	}
	return v, nil
}

func (p *essenceParser) unexpected(want string) error {
	if p.token == "" {
		return errorAt(p.line, "the file ends early; want %s", want)
	}
	return errorAt(p.line, "found %.20q; want %s", p.token, want)
}

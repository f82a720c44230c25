package suite

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// readOutput finds the counts in what a process printed, and the nodes if it
// printed those too.
func (p *problem) readOutput(stdout, stderr string) (outcome, error) {
	if p.Puzzles > 0 {
		return readPuzzleLines(strings.ReplaceAll(stdout, "+", ""), stderr, p.Puzzles), nil
	}
	for _, text := range []string{stdout, stderr} {
		if count, form := find(text, countForms(), 0); count != "" {
			return outcome{counts: []byte(count), nodes: findNodes(stderr+"\n"+stdout, form)}, nil
		}
	}
	return outcome{}, fmt.Errorf(`found no count in output that ends %.200q; want "count=N", "N solutions" or a number alone on a line`,
		lastLine(stderr+"\n"+stdout))
}

// readPuzzleLines takes a count for each puzzle. Each line may have the nodes
// after the count, or else stderr may have their total.
func readPuzzleLines(stdout, stderr string, puzzles int) outcome {
	plain := outcome{counts: []byte(stdout), nodes: findNodes(stderr, 0)}
	var out outcome
	for line := range strings.Lines(strings.TrimSpace(stdout)) {
		fields := strings.Fields(line)
		if len(fields) != 2 {
			return plain
		}
		nodes, err := strconv.ParseUint(fields[1], 10, 64)
		if err != nil {
			return plain
		}
		out.addPuzzleNodes(nodes)
		out.counts = fmt.Appendln(out.counts, fields[0])
	}
	if len(out.puzzleNodes) != puzzles {
		return plain
	}
	return out
}

// The ways to write a count and the nodes, which match each other by position.
// Taking any number that fits would let a wrong count pass beside a right n.
var (
	countForms = forms(
		`(?i)\b(?:count|solutions|total)"? *[=:][ "]*(\d+)(?:$|[^\d.]|\.\D)`,
		`(?i)(?:^|\s)(\d+) solutions?\b`,
		`(?i)\bcount (\d+)\b`,
		`(?m)^[ \t]*(\d+)[ \t\r]*$`,
	)
	nodesForms = forms(
		`(?i)\bnodes"? *[=:][ "]*(\d+)(?:$|[^\d.,]|[.,]\D)`,
		`(?i)(?:^|\s)(\d+) (?:search )?nodes?(?:$|[^\w/=:])`,
		`(?i)\bnodes +(\d+)(?:$|[^\d.,]|[.,]\D)`,
	)
)

// forms puts off compiling, which every start of qtally would pay for.
func forms(patterns ...string) func() []*regexp.Regexp {
	return sync.OnceValue(func() (compiled []*regexp.Regexp) {
		for _, pattern := range patterns {
			compiled = append(compiled, regexp.MustCompile(pattern))
		}
		return compiled
	})
}

// find tries each form, starting with the given one, and returns the last
// number that the first to match finds.
func find(text string, forms []*regexp.Regexp, first int) (number string, form int) {
	for i := range forms {
		form = (first + i) % len(forms)
		if found := forms[form].FindAllStringSubmatch(text, -1); found != nil {
			return found[len(found)-1][1], form
		}
	}
	return "", 0
}

// findNodes prefers the form of the count, since "count 2 nodes 3" means 3
// nodes and "2 solutions 3 nodes 4 ms" does too. It returns 0 if it finds none.
func findNodes(text string, countForm int) uint64 {
	number, _ := find(text, nodesForms(), countForm)
	nodes, _ := strconv.ParseUint(number, 10, 64)
	return nodes
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndexByte(text, '\n')+1:]
}

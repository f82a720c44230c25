package suite

import (
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/qtally/qtally/bench/internal/record"
)

// The placeholders of a command. The first three say which kind it solves.
const (
	sizeMark   = "{n}"
	sudokuMark = "{sudoku}"
	coverMark  = "{cover}"
	limitMark  = "{limit}"
)

// A peer is an outside program, and the problems it is given.
type peer struct {
	name     string
	kind     string
	patterns []string // none for all of the kind
	command  *command
}

func (p peer) takes(problem *problem) bool {
	return problem.Kind() == p.kind && (p.patterns == nil || slices.ContainsFunc(p.patterns, problem.matches))
}

func ownArguments(kind string) []string {
	switch kind {
	case record.Queens:
		return []string{kind, sizeMark}
	case record.Sudoku:
		return []string{kind, sudokuMark, "--limit", limitMark}
	}
	return []string{kind, coverMark}
}

func parsePeers(specs []string, problems []*problem) ([]peer, error) {
	var peers []peer
	for _, spec := range specs {
		p, err := parsePeer(spec)
		switch {
		case err != nil:
		case !slices.ContainsFunc(problems, p.takes):
			err = errors.New("it is for none of the problems of this run")
		case slices.ContainsFunc(peers, func(other peer) bool { return other.name == p.name && other.kind == p.kind }):
			err = errors.New("the name is taken")
		}
		if err != nil {
			return nil, fmt.Errorf("peer %q: %w", spec, err)
		}
		peers = append(peers, p)
	}
	return peers, nil
}

// parsePeer reads NAME=COMMAND or NAME@PATTERN,...=COMMAND.
func parsePeer(spec string) (p peer, err error) {
	head, text, ok := strings.Cut(spec, "=")
	name, patterns, narrowed := strings.Cut(head, "@")
	if !ok || !regexp.MustCompile(`^\w[\w.+-]*$`).MatchString(name) {
		return p, errors.New("want NAME=COMMAND, with a name of letters, digits and . _ + -")
	}
	if name == record.Self {
		return p, errors.New("the name is taken")
	}
	p.name = name
	if narrowed {
		p.patterns = strings.Split(patterns, ",")
	}
	kinds := 0
	for mark, kind := range map[string]string{sizeMark: record.Queens, sudokuMark: record.Sudoku, coverMark: record.Cover} {
		if strings.Contains(text, mark) {
			p.kind = kind
			kinds++
		}
	}
	if kinds != 1 {
		return p, fmt.Errorf("the command needs exactly one of %s (a board size), %s (a file of puzzles) and %s (an exact-cover file)",
			sizeMark, sudokuMark, coverMark)
	}
	p.command, err = parseCommand(text)
	return p, err
}

// parseCommand splits words as a shell would, and knows two redirections. A
// real shell would add its own start to every sample.
func parseCommand(text string) (*command, error) {
	words, err := shellquote.Split(text)
	if err != nil {
		return nil, err
	}
	c := &command{text: text}
	for len(words) > 0 {
		word := words[0]
		words = words[1:]
		if (word == "<" || word == ">") && len(words) > 0 {
			word, words = word+words[0], words[1:]
		}
		switch {
		case word == "<"+sudokuMark || word == "<"+coverMark:
			c.readsStdin = true
		case word == ">/dev/null":
			c.dropsStdout = true
		case strings.IndexAny(word, "<>|;&") == 0 || strings.HasPrefix(word, "2>"):
			return nil, fmt.Errorf("%q needs a shell; write sh -c '...', or use only < %s, < %s and > /dev/null", word, sudokuMark, coverMark)
		default:
			c.words = append(c.words, word)
		}
	}
	if len(c.words) == 0 {
		return nil, errors.New("the command has no program")
	}
	_, err = exec.LookPath(c.words[0])
	return c, err
}

package bench

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/qtally/qtally/bench/internal/record"
)

// The placeholders of a command. All but the last say which problems it takes.
const (
	sizeMark   = "{n}"
	boardMark  = "{board}"
	sudokuMark = "{sudoku}"
	coverMark  = "{cover}"
	limitMark  = "{limit}"
)

// A peer is an outside program, and the problems it is given.
type peer struct {
	name     string
	mark     string
	patterns []string // none for all that have the mark
	named    []string // those patterns and the run's, among which a problem may be named in full
	command  *command
}

func (p peer) takes(problem *problem) bool {
	if problem.onRequest && !slices.Contains(p.named, problem.Name) {
		return false
	}
	return problem.mark == p.mark && (p.patterns == nil || record.MatchesAny(p.patterns, problem.Name))
}

// clashes reports whether two peers would give one case two commands. A program
// may have another command for other problems.
func (p peer) clashes(other peer, problems []*problem) bool {
	both := func(problem *problem) bool { return p.takes(problem) && other.takes(problem) }
	return p.name == other.name && slices.ContainsFunc(problems, both)
}

// ownArguments has the arguments of qtally's own command, by the problem's mark.
var ownArguments = map[string][]string{
	sizeMark:   {record.Queens, sizeMark},
	boardMark:  {record.Queens, "--board", boardMark},
	sudokuMark: {record.Sudoku, sudokuMark},
	coverMark:  {record.Cover, coverMark},
}

// The names of peers and heuristics go into the names of Go benchmarks.
const nameRule = "a name of letters, digits and . _ + -"

var errNameTaken = errors.New("the name is taken")

func isName(text string) bool { return regexp.MustCompile(`^\w[\w.+-]*$`).MatchString(text) }

func (o *Options) parsePeers(problems []*problem) ([]peer, error) {
	var peers []peer
	for _, spec := range o.Peers {
		p, err := parsePeer(spec)
		p.named = slices.Concat(p.patterns, o.Problems)
		switch {
		case err != nil:
		case !slices.ContainsFunc(problems, p.takes):
			err = errors.New("it is for none of the problems of this run")
		case slices.ContainsFunc(peers, func(other peer) bool { return p.clashes(other, problems) }):
			err = errNameTaken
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
	if !ok || !isName(name) {
		return p, errors.New("want NAME=COMMAND, with " + nameRule)
	}
	if name == record.Self {
		return p, errNameTaken
	}
	p.name = name
	if narrowed {
		p.patterns = strings.Split(patterns, ",")
	}
	marks := slices.DeleteFunc(slices.Collect(maps.Keys(ownArguments)), func(mark string) bool { return !strings.Contains(text, mark) })
	if len(marks) != 1 {
		return p, fmt.Errorf("the command needs exactly one of %s (a board size), %s (a board file), %s (a file of puzzles) and %s (an exact-cover file)",
			sizeMark, boardMark, sudokuMark, coverMark)
	}
	p.mark = marks[0]
	p.command, err = parseCommand(text)
	return p, err
}

// parseCommand splits words as a shell would, and knows two redirections. A
// real shell would add its own start to every sample.
func parseCommand(text string) (*command, error) {
	words, err := splitWords(text, runtime.GOOS)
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
		case word == "<"+boardMark || word == "<"+sudokuMark || word == "<"+coverMark:
			c.readsStdin = true
		case word == ">/dev/null" || strings.EqualFold(word, ">"+os.DevNull):
			c.dropsStdout = true
		case strings.IndexAny(word, "<>|;&") == 0 || strings.HasPrefix(word, "2>"):
			return nil, fmt.Errorf("%q needs a shell; write sh -c '...', or use only < %s, < %s, < %s and > /dev/null",
				word, boardMark, sudokuMark, coverMark)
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

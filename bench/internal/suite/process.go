package suite

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// A command is a program with its arguments, placeholders and all.
type command struct {
	text        string
	words       []string
	readsStdin  bool
	dropsStdout bool
}

// A cost is what some runs took. Only processes have their CPU time told apart.
type cost struct{ wall, cpu time.Duration }

// tailSize is how much output is searched for a count.
const tailSize = 64 << 10

// run times the command on a problem, and checks its answer. Its streams are
// files in dir, since draining a pipe would take a core from it.
func (c *command) run(ctx context.Context, p *problem, dir string) (cost, error) {
	var files [3]*os.File
	for i, name := range []string{"input", "stdout", "stderr"} {
		file, err := os.Create(filepath.Join(dir, name))
		if err != nil {
			return cost{}, err
		}
		defer file.Close()
		files[i] = file
	}
	input, stdout, stderr := files[0], files[1], files[2]
	if err := os.WriteFile(input.Name(), p.file, 0o600); err != nil {
		return cost{}, err
	}

	fill := strings.NewReplacer(sizeMark, fmt.Sprint(p.N), limitMark, fmt.Sprint(p.Limit), sudokuMark, input.Name(), coverMark, input.Name())
	cmd := exec.CommandContext(ctx, c.words[0])
	for _, word := range c.words[1:] {
		cmd.Args = append(cmd.Args, fill.Replace(word))
	}
	cmd.Stderr = stderr
	if c.readsStdin {
		cmd.Stdin = input
	}
	if !c.dropsStdout {
		cmd.Stdout = stdout
	}
	cancelWithChildren(cmd)

	start := time.Now()
	runErr := cmd.Run()
	wall := time.Since(start)

	out, outErr := tail(stdout, tailSize+2*len(p.want))
	notes, notesErr := tail(stderr, tailSize)
	if err := errors.Join(outErr, notesErr); err != nil {
		return cost{}, err
	}
	// A right answer outweighs an exit status: Knuth's programs set none.
	fault, state := p.checkOutput(out, notes), cmd.ProcessState
	if runErr != nil && (fault != nil || state == nil || !state.Exited()) {
		return cost{}, errors.Join(fmt.Errorf("%w after printing %.200q", runErr, lastLine(out+"\n"+notes)), fault)
	}
	return cost{wall, state.UserTime() + state.SystemTime()}, fault
}

func tail(file *os.File, size int) (string, error) {
	end, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.NewSectionReader(file, max(0, end-int64(size)), int64(size)))
	return string(text), err
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndexByte(text, '\n')+1:]
}

func (p *problem) checkOutput(stdout, stderr string) error {
	if p.Puzzles > 0 {
		return p.check(bytes.ReplaceAll([]byte(stdout), []byte("+"), nil))
	}
	for _, text := range []string{stdout, stderr} {
		if count := findCount(text); count != "" {
			return p.check([]byte(count))
		}
	}
	return fmt.Errorf(`found no count in output that ends %.200q; want "count=N", "N solutions" or a number alone on a line`,
		lastLine(stderr+"\n"+stdout))
}

// findCount returns the last number that the text calls a count, or else the
// last that has a line to itself. Taking any number that fits would let a
// wrong answer pass beside a right n.
func findCount(text string) string {
	for _, form := range []string{
		`(?i)\b(?:count|solutions|total)"? *[=:][ "]*(\d+)(?:$|[^\d.]|\.\D)`,
		`(?i)(?:^|\s)(\d+) solutions?\b`,
		`(?i)\bcount (\d+)\b`,
		`(?m)^[ \t]*(\d+)[ \t\r]*$`,
	} {
		if found := regexp.MustCompile(form).FindAllStringSubmatch(text, -1); found != nil {
			return found[len(found)-1][1]
		}
	}
	return ""
}

package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/qtally/qtally/parallel/clock"
)

// A command is a program with its arguments, placeholders and all.
type command struct {
	text        string
	words       []string
	readsStdin  bool
	dropsStdout bool
	dir         string // for its input and output, once the run has begun
}

// So much output is searched for the counts: tailSize, and lineSize for each puzzle.
const (
	tailSize = 64 << 10
	lineSize = 48
)

// run times the command on a problem, and checks its answer. Its streams are
// files, since draining a pipe would take a core from it.
func (c *command) run(ctx context.Context, p *problem) (outcome, cost, error) {
	var files [3]*os.File
	for i, name := range []string{"input", "stdout", "stderr"} {
		file, err := os.Create(filepath.Join(c.dir, name))
		if err != nil {
			return outcome{}, cost{}, err
		}
		defer file.Close()
		files[i] = file
	}
	input, stdout, stderr := files[0], files[1], files[2]
	if err := os.WriteFile(input.Name(), p.file, 0o600); err != nil {
		return outcome{}, cost{}, err
	}

	// A peer needs no special case for a full count: it gets a limit that none reaches.
	limit := cmp.Or(p.Limit, math.MaxInt64)
	// For an open board the mark is the size, which comes first and so wins.
	fill := strings.NewReplacer(sizeMark, fmt.Sprint(p.N), limitMark, fmt.Sprint(limit), p.mark, input.Name())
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

	start := clock.Now()
	runErr := cmd.Run()
	wall := clock.Since(start)

	printed, printedErr := tail(stdout, tailSize+lineSize*p.Puzzles)
	notes, notesErr := tail(stderr, tailSize)
	if err := errors.Join(printedErr, notesErr); err != nil {
		return outcome{}, cost{}, err
	}
	out, fault := p.readOutput(printed, notes)
	if fault == nil {
		fault = p.check(out.counts)
	}
	// A right answer outweighs an exit status: Knuth's programs set none.
	state := cmd.ProcessState
	if runErr != nil && (fault != nil || state == nil || !state.Exited()) {
		return outcome{}, cost{}, errors.Join(fmt.Errorf("%w after printing %.200q", runErr, lastLine(printed+"\n"+notes)), fault)
	}
	return out, cost{wall, state.UserTime() + state.SystemTime()}, fault
}

func tail(file *os.File, size int) (string, error) {
	end, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.NewSectionReader(file, max(0, end-int64(size)), int64(size)))
	return string(text), err
}

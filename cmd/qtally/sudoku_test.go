package main

import (
	"bufio"
	"context"
	"fmt"
	"os/exec"
	"testing"
	"time"
)

func TestSudokuAnswersEachLineOfAPipeBeforeTheNext(t *testing.T) {
	// Killing a command that waits for more input makes its answer fail.
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "qtally", "sudoku", "-")
	stdin, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	answers := bufio.NewScanner(stdout)
	for _, known := range []knownSudoku{
		{"2....1...37...8..6.8.7.......5.8...7......4....94....8.6.5.9.2.5...4..81.......64", "1"},
		{"2....1...37", "error"},
		{"7.9....3.3.5....4..2..........6..5.......7...6...2.3.7..7.9..8..5.2..6...138.....", "22"},
	} {
		fmt.Fprintln(stdin, known.puzzle)
		if answers.Scan(); answers.Text() != known.count {
			t.Errorf("%s: answered %q, want %s", known.puzzle, answers.Text(), known.count)
		}
	}
	stdin.Close()
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("ended with %v, want exit status 1", err)
	}
}

package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/cmd/internal/console"
	"github.com/qtally/qtally/parallel"
)

// runCommand runs a program that is one counting command.
func runCommand(t *testing.T, args string, run func(*App, *cobra.Command, *CountFlags) error) (status int, stderr string) {
	var notes strings.Builder
	app := &App{name: "prog", Console: console.New(io.Discard, &notes, func(err error) { t.Error(err) })}
	var flags CountFlags
	root := &cobra.Command{Use: "prog", RunE: func(cmd *cobra.Command, _ []string) error { return run(app, cmd, &flags) }}
	flags.Register(root, []string{"auto"})
	root.SetArgs(strings.Fields(args))
	return app.run(t.Context(), root), notes.String()
}

func TestHowACommandEnds(t *testing.T) {
	tests := []struct {
		run    func() error
		status int
		stderr string
	}{
		{func() error { return Usage(nil) }, 0, ""},
		{func() error { return fmt.Errorf("wrapped: %w", console.ErrClosed) }, 0, ""},
		{func() error { return errors.New("bad data") }, 1, "prog: bad data\n"},
		{func() error { panic("a bug") }, 1, "prog: internal error: a bug\n"},
		{func() error { return Usage(errors.New("bad size")) }, 2, "prog: bad size\nSee 'prog --help'\n"},
	}
	for _, test := range tests {
		status, stderr := runCommand(t, "", func(*App, *cobra.Command, *CountFlags) error { return test.run() })
		if status != test.status || stderr != test.stderr {
			t.Errorf("status %d, stderr %q; want %d, %q", status, stderr, test.status, test.stderr)
		}
	}
}

func TestMemoryFlagSetsTheRuntimeLimit(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	tests := []struct {
		args         string
		before, want int64
	}{
		{"", math.MaxInt64, parallel.DefaultMemory() - programMemory},
		{"--memory 64MiB", math.MaxInt64, 64<<20 - programMemory},
		{"--memory 1.5gb", math.MaxInt64, 1.5e9 - programMemory},
		{"--memory 2GiB", 100 << 20, 100 << 20},
	}
	for _, test := range tests {
		debug.SetMemoryLimit(test.before)
		_, stderr := runCommand(t, test.args, func(app *App, cmd *cobra.Command, flags *CountFlags) error {
			_, err := app.Start(cmd, flags)
			return err
		})
		if got := debug.SetMemoryLimit(-1); got != test.want {
			t.Errorf("%q: limit %d, stderr %q; want %d", test.args, got, stderr, test.want)
		}
	}
}

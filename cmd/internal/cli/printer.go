package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime/debug"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/cmd/internal/progress"
)

const (
	minMemory     = 12 << 20 // what the process takes without any tables
	programMemory = 6 << 20  // code and constants, which Go's limit leaves out
)

// A Printer prints the results of a counting command as its flags ask.
type Printer struct {
	*App
	Progress *progress.Line // nil if none is wanted

	json, stats bool
}

// Start puts the time and memory limits into force for the rest of the
// process, and returns the command's printer.
func (a *App) Start(cmd *cobra.Command, flags *CountFlags) (*Printer, error) {
	memory := cmp.Or(flags.Memory, math.MaxInt64)
	if memory < minMemory {
		return nil, fmt.Errorf("--memory %s is too little: the process needs at least %s",
			humanize.IBytes(uint64(memory)), humanize.IBytes(minMemory))
	}
	// A lower GOMEMLIMIT stands. With too little, the collector would never rest.
	forGo := memory - min(programMemory, memory/3)
	debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), forGo))

	if flags.timeout > 0 {
		// An estimate plans by the deadline, and then gives what its samples show.
		cause := timeoutError(flags.timeout)
		ctx, cancel := context.WithTimeoutCause(cmd.Context(), flags.timeout, cause)
		cmd.SetContext(ctx)
		context.AfterFunc(ctx, func() {
			a.stop(context.Cause(ctx))
			cancel()
		})
	}
	p := &Printer{App: a, json: flags.JSON, stats: flags.stats}
	if flags.progress || a.Console.Terminal() && !cmd.Flags().Changed("progress") {
		p.Progress = progress.New(a.Console)
	}
	return p, nil
}

type timeoutError time.Duration

func (e timeoutError) Error() string {
	return fmt.Sprintf("timeout: not finished after %v", time.Duration(e))
}

func (timeoutError) Unwrap() error { return context.DeadlineExceeded }

// Print writes a result as [output.Write] does, and its statistics if it has any.
func (p *Printer) Print(label string, result output.Result) error {
	if err := output.Write(p.Console, label, result, p.json); err != nil {
		return err
	}
	if measured, ok := result.(interface{ Stats() string }); ok {
		p.Stats(label, measured.Stats())
	}
	return nil
}

// Stats writes a line of statistics, if they are wanted.
func (p *Printer) Stats(label, line string) {
	if p.stats {
		p.Console.Note(output.Labelled(label, line))
	}
}

// Explain tells of an obstacle to any solution, unless it is empty.
func (p *Printer) Explain(label, obstacle string) {
	if obstacle != "" {
		p.Warn(output.Labelled(label, "no solution: "+obstacle))
	}
}

// WantsStats reports whether statistics are worth gathering.
func (p *Printer) WantsStats() bool { return p.stats }

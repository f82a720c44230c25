package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/qtally/qtally/bench/stress"
	"github.com/qtally/qtally/bench/words"
	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/cmd/internal/output"
)

func stressSummary(r *stress.Report) string {
	var text strings.Builder
	verdict := "no mismatch"
	switch {
	case r.Mismatch != nil:
		verdict = "then a mismatch"
	case r.Overrun != nil:
		verdict = "then an overrun"
	case r.Outcome == stress.Failed:
		verdict = "then a failure"
	}
	run := output.Run{Algo: r.Algorithm, Kernel: r.Kernel, Threads: r.Threads, Seconds: r.Seconds}
	fmt.Fprintf(&text, "%s of %s %s; %.0f a second, %s\n", output.Plural(fmt.Sprint(r.Trials), "trial"),
		output.Plural(r.Puzzles, "puzzle"), run.Stats(), float64(r.Trials)/r.Seconds, verdict)
	l := r.Latency
	fmt.Fprintf(&text, "latency: p50 %s, p90 %s, p99 %s, p99.9 %s, max %s\n",
		words.Duration(l.P50), words.Duration(l.P90), words.Duration(l.P99), words.Duration(l.P999), words.Duration(l.Max))
	fmt.Fprintf(&text, "started %s on %s, build %s\n", r.Started.Format(time.RFC3339), r.Processor, r.Build)
	for i, w := range r.Workers {
		name, remark := fmt.Sprintf("worker %d", i), ", not pinned"
		if w.CPU != nil {
			name, remark = fmt.Sprintf("CPU %d", *w.CPU), ""
		}
		if w.Slow {
			remark = ", slow"
		}
		fmt.Fprintf(&text, "%s: %.0f a second, mismatches %d%s\n", name, w.PerSecond, w.Mismatches, remark)
	}
	text.WriteString("slowest:\n")
	for _, slow := range r.Slowest {
		fmt.Fprintf(&text, "%10s  %s  --seed %d --replay %d\n", words.Duration(slow.Seconds), slow.Puzzle, r.Seed, slow.Number)
	}
	return text.String()
}

func stressWarnings(r *stress.Report, isReplay bool) (warnings []string) {
	if r.Outcome == stress.Passed && r.PuzzlesUsed < r.Puzzles && !isReplay {
		warnings = append(warnings, fmt.Sprintf(
			"the run used the first %d of %d puzzles; a longer --duration takes in more, up to 100000", r.PuzzlesUsed, r.Puzzles))
	}
	for _, w := range r.Workers {
		if w.Slow {
			warnings = append(warnings, fmt.Sprintf("CPU %d was much slower than the others. It may be throttled, "+
				"a smaller kind of core, or busy with another program; try it alone with --cpus %[1]d", *w.CPU))
		}
	}
	return warnings
}

// overrunAdvice says how to tell a hard puzzle from a bad machine. There are no
// records if the puzzles were generated.
func overrunAdvice(r *stress.Report, records []sudoku.Record) string {
	o := r.Overrun
	puzzle := "The puzzle"
	if len(records) != 0 {
		puzzle += " (" + whereIs(&records[o.Index]) + ")"
	}
	remedy := "raise --timeout-each, or leave the puzzle out"
	if o.Trial == 0 {
		return fmt.Sprintf("%s may just be too hard: %s.", puzzle, remedy)
	}
	if r.Algorithm != sudoku.Auto.String() {
		remedy = "use --algo auto, " + remedy
	}
	return fmt.Sprintf("%s may just be hard. Run again with --seed %d --replay %d: if that overruns too, and on other CPUs, %s. "+
		"If not, the machine stalled.", puzzle, o.Seed, o.Trial, remedy)
}

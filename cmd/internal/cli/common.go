package cli

import (
	"cmp"
	"math"
	"time"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/parallel"
)

const maxThreads = 1 << 16

// EngineFlags choose the code that runs, and how its results are printed.
type EngineFlags struct {
	Threads int    // 0 for the default
	Algo    string // one of the names given to Register
	Kernel  kernel.Level
	JSON    bool
}

// Register adds the flags to a command. The first algorithm is the default.
func (f *EngineFlags) Register(cmd *cobra.Command, algorithms []string) {
	flags := cmd.Flags()
	flags.Var(Value(&f.Threads, Between(1, maxThreads)), "threads", "run at most `T` threads (default GOMAXPROCS)")
	ChoiceVar(cmd, &f.Algo, "algo", "the algorithm's `NAME`", algorithms...)
	flags.Var(Value(&f.Kernel, parseKernel), "kernel", "the kernel's `NAME`, as 'qtally cpu' lists them (default auto)")
	complete(cmd, "kernel", Names(append(kernel.Supported(), kernel.Auto)))
	JSONVar(cmd, &f.JSON)
}

// JSONVar adds --json to a command.
func JSONVar(cmd *cobra.Command, target *bool) {
	cmd.Flags().BoolVar(target, "json", false, "print each result as a line of JSON")
}

func parseKernel(name string) (kernel.Level, error) {
	level, err := kernel.Parse(name)
	if err == nil {
		_, err = level.Resolve()
	}
	return level, err
}

// CountFlags are the flags of every counting command. [App.Start] applies them.
type CountFlags struct {
	EngineFlags
	Memory int64 // bytes, for the whole process; 0 if the command has no --memory

	stats, progress bool
	timeout         time.Duration
}

// Register adds the flags to a command. The first algorithm is the default.
func (f *CountFlags) Register(cmd *cobra.Command, algorithms []string) {
	f.EngineFlags.Register(cmd, algorithms)
	f.Memory = parallel.DefaultMemory()
	flags := cmd.Flags()
	flags.Var(Value(&f.Memory, parseMemory), "memory", "keep the whole process within `SIZE` (default 256MiB a core and at least 1GiB, or less under a cgroup's limit or GOMEMLIMIT)")
	flags.Var(Value(&f.timeout, Duration), "timeout", "give up after the time `D`, such as 30s or 2h")
	flags.BoolVar(&f.stats, "stats", false, "print the time, algorithm, kernel and threads on stderr")
	flags.BoolVar(&f.progress, "progress", false, "show progress even if stderr is not a terminal")
}

// RegisterOnly adds just the named flags to a command.
func (f *CountFlags) RegisterOnly(cmd *cobra.Command, algorithms []string, names ...string) {
	var all cobra.Command
	f.Register(&all, algorithms)
	for _, name := range names {
		cmd.Flags().AddFlag(all.Flags().Lookup(name))
	}
}

// RegisterBasic adds the flags of a command that has no choice of engine.
func (f *CountFlags) RegisterBasic(cmd *cobra.Command) {
	f.RegisterOnly(cmd, []string{"auto"}, "threads", "json", "timeout", "progress")
	f.Memory = 0
}

// SearchFlags say what to find instead of the whole count.
type SearchFlags struct {
	First, List, Estimate bool
	Limit                 uint64 // 0 for none
	Samples               int    // 0 for the default
	Seed                  uint64
}

// Register adds the flags to a command.
func (f *SearchFlags) Register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.First, "first", false, `print the first solution, or "none"`)
	flags.BoolVar(&f.List, "list", false, "print every solution")
	flags.Var(Value(&f.Limit, Between[uint64](1, math.MaxUint64)), "limit", "stop at `K` solutions; a count that gets there ends in +")
	flags.BoolVar(&f.Estimate, "estimate", false, "predict the count and the run time, with 95% intervals")
	flags.Var(Value(&f.Samples, Between(2, math.MaxInt)), "samples", "estimate from `K` samples (default what fits in 3 s, at least 8)")
	flags.Var(Value(&f.Seed, Between[uint64](0, math.MaxUint64)), "seed", "draw the samples from the seed `S` (default 0)")
}

// Check refuses flags that contradict each other or would have no effect.
func (f *SearchFlags) Check(cmd *cobra.Command) error {
	return cmp.Or(
		Excludes(cmd, "first", "list", "estimate", "limit"),
		Excludes(cmd, "estimate", "list", "limit"),
		Needs(cmd, "samples", "estimate"),
		Needs(cmd, "seed", "estimate"),
	)
}

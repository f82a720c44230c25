package suite

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/dlx"
)

const (
	defaultTimeout = 10 * time.Second
	maxRounds      = 1000
)

// A Config has the fields of bench.Options, which explains them.
type Config struct {
	Suite       string
	Problems    []string
	Algorithms  []string
	Kernels     []kernel.Level
	Threads     []int
	Data        []Data
	Limit       uint64
	Peers       []string
	Executable  string
	Rounds      int
	Seed        uint64
	TimeoutEach time.Duration
	Label       string
	Progress    func(step string)
}

// Data is a file of the user's.
type Data struct {
	Name string
	Text []byte
}

// resolve fills in the defaults, and refuses what is out of range.
func (c *Config) resolve() (scale, error) {
	c.Suite = cmp.Or(c.Suite, Quick)
	s, ok := scaleOf(c.Suite)
	c.Rounds, c.Limit, c.TimeoutEach = cmp.Or(c.Rounds, s.rounds), cmp.Or(c.Limit, proofLimit), cmp.Or(c.TimeoutEach, defaultTimeout)
	if c.Progress == nil {
		c.Progress = func(string) {}
	}
	switch {
	case !ok:
		return s, fmt.Errorf("unknown suite %q; choose from %s, %s", c.Suite, Quick, Full)
	case c.Rounds < record.MinRounds || c.Rounds > maxRounds:
		return s, fmt.Errorf("cannot run %d rounds: want from %d, which a 95%% interval needs, to %d", c.Rounds, record.MinRounds, maxRounds)
	case c.TimeoutEach < 0:
		return s, fmt.Errorf("the time limit %v is below zero", c.TimeoutEach)
	case len(c.Threads) > 0 && slices.Min(c.Threads) < 1:
		return s, fmt.Errorf("cannot run %d threads: want at least 1", slices.Min(c.Threads))
	}
	for _, level := range c.Kernels {
		if _, err := level.Resolve(); err != nil {
			return s, err
		}
	}
	known := slices.Concat(algorithms(record.Queens), algorithms(record.Sudoku), algorithms(record.Cover))
	for _, algo := range c.Algorithms {
		if !slices.Contains(known, algo) {
			slices.Sort(known)
			return s, fmt.Errorf("unknown algorithm %q; choose from %s", algo, strings.Join(slices.Compact(known), ", "))
		}
	}
	return s, nil
}

func algorithms(kind string) []string {
	switch kind {
	case record.Queens:
		return names(queens.Algorithms())
	case record.Sudoku:
		return names(sudoku.Algorithms())
	}
	return append(names(dlx.Algorithms()), plainMRV, plainFirst)
}

func names[T fmt.Stringer](values []T) (list []string) {
	for _, value := range values {
		list = append(list, value.String())
	}
	return list
}

// invocation returns the command that repeats the run, with the defaults filled
// in. It leaves out the folders of files, which would say more than they help.
func (c *Config) invocation() string {
	words := []string{
		record.Self, "bench", "--suite", c.Suite, "--rounds", fmt.Sprint(c.Rounds),
		"--seed", fmt.Sprint(c.Seed), "--timeout-each", c.TimeoutEach.String(),
	}
	add := func(flag string, values ...string) {
		for _, value := range values {
			words = append(words, flag, value)
		}
	}
	add("--problem", c.Problems...)
	add("--algo", c.Algorithms...)
	add("--kernel", names(c.Kernels)...)
	for _, threads := range c.Threads {
		add("--threads", fmt.Sprint(threads))
	}
	for _, data := range c.Data {
		add("--data", filepath.Base(data.Name))
	}
	if len(c.Data) > 0 {
		add("--limit", fmt.Sprint(c.Limit))
	}
	add("--peer", c.Peers...)
	if c.Label != "" {
		add("--label", c.Label)
	}
	return shellquote.Join(words...)
}

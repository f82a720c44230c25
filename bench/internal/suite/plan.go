package suite

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/qtally/qtally/bench/internal/record"
)

// A Plan is a benchmark that is ready to run, once.
type Plan struct {
	config    Config
	minSample time.Duration
	problems  []*problem
	trials    []*trial
}

// A trial is a case that is being measured.
type trial struct {
	record.Case
	problem *problem
	command *command // nil for a call of the library
}

// NewPlan chooses the cases. It runs nothing, and its errors are all faults of
// the configuration.
func NewPlan(config Config) (*Plan, error) {
	s, err := config.resolve()
	if err != nil {
		return nil, err
	}
	plan := &Plan{config: config, minSample: s.minSample}
	threads := runtime.GOMAXPROCS(0)
	problems, err := config.choose(s.problems(config.Seed, threads), threads)
	if err != nil {
		return nil, err
	}
	peers, err := parsePeers(config.Peers, problems)
	if err != nil {
		return nil, err
	}
	for _, p := range problems {
		before := len(plan.trials)
		plan.addCalls(p)
		plan.addProcesses(p, peers, threads)
		if len(plan.trials) > before {
			plan.problems = append(plan.problems, p)
		}
	}
	if len(plan.trials) == 0 {
		return nil, errors.New("no case is left: the suite runs none of these algorithms on these problems")
	}
	return plan, nil
}

// choose adds the user's problems to the suite's, and applies the patterns.
func (c *Config) choose(problems []*problem, threads int) ([]*problem, error) {
	has := func(name string) bool {
		return slices.ContainsFunc(problems, func(p *problem) bool { return p.Name == name })
	}
	for _, data := range c.Data {
		p := data.problem(c.Limit)
		if has(p.Name) {
			return nil, fmt.Errorf("%s: there is already a problem named %s; rename the file", data.Name, p.Name)
		}
		p.anyAlgo, p.engines = true, upTo(threads)
		problems = append(problems, p)
	}
	for n := range publishedQueens {
		if p := queensProblem(n); slices.Contains(c.Problems, p.Name) && !has(p.Name) {
			p.anyAlgo, p.engines = true, upTo(threads)
			problems = append(problems, p)
		}
	}
	kinds := []string{record.Queens, record.Sudoku, record.Cover}
	slices.SortStableFunc(problems, func(a, b *problem) int {
		if a.Kind() != b.Kind() {
			return slices.Index(kinds, a.Kind()) - slices.Index(kinds, b.Kind())
		}
		return a.N - b.N
	})
	if len(c.Problems) == 0 {
		return problems, nil
	}
	for _, pattern := range c.Problems {
		if !slices.ContainsFunc(problems, func(p *problem) bool { return p.matches(pattern) }) {
			return nil, fmt.Errorf("no problem matches %q; choose from queens/0 to queens/%d, %s",
				pattern, len(publishedQueens)-1, namesBeyondQueens(problems))
		}
	}
	return slices.DeleteFunc(problems, func(p *problem) bool { return !slices.ContainsFunc(c.Problems, p.matches) }), nil
}

func namesBeyondQueens(problems []*problem) string {
	var list []string
	for _, p := range problems {
		if p.Kind() != record.Queens {
			list = append(list, p.Name)
		}
	}
	return strings.Join(list, ", ")
}

func (d Data) problem(limit uint64) *problem {
	file := strings.TrimSuffix(filepath.Base(strings.ToValidUTF8(d.Name, "?")), ".gz")
	extension := filepath.Ext(file)
	name := strings.TrimSuffix(file, extension)
	if strings.EqualFold(extension, ".dlx") {
		return coverProblem(name, d.Text)
	}
	return givenSudoku(name, d.Text, limit)
}

// matches takes a kind, a name, or a name with the wildcards of a shell.
func (p *problem) matches(pattern string) bool {
	matched, _ := path.Match(pattern, p.Name) // a malformed pattern matches nothing
	return matched || pattern == p.Name || pattern == p.Kind()
}

func (plan *Plan) addCalls(p *problem) {
	c := &plan.config
	for _, engine := range p.engines {
		algos := []string{engine.Algo}
		if len(c.Algorithms) > 0 {
			if p.anyAlgo {
				algos = algorithms(p.Kind())
			}
			algos = slices.DeleteFunc(algos, func(algo string) bool { return !slices.Contains(c.Algorithms, algo) })
		}
		for _, algo := range algos {
			for _, level := range orElse(names(c.Kernels), engine.Kernel) {
				for _, threads := range orElse(c.Threads, engine.Threads) {
					plan.add(p, record.Key{Engine: record.Engine{Algo: algo, Kernel: level, Threads: threads}}, nil)
				}
			}
		}
	}
}

// addProcesses sets qtally's own command beside the peers: like them, it pays
// for starting, reading and printing.
func (plan *Plan) addProcesses(p *problem, peers []peer, most int) {
	peers = slices.DeleteFunc(slices.Clone(peers), func(other peer) bool { return !other.takes(p) })
	if len(peers) > 0 && plan.config.Executable != "" {
		for _, threads := range orElse(plan.config.Threads, 1, most) {
			words := slices.Concat([]string{plan.config.Executable}, ownArguments(p.Kind()), []string{"--threads", strconv.Itoa(threads)})
			engine := record.Engine{Algo: record.Auto, Kernel: record.Auto, Threads: threads}
			plan.add(p, record.Key{Program: record.Self, Engine: engine}, &command{words: words})
		}
	}
	for _, other := range peers {
		plan.add(p, record.Key{Program: other.name}, other.command)
	}
}

func (plan *Plan) add(p *problem, key record.Key, cmd *command) {
	key.Problem = p.Name
	if slices.ContainsFunc(plan.trials, func(t *trial) bool { return t.Key == key }) {
		return
	}
	t := &trial{Case: record.Case{Key: key}, problem: p, command: cmd}
	if cmd != nil {
		t.Command = cmd.text
	}
	plan.trials = append(plan.trials, t)
}

func orElse[T string | int](chosen []T, defaults ...T) []T {
	if len(chosen) > 0 {
		return chosen
	}
	return defaults
}

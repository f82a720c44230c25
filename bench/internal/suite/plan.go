package suite

import (
	"cmp"
	"errors"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/qtally/qtally/bench/internal/record"
)

// A Plan is a benchmark that is ready to run, once.
type Plan struct {
	config      Config
	minSample   time.Duration
	problems    []*problem
	trials      []*trial
	projections []record.Projection
	fromData    [][]*problem // for each file, whether they are kept or not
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
	problems, err := plan.choose(s.problems(config.Seed, threads), threads)
	if err != nil {
		return nil, err
	}
	peers, peersErr := parsePeers(config.Peers, problems)
	if err := cmp.Or(peersErr, config.checkHeuristics(problems)); err != nil {
		return nil, err
	}
	for _, p := range problems {
		before := len(plan.trials)
		plan.addCalls(p)
		plan.addHeuristics(p)
		plan.addProcesses(p, peers, threads)
		if len(plan.trials) > before {
			plan.problems = append(plan.problems, p)
		}
	}
	plan.addProjections(config.projectedBoards(s))
	if len(plan.trials)+len(plan.projections) == 0 {
		return nil, errors.New("no case is left: the suite runs none of these algorithms on these problems")
	}
	return plan, nil
}

func (plan *Plan) addCalls(p *problem) {
	c := &plan.config
	for _, engine := range p.engines {
		algos := []string{engine.Algo}
		if len(c.Algorithms) > 0 {
			if p.anyAlgo != nil {
				algos = slices.Clone(p.anyAlgo)
			}
			algos = slices.DeleteFunc(algos, func(algo string) bool { return !slices.Contains(c.Algorithms, algo) })
		}
		for _, algo := range algos {
			for _, level := range orElse(names(c.Kernels), engine.Kernel) {
				for _, threads := range orElse(c.Threads, engine.Threads) {
					plan.add(p, record.Key{Engine: record.Engine{Algo: algo, Kernel: level, Threads: threads}})
				}
			}
		}
	}
}

// addHeuristics sees to it that one of qtally's own algorithms runs as a
// heuristic does, on one thread, to be its base.
func (plan *Plan) addHeuristics(p *problem) {
	for i := range plan.config.Heuristics {
		h := &plan.config.Heuristics[i]
		if !plan.config.wants(h) || !plan.config.gives(h, p) {
			continue
		}
		if !slices.ContainsFunc(plan.trials, func(t *trial) bool { return t.problem == p && t.Basic() }) {
			plan.add(p, record.Key{Engine: alone(record.Auto)[0]})
		}
		t := plan.add(p, record.Key{Engine: alone(h.Name)[0]})
		t.heuristic, t.Custom = h, true
	}
}

// addProcesses sets qtally's own command beside the peers: like them, it pays
// for starting, reading and printing.
func (plan *Plan) addProcesses(p *problem, peers []peer, most int) {
	peers = slices.DeleteFunc(slices.Clone(peers), func(other peer) bool { return !other.takes(p) })
	if len(peers) > 0 && plan.config.Executable != "" {
		for _, threads := range orElse(plan.config.Threads, 1, most) {
			words := slices.Concat([]string{plan.config.Executable}, ownArguments[p.mark], []string{"--threads", strconv.Itoa(threads)})
			engine := record.Engine{Algo: record.Auto, Kernel: record.Auto, Threads: threads}
			plan.add(p, record.Key{Program: record.Self, Engine: engine}).command = &command{words: words}
		}
	}
	for _, other := range peers {
		t := plan.add(p, record.Key{Program: other.name})
		t.command, t.Command = other.command, other.command.text
	}
}

// add returns the trial of a case, which is new unless the plan has it already.
func (plan *Plan) add(p *problem, key record.Key) *trial {
	key.Problem = p.Name
	if i := slices.IndexFunc(plan.trials, func(t *trial) bool { return t.Key == key }); i >= 0 {
		return plan.trials[i]
	}
	t := &trial{Case: record.Case{Key: key}, problem: p}
	plan.trials = append(plan.trials, t)
	return t
}

func orElse[T string | int](chosen []T, defaults ...T) []T {
	if len(chosen) > 0 {
		return chosen
	}
	return defaults
}

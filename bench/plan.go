package bench

import (
	"errors"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/qtally/qtally/bench/internal/record"
)

// A runPlan is a benchmark that is ready to run, once.
//
// A problem is an input whose counts are settled before any timing. A case is
// one way to solve it: a call of the library, a heuristic of the user's, or a
// whole process. A sample is a few runs of one case in a row. A pair is a
// sample of a case and one of its base, back to back.
//
//	newPlan               chooses the problems and their cases
//	runPlan.run
//	  problem.settle      finds the counts that every run must match
//	  runPlan.warmUp      runs each case once, and sizes its samples
//	  runPlan.runRounds   in each round:
//	    sampleAll           takes one sample of every case, in a new order
//	    takePairs           spends the round's time on the ratios that are still loose
//	  runPlan.project     samples the boards that are too large to count
type runPlan struct {
	opts        Options
	minSample   time.Duration
	problems    []*problem
	peers       []peer
	cases       []*liveCase
	projections []record.Projection
	fromData    [][]*problem // for each file, whether they are kept or not
}

// newPlan chooses the cases. It runs nothing, and its errors are all faults of
// the options.
func newPlan(opts Options) (*runPlan, error) {
	s, err := opts.resolve()
	if err != nil {
		return nil, err
	}
	plan := &runPlan{opts: opts, minSample: s.minSample}
	threads := runtime.GOMAXPROCS(0)
	problems, err := plan.choose(s.problems(opts.Seed, threads), threads)
	if err != nil {
		return nil, err
	}
	plan.peers, err = opts.parsePeers(problems)
	if err != nil {
		return nil, err
	}
	if err := opts.checkHeuristics(problems); err != nil {
		return nil, err
	}
	for _, p := range problems {
		before := len(plan.cases)
		plan.addCalls(p)
		plan.addHeuristics(p)
		plan.addProcesses(p, threads)
		if len(plan.cases) > before {
			plan.problems = append(plan.problems, p)
		}
	}
	plan.addProjections(opts.projectedBoards(s))
	if len(plan.cases)+len(plan.projections) == 0 {
		return nil, errors.New("no case is left: the suite runs none of these algorithms on these problems")
	}
	return plan, nil
}

func (plan *runPlan) addCalls(p *problem) {
	o := &plan.opts
	for _, engine := range p.engines {
		algos := []string{engine.Algo}
		if len(o.Algorithms) > 0 {
			if p.anyAlgo != nil {
				algos = slices.Clone(p.anyAlgo)
			}
			algos = slices.DeleteFunc(algos, func(algo string) bool { return !slices.Contains(o.Algorithms, algo) })
		}
		for _, algo := range algos {
			for _, level := range orElse(names(o.Kernels), engine.Kernel) {
				for _, threads := range orElse(o.Threads, engine.Threads) {
					plan.add(p, record.Key{Engine: record.Engine{Algo: algo, Kernel: level, Threads: threads}})
				}
			}
		}
	}
}

// addHeuristics sees to it that one of qtally's own algorithms runs as a
// heuristic does, on one thread, to be its base.
func (plan *runPlan) addHeuristics(p *problem) {
	for i := range plan.opts.Heuristics {
		h := &plan.opts.Heuristics[i]
		if !plan.opts.wants(h) || !plan.opts.gives(h, p) {
			continue
		}
		if !plan.has(func(c *liveCase) bool { return c.problem == p && c.Basic() }) {
			plan.add(p, record.Key{Engine: alone(record.Auto)[0]})
		}
		c := plan.add(p, record.Key{Engine: alone(h.Name)[0]})
		c.heuristic, c.Custom = h, true
	}
}

// addProcesses sets qtally's own command beside the peers: like them, it pays
// for starting, reading and printing.
func (plan *runPlan) addProcesses(p *problem, most int) {
	peers := slices.DeleteFunc(slices.Clone(plan.peers), func(other peer) bool { return !other.takes(p) })
	if len(peers) > 0 && plan.opts.Executable != "" {
		for _, threads := range orElse(plan.opts.Threads, 1, most) {
			words := slices.Concat([]string{plan.opts.Executable}, ownArguments[p.mark], []string{"--threads", strconv.Itoa(threads)})
			if p.Limit > 0 {
				words = append(words, "--limit", limitMark)
			}
			engine := record.Engine{Algo: record.Auto, Kernel: record.Auto, Threads: threads}
			plan.add(p, record.Key{Program: record.Self, Engine: engine}).command = &command{words: words}
		}
	}
	for _, other := range peers {
		c := plan.add(p, record.Key{Program: other.name})
		c.command, c.Command = other.command, other.command.text
	}
}

// add returns the case of a key, which is new unless the plan has it already.
func (plan *runPlan) add(p *problem, key record.Key) *liveCase {
	key.Problem = p.Name
	if i := slices.IndexFunc(plan.cases, func(c *liveCase) bool { return c.Key == key }); i >= 0 {
		return plan.cases[i]
	}
	c := &liveCase{Case: record.Case{Key: key}, problem: p}
	plan.cases = append(plan.cases, c)
	return c
}

func (plan *runPlan) has(test func(*liveCase) bool) bool {
	return slices.ContainsFunc(plan.cases, test)
}

func orElse[T string | int](chosen []T, defaults ...T) []T {
	if len(chosen) > 0 {
		return chosen
	}
	return defaults
}

package dlx

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/qtally/qtally/parallel"
)

// stepsPlan is defined in docs/ledger.md. Ledgers in use rely on what a step
// means, so any change to that needs a new version, beside the old.
const stepsPlan = "cover-steps/1"

// NewJob returns the count of all solutions as a job that a ledger can keep.
// The options must have no Limit. The job's run takes its own progress, and at
// most the threads of the options.
func NewJob(ctx context.Context, p *Problem, opts Options) (*parallel.Job, error) {
	opts, err := opts.resolve(p)
	if err != nil {
		return nil, err
	}
	// Each shard plans for itself, so the options must have no say in the plan.
	_, e, err := prepare(ctx, p, Options{Algorithm: Links, Threads: 1, Memory: opts.Memory, NoCache: true})
	if err != nil {
		return nil, err
	}
	units, err := newPlan(ctx, e, defaultGrain())
	if err != nil {
		return nil, err
	}
	return newJob(ctx, p, units, parallel.Description{Problem: p.describe(), Plan: stepsPlan, Prefixes: units.prefixes()}, opts)
}

// RestoreJob returns the job that [NewJob] of this or an earlier release described.
func RestoreJob(ctx context.Context, d parallel.Description, opts Options) (*parallel.Job, error) {
	if d.Plan != stepsPlan {
		return nil, fmt.Errorf("unknown plan %q: this release has %s", d.Plan, stepsPlan)
	}
	p, err := describedProblem(d.Problem)
	if err != nil {
		return nil, err
	}
	if opts, err = opts.resolve(p); err != nil {
		return nil, err
	}
	units, err := restorePlan(p, d.Prefixes)
	if err != nil {
		return nil, err
	}
	return newJob(ctx, p, units, d, opts)
}

func newJob(ctx context.Context, p *Problem, units *plan, d parallel.Description, opts Options) (*parallel.Job, error) {
	if opts.Limit != 0 {
		return nil, errors.New("a job counts all solutions: want no Limit")
	}
	s, _, err := prepare(ctx, p, opts)
	if err != nil {
		return nil, err
	}
	spec := (&census{solver: s, plan: units}).job().Spec()
	spec.Description, spec.Algorithm, spec.Kernel = d, s.algorithm.String(), s.kernel.String()
	return parallel.NewJob(spec), nil
}

// describe writes the problem in numbers: the bounds of the items on one line,
// and then an option on each. Names would not tell one count from another.
func (p *Problem) describe() string {
	text := []byte("cover\nitems")
	for _, b := range p.items {
		text = fmt.Appendf(text, " %d:%d", b.low, b.high)
	}
	for i := range p.NumOptions() {
		text = append(text, "\noption"...)
		for _, item := range p.option(i) {
			text = strconv.AppendInt(append(text, ' '), int64(item.index()), 10)
			if item.color != (Color{}) {
				text = fmt.Append(append(text, ':'), item.color.number)
			}
		}
	}
	return string(text)
}

func describedProblem(text string) (*Problem, error) {
	p := new(Problem)
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		var option []Item
		for _, word := range words[min(1, len(words)):] {
			// Whatever is misread here fails the comparison at the end.
			before, after, _ := strings.Cut(word, ":")
			a, _ := strconv.ParseUint(before, 10, 30)
			b, _ := strconv.ParseUint(after, 10, 30)
			if words[0] == "items" {
				p.addItem("", bounds{int32(min(a, b)), int32(b)})
				continue
			}
			for p.colorNames.len() < min(int(b), len(text)+maxUnusedColors) {
				p.AddColor("")
			}
			option = append(option, Item{int32(a + 1), Color{int32(b)}})
		}
		if option != nil && p.AddOption(option...) != nil {
			break
		}
	}
	if p.describe() != text {
		return nil, errors.New(`the problem is no exact cover: want "cover", a line of items, and a line for each option`)
	}
	return p, nil
}

// maxUnusedColors keeps a wild color number from filling the memory.
const maxUnusedColors = 1 << 20

// prefixes gives each unit as the number of steps that it shares with the one
// before, and the item and option of each further step. Written out in full,
// a long forced start would be repeated thousands of times.
func (p *plan) prefixes() [][]int {
	prefixes := make([][]int, len(p.units))
	var last []int32
	for i, u := range p.units {
		var ahead []int32
		shared := 0
		for s := u.stem; s != emptyPrefix && shared == 0; s = p.stems[s].parent {
			if depth, found := slices.BinarySearch(last, s); found {
				shared = depth + 1
			} else {
				ahead = append(ahead, s)
			}
		}
		prefixes[i], last = []int{shared}, last[:shared]
		for _, s := range slices.Backward(ahead) {
			prefixes[i] = append(prefixes[i], int(p.stems[s].step.item), int(p.stems[s].step.option))
			last = append(last, s)
		}
	}
	return prefixes
}

// restorePlan undoes [plan.prefixes], but gives all units the same weight.
func restorePlan(problem *Problem, prefixes [][]int) (*plan, error) {
	p := new(plan)
	path := []int32{emptyPrefix}
	for i, prefix := range prefixes {
		if len(prefix)%2 != 1 || prefix[0] < 0 || prefix[0] >= len(path) {
			return nil, fmt.Errorf("unit %d: want the number of shared steps, and then pairs of an item and an option", i)
		}
		path = path[:1+prefix[0]]
		for pair := range slices.Chunk(prefix[1:], 2) {
			item, option := pair[0], pair[1]
			if !problem.isStep(item, option) {
				return nil, fmt.Errorf("unit %d: item %d and option %d make no step of this problem", i, item, option)
			}
			p.stems = append(p.stems, stem{path[len(path)-1], step{int32(item), int32(option)}})
			path = append(path, int32(len(p.stems)-1))
		}
		p.units = append(p.units, unit{path[len(path)-1], 1})
	}
	return p, nil
}

func (p *Problem) isStep(item, option int) bool {
	if item < 0 || item >= len(p.items) || !p.items[item].isPrimary() || option < noOption || option >= p.NumOptions() {
		return false
	}
	return option == noOption || slices.ContainsFunc(p.option(option), func(i Item) bool { return i.index() == item })
}

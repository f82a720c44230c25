package reduce

import (
	"context"
	"slices"

	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/search"
)

// Preprocess removes options that are in no solution because they rule out
// every option of some item that needs one. Each removal can lead to more. It
// stops when none is left or its allowance is spent, which depends on the
// problem alone.
func Preprocess(ctx context.Context, p *model.Problem) (model.Matrix, error) {
	const workPerEntry, maxWork = 2000, 1 << 30
	m := p.Whole()
	indexed, err := m.WithIndex(ctx)
	if err != nil {
		return m, err
	}
	pr := pruner{
		Indexed: indexed, removed: make([]bool, len(m.Kept)), seen: make([]int32, len(m.Kept)),
		claims: make([]int32, p.NumItems()), queued: make([]bool, p.NumItems()),
	}
	pr.meter.Start(ctx, min(workPerEntry*int64(p.NumEntries()), maxWork), 0)
	for item := range int32(p.NumItems()) {
		pr.enqueue(item)
	}
	for len(pr.queue) > 0 && !pr.meter.Halted() {
		item := pr.queue[0]
		pr.queue = pr.queue[1:]
		pr.queued[item] = false
		for _, option := range pr.blockers(item) {
			pr.removed[option] = true
			for _, other := range p.Option(option) {
				pr.enqueue(other.Item)
			}
		}
	}
	m.Kept = slices.DeleteFunc(m.Kept, func(option int32) bool { return pr.removed[option] })
	return m, context.Cause(ctx)
}

// A pruner is preprocessing under way. Its matrix is whole, so a place is an option's number.
type pruner struct {
	*model.Indexed
	removed []bool
	queue   []int32 // the items to look at
	queued  []bool

	seen     []int32 // for each option, the last round that came across it
	round    int32
	claims   []int32 // for each item, what the current option does to it
	own      []int32
	suspects []int32
	meter    search.Meter
}

// claim returns the color of an entry, [model.Exclusive], or 0 if it leaves its item free.
func (pr *pruner) claim(entry model.Entry) int32 {
	switch {
	case entry.Color != 0:
		return entry.Color
	case pr.Items()[entry.Item].High > 1:
		return 0
	}
	return model.Exclusive
}

func clashes(claim, color int32) bool { return claim != 0 && claim != color }

func (pr *pruner) enqueue(item int32) {
	if !pr.queued[item] && pr.Items()[item].Low > 0 {
		pr.queued[item] = true
		pr.queue = append(pr.queue, item)
	}
}

// blockers returns the options that lack an item and clash with all that have it.
func (pr *pruner) blockers(item int32) []int32 {
	pr.round++
	pr.own = pr.own[:0]
	for _, u := range pr.Uses(item) {
		if !pr.removed[u.Place] {
			pr.seen[u.Place] = pr.round
			pr.own = append(pr.own, u.Place)
		}
	}
	pr.meter.Work += int64(len(pr.Uses(item)))
	if len(pr.own) == 0 {
		pr.meter.Stop() // there is no solution, as the search will see at once
		return nil
	}
	shortest := slices.MinFunc(pr.own, func(a, b int32) int { return len(pr.Option(a)) - len(pr.Option(b)) })
	pr.findSuspects(shortest)
	// Neighbors in the list tend to be alike, so its two ends take turns.
	for i := 0; i < len(pr.own) && len(pr.suspects) > 0; i++ {
		if pr.meter.Halted() {
			return nil
		}
		if i%2 == 0 {
			pr.keepClashing(pr.own[len(pr.own)-1-i/2])
		} else {
			pr.keepClashing(pr.own[i/2])
		}
	}
	return pr.suspects
}

// findSuspects lists the unseen options that clash with the given one.
func (pr *pruner) findSuspects(option int32) {
	pr.suspects = pr.suspects[:0]
	for _, entry := range pr.Option(option) {
		claim, uses := pr.claim(entry), pr.Uses(entry.Item)
		if claim == 0 {
			continue
		}
		pr.meter.Work += int64(len(uses))
		for _, u := range uses {
			if !pr.removed[u.Place] && pr.seen[u.Place] != pr.round && clashes(claim, u.Color) {
				pr.seen[u.Place] = pr.round
				pr.suspects = append(pr.suspects, u.Place)
			}
		}
	}
}

// keepClashing drops the suspects that can go with the given option.
func (pr *pruner) keepClashing(option int32) {
	entries := pr.Option(option)
	for _, entry := range entries {
		pr.claims[entry.Item] = pr.claim(entry)
	}
	pr.suspects = slices.DeleteFunc(pr.suspects, func(suspect int32) bool {
		for _, entry := range pr.Option(suspect) {
			pr.meter.Work++
			if clashes(pr.claims[entry.Item], entry.Color) {
				return false
			}
		}
		return true
	})
	for _, entry := range entries {
		pr.claims[entry.Item] = 0
	}
	pr.meter.Work += int64(len(entries))
}

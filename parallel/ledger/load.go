package ledger

import (
	"context"
	"io"
	"math/big"
	"strings"
)

// A loader takes the records of one file into a tally, in the file's order.
// That order says who counted a subtotal, and which ones a retraction withdraws.
type loader struct {
	*Tally
	file    int
	run     originID            // of the latest run record
	inDoubt bool                // whether a line since then was damaged, and may have begun another run
	workers map[string]originID // of that run, by number
	count   big.Int             // reused by every record
}

// load takes in the lines that follow a header. The caller holds the lock, or
// has not yet shared the tally.
func (t *Tally) load(ctx context.Context, r *reader, file int, opts ReadOptions) error {
	l := loader{Tally: t, file: file, workers: map[string]originID{}}
	var s sealer
	for ctx.Err() == nil {
		line, err := r.next()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		if l.take(s.unseal(t.id, line)) {
			continue
		}
		// Even a line that starts as a unit's may have swallowed the start of a run.
		if !l.inDoubt {
			l.run = t.addOrigin(parseOrigin(nil))
			l.inDoubt = true
		}
		if opts.Damaged != nil {
			opts.Damaged(t.paths[file], r.lines)
		}
	}
	return context.Cause(ctx)
}

// take takes in the text of a line, and reports whether it is a record.
func (l *loader) take(text string) bool {
	kind, rest, _ := strings.Cut(text, " ")
	switch kind {
	case "unit":
		return text == fence[0] || text == fence[1] || l.takeUnit(rest)
	case "run":
		return l.takeRun(strings.Split(rest, " "))
	case "worker":
		words := strings.Split(rest, " ")
		l.workers[words[0]] = l.addOrigin(parseOrigin(words[1:]))
		return true
	case "retract":
		return l.takeRetraction(strings.Split(rest, " "))
	}
	return false
}

func (l *loader) takeUnit(text string) bool {
	e, ok := l.parseEntry(text, &l.count)
	if !ok {
		return false
	}
	origin := l.run
	if e.worker != "" {
		origin = l.workers[e.worker] // unknown if that record was lost
	}
	l.stacks[e.unit] = l.stacks[e.unit].with(e, l.file, origin)
	return true
}

func (l *loader) takeRun(words []string) bool {
	_, shards, ok := fraction(words[0])
	if !ok {
		return false
	}
	l.shards = max(l.shards, shards)
	origin := parseOrigin(words[min(runWords-originWords, len(words)):])
	run, u, isUsage := parseUsage(words)
	switch {
	case !isUsage:
		l.run = l.addOrigin(origin)
		clear(l.workers)
	case l.inDoubt:
		l.origins[l.run] = origin // so this is the run that has been writing
	case l.origins[l.run] != origin:
		l.run = l.addOrigin(origin)
	}
	l.inDoubt = false
	if isUsage {
		known := l.usages[run]
		l.usages[run] = usage{max(known.seconds, u.seconds), max(known.share, u.share)}
	}
	return true
}

func (l *loader) takeRetraction(words []string) bool {
	if len(words) < 3 {
		return false
	}
	kind, name := words[1], words[2] // after the time
	switch kind {
	case "unit":
		unit, ok := natural(name)
		if ok {
			l.withdraw(l.file, unit, anyOrigin)
		}
		return ok
	case "host":
		matches := l.mayBeFrom(asWord(name))
		for unit := range l.stacks {
			l.withdraw(l.file, unit, matches)
		}
		return true
	}
	return false
}

package templates

import (
	"context"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// A loader turns one puzzle after another into a problem.
type loader struct {
	problem
	kernels *kernels

	// catalog has all the templates of the layout, once it has served several puzzles.
	catalog table
	served  int

	// spans has where the root has the options of each digit that is listed.
	spans  [MaxSize]span
	listed digitSet

	with, without [MaxSize * MaxSize]item
}

// A span is a run of options.
type span struct{ first, size int }

// load makes the loader's problem that of a puzzle.
func (l *loader) load(ctx context.Context, p *grid.Puzzle) error {
	l.begin(p)
	return l.finish(ctx)
}

// begin is the part of load that lists no options.
func (l *loader) begin(p *grid.Puzzle) {
	if !l.source.Fits(p) {
		l.set(p.Layout())
		l.served = 0
	}
	l.served++
	if l.served == catalogAfter {
		l.catalog.options = l.appendTemplates(l.catalog.options[:0], blank, 0, l.all)
		l.catalog.index(l.kernels)
	}
	l.describe(p)
	l.root.options, l.symmetries = l.root.options[:0], l.symmetries[:0]
	l.listed = l.twins & (l.twins - 1) // the first twin's options serve all
}

// finish is the rest of load.
func (l *loader) finish(ctx context.Context) error {
	for digit := range l.size {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if !l.listed.has(digit) {
			l.list(digit)
		}
	}
	l.root.index(l.kernels)
	return nil
}

// list adds the options of a digit to the root.
func (l *loader) list(digit int) {
	needed := l.needing(digit).appendTo(l.with[:0])
	var peers cellSet
	for _, cell := range needed {
		peers = peers.or(l.peers[cell])
	}
	labelled := blank.with(digitField, l.label(digit))
	options := l.root.options
	if l.served < catalogAfter {
		l.root.options = l.appendTemplates(options, labelled, 0, l.places[digit].andNot(peers))
	} else {
		barred := l.all.andNot(l.places[digit]).andNot(peers).appendTo(l.without[:0])
		l.root.options = l.catalog.appendFiltered(l.kernels, options, l.catalog.all, needed, barred, labelled^blank)
	}
	l.spans[digit] = span{len(options), len(l.root.options) - len(options)}
	l.listed |= 1 << digit
}

// useSymmetries lets searches count one of several nodes that are alike, if the
// puzzle that was loaded is open enough to repay looking for its symmetries.
func (l *loader) useSymmetries(ctx context.Context) {
	if len(l.root.options) >= minSymmetricOptions {
		l.symmetries = l.appendSymmetries(ctx, l.symmetries)
	}
}

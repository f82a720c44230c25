package sudoku

import (
	"context"
	"time"
)

// An alarm is [context.WithTimeout] for one search after another. It keeps its
// context and timer until it rings, so searches that end in time allocate
// nothing.
type alarm struct {
	parent <-chan struct{} // contexts themselves may not be comparable
	ctx    context.Context
	cancel context.CancelFunc
	timer  *time.Timer
}

// set returns a context that ends with parent, or after d unless stop comes first.
func (a *alarm) set(parent context.Context, d time.Duration) context.Context {
	if a.ctx != nil && parent.Done() == a.parent {
		a.timer.Reset(d)
		return a.ctx
	}
	a.close()
	a.parent = parent.Done()
	a.ctx, a.cancel = context.WithCancel(parent)
	a.timer = time.AfterFunc(d, a.cancel)
	return a.ctx
}

func (a *alarm) stop() {
	if !a.timer.Stop() {
		a.close()
	}
}

// close releases the context.
func (a *alarm) close() {
	if a.ctx != nil {
		a.cancel()
		a.ctx = nil
	}
}

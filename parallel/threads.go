package parallel

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"
)

// runThreads calls work on n goroutines and waits for them all. The first
// error or panic cancels the rest.
func runThreads(ctx context.Context, n int, work func(ctx context.Context, thread int) error) error {
	group, groupCtx := errgroup.WithContext(ctx)
	for thread := range n {
		group.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("internal error: a worker panicked: %v", cause)
				}
			}()
			return work(groupCtx, thread)
		})
	}
	err := group.Wait()
	// Checked even without an error: a worker that cut its last part short
	// and kept quiet about it must not yield a total.
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

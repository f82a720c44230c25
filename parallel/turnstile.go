package parallel

import (
	"context"
	"math/big"
	"runtime"
)

// Go's scheduler gives every busy goroutine 10 ms or more before it runs the
// one that receives a signal. With hundreds of threads on a few cores, Ctrl-C
// would wait for seconds.
const maxBusyPerCore = 4

// A turnstile makes threads take turns, a part at a time, when there are far
// more of them than cores. A nil turnstile holds nobody up.
type turnstile chan struct{}

func newTurnstile(threads int) turnstile {
	if places := maxBusyPerCore * runtime.GOMAXPROCS(0); threads > places {
		return make(turnstile, places)
	}
	return nil
}

// guard returns a worker that waits for its turn before each part.
func (t turnstile) guard(worker Worker) Worker {
	if t == nil {
		return worker
	}
	return func(ctx context.Context, unit, part int) (*big.Int, error) {
		select {
		case t <- struct{}{}:
			defer func() { <-t }()
			return worker(ctx, unit, part)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

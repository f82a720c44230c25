package color

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
)

var oneSlab = prepared{slabs: make(slabList, 1)}

func TestCacheDropsWhatWasUsedLongestAgo(t *testing.T) {
	c := newCache(2 * oneSlab.bytes())
	var built []mask
	for _, rows := range []mask{1, 2, 1, 3, 1, 2, 3} {
		_, err := c.get(t.Context(), listKey{rows: rows}, func() (prepared, error) {
			built = append(built, rows)
			return oneSlab, nil
		})
		must(t, err)
	}
	if want := []mask{1, 2, 3, 2, 3}; !slices.Equal(built, want) {
		t.Errorf("built %v, want %v", built, want)
	}
}

func TestThreadsWaitForOneBuilder(t *testing.T) {
	failed := errors.New("failed")
	for name, test := range map[string]struct {
		outcome error // of the first builder
		builds  int   // by the others
	}{"that finishes": {nil, 0}, "that gives up": {failed, 1}} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c, outcome, builds := newCache(ampleCache), make(chan error), 0
				build := func() (prepared, error) { builds++; return oneSlab, nil }
				go func() {
					if err := c.prefetch(listKey{}, func() (prepared, error) { return oneSlab, <-outcome }); err != test.outcome {
						t.Errorf("the builder got error %v", err)
					}
				}()
				synctest.Wait()
				for range 5 {
					go func() {
						if got, err := c.get(t.Context(), listKey{}, build); len(got.slabs) != 1 || err != nil {
							t.Errorf("a waiter got %v, %v", got, err)
						}
					}()
				}
				synctest.Wait()

				must(t, c.prefetch(listKey{}, build)) // does not wait
				cancelled, cancel := context.WithCancel(t.Context())
				cancel()
				if _, err := c.get(cancelled, listKey{}, build); !errors.Is(err, context.Canceled) {
					t.Errorf("a cancelled waiter got error %v", err)
				}
				outcome <- test.outcome
				if synctest.Wait(); builds != test.builds {
					t.Errorf("the others built it %d times, want %d", builds, test.builds)
				}
			})
		})
	}
}

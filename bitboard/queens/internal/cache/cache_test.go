package cache

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// A number is its own key, and takes one byte.
type number int

func (number) Bytes() int64 { return 1 }

// requestFor returns a request that calls note when it is made.
func requestFor(key number, note func() error) Request[number, number] {
	return Request[number, number]{Key: key, Room: 1, Waits: true, Make: func(context.Context) (number, error) { return key, note() }}
}

func nothing() error { return nil }

func hold(t *testing.T, c *Cache[number, number], r Request[number, number], meanwhile Task) *Entry[number, number] {
	t.Helper()
	e, err := c.Acquire(t.Context(), r, meanwhile)
	if err != nil || e.Item != r.Key {
		t.Errorf("asked for %d: got %v, %v", r.Key, e, err)
	}
	return e
}

func TestWhatIsUsedAgainStays(t *testing.T) {
	c := New[number, number](2)
	var made []number
	for _, key := range []number{1, 2, 1, 3, 1, 2, 3} {
		c.Release(hold(t, c, requestFor(key, func() error { made = append(made, key); return nil }), nil))
	}
	if want := []number{1, 2, 3, 2, 3}; !slices.Equal(made, want) {
		t.Errorf("made %v, want %v", made, want)
	}
}

func TestFavoredItemsOutlastAStreamOfOthers(t *testing.T) {
	for priority, want := range map[int32]int{0: 10, 4: 1} {
		c, makings := New[number, number](4), 0
		dear := requestFor(-1, func() error { makings++; return nil })
		dear.Priority = priority
		for key := range number(100) {
			if key%10 == 0 {
				c.Release(hold(t, c, dear, nil))
			}
			c.Release(hold(t, c, requestFor(key, nothing), nil))
		}
		if makings != want {
			t.Errorf("with priority %d it was made %d times, want %d", priority, makings, want)
		}
	}
}

func TestAnItemThatIsThereTakesNoLock(t *testing.T) {
	c := New[number, number](2)
	for key := range number(3) { // so that one was dropped
		c.Release(hold(t, c, requestFor(key, nothing), nil))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	done := make(chan struct{})
	go func() {
		c.Release(hold(t, c, requestFor(2, nothing), nil))
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(time.Minute):
		t.Error("a thread waits for the lock")
	}
}

func TestThreadsWaitForRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New[number, number](0) // even so, the first must go ahead
		first := hold(t, c, requestFor(1, nothing), nil)
		urgent := requestFor(2, nothing)
		urgent.Waits = false
		c.Release(hold(t, c, urgent, nil))
		if made, err := c.Ahead(urgent)(t.Context()); made || err != nil {
			t.Errorf("with no room, making ahead gave %t, %v", made, err)
		}

		held := make(chan *Entry[number, number], 1)
		go func() { held <- hold(t, c, requestFor(3, nothing), nil) }()
		synctest.Wait()
		if len(held) != 0 {
			t.Error("a thread went ahead while the cache was full")
		}
		c.Release(first)
		synctest.Wait()
		if len(held) != 1 {
			t.Error("a thread still waits, though there is room")
		}
	})
}

func TestThreadsWaitForOneMaker(t *testing.T) {
	for name, test := range map[string]struct {
		outcome error // of the first maker
		makings int   // by the others
	}{"that finishes": {nil, 0}, "that gives up": {errors.New("failed"), 1}} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c, outcome, makings := New[number, number](9), make(chan error), 0
				r := requestFor(1, func() error { makings++; return nil })
				go func() {
					if _, err := c.Ahead(requestFor(1, func() error { return <-outcome }))(t.Context()); err != test.outcome {
						t.Errorf("the maker got error %v", err)
					}
				}()
				synctest.Wait()
				for range 5 {
					go hold(t, c, r, nil)
				}
				synctest.Wait()

				cancelled, cancel := context.WithCancel(t.Context())
				cancel()
				if _, err := c.Acquire(cancelled, r, nil); !errors.Is(err, context.Canceled) {
					t.Errorf("a cancelled waiter got error %v", err)
				}
				outcome <- test.outcome
				synctest.Wait()
				if makings != test.makings {
					t.Errorf("the others made it %d times, want %d", makings, test.makings)
				}
			})
		})
	}
}

func TestAWaiterMakesOtherItemsUntilItsOwnIsReady(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New[number, number](99)
		taking := func(d time.Duration) func() error { return func() error { time.Sleep(d); return nil } }
		go hold(t, c, requestFor(0, taking(25*time.Second)), nil)
		synctest.Wait()
		var last number
		hold(t, c, requestFor(0, nothing), func(ctx context.Context) (bool, error) {
			last++
			return c.Ahead(requestFor(last, taking(10*time.Second)))(ctx)
		})
		if last != 3 || c.load(3) == nil {
			t.Errorf("%d items were made meanwhile, want 3", last)
		}
	})
}

func TestManyThreadsLeaveTheBudgetWhole(t *testing.T) {
	const budget = 3
	c := New[number, number](budget)
	var threads sync.WaitGroup
	for thread := range 8 {
		threads.Go(func() {
			random := rand.New(rand.NewPCG(uint64(thread), 0))
			for range 2000 {
				r := requestFor(number(random.IntN(6)), nothing)
				r.Waits = thread%2 == 0
				c.Release(hold(t, c, r, c.Ahead(requestFor(r.Key+1, nothing))))
			}
		})
	}
	threads.Wait()
	c.enqueueNewest()
	if spare := c.spare.Load(); spare < 0 || spare+int64(len(c.queue)) != budget {
		t.Errorf("%d items leave %d bytes of %d", len(c.queue), spare, budget)
	}
}

package clock

import (
	"sync"
	"testing"
	"time"
)

func TestCallsDivideTheProcessorTime(t *testing.T) {
	var c Shared
	start := c.add(1, time.Hour)
	c.add(7, time.Hour+time.Second)
	if spent := c.add(-1, time.Hour+17*time.Second) - start; spent != 3*time.Second {
		t.Errorf("a call was charged %v, want 3s", spent)
	}
}

func TestWaitingIsNoProcessorTime(t *testing.T) {
	const wait = 200 * time.Millisecond
	if spent := new(Shared).Time(func() { time.Sleep(wait) }); spent <= 0 || spent >= wait {
		t.Errorf("a wait of %v was charged %v", wait, spent)
	}
}

func TestACallIsChargedForItsGoroutines(t *testing.T) {
	const work = 20 * time.Millisecond
	spent := new(Shared).Time(func() {
		var helper sync.WaitGroup
		helper.Go(func() {
			for start := Process(); Process()-start < work; {
			}
		})
		helper.Wait()
	})
	if spent < work {
		t.Errorf("work of %v was charged %v", work, spent)
	}
}

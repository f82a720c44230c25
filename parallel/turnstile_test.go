package parallel

import (
	"runtime"
	"testing"
	"testing/synctest"
	"time"
)

func TestSurplusThreadsTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const turns = 10
		threads := turns * maxBusyPerCore * runtime.GOMAXPROCS(0)
		start := time.Now()
		got, err := jobOf(Spec{Units: threads}, sleeper(time.Second)).Run(t.Context(), Options{Threads: threads})
		if err != nil {
			t.Fatal(err)
		}
		if took := time.Since(start); took != turns*time.Second || got.Threads != threads || got.Count.Int64() != int64(threads) {
			t.Errorf("%+v after %v on the fake clock; want %d threads in %d turns of a second", got, took, threads, turns)
		}
	})
}

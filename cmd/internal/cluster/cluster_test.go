package cluster

import (
	"context"
	"math/big"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/ledger"
)

const patience = 2 * time.Minute // only a failing test needs it

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// simulate counts a job whose parts sum to the number of their unit, with
// workers that have a connection each. It calls ready once all have joined.
func simulate(t testing.TB, workers, units, parts int, ready func()) {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	var joined sync.WaitGroup
	joined.Add(workers)
	gate := sync.OnceFunc(func() {
		joined.Wait()
		ready()
	})
	job := parallel.NewJob(parallel.Spec{
		Units: units, Parts: func(int) int { return parts },
		Description: parallel.Description{Problem: "sum", Plan: "sum/1"},
		NewWorker: func() parallel.Worker {
			joined.Done()
			gate()
			return func(_ context.Context, unit, _ int) (*big.Int, error) { return big.NewInt(int64(unit)), nil }
		},
	})
	l, err := ledger.Open(ctx, filepath.Join(t.TempDir(), "ledger"), job, ledger.Options{})
	must(t, err)
	defer l.Close()
	link, url, err := Embed(ctx, Server{Address: Address{Host: "127.0.0.1"}, Store: t.TempDir()}, "")
	must(t, err)
	defer link.Close()

	var pool errgroup.Group
	restore := func(context.Context, parallel.Description) (*parallel.Job, error) { return job, nil }
	for range workers {
		link, err := Dial(ctx, Access{URL: url}, nil)
		must(t, err)
		defer link.Close()
		pool.Go(func() error { return Work(ctx, link, WorkOptions{Restore: restore, Threads: 1}) })
	}
	total, _, err := Serve(ctx, link, l, ServeOptions{})
	must(t, err)
	must(t, pool.Wait())
	if want := int64(parts) * int64(units) * int64(units-1) / 2; total.Int64() != want {
		t.Errorf("total %v, want %d", total, want)
	}
}

func TestUnitsInParts(t *testing.T) {
	simulate(t, 1, 100, 400, func() {}) // more subtotals than fit in a report
	simulate(t, 20, 3, 500, func() {})
}

func TestWhomAVerdictConcerns(t *testing.T) {
	for _, test := range []struct {
		verdict
		joined, joining bool
	}{
		{verdict{Job: "ours"}, true, true},
		{verdict{Job: "ours", Repeated: true}, true, false},
		{verdict{Job: "other"}, false, true},
		{verdict{Job: "other", Repeated: true}, false, false},
		{verdict{}, true, true},
	} {
		ours := "ours"
		if joined, joining := test.concerns(&ours), test.concerns(nil); joined != test.joined || joining != test.joining {
			t.Errorf("%+v concerns a worker that has joined: %t, and one that has not: %t", test.verdict, joined, joining)
		}
	}
}

// Its units cost nothing, so the pace is the coordinator's, less what the
// server and the workers take of the same cores.
func Benchmark500Workers(b *testing.B) {
	const units = 200_000
	var spent time.Duration
	for b.Loop() {
		var start time.Time
		simulate(b, 500, units, 1, func() { start = time.Now() })
		spent += time.Since(start)
	}
	b.ReportMetric(float64(b.N*units)/spent.Seconds(), "units/s")
}

func TestTokenBeyondLoopback(t *testing.T) {
	for text, loopback := range map[string]bool{
		"127.0.0.1:1": true, "[::1]:1": true, "localhost:1": true,
		":1": false, "0.0.0.0:1": false, "[::]:1": false, "192.0.2.1:1": false, "head.invalid:1": false,
	} {
		address, err := ParseAddress(text)
		_, refusal := Server{Address: address}.options()
		if err != nil || address.IsLoopback() != loopback || (refusal == nil) != loopback {
			t.Errorf("%s: error %v; without a token %v", text, err, refusal)
		}
	}
}

func TestURLNeedsHost(t *testing.T) {
	for _, list := range []string{"", " ", ",", "nats://", ":1", "head.invalid:1,"} {
		if _, err := ParseURL(list); err == nil {
			t.Errorf("accepted %q", list)
		}
	}
}

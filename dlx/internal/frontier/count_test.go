package frontier

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/qtally/qtally/dlx/internal/covertest"
	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/order"
	"github.com/qtally/qtally/dlx/internal/search"
)

func TestKeysOfSeveralWords(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		p := covertest.Sparse(t, random, 2+random.IntN(6), 2)
		want := len(covertest.BruteForce(p))

		// One more option comes first and another last. The items that they have in
		// common push the fields of the problem into later words.
		padding := 50 + random.IntN(100)
		first, last := p.AddItem("", model.Once()), p.AddItem("", model.Once())
		items := []int32{first}
		for item, b := range p.Items()[:first] {
			if b.IsPrimary() {
				items = append(items, int32(item))
			}
		}
		option := []model.Entry{{Item: first}}
		for range padding {
			option = append(option, model.Entry{Item: p.AddItem("", model.Bounds{})})
		}
		must(t, p.AddOption(option...))
		option[0].Item = last
		must(t, p.AddOption(option...))
		must(t, p.AddOption(option[0]))

		got, err := count(t, p, append(items, last), Options{Threads: 1, Budget: search.NewBudget(1 << 20)})
		if must(t, err); got.Count.Int64() != int64(want) || want > 0 && got.Width < padding {
			t.Fatalf("seed %d: got %+v, want %d", seed, got, want)
		}
	}
}

func TestCountStaysWithinItsMemory(t *testing.T) {
	p, rows := covertest.Queens(t, 12), make([]int32, 24)
	for i := range rows {
		rows[i] = int32(i)
	}
	for _, threads := range []int{1, 4} {
		const memory = 4 << 20
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		budget := search.NewBudget(memory)
		_, err := count(t, p, rows, Options{Threads: threads, Budget: budget})
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; !errors.As(err, new(*FullError)) || budget.Left() != memory || allocated > 3*memory/2 {
			t.Errorf("%d threads: got the error %v after allocating %d bytes", threads, err, allocated)
		}
	}
}

func count(t *testing.T, p *model.Problem, items []int32, opts Options) (search.Tally, error) {
	m, err := p.Whole().WithIndex(t.Context())
	must(t, err)
	return Count(t.Context(), m, order.Order{Items: items, Profile: make([]order.Level, len(items))}, opts)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

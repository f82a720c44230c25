package choose

import (
	"math/big"
	"time"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/dlx/internal/search"
	"github.com/qtally/qtally/parallel"
)

// An Algorithm has the values of the type of that name in package dlx.
type Algorithm int

const (
	Auto Algorithm = iota
	Links
	Bitset
	Frontier
	Components
)

func (a Algorithm) isStructural() bool { return a == Frontier || a == Components }

// Options are those of package dlx, checked, and with the kernel and the threads
// filled in.
type Options struct {
	Algorithm             Algorithm
	Rule                  search.Rule
	Kernel                kernel.Level
	Threads               int
	Memory                int64
	Limit                 uint64
	NoCache, NoPreprocess bool
	Progress              func(parallel.Progress) // may be nil
	Warn                  func(error)             // may be nil

	trialEnd time.Time // if not zero, when a race with an allowance ends at the latest
	isGlance bool      // whether Memory is only that of a glance, and says nothing of the count's
}

// A Result is that of package dlx.
type Result struct {
	search.Tally
	Exact     bool
	Removed   int
	Algorithm Algorithm
	Kernel    kernel.Level

	isProduct bool // whether the problem fell into components at the start
}

// result returns a count by portable code, with the limit in place of one that reaches it.
func (o Options) result(algorithm Algorithm, tally search.Tally) Result {
	r := Result{Tally: tally, Exact: true, Algorithm: algorithm, Kernel: kernel.Portable}
	limit := new(big.Int).SetUint64(o.Limit)
	if o.Limit != 0 && r.Count.Cmp(limit) >= 0 {
		r.Count, r.Exact = limit, false
	}
	return r
}

// brief returns the options of the first search, which prepares as little as it can.
func (o Options) brief() Options {
	o.NoCache, o.NoPreprocess, o.Threads = true, true, 1
	if o.Algorithm != Bitset {
		o.Algorithm = Links
	}
	return o
}

func (o Options) warn(err error) {
	if o.Warn != nil {
		o.Warn(err)
	}
}

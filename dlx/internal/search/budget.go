package search

import "sync/atomic"

// A Budget is the memory that the methods of a count share. Each takes what it
// needs as it grows, so the one that has had the most time has the most memory.
type Budget struct{ left atomic.Int64 }

// NewBudget returns a budget of so many bytes.
func NewBudget(bytes int64) *Budget {
	b := new(Budget)
	b.left.Store(bytes)
	return b
}

// Left returns the bytes that nobody has taken.
func (b *Budget) Left() int64 { return b.left.Load() }

// Take takes so many bytes, or reports that fewer are left.
func (b *Budget) Take(bytes int64) bool {
	if b.left.Add(-bytes) >= 0 {
		return true
	}
	b.Give(bytes)
	return false
}

// Claim is Take, but if too few are left it first calls makeRoom, unless that is nil.
func (b *Budget) Claim(bytes int64, makeRoom func()) bool {
	if b.Take(bytes) {
		return true
	}
	if makeRoom != nil {
		makeRoom()
	}
	return b.Take(bytes)
}

// Give gives back bytes that were taken.
func (b *Budget) Give(bytes int64) { b.left.Add(bytes) }

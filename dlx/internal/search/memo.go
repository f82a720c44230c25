package search

import "math/bits"

// A Memo is one thread's use of the cache. A cache can save nearly all of a
// search or double its time, and often both at different depths. So nodes are
// grouped by how many items are open, and each group has an account: a lookup
// costs its work and a hit earns the work that it saves. A group in debt does
// without the cache, until a small share of its own work reopens its account.
type Memo struct {
	cache    *Cache // nil if there is none
	accounts []account
	shift    int // from open items to their account
}

type account struct {
	balance int64
	closed  bool
}

// overdraft is how many lookups an account may owe for each number of open
// items. A search can hit nothing until it has been to the bottom and back.
const overdraft = 16

// All in units of a meter's work.
const (
	lookupWork      = 150 // to look a short key up and to store it
	firstCredit     = 1 << 17
	reopeningCredit = 1 << 15
	maxCredit       = 1 << 24
	workPerCredit   = 1024 // so much of a group's work adds 1 to its balance
)

// NewMemo returns a memo for a problem with so many primary items. The cache may be nil.
func NewMemo(c *Cache, items int) Memo {
	if c == nil {
		return Memo{}
	}
	const accountBits = 8
	shift := max(0, bits.Len(uint(items))-accountBits)
	accounts := make([]account, items>>shift+1)
	for i := range accounts {
		accounts[i].balance = firstCredit
	}
	return Memo{c, accounts, shift}
}

// A Pending is what a memo must remember while a node is counted.
type Pending struct {
	account *account // nil if the node is of no interest
	start   int64    // the meter's work
	hash    uint64
	cached  bool // whether to look the node up, and later store it
}

// Cached reports whether the node needs a key, for [Memo.LookUp] and [Memo.End].
func (p *Pending) Cached() bool { return p.cached }

// HasCache reports whether any node may need a key.
func (m *Memo) HasCache() bool { return m.cache != nil }

// Begin starts on a node. One with a single branch is not worth a
// lookup, since its child will have one.
func (m *Memo) Begin(open, degree int, meter *Meter) Pending {
	if m.cache == nil || degree < 2 {
		return Pending{}
	}
	a := &m.accounts[open>>m.shift]
	return Pending{account: a, start: meter.Work, cached: !a.closed}
}

// LookUp returns the count of a node whose key took keyWork to make.
// A hit needs no End.
func (m *Memo) LookUp(p *Pending, key []uint64, keyWork int64, meter *Meter) (Count, bool) {
	cost := lookupWork + keyWork + 6*int64(len(key))
	p.hash = hashKey(key)
	count, saved, hit := m.cache.get(p.hash, key)
	meter.Work += cost
	p.account.balance = min(maxCredit, p.account.balance+saved-cost)
	p.account.closed = p.account.balance < -cost*overdraft<<m.shift
	if hit {
		meter.Hits++
		meter.Find(count)
	}
	return count, hit
}

// End finishes a node that was counted in full.
func (m *Memo) End(p *Pending, key []uint64, count Count, meter *Meter) {
	if p.account != nil {
		m.settle(p, key, count, meter)
	}
}

func (m *Memo) settle(p *Pending, key []uint64, count Count, meter *Meter) {
	work := meter.Work - p.start
	p.account.balance += work / workPerCredit
	p.account.closed = p.account.closed && p.account.balance < reopeningCredit
	if p.cached {
		m.cache.put(p.hash, key, count, work)
	}
}

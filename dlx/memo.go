package dlx

import "math/bits"

// A memo is one thread's use of the cache. A cache can save nearly all of a
// search or double its time, and often both at different depths. So nodes are
// grouped by how many items are open, and each group has an account: a lookup
// costs its work and a hit earns the work that it saves. A group in debt does
// without the cache, until a small share of its own work buys it another trial.
type memo struct {
	cache    *cache // nil if there is none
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
	lookupWork  = 150 // to look a short key up and to store it
	firstCredit = 1 << 17
	trialCredit = 1 << 15
	maxCredit   = 1 << 24
	trialShare  = 1024 // one part in so many of a group's work is its allowance
)

func newMemo(c *cache, items int) memo {
	if c == nil {
		return memo{}
	}
	const accountBits = 8
	shift := max(0, bits.Len(uint(items))-accountBits)
	accounts := make([]account, items>>shift+1)
	for i := range accounts {
		accounts[i].balance = firstCredit
	}
	return memo{c, accounts, shift}
}

// A visit is what a memo must remember while a node is counted.
type visit struct {
	account *account // nil if the node is of no interest
	start   int64    // the meter's work
	hash    uint64
	cached  bool // whether to look the node up, and later store it
}

// begin starts the visit of a node. One with a single branch is not worth a
// lookup, since its child will have one.
func (m *memo) begin(open, degree int, gauge *meter) visit {
	if m.cache == nil || degree < 2 {
		return visit{}
	}
	a := &m.accounts[open>>m.shift]
	return visit{account: a, start: gauge.work, cached: !a.closed}
}

// lookUp returns the count of a node whose key took keyWork to make.
// A hit ends the visit.
func (m *memo) lookUp(v *visit, key []uint64, keyWork int64, gauge *meter) (tally, bool) {
	cost := lookupWork + keyWork + 6*int64(len(key))
	v.hash = hashKey(key)
	count, saved, hit := m.cache.get(v.hash, key)
	gauge.work += cost
	v.account.balance = min(maxCredit, v.account.balance+saved-cost)
	v.account.closed = v.account.balance < -cost*overdraft<<m.shift
	if hit {
		gauge.hits++
		gauge.find(count)
	}
	return count, hit
}

// end finishes the visit of a node that was counted in full.
func (m *memo) end(v visit, key []uint64, count tally, gauge *meter) {
	if v.account == nil {
		return
	}
	work := gauge.work - v.start
	v.account.balance += work / trialShare
	v.account.closed = v.account.closed && v.account.balance < trialCredit
	if v.cached {
		m.cache.put(v.hash, key, count, work)
	}
}

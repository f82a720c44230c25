package ledger

import (
	"cmp"
	"math"
	"slices"

	"github.com/qtally/qtally/parallel"
)

// A HostShare is what one host has counted. A part that several hosts have
// counted is in the share of each.
type HostShare struct {
	Host     string   `json:"host"`
	Share    float64  `json:"share"` // of the whole job, by weight
	Parts    int      `json:"parts"`
	Releases []string `json:"releases"` // sorted
	Kernels  []string `json:"kernels"`  // likewise
}

func (t *Tally) hostShares(spec parallel.Spec) (shares []HostShare) {
	total := totalWeight(spec)
	if total == 0 {
		spec.Weight = func(int) float64 { return 1 }
		total = float64(t.units)
	}
	byHost := map[string]*HostShare{}
	byOrigin := make([]*HostShare, len(t.origins)) // nil until the origin has a record
	shareOf := func(id originID) *HostShare {
		if byOrigin[id] == nil {
			o := t.origins[id]
			h := cmp.Or(byHost[o.Host], &HostShare{Host: o.Host})
			h.Releases = append(h.Releases, o.Release)
			h.Kernels = append(h.Kernels, o.Kernel)
			byHost[o.Host], byOrigin[id] = h, h
		}
		return byOrigin[id]
	}
	var counted []*HostShare // one part
	for unit := range t.units {
		k := t.stacks[unit]
		share := spec.Weight(unit) / total / float64(k.parts())
		for part := range k.parts() {
			counted = counted[:0]
			for _, s := range k {
				if !s.has(part) {
					continue
				}
				if h := shareOf(s.origins[part]); !slices.Contains(counted, h) {
					h.Share += share
					h.Parts++
					counted = append(counted, h)
				}
			}
		}
	}
	for _, h := range byHost {
		h.Share = math.Round(h.Share*1e9) / 1e9 // so that all the parts make exactly 1
		h.Releases = sortedSet(h.Releases)
		h.Kernels = sortedSet(h.Kernels)
		shares = append(shares, *h)
	}
	slices.SortFunc(shares, func(a, b HostShare) int { return cmp.Or(cmp.Compare(b.Share, a.Share), cmp.Compare(a.Host, b.Host)) })
	return shares
}

package kernel

import (
	"cmp"
	"runtime"
	"slices"
	"strings"

	"github.com/klauspost/cpuid/v2"
)

// A CPU describes a processor. What it does not disclose is zero.
type CPU struct {
	Arch   string // as GOARCH spells it
	Vendor string
	Brand  string

	// Virtual machines often give a vague brand; these identify the design.
	Family, Model, Stepping int

	PhysicalCores, LogicalCores int

	L1Data, L2, L3 int // cache sizes in bytes

	Features []string // sorted
}

// Host describes the processor that this program runs on.
func Host() CPU {
	info := &cpuid.CPU
	return CPU{
		Arch:          runtime.GOARCH,
		Vendor:        info.VendorString,
		Brand:         strings.TrimSpace(info.BrandName),
		Family:        info.Family,
		Model:         info.Model,
		Stepping:      info.Stepping,
		PhysicalCores: info.PhysicalCores,
		LogicalCores:  cmp.Or(info.LogicalCores, runtime.NumCPU()),
		// cpuid gives -1 for an unknown size.
		L1Data:   max(0, info.Cache.L1D),
		L2:       max(0, info.Cache.L2),
		L3:       max(0, info.Cache.L3),
		Features: slices.Sorted(slices.Values(info.FeatureSet())),
	}
}

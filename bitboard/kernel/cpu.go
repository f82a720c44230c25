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
	Arch   string `json:"arch"` // as GOARCH spells it
	Vendor string `json:"vendor"`
	Brand  string `json:"brand"`

	// Virtual machines often give a vague brand; these identify the design.
	Family   int `json:"family"`
	Model    int `json:"model"`
	Stepping int `json:"stepping"`

	PhysicalCores int `json:"physical_cores"`
	LogicalCores  int `json:"logical_cores"`

	// Cache sizes, in bytes.
	L1Data int `json:"l1_data"`
	L2     int `json:"l2"`
	L3     int `json:"l3"`

	Features []string `json:"features"` // sorted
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

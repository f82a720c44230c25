//go:build !purego

package kernel

import (
	"slices"
	"testing"

	"golang.org/x/sys/cpu"
)

func TestSupportedAgreesWithAnotherDetector(t *testing.T) {
	var want []Level
	if cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT {
		want = append(want, AVX2)
	}
	if cpu.X86.HasPOPCNT {
		want = append(want, Popcnt)
	}
	want = append(want, Portable)
	if got := Supported(); !slices.Equal(got, want) {
		t.Errorf("Supported() = %v, want %v", got, want)
	}
	if features := Host().Features; slices.Contains(features, "AVX2") != cpu.X86.HasAVX2 || !slices.IsSorted(features) {
		t.Errorf("features %v; want them sorted, and AVX2 %v", features, cpu.X86.HasAVX2)
	}
}

//go:build !purego

package kernel

import "github.com/klauspost/cpuid/v2"

// limitingFactor is what to blame for a missing level.
const limitingFactor = "CPU"

func assemblyLevels() []Level {
	// cpuid reports AVX2 only if the operating system saves the vector registers.
	switch {
	case cpuid.CPU.Supports(cpuid.AVX2, cpuid.BMI1, cpuid.BMI2, cpuid.POPCNT):
		return []Level{AVX2, Popcnt}
	case cpuid.CPU.Supports(cpuid.POPCNT):
		return []Level{Popcnt}
	}
	return nil
}

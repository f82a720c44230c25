//go:build !purego

package kernel

// limitingFactor is what to blame for a missing level.
const limitingFactor = "CPU"

// Go itself needs NEON on arm64.
func assemblyLevels() []Level { return []Level{NEON} }

//go:build !(amd64 || arm64) || purego

package kernel

// limitingFactor is what to blame for a missing level.
const limitingFactor = "build"

func assemblyLevels() []Level { return nil }

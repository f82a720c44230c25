//go:build unix

package suite

import (
	"syscall"
	"time"
)

// cpuTime returns the CPU time of all this process's threads so far.
func cpuTime() time.Duration {
	var used syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_SELF, &used) // fails only for a wrong argument
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}

package suite

import (
	"syscall"
	"time"
)

// cpuTime returns the CPU time of all this process's threads so far, plus a
// constant. It moves in steps of about 16 ms, so a short sample may get none.
func cpuTime() time.Duration {
	var used syscall.Rusage
	process, _ := syscall.GetCurrentProcess() // cannot fail, nor can the next with this handle
	syscall.GetProcessTimes(process, &used.CreationTime, &used.ExitTime, &used.KernelTime, &used.UserTime)
	return time.Duration(used.KernelTime.Nanoseconds() + used.UserTime.Nanoseconds())
}

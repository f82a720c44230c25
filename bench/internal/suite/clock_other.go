//go:build !unix && !windows

package suite

import "time"

// cpuTime stands still, since this system does not report CPU time.
func cpuTime() time.Duration { return 0 }

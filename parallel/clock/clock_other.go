//go:build !unix && !windows

package clock

import "time"

func now() time.Time { return time.Now() }

var started = now()

func process() time.Duration { return Since(started) }

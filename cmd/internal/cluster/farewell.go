package cluster

import (
	"context"
	"time"
)

// rejoinTime lets a worker find a server that has come back. With TLS it pauses
// for up to 1.2 s before it reconnects, and may then have keys to derive.
const rejoinTime = 3 * time.Second

// A farewell is owed to the workers that an earlier coordinator left waiting. A
// resumed count can end before they are back, and they would then wait for ever.
type farewell struct {
	job   string
	until time.Time
}

// Linger repeats that the count is finished, until such workers have had time to
// hear it. It returns at once unless [Serve] has just finished a resumed count.
func (l *Link) Linger(ctx context.Context, note func(string)) {
	if time.Now().After(l.farewell.until) {
		return
	}
	note("staying a moment, for any workers that an earlier run left waiting")
	ctx, cancel := context.WithDeadline(ctx, l.farewell.until)
	defer cancel()
	finished := encode(verdict{Job: l.farewell.job, Repeated: true})
	for pause(ctx) {
		_ = l.conn.Publish(l.subject(topicVerdict), finished) // the next may get through
	}
}

// Package cluster spreads one count over many machines, through NATS JetStream.
//
// A place is the number of a part in the order of the whole job, and a task is
// a span of places. The coordinator queues a task for each span that its ledger
// lacks. A worker with an idle thread leases one from JetStream, claims it from
// the coordinator, counts through it in order, and reports subtotals as they come.
//
// Tasks are not cut to size beforehand. When a worker waits and none is to be
// had, the coordinator halves the heaviest. So a worker stays among neighbors,
// which use the same tables, and machines of any speed end together.
//
// Only the ledger says what is done. The queue may lose or repeat anything.
package cluster

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math/big"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/qtally/qtally/parallel/ledger"
)

// protocol changes whenever two releases would misread each other's messages.
const protocol = 1

const (
	requestTimeout = 5 * time.Second
	retryPause     = 200 * time.Millisecond
	partingTimeout = 300 * time.Millisecond // leaves time to obey a signal within a second
)

// The topics of a count. Only tasks go through JetStream.
const (
	topicOffer   = "offer"   // a request for the offer
	topicChunk   = "chunk"   // a request for a piece of the description, by number
	topicTasks   = "tasks"   // the queue
	topicReport  = "report"  // a report, answered by orders
	topicNudge   = "nudge."  // and a worker's id: asks it to report at once
	topicVerdict = "verdict" // to all workers
)

// An offer tells a worker what there is to count.
type offer struct {
	Protocol int
	Job      string // the digest of the description
	Chunks   int
	Places   int
	Lease    time.Duration
	Verdict  *verdict `json:",omitempty"`
}

// A span is the places from First up to End.
type span struct{ First, End int }

// A ticket is a task in the queue. A claim tells its span.
type ticket struct{ Task string }

// A report is all that a worker has to say. It is safe to repeat.
type report struct {
	Job, Worker string
	ledger.Origin
	Threads int

	Subtotals []subtotal     `json:",omitempty"`
	Held      map[string]int `json:",omitempty"` // by task, the first place not yet started
	Claim     string         `json:",omitempty"` // a task that it has just leased
	Idle      int            `json:",omitempty"` // threads with nothing to start
	Leaving   bool           `json:",omitempty"`
}

type subtotal struct {
	Place int
	Count *big.Int
	Spent time.Duration // by one core
}

// Orders answer a report, once its subtotals are in the ledger.
type orders struct {
	Spans   map[string]span `json:",omitempty"` // by task; one left out is finished, or another's
	Verdict *verdict        `json:",omitempty"`
}

// A verdict sends workers home.
type verdict struct {
	Failure  string `json:",omitempty"` // empty if the count is finished
	Job      string `json:",omitempty"` // the digest of its job; empty if it is for any worker
	Repeated bool   `json:",omitempty"` // after the count's end
}

// concerns reports whether a verdict to all is meant for a worker of a job. One
// that has no job yet obeys only at the count's end. Later it waits for the next count.
func (v verdict) concerns(job *string) bool {
	if job == nil {
		return !v.Repeated
	}
	return v.Job == "" || v.Job == *job
}

type message interface {
	offer | ticket | report | orders | verdict
}

func encode[M message](m M) []byte {
	data, _ := json.Marshal(m) // these types always encode
	return data
}

func decode[M message](data []byte) (m M, err error) {
	err = json.Unmarshal(data, &m)
	return m, err
}

func digest(description []byte) string { return fmt.Sprintf("%x", sha256.Sum256(description)) }

// ask sends a request to the coordinator.
func (l *Link) ask(ctx context.Context, topic string, data []byte) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	reply, err := l.conn.RequestWithContext(ctx, l.subject(topic), data)
	if err != nil {
		l.check(err)
		return nil, err
	}
	return reply.Data, nil
}

// answer replies to a worker, which asks again if the reply is lost.
func (l *Link) answer(request *nats.Msg, data []byte) { l.check(request.Respond(data)) }

// listen handles a topic's messages, one at a time, until ctx is done.
func (l *Link) listen(ctx context.Context, topic string, handle nats.MsgHandler) error {
	subscription, err := l.conn.Subscribe(l.subject(topic), handle)
	if err == nil {
		context.AfterFunc(ctx, func() { subscription.Unsubscribe() })
	}
	return err
}

// A bell wakes a goroutine. Rings that it has not yet heard count as one.
type bell chan struct{}

func newBell() bell { return make(bell, 1) }

func (b bell) ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}

// wait returns after a ring or the limit, and reports whether ctx is still live.
func (b bell) wait(ctx context.Context, limit time.Duration) bool {
	select {
	case <-b:
	case <-time.After(limit):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// pause waits before another try, and reports whether ctx is still live.
func pause(ctx context.Context) bool { return bell(nil).wait(ctx, retryPause) }

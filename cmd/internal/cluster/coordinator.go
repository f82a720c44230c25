package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/ledger"
)

const (
	// DefaultLease is how long a silent worker keeps its tasks.
	DefaultLease = 30 * time.Second

	inspectInterval = 500 * time.Millisecond
	dismissTimeout  = time.Second // for workers to hear the verdict
)

// ServeOptions adjust [Serve]. The zero value is ready to use.
type ServeOptions struct {
	Lease time.Duration

	// Ready, if not nil, is called once workers can join.
	Ready func()

	// Note, if not nil, is told when the queue is lost, and when it is back.
	Note func(string)

	// Progress, if not nil, is called several times a second. It covers what
	// was left to do, and the time in which there were workers.
	Progress func(workers int, p parallel.Progress)
}

type coordinator struct {
	queue
	offer       offer
	description []byte
	news        bell

	mu       sync.Mutex // guards the rest
	state    *ledgerState
	schedule schedule
	roster   roster
	failure  error
	verdict  *verdict
	closed   bool // the ledger is the caller's again
}

// Serve has workers count what a ledger lacks, and returns its total. Workers
// go home once there is a total, or two answers differ. After any other error
// they wait for the next coordinator.
func Serve(ctx context.Context, link *Link, l *ledger.Ledger, opts ServeOptions) (*big.Int, Workforce, error) {
	ctx, stop := link.watch(ctx)
	defer stop(nil)
	c, err := newCoordinator(link, l, opts)
	if err != nil {
		return nil, Workforce{}, err
	}
	defer c.locked(func() { c.closed = true })
	if err := c.open(ctx); err != nil {
		return nil, Workforce{}, cmp.Or(context.Cause(ctx), err)
	}
	defer c.removeQueue()
	opened := time.Now()
	if opts.Ready != nil {
		opts.Ready()
	}
	if err := c.run(ctx, opts.Progress); err != nil {
		return nil, Workforce{}, err
	}
	c.dismiss(ctx)

	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	if c.failure != nil {
		return nil, Workforce{}, c.failure
	}
	if c.state.resumed {
		link.farewell = farewell{job: c.offer.Job, until: opened.Add(rejoinTime)}
	}
	total, err := l.Total()
	return total, c.roster.workforce(), err
}

func newCoordinator(link *Link, l *ledger.Ledger, opts ServeOptions) (*coordinator, error) {
	description, err := json.Marshal(l.Description())
	if err != nil {
		return nil, err
	}
	lease := cmp.Or(opts.Lease, DefaultLease)
	if opts.Note == nil {
		opts.Note = func(string) {}
	}
	c := &coordinator{
		queue:       queue{Link: link, lease: lease, outage: outage{note: opts.Note}},
		description: description,
		news:        newBell(),
		state:       newLedgerState(l),
		roster:      newRoster(),
	}
	c.offer = offer{Protocol: protocol, Job: digest(description), Places: c.state.places(), Lease: lease}
	c.schedule = schedule{scale: c.state.scale, lease: lease, done: c.state.done, tasks: map[string]*task{}}
	c.schedule.add(c.schedule.gaps(span{0, c.state.places()})...)
	return c, nil
}

func (c *coordinator) locked(do func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	do()
}

// open makes the queue and starts to answer workers.
func (c *coordinator) open(ctx context.Context) error {
	if _, err := c.ask(ctx, topicOffer, nil); err == nil {
		return fmt.Errorf("this server already has a coordinator for the name %q; give each count its own", c.name)
	}
	if err := c.queue.open(ctx); err != nil {
		return err
	}
	return cmp.Or(
		c.listen(ctx, topicReport, c.answerReport),
		c.listen(ctx, topicChunk, c.answerChunk),
		c.listen(ctx, topicOffer, c.answerOffer),
		c.conn.Publish(c.subject(topicVerdict), nil), // means nothing, but if it is forbidden the user hears of it now
		c.conn.FlushTimeout(requestTimeout),
	)
}

func (c *coordinator) removeQueue() {
	ctx, cancel := context.WithTimeout(context.Background(), partingTimeout)
	defer cancel()
	_ = c.remove(ctx) // or else the next coordinator does
}

// run keeps the workers supplied until there is a verdict.
func (c *coordinator) run(ctx context.Context, show func(int, parallel.Progress)) error {
	// These may wait for a server or a terminal, which must not hold up tickets.
	var background sync.WaitGroup
	defer background.Wait()
	backgroundCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	background.Go(func() { c.inspect(backgroundCtx) })
	if show != nil {
		background.Go(func() { c.display(backgroundCtx, show) })
	}
	for {
		over, err := c.step()
		if over {
			return err
		}
		if !c.news.wait(ctx, retryPause) {
			return context.Cause(ctx)
		}
	}
}

// step reaches a verdict, or else finds tasks for the workers that wait.
func (c *coordinator) step() (over bool, _ error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case errors.Is(c.failure, ledger.ErrDisagreement):
		reason, _, _ := strings.Cut(c.failure.Error(), ";") // what to do about it is for the ledger's machine
		c.verdict = &verdict{Job: c.offer.Job, Failure: reason}
		return true, nil
	case c.failure != nil:
		return true, c.failure
	case c.state.missing == 0:
		c.verdict = &verdict{Job: c.offer.Job}
		return true, nil
	}
	now := time.Now()
	for _, worker := range c.schedule.split(c.roster.expire(now.Add(-c.lease)), now) {
		_ = c.conn.Publish(c.subject(topicNudge+worker), nil) // it reports soon in any case
	}
	for _, t := range c.schedule.issue(now) {
		c.add(t)
	}
	return false, nil
}

// inspect replaces what the queue has lost.
func (c *coordinator) inspect(ctx context.Context) {
	for bell(nil).wait(ctx, inspectInterval) {
		empty, isNew := c.isEmpty(ctx)
		if !empty {
			continue
		}
		patience := c.lease
		if isNew {
			patience = 0
		}
		c.locked(func() { c.schedule.reissue(patience, time.Now()) })
		c.news.ring()
	}
}

func (c *coordinator) display(ctx context.Context, show func(int, parallel.Progress)) {
	busy := time.Millisecond // never zero, for it divides the rate
	for last := time.Now(); pause(ctx); last = time.Now() {
		c.mu.Lock()
		workers, p := len(c.roster.members), c.state.progress()
		c.mu.Unlock()
		if workers > 0 {
			busy += time.Since(last)
		}
		p.Elapsed = busy
		show(workers, p)
	}
}

// dismiss tells the workers the verdict, and waits a moment for them to leave.
func (c *coordinator) dismiss(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, dismissTimeout)
	defer cancel()
	_ = c.conn.Publish(c.subject(topicVerdict), encode(*c.verdict)) // orders repeat it
	for present := true; present && c.news.wait(ctx, retryPause); {
		c.locked(func() { present = len(c.roster.members) > 0 })
	}
}

// chunkSize follows the server's limit. If that changes during a download, the
// digest shows it, and the worker starts again.
func (c *coordinator) chunkSize() int { return max(1, c.limit()/2) }

func (c *coordinator) answerOffer(request *nats.Msg) {
	o := c.offer
	size := c.chunkSize()
	o.Chunks = (len(c.description) + size - 1) / size
	c.locked(func() { o.Verdict = c.verdict })
	c.answer(request, encode(o))
}

func (c *coordinator) answerChunk(request *nats.Msg) {
	i, err := strconv.ParseUint(string(request.Data), 10, 31)
	if err != nil {
		return
	}
	size := c.chunkSize()
	rest := c.description[min(i*uint64(size), uint64(len(c.description))):]
	c.answer(request, rest[:min(size, len(rest))])
}

func (c *coordinator) answerReport(request *nats.Msg) {
	r, err := decode[report](request.Data)
	switch {
	case err == nil && r.Job != c.offer.Job:
		c.answer(request, encode(orders{Verdict: &verdict{Failure: "it has turned to another job"}}))
	case err != nil || r.Worker == "" || slices.ContainsFunc(r.Subtotals, c.state.isInvalid):
		c.answer(request, encode(orders{Verdict: &verdict{Failure: "it cannot read this worker's report"}}))
	default:
		if o, ok := c.accept(r); ok {
			c.answer(request, encode(o))
		}
	}
}

// accept takes in a report. It gives no orders unless all of it is recorded,
// or there is a verdict, so that the worker keeps the rest for a later try.
func (c *coordinator) accept(r report) (_ orders, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return orders{}, false
	}
	for _, s := range r.Subtotals {
		if c.failure == nil {
			c.failure = c.state.record(s, r.Origin)
		}
	}
	now := time.Now()
	spans := map[string]span{}
	for id, next := range r.Held {
		if left, ok := c.schedule.renew(id, r.Worker, next, now); ok {
			spans[id] = left
		}
	}
	granted, claimed := c.schedule.claim(r.Claim, r.Worker, r.Idle, now)
	if claimed {
		spans[r.Claim] = granted
	}
	if r.Leaving {
		c.schedule.release(r.Worker)
		delete(c.roster.members, r.Worker)
	} else {
		c.roster.note(r, r.Idle > 0 && !claimed, now)
	}
	if r.Idle > 0 || r.Leaving || c.state.missing == 0 || c.failure != nil {
		c.news.ring()
	}
	return orders{spans, c.verdict}, c.failure == nil || c.verdict != nil
}

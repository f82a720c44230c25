package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/clock"
	"github.com/qtally/qtally/parallel/ledger"
)

const (
	reportInterval = 500 * time.Millisecond
	fetchTimeout   = 2 * time.Second // a restarted server has forgotten who was waiting
)

// WorkOptions adjust [Work].
type WorkOptions struct {
	// Restore makes the coordinator's job, or says why it cannot. It is required.
	Restore func(context.Context, parallel.Description) (*parallel.Job, error)

	// Threads is the most that count at once. Zero means GOMAXPROCS.
	Threads int

	// Host is the name under which the work is recorded. By default it is the
	// machine's own.
	Host string

	// Note, if not nil, is told of joining, and of losing and finding the
	// coordinator or the queue.
	Note func(string)
}

type worker struct {
	*Link
	WorkOptions
	stop context.CancelCauseFunc

	offer      offer
	spec       parallel.Spec
	numbering  numbering
	identity   report
	tasks      *taskList
	unanswered bool // the last request
}

var errFinished = errors.New("the count is finished")

// Work counts for a coordinator until the count is finished. It waits for as
// long as there is no coordinator.
func Work(ctx context.Context, link *Link, opts WorkOptions) error {
	ctx, stop := link.watch(ctx)
	defer stop(nil)
	w := &worker{Link: link, WorkOptions: opts, stop: stop, tasks: newTaskList()}
	if w.Note == nil {
		w.Note = func(string) {}
	}
	err := w.join(ctx)
	if err == nil {
		err = w.work(ctx)
	}
	stop(err)
	if context.Cause(ctx) != errFinished {
		return context.Cause(ctx)
	}
	w.Note(errFinished.Error())
	return nil
}

// stopOn stops the worker if there is a verdict.
func (w *worker) stopOn(v *verdict) {
	switch {
	case v == nil:
	case v.Failure == "":
		w.stop(errFinished)
	default:
		w.stop(errors.New("stopped by the coordinator: " + v.Failure))
	}
}

// join makes the coordinator's job. Until that works, it takes nothing.
func (w *worker) join(ctx context.Context) error {
	var jobDigest atomic.Pointer[string]
	err := w.listen(ctx, topicVerdict, func(m *nats.Msg) {
		if v, err := decode[verdict](m.Data); err == nil && v.concerns(jobDigest.Load()) {
			w.stopOn(&v)
		}
	})
	if err != nil {
		return err
	}
	d, err := w.download(ctx)
	if err != nil {
		return err
	}
	jobDigest.Store(&w.offer.Job)
	title, _, _ := strings.Cut(d.Problem, "\n")
	title = fmt.Sprintf("%.40s, plan %.40s", title, d.Plan)
	job, err := w.Restore(ctx, d)
	if err != nil {
		return fmt.Errorf("cannot run the job (%s): %w", title, err)
	}
	w.spec = job.Spec()
	w.numbering = newNumbering(w.spec)
	if places := w.numbering.places(); places != w.offer.Places {
		return fmt.Errorf("cannot run the job (%s): it has %d parts here, but %d at the coordinator", title, places, w.offer.Places)
	}
	w.Threads = min(cmp.Or(w.Threads, runtime.GOMAXPROCS(0)), cmp.Or(w.spec.MaxThreads, math.MaxInt))
	w.identity = report{Job: w.offer.Job, Worker: rand.Text(), Origin: ledger.LocalOrigin(job, w.Host), Threads: w.Threads}
	w.Note(fmt.Sprintf("joined %s, with %s", title, output.Plural(w.Threads, "thread")))
	return w.listen(ctx, topicNudge+w.identity.Worker, func(*nats.Msg) { w.tasks.reportDue.ring() })
}

// download gets the offer and the description, which can be larger than a message.
func (w *worker) download(ctx context.Context) (d parallel.Description, _ error) {
	for ; ctx.Err() == nil; pause(ctx) {
		data, err := w.call(ctx, topicOffer, nil)
		if err != nil {
			continue
		}
		w.offer, err = decode[offer](data)
		if err != nil || w.offer.Protocol != protocol {
			return d, fmt.Errorf("cannot run the job: the coordinator speaks protocol %d, and this release %d", w.offer.Protocol, protocol)
		}
		w.stopOn(w.offer.Verdict)
		var description []byte
		for i := 0; i < w.offer.Chunks && err == nil; i++ {
			data, err = w.call(ctx, topicChunk, []byte(strconv.Itoa(i)))
			description = append(description, data...)
		}
		if digest(description) == w.offer.Job {
			return d, json.Unmarshal(description, &d)
		}
	}
	return d, context.Cause(ctx)
}

// call asks the coordinator, and notes when it goes or comes back.
func (w *worker) call(ctx context.Context, topic string, data []byte) ([]byte, error) {
	reply, err := w.ask(ctx, topic, data)
	unanswered := err != nil
	if unanswered != w.unanswered && ctx.Err() == nil {
		w.unanswered = unanswered
		if unanswered {
			w.Note("waiting for the coordinator")
		} else {
			w.Note("found the coordinator")
		}
	}
	return reply, err
}

func (w *worker) work(ctx context.Context) error {
	var background sync.WaitGroup
	background.Go(func() { w.refill(ctx) })
	background.Go(func() { w.renew(ctx) })
	background.Go(func() {
		w.keepReporting(ctx)
		w.leave() // without waiting for threads, which may be slow to stop
	})
	err := w.count(ctx)
	w.stop(err)
	background.Wait()
	return err
}

// count runs the threads, as an endless job whose every unit is the task list's
// next place. They last as long as the worker, and so do their caches.
func (w *worker) count(ctx context.Context) error {
	var processor clock.Shared
	endless := parallel.NewJob(parallel.Spec{Units: math.MaxInt, NewWorker: func() parallel.Worker {
		countPart := w.spec.NewWorker()
		zero := new(big.Int)
		return func(ctx context.Context, _, _ int) (*big.Int, error) {
			place, err := w.tasks.take(ctx)
			if err != nil {
				return nil, err
			}
			unit, part := w.numbering.locate(place)
			var count *big.Int
			spent := processor.Time(func() { count, err = countPart(ctx, unit, part) })
			err = cmp.Or(err, ctx.Err())
			if err != nil { // a part that was cut short may not say so
				return nil, err
			}
			w.tasks.put(place, count, spent)
			return zero, nil
		}
	}})
	_, err := endless.Run(ctx, parallel.Options{Threads: w.Threads})
	return err
}

// refill leases one task at a time, and only when a thread can start on it.
func (w *worker) refill(ctx context.Context) {
	var consumer jetstream.Consumer
	outage := outage{note: w.Note, patience: requestTimeout} // the coordinator mends most sooner
	fetch := func() (_ jetstream.Msg, err error) {
		ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
		defer cancel()
		if consumer == nil {
			consumer, err = w.js.Consumer(ctx, w.streamName(), consumerName)
			if err != nil {
				return nil, err
			}
		}
		return consumer.Next(jetstream.FetchContext(ctx))
	}
	for ctx.Err() == nil {
		if !w.tasks.wantsTask() {
			w.tasks.refillDue.wait(ctx, fetchTimeout)
			continue
		}
		message, err := fetch()
		if errors.Is(err, nats.ErrTimeout) { // the queue is empty
			err = nil
		}
		w.check(err)
		outage.observe(ctx, err)
		if err != nil {
			pause(ctx)
		} else if message != nil {
			w.accept(message)
		}
	}
}

func (w *worker) accept(message jetstream.Msg) {
	t, err := decode[ticket](message.Data())
	if err != nil || t.Task == "" {
		message.Term()
		return
	}
	message.InProgress() // if that is forbidden, the user hears of it now
	w.tasks.add(t, message)
}

// heartbeat is the time between signs of life.
func (w *worker) heartbeat() time.Duration { return w.offer.Lease / 4 }

// renew keeps the leases from running out. A lost word to JetStream costs at
// worst a spare ticket, so here and below its error is ignored.
func (w *worker) renew(ctx context.Context) {
	for bell(nil).wait(ctx, w.heartbeat()) {
		for _, message := range w.tasks.messages() {
			message.InProgress()
		}
	}
}

// nextReport leaves half of the free room for the leases, and for a long last subtotal.
func (w *worker) nextReport() report {
	return w.tasks.fill(w.identity, max(1, (w.limit()-len(encode(w.identity)))/2))
}

func (w *worker) keepReporting(ctx context.Context) {
	for w.tasks.reportDue.wait(ctx, min(reportInterval, w.heartbeat())) {
		r := w.nextReport()
		data, err := w.call(ctx, topicReport, encode(r))
		if err != nil {
			pause(ctx)
			continue
		}
		if o, err := decode[orders](data); err == nil {
			w.stopOn(o.Verdict)
			for _, message := range w.tasks.obey(r, o) {
				message.Ack()
			}
		}
	}
}

// leave sends the last subtotals and gives back the tasks, so that no one waits out a lease.
func (w *worker) leave() {
	ctx, cancel := context.WithTimeout(context.Background(), partingTimeout)
	defer cancel()
	r := w.nextReport()
	r.Leaving = true
	_, _ = w.ask(ctx, topicReport, encode(r)) // or else they are counted again
	for _, message := range w.tasks.messages() {
		message.Nak()
	}
}

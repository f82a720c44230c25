//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

const (
	finished = "the count is finished"
	killed   = -1
)

func TestWorkersKilledFrozenAndLate(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	coordinator, url := s.serve(slowJob + " --progress")
	doomed := s.workSlowly(url)
	s.advance()
	doomed.signal(syscall.SIGKILL)
	coordinator.says(`0 workers: .*% done, \d+ of \d+ units, .* a second, .* left`)

	frozen := s.workSlowly(url)
	frozen.says("joined")
	s.advance()
	frozen.signal(syscall.SIGSTOP)
	time.Sleep(time.Second) // two leases

	late := s.workSlowly(url)
	late.says("joined")
	s.advance()
	frozen.signal(syscall.SIGCONT)
	s.hurry()
	coordinator.ends(0, slowTotal, "")
	frozen.ends(0, "", finished)
	late.ends(0, "", finished)
}

// strandWorker starts slowJob, and kills its coordinator once a worker has counted some of it.
func (s site) strandWorker() (worker *process, url string) {
	coordinator, url := s.serve(slowJob)
	worker = s.workSlowly(url)
	s.advance()
	coordinator.signal(syscall.SIGKILL)
	coordinator.ends(killed, "", "")
	return worker, url
}

// serveAgain starts another coordinator of slowJob at the address of an earlier one.
func (s site) serveAgain(url string) *process {
	return s.start("serve " + slowJob + " --checkpoint ledger --listen " + strings.TrimPrefix(url, "nats://"))
}

func TestCoordinatorKilledAndStoreDeleted(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	worker, url := s.strandWorker()
	worker.says("waiting for the coordinator")

	second := s.serveAgain(url)
	worker.says("found the coordinator")
	s.advance()
	second.signal(syscall.SIGINT)
	second.ends(130, "", "interrupted")

	third := s.serveAgain(url)
	third.says("ready")
	s.must(os.RemoveAll(s.path("ledger.store")))
	s.hurry()
	third.ends(0, slowTotal, "")
	worker.ends(0, "", finished)
}

func TestFinishedLedgerSendsAWaitingWorkerHome(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	stranded, url := s.strandWorker()

	// The count ends out of its hearing.
	second := s.start("serve " + slowJob + " --checkpoint ledger --listen 127.0.0.1:0 --name elsewhere")
	s.work(second.url(), "--name elsewhere")
	second.ends(0, slowTotal, "")

	// On a busy machine the worker may miss one coordinator, but not three.
	for try := 0; !strings.Contains(read(stranded.stderr), finished); try++ {
		if try == 3 {
			t.Fatalf("the worker still waits: %q", read(stranded.stderr))
		}
		s.serveAgain(url).ends(0, slowTotal, "")
	}
	stranded.ends(0, "", finished)
}

func TestFinishedLedgerLeavesOtherWorkersAlone(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	url := s.existingServer("")
	s.counts(url, "")
	stopped := s.start("serve " + slowJob + " --checkpoint other --nats " + url)
	stranded := s.workSlowly(url)
	stranded.says("joined")
	stopped.signal(syscall.SIGKILL)
	stopped.ends(killed, "", "")

	s.start(queens8+url).ends(0, "92", "")
	if notes := read(stranded.stderr); strings.Contains(notes, finished) {
		t.Errorf("a worker of an unfinished count says %q", notes)
	}
}

func TestSignalAfterTheTotalIsNoFailure(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	url := s.existingServer("")
	s.counts(url, "")
	again := s.start(queens8 + url)
	s.until("the total", func() bool { return read(again.stdout) != "" })
	again.signal(syscall.SIGTERM)
	again.ends(0, "92", "")
}

func TestExistingServerLosesEverything(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ns := s.natsServer(server.RANDOM_PORT, "")
	url, port := ns.ClientURL(), ns.Addr().(*net.TCPAddr).Port
	first := s.workSlowly(url)
	first.says("waiting for the coordinator")
	coordinator := s.start("serve " + slowJob + " --checkpoint ledger --nats " + url)
	s.advance()
	first.signal(syscall.SIGTERM)
	first.ends(143, "", "terminated")
	s.start("serve queens 8 --checkpoint other --nats "+url).ends(1, "", "already has a coordinator")

	ns.Shutdown()
	ns.WaitForShutdown()
	s.must(os.RemoveAll(s.path("store")))
	s.natsServer(port, "")
	second := s.work(url, "")
	coordinator.ends(0, slowTotal, "")
	second.ends(0, "", finished)
}

func TestTwoAnswersStopTheRun(t *testing.T) {
	s := newSite(t)
	coordinator, url := s.serve("queens 23")
	worker := s.work(url, "")
	s.advance()
	s.miscount(url)
	coordinator.ends(1, "", `unit 0, part 0, was counted as both \d+ and 1234567, by \S+ in ledger and by faulty in ledger;.*\n  qtally retract ledger --unit 0\n`)
	worker.ends(1, "", "stopped by the coordinator: .*counted as both")
	s.start("serve queens 23 --checkpoint ledger --listen 127.0.0.1:0").ends(1, "", "1234567")
}

func TestWrongTotalIsNotPrinted(t *testing.T) {
	s := newSite(t)
	coordinator, url := s.serve("queens 12")
	s.miscount(url)
	s.until("the wrong record", func() bool { return s.records() > 0 })
	s.work(url, "")
	coordinator.ends(1, "", `check failed: .* but Q\(12\) is 14200.*qtally audit`)

	again, _ := s.serve("queens 12")
	again.ends(1, "", `ready for workers.*\n.*check failed`) // with no stay between them
}

// miscount plays a faulty machine, which reports 1234567 for the first part.
func (s site) miscount(url string) {
	conn, err := nats.Connect(url)
	s.must(err)
	defer conn.Close()
	reply, err := conn.Request("qtally.default.offer", nil, patience)
	s.must(err)
	var offer struct{ Job string }
	s.must(json.Unmarshal(reply.Data, &offer))
	const report = `{"Job": %q, "Worker": "w", "Host": "faulty", "Leaving": true, "Subtotals": [{"Place": 0, "Count": 1234567}]}`
	s.must(conn.Publish("qtally.default.report", fmt.Appendf(nil, report, offer.Job)))
}

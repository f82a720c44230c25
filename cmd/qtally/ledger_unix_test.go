//go:build unix

package main

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/qtally/qtally/bitboard/kernel"
)

var kills = flag.Int("kills", 6, "how often a test kills a count or a retraction")

func recordsIn(path string) int {
	text, _ := os.ReadFile(path) // none before it exists
	return bytes.Count(text, []byte("\nunit "))
}

// awaitRecords waits until a ledger has so many records, or gives up as start does.
func awaitRecords(t *testing.T, path string, records int) {
	for deadline := time.Now().Add(time.Minute); recordsIn(path) < records; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%s has not reached %d records", path, records)
		}
	}
}

func TestKillsLoseNoRecord(t *testing.T) {
	const units, total = 528, "95815104"
	path, random := filepath.Join(t.TempDir(), "q.ledger"), rand.New(rand.NewPCG(1, 2))
	levels, killed := kernel.Supported(), 0
	for try := 0; killed < *kills; try++ {
		if recordsIn(path) == units { // the count outran a kill, so it starts again
			wantLastLine(t, ".", "merge "+path, total)
			path = filepath.Join(t.TempDir(), "q.ledger")
		}
		before := recordsIn(path)
		p := start(t, fmt.Sprintf("queens 17 --checkpoint %s --threads %d --kernel %v", path, 1+random.IntN(4), levels[try%len(levels)]), nil)
		if try%3 == 0 { // while it starts, writes the header or resumes
			time.Sleep(time.Duration(random.IntN(10_000)) * time.Microsecond)
		} else {
			awaitRecords(t, path, min(units, before+1+random.IntN(1 + units/2 / *kills)))
		}
		p.must(p.cmd.Process.Kill())
		if p.cmd.Wait() != nil {
			killed++
		}
		if after := recordsIn(path); after < before-1 {
			t.Fatalf("%d records became %d", before, after)
		}
	}
	t.Logf("%d kills, with %d of %d units done", killed, recordsIn(path), units)
	wantLastLine(t, ".", "queens 17 --checkpoint "+path, total)
	if records := recordsIn(path); records != units {
		t.Errorf("%d records for %d units", records, units)
	}
}

func TestALedgerInUseIsLockedUntilASignal(t *testing.T) {
	path := filepath.Join(t.TempDir(), "q.ledger")
	args := "queens 23 --threads 1 --checkpoint " + path
	for range 2 {
		before := recordsIn(path)
		p := start(t, args, nil)
		awaitRecords(t, path, before+1)
		wantFailure(t, ".", args, "another process is using this ledger")
		wantFailure(t, ".", "merge "+path, "units are missing")
		wantOutput(t, ".", "status "+path, "% done")
		p.must(p.cmd.Process.Signal(syscall.SIGTERM))
		p.ends(143, "qtally: terminated")
		if text := fileText(t, path); !bytes.Contains(text[bytes.LastIndex(text, []byte("\nunit ")):], []byte(" spent ")) {
			t.Errorf("the signal lost the time of the last parts:\n%s", text)
		}
	}
}

// A limit on file size fails a write part of the way, just as a full disk does.
func TestAFailedWriteLosesNothing(t *testing.T) {
	folder, records := t.TempDir(), 0
	for _, blocks := range []int{0, 1, 3, 5} {
		cmd := exec.Command("sh", "-c", fmt.Sprintf("ulimit -f %d && exec qtally queens 16 --checkpoint q.ledger", blocks))
		cmd.Dir = folder
		if out, err := cmd.CombinedOutput(); err == nil || string(out) != "qtally: q.ledger: file too large\n" {
			t.Fatalf("with %d blocks: error %v, output %q", blocks, err, out)
		}
		before := records
		if records = recordsIn(filepath.Join(folder, "q.ledger")); blocks > 1 && records <= before {
			t.Errorf("with %d blocks, %d records became %d", blocks, before, records)
		}
	}
	if out, err := qtallyIn(folder, "queens 16 --checkpoint q.ledger"); err != nil || out != "14772512" {
		t.Errorf("with room: error %v, output %q", err, out)
	}
}

func TestAReadOnlyFolderIsRefused(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root may write anywhere")
	}
	folder := filepath.Join(t.TempDir(), "read-only")
	if err := os.Mkdir(folder, 0o555); err != nil {
		t.Fatal(err)
	}
	wantFailure(t, folder, "queens 8 --checkpoint q.ledger", "q.ledger: permission denied")
}

func TestKillingRetractLosesNothing(t *testing.T) {
	const shards, count = 4, "queens 10 --algo color"
	folder, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	var paths []string
	finish := func(host string) {
		for i, path := range paths {
			wantOutput(t, ".", fmt.Sprintf("%s --shard %d/%d --checkpoint %s --host %s", count, i, shards, path, host), "partial")
		}
	}
	for i := range shards {
		paths = append(paths, filepath.Join(folder, fmt.Sprint(i)))
	}
	all := strings.Join(paths, " ")
	finish("old")
	var whole [][]byte
	for _, path := range paths {
		whole = append(whole, fileText(t, path))
	}
	for range *kills {
		for i, path := range paths {
			writeFile(t, path, string(whole[i]))
		}
		p := start(t, "retract --host old "+all, nil)
		awaitRecords(t, paths[0], bytes.Count(whole[0], []byte("\nunit "))+random.IntN(2)) // from its start, or its first write
		time.Sleep(time.Duration(random.IntN(5000)) * time.Microsecond)
		p.must(p.cmd.Process.Kill())
		p.cmd.Wait()
		wantOutput(t, ".", "retract --host old "+all, "withdrew")
		wantOutput(t, ".", "status --json "+all, `"units_done":0,`)
		for i, path := range paths {
			if !bytes.HasPrefix(fileText(t, path), whole[i]) {
				t.Fatalf("%s has lost lines", path)
			}
		}
	}
	finish("new")
	wantLastLine(t, ".", "merge "+all, "724")
}

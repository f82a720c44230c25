package ledger

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/qtally/qtally/parallel"
)

// weighted returns a toy of 6 units that weigh 1 to 6, which makes 21.
func weighted(parallel.Description) (*parallel.Job, error) {
	spec := (&toy{units: 6}).spec()
	spec.Weight = func(unit int) float64 { return float64(unit + 1) }
	return parallel.NewJob(spec), nil
}

// recordParts opens a shard of 3 of that toy, and records some units and parts in so much time each.
func recordParts(t *testing.T, path string, shard int, spent time.Duration, parts ...[2]int) *Ledger {
	job, _ := weighted(parallel.Description{})
	l, err := Open(t.Context(), path, job, Options{Shard: Shard{shard, 3}})
	must(t, err)
	t.Cleanup(func() { l.Close() })
	for _, p := range parts {
		must(t, l.RecordTimed(p[0], p[1], toyCount(p[0], p[1]), spent))
	}
	return l
}

func wantStatus(t *testing.T, want string, paths ...string) {
	t.Helper()
	s, err := ReadStatus(t.Context(), paths, StatusOptions{Restore: weighted})
	must(t, err)
	left, known := s.Left()
	got := fmt.Sprintf("%d units, done %.4g, timed %.4g, spent %.4g, left %.4g %v, shards %q of %d, %d unbegun",
		s.UnitsDone, 21*s.Done, 21*s.Timed, s.Spent, left, known, s.Unfinished, s.Shards, len(s.Unbegun))
	if got != want {
		t.Errorf("status:\n%s, want\n%s", got, want)
	}
}

func TestStatus(t *testing.T) {
	folder := t.TempDir()
	a, b, empty := filepath.Join(folder, "a"), filepath.Join(folder, "b"), filepath.Join(folder, "empty")
	must(t, os.WriteFile(empty, nil, 0o666))

	// Shard 0 has units 0 and 5. At first it records no time.
	must(t, recordParts(t, a, 0, 0, [2]int{0, 0}).Close())
	wantStatus(t, `1 units, done 1, timed 0, spent 0, left 0 false, shards "0-2" of 3, 0 unbegun`, a)
	recordParts(t, a, 0, 10*time.Second, [2]int{5, 0}, [2]int{5, 1}, [2]int{5, 1}, [2]int{5, 2})
	wantStatus(t, `2 units, done 7, timed 6, spent 30, left 70 true, shards "1-2" of 3, 1 unbegun`, empty, a)

	// Less than a second waits for the end of the run.
	l := recordParts(t, b, 1, time.Second/2, [2]int{1, 0})
	wantStatus(t, `2 units, done 8, timed 6, spent 30, left 65 true, shards "1-2" of 3, 0 unbegun`, a, b)
	must(t, l.Close())
	const both = `2 units, done 8, timed 7, spent 30.5, left 56.64 true, shards "1-2" of 3, 0 unbegun`
	wantStatus(t, both, a, b)

	// Neither repeats nor the order of the records matter.
	header, body, _ := strings.Cut(string(contents(t, a)), "\nrun ")
	lines := slices.Collect(strings.Lines("run " + body))
	slices.Reverse(lines)
	must(t, os.WriteFile(empty, []byte(header+"\n"+strings.Join(lines, "")), 0o666))
	wantStatus(t, both, b, empty)
	wantStatus(t, both, b, a, b, empty)

	must(t, os.WriteFile(empty, nil, 0o666))
	_, err := ReadStatus(t.Context(), []string{empty}, StatusOptions{})
	wantError(t, err, "ends inside its header")
}

// These are the figures of queens 28 after its first four units, which are empty.
func TestEmptyUnitsPredictNothing(t *testing.T) {
	if left, ok := (Status{Done: 8.4e-8, Timed: 8.4e-8, Spent: 0.00027}).Left(); ok {
		t.Errorf("%v s left, want no prediction", left)
	}
}

func TestAFinishedRunIsAllTimed(t *testing.T) {
	path, _ := finished(t, &toy{units: 7})
	s, err := ReadStatus(t.Context(), []string{path}, StatusOptions{})
	must(t, err)
	if left, ok := s.Left(); s.Done != 1 || math.Abs(s.Timed-1) > 1e-9 || s.Unfinished != "" || left != 0 || !ok {
		t.Errorf("status %+v, with %v left", s, left)
	}
}

// Readers that know no time take any other line for damage.
func TestTimeIsKeptInRunRecords(t *testing.T) {
	_, text := finished(t, &toy{units: 3})
	id := regexp.MustCompile(`\njob (.*)\n`).FindSubmatchIndex(text)
	record := regexp.MustCompile(`^(unit \d+ \d+/\d+ \d+|run 0/1( \S+){7}( spent [0-9a-f]{16} [\d.]+ [\d.]+)?) (\w{8})\n$`)
	for line := range bytes.Lines(text[id[1]:]) {
		m := record.FindSubmatch(line)
		if m == nil || string(m[4]) != fmt.Sprintf("%08x", crc32.ChecksumIEEE(fmt.Appendf(nil, "%s %s", text[id[2]:id[3]], m[1]))) {
			t.Errorf("no record of format 1: %s", line)
		}
	}
	if !bytes.Contains(text, []byte(" spent ")) {
		t.Errorf("no time in\n%s", text)
	}
}

func TestALongRunWritesItsTimeSeldom(t *testing.T) {
	var a account
	written := 0
	for range 1_000_000 {
		if a.seconds += 30; a.due() {
			a.nextRecord()
			written++
		}
		if a.written.seconds < 0.98*a.seconds {
			t.Fatalf("%v of %v seconds are written", a.written.seconds, a.seconds)
		}
	}
	if written > 700 {
		t.Errorf("a year of one core takes %d records", written)
	}
}

func TestCRLFResumesAndMerges(t *testing.T) {
	y := &toy{units: 5}
	path, text := finished(t, y)
	clean, _ := finished(t, y)
	text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	for _, size := range []int{len(text), len(text) - 1, bytes.LastIndex(text, []byte("\nunit ")), bytes.Index(text, []byte("\nunit ")) + 9} {
		must(t, os.WriteFile(path, text[:size], 0o666))
		opts := ReadOptions{Damaged: func(_ string, line int) { t.Errorf("cut at byte %d, line %d is called damaged", size, line) }}
		total, err := finish(t.Context(), path, y.job(), Options{ReadOptions: opts})
		must(t, err)
		y.check(t, total)
		for _, paths := range [][]string{{path}, {clean, path}, {path, clean}} {
			all, err := Merge(t.Context(), paths, opts)
			must(t, err)
			total, err = all.Total()
			must(t, err)
			y.check(t, total)
		}
	}
}

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"sort"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/problem"
)

// A sudokuInput makes one stream of records from the arguments.
type sudokuInput struct {
	args     []string
	opts     sudoku.ReadOptions
	expected *atomic.Uint64 // told about how many records there are

	count           int   // of records so far
	bytes, allBytes int64 // read so far, and in all files if that is known

	// The changes of alphabet, from that of the next answer on. Every thread reads
	// them, so only changes take the lock.
	mu        sync.Mutex
	alphabets atomic.Pointer[[]alphabetChange]
}

// An alphabetChange holds from the record with this index on.
type alphabetChange struct {
	index   int
	symbols []string
}

var errUnwanted = errors.New("no more records are wanted")

func (in *sudokuInput) records(ctx context.Context, withSymbols bool) iter.Seq2[sudoku.Record, error] {
	return func(yield func(sudoku.Record, error) bool) {
		in.allBytes = totalSize(in.args)
		opts := in.opts
		if withSymbols {
			opts.Symbols = in.noteSymbols
		}
		read := func(r io.Reader) error {
			if _, packed := r.(cli.Unpacked); packed {
				in.allBytes = 0
				in.expected.Store(0)
			}
			if in.allBytes > 0 {
				r = meteredReader{r, in}
			}
			for record, err := range sudoku.Read(ctx, r, opts) {
				if err != nil {
					return err
				}
				in.count += 1 + len(record.Following)
				if !yield(record, nil) {
					return errUnwanted
				}
			}
			return nil
		}
		for i, arg := range in.args {
			var err error
			if problem.IsPuzzle(arg) {
				opts.File = fmt.Sprintf("argument %d", i+1)
				err = read(strings.NewReader(arg))
				if err != nil {
					err = fmt.Errorf("%s: %w", opts.File, err)
				}
			} else {
				opts.File = cli.FileName(arg)
				err = cli.ReadFile(arg, read)
			}
			if err != nil {
				if !errors.Is(err, errUnwanted) {
					yield(sudoku.Record{}, err)
				}
				return
			}
		}
		in.expected.Store(uint64(in.count))
	}
}

// totalSize returns the size of the files, or 0 unless all are regular ones.
func totalSize(paths []string) (total int64) {
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			return 0
		}
		total += info.Size()
	}
	return total
}

// A meteredReader scales the records so far up to the size of the files.
type meteredReader struct {
	source io.Reader
	in     *sudokuInput
}

// Len tells [sudoku.Read] that the text is all there.
func (r meteredReader) Len() int { return int(r.in.allBytes - r.in.bytes) }

func (r meteredReader) Read(p []byte) (int, error) {
	in := r.in
	if in.bytes > 0 {
		in.expected.Store(uint64(float64(in.count) * float64(in.allBytes) / float64(in.bytes)))
	}
	n, err := r.source.Read(p)
	in.bytes += int64(n)
	return n, err
}

func (in *sudokuInput) noteSymbols(symbols []string) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.alphabets.Store(new(append(in.changes(), alphabetChange{in.count, symbols})))
}

func (in *sudokuInput) changes() []alphabetChange {
	if changes := in.alphabets.Load(); changes != nil {
		return *changes
	}
	return nil
}

// changesFrom returns the change that holds for a record, and those after it.
func (in *sudokuInput) changesFrom(index int) []alphabetChange {
	changes := in.changes()
	later := sort.Search(len(changes), func(i int) bool { return changes[i].index > index })
	return changes[max(0, later-1):]
}

// symbols returns how a puzzle was written.
func (in *sudokuInput) symbols(index int) []string { return in.changesFrom(index)[0].symbols }

// forgetBefore drops what only the records before an index need.
func (in *sudokuInput) forgetBefore(index int) {
	if len(in.changes()) > 1 {
		in.mu.Lock()
		defer in.mu.Unlock()
		in.alphabets.Store(new(in.changesFrom(index)))
	}
}

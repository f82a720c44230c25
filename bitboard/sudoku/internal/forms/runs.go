package forms

import (
	"bytes"
	"io"
	"runtime"
	"slices"
	"sync"
)

// What a line means depends on those before it, so one goroutine has to go through a
// text in order. But a run, which is lines that each have a plain puzzle and nothing
// else, decodes the same way wherever it stands. So other goroutines decode the runs of
// the blocks ahead, and a decoder that finds itself at one takes it whole.

const (
	// Blocks start small, so that a short text stays cheap. With few cores they stay
	// small enough for the reader's own cache.
	firstBlockSize   = 4 << 10
	blockSizeForCore = 32 << 10
	maxBlockSize     = 512 << 10

	// Two blocks a core lie ahead, up to this many. They take a sixteenth of the memory at most.
	mostAhead   = 32
	memoryShare = 16
)

// A block is a piece of the text, with its runs decoded.
type block struct {
	text     []byte
	err      error // what follows the text, if it is the last
	runs     []run
	grids    [][81]uint8
	decoding sync.WaitGroup
}

// A run lies from start to end in the text of its block. Its lines have one length.
type run struct {
	start, end, lineLength int
	firstGrid              int
}

// decode finds the runs. It passes over the first line, which may have begun in
// another block, and gives up where the text seems to have another form.
func (b *block) decode() {
	const mostMisses = 64
	b.runs, b.grids = b.runs[:0], b.grids[:0]
	for at, misses := 0, 0; misses < mostMisses; misses++ {
		skipped := bytes.IndexByte(b.text[at:], '\n')
		if skipped < 0 {
			return
		}
		start := at + skipped + 1
		at = b.decodeRun(start)
		if at > start {
			misses = 0
		}
	}
}

// decodeRun decodes the run that starts at a line, if any does, and returns its end.
func (b *block) decodeRun(start int) (end int) {
	length := 82
	grids := slices.Grow(b.grids, (len(b.text)-start)/82)
	b.grids = grids
	if start+81 < len(b.text) && b.text[start+81] == '\r' {
		length++
	}
	for end = start; end+length <= len(b.text); end += length {
		line, next := b.text[end:end+length], grids[:len(grids)+1]
		endsThere := line[81] == b.text[start+81] && line[length-1] == '\n'
		if !endsThere || !decodePlain(&next[len(grids)], (*[81]byte)(line)) {
			break
		}
		grids = next
	}
	if end > start {
		b.runs = append(b.runs, run{start, end, length, len(b.grids)})
		b.grids = grids
	}
	return end
}

// A runReader passes a text on, but stops after each line of a run. Whoever has read
// that far can then take the rest of the run.
type runReader struct {
	source   io.Reader
	mayStall bool // then it reads no more than has arrived
	size     int  // of the next block

	lastSize, mostAhead int

	ahead   []*block // being decoded
	current *block
	at      int   // in its text
	runs    []run // those of its runs that do not end before that
}

func newRunReader(source io.Reader, opts *Options) *runReader {
	cores := runtime.GOMAXPROCS(0)
	ahead := min(2*cores, mostAhead)
	room := opts.Memory / memoryShare / int64(ahead+1) / 2 // a block's grids are as large as its text
	return &runReader{
		source: source, mayStall: opts.MayStall, current: new(block),
		size: firstBlockSize, lastSize: int(max(firstBlockSize, min(room, int64(cores)*blockSizeForCore, maxBlockSize))), mostAhead: ahead,
	}
}

func (r *runReader) Read(p []byte) (int, error) {
	for r.at == len(r.current.text) {
		if r.current.err != nil {
			return 0, r.current.err
		}
		r.nextBlock()
	}
	text := r.current.text[r.at:]
	if next, ok := r.nextRun(); ok {
		intoLine := max(0, r.at-next.start) % next.lineLength
		text = text[:max(0, next.start-r.at)+next.lineLength-intoLine]
	}
	n := copy(p, text)
	r.at += n
	return n, nil
}

func (r *runReader) nextRun() (_ run, ok bool) {
	if len(r.runs) > 0 && r.runs[0].end <= r.at {
		r.runs = r.runs[1:]
	}
	if len(r.runs) == 0 {
		return run{}, false
	}
	return r.runs[0], true
}

// takeRun skips the coming lines if they are of a run, and returns their puzzles.
// Those last until the next read.
func (r *runReader) takeRun() [][81]uint8 {
	next, ok := r.nextRun()
	if !ok || r.at < next.start || (r.at-next.start)%next.lineLength != 0 {
		return nil
	}
	grids := r.current.grids[next.firstGrid:][(r.at-next.start)/next.lineLength : (next.end-next.start)/next.lineLength]
	r.at = next.end
	return grids
}

// nextBlock reads a block into the memory of the current one, and moves to the oldest
// that is ahead. A long text gets further ahead.
func (r *runReader) nextBlock() {
	r.readBlock(r.current)
	if !r.mayStall && r.size == r.lastSize && len(r.ahead) < r.mostAhead {
		r.readBlock(new(block))
	}
	r.current = r.ahead[0]
	r.ahead = slices.Delete(r.ahead, 0, 1)
	r.current.decoding.Wait()
	r.at, r.runs = 0, r.current.runs
}

func (r *runReader) readBlock(b *block) {
	if len(r.ahead) > 0 && r.ahead[len(r.ahead)-1].err != nil {
		return
	}
	room := slices.Grow(b.text[:0], r.size)[:r.size]
	b.text, b.err = room[:0], nil
	for more := true; more; more = !r.mayStall && b.err == nil && len(b.text) < len(room) {
		var n int
		n, b.err = r.source.Read(room[len(b.text):])
		b.text = room[:len(b.text)+n]
	}
	if len(b.text) == len(room) {
		r.size = min(2*r.size, r.lastSize)
	}
	if len(r.ahead) > 0 {
		b.decoding.Go(b.decode)
	} else {
		b.decode() // it is wanted at once
	}
	r.ahead = append(r.ahead, b)
}

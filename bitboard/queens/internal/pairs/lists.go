package pairs

import (
	"context"
	"unique"

	"github.com/qtally/qtally/bitboard/queens/internal/cache"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
)

// A Cache has the lists of searchers that may run at once.
type Cache = cache.Cache[listKey, list]

// NewCache returns an empty cache of so many bytes.
func NewCache(budget int64) *Cache { return cache.New[listKey, list](budget) }

// A listKey is all that a list depends on.
type listKey struct {
	shape
	kind         listKind
	place, width uint16
	columns      unique.Handle[string]
}

// A listKind tells apart the lists that one shape and one run can have.
type listKind uint16

const (
	queryKind listKind = iota
	tiedKind
	freeKind
)

// A list is of queries or of slabs. Threads share it and only read it.
type list struct {
	queries *queryList
	slabs   *node
}

func (l list) Bytes() int64 {
	const overhead = 512 // its entry in the cache
	if l.queries != nil {
		return overhead + l.queries.bytes()
	}
	return overhead + l.slabs.bytes()
}

type request = cache.Request[listKey, list]

// queryRequest never waits for room, because its thread holds slabs. Each thread
// has an allowance for a list of queries outside the cache.
func (s *Searcher) queryRequest(b *evenRun, rows shape) request {
	return request{
		Key:      listKey{shape: rows, kind: queryKind, place: uint16(b.place), columns: b.name},
		Room:     b.length * QueryBytes,
		Priority: b.priority,
		Make: func(ctx context.Context) (l list, err error) {
			l.queries, err = s.listQueries(ctx, b, rows)
			return l, err
		},
	}
}

func (s *Searcher) slabRequest(p *oddRun, rows shape, way Way) request {
	key := listKey{shape: rows, kind: freeKind, width: uint16(p.width), columns: p.name}
	if way == Tied {
		key.kind = tiedKind
	}
	return request{
		Key: key, Room: p.length * PackingBytes, Waits: true, Priority: p.priority,
		Make: func(ctx context.Context) (l list, err error) {
			l.slabs, err = s.pack(ctx, p, rows, way)
			return l, err
		},
	}
}

// SlabTasks returns the tasks of making the slabs for a later Count.
func (s *Searcher) SlabTasks(rect *Rectangle, patterns terms.Side) (tasks []cache.Task) {
	for i := range rect.oddRuns {
		tasks = append(tasks, s.cache.Ahead(s.slabRequest(&rect.oddRuns[i], frameOf(patterns).shape, rect.way)))
	}
	return tasks
}

// QueryTasks returns the tasks of making the lists of queries for a later Count.
func (s *Searcher) QueryTasks(rect *Rectangle, queries terms.Side) (tasks []cache.Task) {
	for i := range rect.evenRuns {
		tasks = append(tasks, s.cache.Ahead(s.queryRequest(&rect.evenRuns[i], frameOf(queries).shape)))
	}
	return tasks
}

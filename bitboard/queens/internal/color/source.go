package color

import "context"

// A source says which list to make: the queries of a block or the slabs of a group.
type source struct {
	listKey
	columns []mask // white's
	doubled bool
}

// A listKey names a list within a job.
type listKey struct {
	color  shade
	parity uint8 // of the columns
	rows   mask
	first  uint16 // the first cell or lane
	share  share
}

// source returns the source of the first share of a patch's list for one lattice.
func (e *engine) source(p patch, rows rowSet, color shade, parity int) source {
	s := source{columns: p.columns(parity), doubled: p.doubled()}
	s.color, s.parity, s.first = color, uint8(parity), uint16(p.first[parity])
	s.rows = e.latticeRows(rows, color, parity)
	s.share.of = e.shares(s.rows.size())
	// A list on even rows is only ever used with Re of one key, so it can omit
	// the columns that this key does not admit.
	if int(color) == parity {
		s.columns = p.admitted[parity]
	}
	return s
}

func (w *worker) build(ctx context.Context, s source) (list prepared, err error) {
	if s.parity == even {
		list.queries, err = w.lister.list(ctx, w.board, s)
	} else {
		list.slabs, err = w.packer.pack(ctx, w.board, s)
	}
	return list, err
}

func (w *worker) fetch(ctx context.Context, s source) (prepared, error) {
	return w.cache.get(ctx, s.listKey, func() (prepared, error) { return w.build(ctx, s) })
}

// prefetch makes the lists of a row set that no thread has begun. Threads that
// need the same lists thus divide them, instead of all waiting for the first.
func (w *worker) prefetch(ctx context.Context, p patch, rows rowSet, colors [2]bool) error {
	for color, needed := range colors {
		for parity := odd; needed && parity >= even; parity-- {
			s := w.source(p, rows, shade(color), parity)
			if err := w.cache.prefetch(s.listKey, func() (prepared, error) { return w.build(ctx, s) }); err != nil {
				return err
			}
		}
	}
	return nil
}

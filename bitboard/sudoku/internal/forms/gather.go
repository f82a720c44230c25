package forms

// maxGathered is enough to make the cost of passing on a record negligible.
const maxGathered = 256

// A gatherer passes records on, but joins the plain puzzles of consecutive lines into
// one. It keeps puzzles waiting, so it is only for a text that is all there.
type gatherer struct {
	yield func(*Record) bool
	plain *Record // the sequence's, which has the terms of those that wait
	line  int     // of the first
	grids [][81]uint8

	joined Record // reused
}

// put takes a record, which is either the sequence's plain one or any other.
func (g *gatherer) put(record *Record, isPlain bool) bool {
	isPlain = isPlain && len(record.Following) == 0
	if !isPlain || record != g.plain || record.Line != g.line+len(g.grids) || len(g.grids) == maxGathered {
		if !g.flush() {
			return false
		}
		g.plain, g.line = record, record.Line
	}
	if !isPlain {
		return g.yield(record)
	}
	g.grids = append(g.grids, [81]uint8(record.Cells))
	return true
}

func (g *gatherer) flush() bool {
	if len(g.grids) == 0 {
		return true
	}
	g.joined = *g.plain
	g.joined.Line = g.line
	g.joined.Cells = g.grids[0][:]
	g.joined.Following = g.grids[1:]
	g.grids = g.grids[:0]
	return g.yield(&g.joined)
}

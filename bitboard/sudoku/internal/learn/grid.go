package learn

import "math/bits"

const maxSize = 64

// A grid prunes candidates before the search. Its matchings refute at once the
// grids in which k cells share k-1 digits, or the like, for which any proof by
// clauses has exponential length.
type grid struct {
	rows, cols, size int

	digits   []uint64    // by cell
	housesOf [][3]uint8  // a cell's row, column and box
	cellsOf  [3][]uint16 // the cells of each row, column and box, end to end
	singles  []uint16    // cells whose one digit their peers may still have
	pruned   bool
	failed   bool
}

// load prunes a puzzle, and returns false if that shows it has no solution.
func (g *grid) load(rows, cols int, allowed []uint64) bool {
	if rows != g.rows || cols != g.cols {
		g.shape(rows, cols)
	}
	g.digits, g.singles, g.failed = append(g.digits[:0], allowed...), g.singles[:0], false
	for cell, digits := range allowed {
		if digits == 0 {
			return false
		}
		if isSingle(digits) {
			g.singles = append(g.singles, uint16(cell))
		}
	}
	for g.pruned = true; g.pruned && !g.failed; {
		g.spreadSingles()
		g.pruned = false
		for kind := range g.cellsOf {
			for house := range g.size {
				g.matchHouse(g.house(kind, uint8(house)))
			}
		}
		if g.pruned {
			continue // the cheaper rule first
		}
		for digit := range g.size {
			g.matchDigit(1 << digit)
		}
	}
	return !g.failed
}

func (g *grid) shape(rows, cols int) {
	size := rows * cols
	g.rows, g.cols, g.size = rows, cols, size
	g.housesOf = zeroed(g.housesOf, size*size)
	for kind := range g.cellsOf {
		g.cellsOf[kind] = zeroed(g.cellsOf[kind], size*size)
	}
	for cell := range g.housesOf {
		row, col := cell/size, cell%size
		box := row/rows*rows + col/cols
		g.housesOf[cell] = [3]uint8{uint8(row), uint8(col), uint8(box)}
		g.cellsOf[0][cell] = uint16(cell)
		g.cellsOf[1][col*size+row] = uint16(cell)
		g.cellsOf[2][box*size+row%rows*cols+col%cols] = uint16(cell)
	}
}

func (g *grid) house(kind int, number uint8) []uint16 {
	return g.cellsOf[kind][int(number)*g.size:][:g.size]
}

// strike takes some digits from a cell.
func (g *grid) strike(cell uint16, digits uint64) {
	if g.digits[cell]&digits == 0 {
		return
	}
	g.digits[cell] &^= digits
	g.pruned = true
	if left := g.digits[cell]; left == 0 {
		g.failed = true
	} else if isSingle(left) {
		g.singles = append(g.singles, cell)
	}
}

func (g *grid) spreadSingles() {
	for i := 0; i < len(g.singles) && !g.failed; i++ {
		cell := g.singles[i]
		for kind, house := range g.housesOf[cell] {
			for _, peer := range g.house(kind, house) {
				if peer != cell {
					g.strike(peer, g.digits[cell])
				}
			}
		}
	}
	g.singles = g.singles[:0]
}

// matchHouse pairs a house's cells with its digits.
func (g *grid) matchHouse(cells []uint16) {
	var edges [maxSize]uint64
	for i, cell := range cells {
		edges[i] = g.digits[cell]
	}
	if !keepMatchable(edges[:g.size]) {
		g.failed = true
		return
	}
	for i, cell := range cells {
		g.strike(cell, ^edges[i])
	}
	g.spreadSingles()
}

// matchDigit pairs, through the places of one digit, the rows with the columns,
// the columns with the boxes, and the boxes with the rows.
func (g *grid) matchDigit(digit uint64) {
	var edges [3][maxSize]uint64
	for cell, h := range g.housesOf {
		if g.digits[cell]&digit != 0 {
			edges[0][h[0]] |= 1 << h[1]
			edges[1][h[1]] |= 1 << h[2]
			edges[2][h[2]] |= 1 << h[0]
		}
	}
	for kind := range edges {
		if !keepMatchable(edges[kind][:g.size]) {
			g.failed = true
			return
		}
	}
	for cell, h := range g.housesOf {
		if g.digits[cell]&digit != 0 && (edges[0][h[0]]>>h[1])&(edges[1][h[1]]>>h[2])&(edges[2][h[2]]>>h[0])&1 == 0 {
			g.strike(uint16(cell), digit)
		}
	}
}

// keepMatchable takes a bipartite graph with equal sides, as the right
// neighbors of each left vertex. It drops the edges that are in no perfect
// matching, and reports whether there is one.
func keepMatchable(edges []uint64) bool {
	m := matching{edges: edges, free: 1<<len(edges) - 1}
	for left := range edges {
		if m.visited = 0; !m.augment(uint8(left)) {
			return false
		}
	}
	// Another edge can take a matched one's place if it closes an alternating
	// cycle. Warshall's closure finds where each right vertex leads.
	var reach [maxSize]uint64
	var open uint64
	for right, left := range m.partner[:len(edges)] {
		if reach[right] = edges[left]; !isSingle(reach[right]) {
			open |= 1 << right
		}
	}
	for vias := open; vias != 0; vias &= vias - 1 {
		via := bits.TrailingZeros64(vias)
		for froms := open; froms != 0; froms &= froms - 1 {
			from := bits.TrailingZeros64(froms)
			reach[from] |= reach[via] & -(reach[from] >> via & 1)
		}
	}
	for ; open != 0; open &= open - 1 {
		right := bits.TrailingZeros64(open)
		left := m.partner[right]
		for others := edges[left]; others != 0; others &= others - 1 {
			if other := bits.TrailingZeros64(others); reach[other]>>right&1 == 0 {
				edges[left] &^= 1 << other
			}
		}
	}
	return true
}

type matching struct {
	edges         []uint64
	partner       [maxSize]uint8 // of each right vertex
	free, visited uint64         // right vertices
}

// augment finds a partner for a left vertex, moving others aside if need be.
func (m *matching) augment(left uint8) bool {
	if free := m.edges[left] & m.free; free != 0 {
		right := bits.TrailingZeros64(free)
		m.partner[right] = left
		m.free &^= 1 << right
		return true
	}
	for m.edges[left]&^m.visited != 0 {
		right := bits.TrailingZeros64(m.edges[left] &^ m.visited)
		m.visited |= 1 << right
		if m.augment(m.partner[right]) {
			m.partner[right] = left
			return true
		}
	}
	return false
}

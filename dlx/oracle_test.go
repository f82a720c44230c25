package dlx

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// bruteForce lists the solutions, in order, by deciding on each option in turn.
func bruteForce(p *Problem) (solutions [][]int) {
	var extend func(chosen []int, from int)
	extend = func(chosen []int, from int) {
		fits, complete := judge(p, chosen)
		if complete {
			solutions = append(solutions, slices.Clone(chosen))
		}
		for option := from; fits && option < p.NumOptions(); option++ {
			extend(append(chosen, option), option+1)
		}
	}
	extend([]int{}, 0)
	return solutions
}

// judge reports whether options go together, and whether they are a solution.
func judge(p *Problem, options []int) (fits, complete bool) {
	uses, colors := make([]int32, len(p.items)), make([]Color, len(p.items))
	for _, option := range options {
		for _, item := range p.option(option) {
			i := item.index()
			if uses[i] > 0 && uses[i] >= p.items[i].high && (item.color == Color{} || item.color != colors[i]) {
				return false, false
			}
			uses[i]++
			colors[i] = item.color
		}
	}
	for i, b := range p.items {
		if uses[i] < b.low {
			return true, false
		}
	}
	return true, true
}

// randomProblem has secondary items, colors and repeated options, and
// multiplicities if asked.
func randomProblem(t testing.TB, random *rand.Rand, primaries, options int, multiplicities bool) *Problem {
	p := new(Problem)
	colors := []Color{{}, p.AddColor("a"), p.AddColor("b"), p.AddColor("c")}
	var items, primary []Item
	for len(primary) < primaries {
		low, high := 1, 1
		if multiplicities && random.IntN(2) == 0 {
			high = 1 + random.IntN(3)
			low = random.IntN(high + 1)
		}
		item, err := p.AddBounded("", low, high)
		must(t, err)
		items, primary = append(items, item), append(primary, item)
		if random.IntN(2) == 0 {
			items = append(items, p.AddSecondary(""))
		}
	}
	var option []Item
	for range options {
		if option == nil || random.IntN(8) != 0 {
			option = []Item{primary[random.IntN(primaries)]}
			for range random.IntN(2 + primaries/3) {
				item := items[random.IntN(len(items))]
				if !p.items[item.index()].isPrimary() {
					item = item.With(colors[random.IntN(len(colors))])
				}
				if !slices.ContainsFunc(option, func(other Item) bool { return other.number == item.number }) {
					option = append(option, item)
				}
			}
			random.Shuffle(len(option), func(i, j int) { option[i], option[j] = option[j], option[i] })
		}
		must(t, p.AddOption(option...))
	}
	return p
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func addItems(n int, add func(string) Item) []Item {
	items := make([]Item, n)
	for i := range items {
		items[i] = add("")
	}
	return items
}

func queensProblem(t testing.TB, n int) *Problem {
	p := new(Problem)
	lines, diagonals := addItems(2*n, p.AddPrimary), addItems(4*n, p.AddSecondary)
	for r := range n {
		for c := range n {
			must(t, p.AddOption(lines[r], lines[n+c], diagonals[r+c], diagonals[3*n+r-c]))
		}
	}
	return p
}

func dominoProblem(t testing.TB, rows, columns int) *Problem {
	p := new(Problem)
	cells := addItems(rows*columns, p.AddPrimary)
	for i, cell := range cells {
		if (i+1)%columns != 0 {
			must(t, p.AddOption(cell, cells[i+1]))
		}
		if i+columns < len(cells) {
			must(t, p.AddOption(cell, cells[i+columns]))
		}
	}
	return p
}

// regularProblem asks for the labelled graphs on n vertices of one degree.
func regularProblem(t testing.TB, n, degree int) *Problem {
	p := new(Problem)
	var vertices []Item
	for range n {
		v, err := p.AddBounded("", degree, degree)
		must(t, err)
		for _, u := range vertices {
			must(t, p.AddOption(u, v))
		}
		vertices = append(vertices, v)
	}
	return p
}

// pathColoringProblem asks for the proper colorings of a path.
func pathColoringProblem(t testing.TB, edges, colors int) *Problem {
	p := new(Problem)
	vertices, palette := addItems(edges+1, p.AddSecondary), make([]Color, colors)
	for i := range palette {
		palette[i] = p.AddColor("")
	}
	for i, edge := range addItems(edges, p.AddPrimary) {
		for _, a := range palette {
			for _, b := range palette {
				if a != b {
					must(t, p.AddOption(edge, vertices[i].With(a), vertices[i+1].With(b)))
				}
			}
		}
	}
	return p
}

// choicesProblem has independent items, each with so many options.
func choicesProblem(t testing.TB, items, choices int) *Problem {
	p := new(Problem)
	for _, item := range addItems(items, p.AddPrimary) {
		for range choices {
			must(t, p.AddOption(item))
		}
	}
	return p
}

// Package covertest has a naive solver and families of problems, for tests.
package covertest

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/qtally/qtally/dlx/internal/model"
)

// Size returns the size of a test's case: the full one, or with -short a smaller one.
func Size[N int | uint64](full, short N) N {
	if testing.Short() {
		return short
	}
	return full
}

// BruteForce lists the solutions, in order, by deciding on each option in turn.
func BruteForce(p *model.Problem) (solutions [][]int) {
	var extend func(chosen []int, from int)
	extend = func(chosen []int, from int) {
		fits, complete := Judge(p, chosen)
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

// Judge reports whether options go together, and whether they are a solution.
func Judge(p *model.Problem, options []int) (fits, complete bool) {
	uses, colors := make([]int32, len(p.Items())), make([]int32, len(p.Items()))
	for _, option := range options {
		for _, item := range p.Option(int32(option)) {
			i := item.Item
			if uses[i] > 0 && uses[i] >= p.Items()[i].High && (item.Color == 0 || item.Color != colors[i]) {
				return false, false
			}
			uses[i]++
			colors[i] = item.Color
		}
	}
	for i, b := range p.Items() {
		if uses[i] < b.Low {
			return true, false
		}
	}
	return true, true
}

// Random has secondary items, colors and repeated options, and
// multiplicities if asked.
func Random(t testing.TB, random *rand.Rand, primaries, options int, multiplicities bool) *model.Problem {
	p := new(model.Problem)
	colors := []int32{0, p.AddColor("a"), p.AddColor("b"), p.AddColor("c")}
	var items, primary []model.Entry
	for len(primary) < primaries {
		low, high := 1, 1
		if multiplicities && random.IntN(2) == 0 {
			high = 1 + random.IntN(3)
			low = random.IntN(high + 1)
		}
		item := AddItems(p, 1, model.Bounds{Low: int32(low), High: int32(high)})[0]
		items = append(items, item)
		primary = append(primary, item)
		if random.IntN(2) == 0 {
			items = append(items, AddItems(p, 1, model.Bounds{})[0])
		}
	}
	var option []model.Entry
	for range options {
		if option == nil || random.IntN(8) != 0 {
			option = []model.Entry{primary[random.IntN(primaries)]}
			for range random.IntN(2 + primaries/3) {
				item := items[random.IntN(len(items))]
				if !p.Items()[item.Item].IsPrimary() {
					item.Color = colors[random.IntN(len(colors))]
				}
				if !slices.ContainsFunc(option, func(other model.Entry) bool { return other.Item == item.Item }) {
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

// AddItems adds n items without names.
func AddItems(p *model.Problem, n int, b model.Bounds) []model.Entry {
	items := make([]model.Entry, n)
	for i := range items {
		items[i].Item = p.AddItem("", b)
	}
	return items
}

// Queens asks for the ways to place n queens.
func Queens(t testing.TB, n int) *model.Problem {
	p := new(model.Problem)
	lines, diagonals := AddItems(p, 2*n, model.Once()), AddItems(p, 4*n, model.Bounds{})
	for r := range n {
		for c := range n {
			must(t, p.AddOption(lines[r], lines[n+c], diagonals[r+c], diagonals[3*n+r-c]))
		}
	}
	return p
}

// Domino asks for the domino tilings of a board.
func Domino(t testing.TB, rows, columns int) *model.Problem {
	p := new(model.Problem)
	cells := AddItems(p, rows*columns, model.Once())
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

// Choices has independent items, each with so many options.
func Choices(t testing.TB, items, choices int) *model.Problem {
	p := new(model.Problem)
	for _, item := range AddItems(p, items, model.Once()) {
		for range choices {
			must(t, p.AddOption(item))
		}
	}
	return p
}

// Sparse has small separators: its items lie along a random tree, and each option
// has an item and some of its nearest ancestors. It has every kind of item, and
// equal options. With a reach of 1 the tree is a path.
func Sparse(t testing.TB, random *rand.Rand, primaries, reach int) *model.Problem {
	p := new(model.Problem)
	colors := []int32{0}
	for range random.IntN(8) {
		colors = append(colors, p.AddColor(""))
	}
	kinds := []model.Bounds{{Low: 0, High: 1}, {Low: 0, High: 2}, {Low: 1, High: 2}, {Low: 2, High: 2}, {Low: 2, High: 5}, {Low: 1, High: 99}, {Low: 0, High: 99}}
	var primary, secondary []model.Entry
	var parents []int
	for i := range primaries {
		b := model.Once()
		if random.IntN(3) == 0 {
			b = kinds[random.IntN(len(kinds))]
		}
		primary = append(primary, AddItems(p, 1, b)...)
		secondary = append(secondary, AddItems(p, 1, model.Bounds{})...)
		parents = append(parents, i-1-random.IntN(min(reach, i+1)))
		for range b.Low {
			if primaries > 10 || random.IntN(8) != 0 { // a large problem should have a solution
				must(t, p.AddOption(primary[i]))
			}
		}
		for range random.IntN(3) {
			option := []model.Entry{primary[i]}
			for near, steps := i, 0; near >= 0 && steps < 3; near, steps = parents[near], steps+1 {
				if near != i && random.IntN(2) == 0 {
					option = append(option, primary[near])
				}
				if random.IntN(2) == 0 {
					option = append(option, model.Entry{Item: secondary[near].Item, Color: colors[random.IntN(len(colors))]})
				}
			}
			must(t, p.AddOption(option...))
		}
	}
	return p
}

// Shuffled returns a problem with its items, options and entries in a random order.
func Shuffled(t testing.TB, random *rand.Rand, p *model.Problem) *model.Problem {
	q, numbers := new(model.Problem), make([]int32, p.NumItems())
	for _, item := range random.Perm(p.NumItems()) {
		numbers[item] = q.AddItem("", p.Items()[item])
	}
	for range p.ColorNames().Len() {
		q.AddColor("")
	}
	for _, i := range random.Perm(p.NumOptions()) {
		var option []model.Entry
		entries := p.Option(int32(i))
		for _, j := range random.Perm(len(entries)) {
			option = append(option, model.Entry{Item: numbers[entries[j].Item], Color: entries[j].Color})
		}
		must(t, q.AddOption(option...))
	}
	return q
}

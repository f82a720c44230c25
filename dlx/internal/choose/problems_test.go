package choose

import (
	"math/rand/v2"
	"testing"

	"github.com/qtally/qtally/dlx/internal/covertest"
	"github.com/qtally/qtally/dlx/internal/model"
)

// dense has many options that mostly clash, so that its tree is small.
func dense(t testing.TB, random *rand.Rand, options int) *model.Problem {
	p := new(model.Problem)
	primary, shared := covertest.AddItems(p, 16, model.Once()), covertest.AddItems(p, 3, model.Bounds{})
	colors := []int32{0, p.AddColor(""), p.AddColor("")}
	for range options {
		option := []model.Entry{{Item: shared[random.IntN(3)].Item, Color: colors[random.IntN(3)]}}
		for _, i := range random.Perm(len(primary))[:3+random.IntN(2+options/100)] {
			option = append(option, primary[i])
		}
		must(t, p.AddOption(option...))
	}
	return p
}

// matchings asks for the matchings of a tree, given the parent of each vertex from 1.
func matchings(t testing.TB, vertices int, parent func(vertex int) int) *model.Problem {
	p := new(model.Problem)
	items := covertest.AddItems(p, vertices, model.Once())
	for v, item := range items {
		must(t, p.AddOption(item))
		if v > 0 {
			must(t, p.AddOption(item, items[parent(v)]))
		}
	}
	return p
}

// dominators has the ways for some queens to stand on or attack every square of a board.
func dominators(t testing.TB, n, queens int) *model.Problem {
	p := new(model.Problem)
	all := covertest.AddItems(p, 1, model.Bounds{Low: int32(queens), High: int32(queens)})
	squares := covertest.AddItems(p, n*n, model.Bounds{Low: 1, High: int32(queens)})
	for queen := range n * n {
		option := []model.Entry{all[0]}
		for square, item := range squares {
			down, across := square/n-queen/n, square%n-queen%n
			if down == 0 || across == 0 || down == across || down == -across {
				option = append(option, item)
			}
		}
		must(t, p.AddOption(option...))
	}
	return p
}

// matrices has the square matrices of 0 and 1 whose rows and columns are half ones.
func matrices(t testing.TB, n int) *model.Problem {
	p := new(model.Problem)
	lines := covertest.AddItems(p, 2*n, model.Bounds{Low: int32(n / 2), High: int32(n / 2)})
	for cell := range n * n {
		must(t, p.AddOption(lines[cell/n], lines[n+cell%n]))
	}
	return p
}

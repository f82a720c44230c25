package dlx

import (
	"testing"

	"github.com/qtally/qtally/dlx/internal/covertest"
	"github.com/qtally/qtally/dlx/internal/model"
)

// regularGraphs asks for the labelled graphs on n vertices of one degree.
func regularGraphs(t testing.TB, n, degree int) *model.Problem {
	p := new(model.Problem)
	var vertices []model.Entry
	for range n {
		v := covertest.AddItems(p, 1, model.Bounds{Low: int32(degree), High: int32(degree)})[0]
		for _, u := range vertices {
			must(t, p.AddOption(u, v))
		}
		vertices = append(vertices, v)
	}
	return p
}

// pathColorings asks for the proper colorings of a path.
func pathColorings(t testing.TB, edges, colors int) *model.Problem {
	p := new(model.Problem)
	vertices, palette := covertest.AddItems(p, edges+1, model.Bounds{}), make([]int32, colors)
	for i := range palette {
		palette[i] = p.AddColor("")
	}
	for i, edge := range covertest.AddItems(p, edges, model.Once()) {
		for _, a := range palette {
			for _, b := range palette {
				if a != b {
					must(t, p.AddOption(edge, model.Entry{Item: vertices[i].Item, Color: a}, model.Entry{Item: vertices[i+1].Item, Color: b}))
				}
			}
		}
	}
	return p
}

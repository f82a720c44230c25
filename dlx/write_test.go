package dlx

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// drawNamedProblem draws a problem whose names may be unfit for the format.
func drawNamedProblem(t *rapid.T) *Problem {
	name := rapid.OneOf(
		rapid.StringMatching(`[a-zé0-9/]{1,9}`),
		rapid.SampledFrom([]string{"", "a", "a b", "a:b", "2|a", "//", "a\n", "\ufeffa", "\x00", "\xff"}),
	)
	p := new(Problem)
	var items []Item
	for range rapid.IntRange(0, 3).Draw(t, "secondary") {
		items = append(items, p.AddSecondary(name.Draw(t, "name")))
	}
	secondary := len(items)
	for range rapid.IntRange(1, 4).Draw(t, "primary") {
		high := rapid.IntRange(1, 3).Draw(t, "high")
		item, err := p.AddBounded(name.Draw(t, "name"), rapid.IntRange(0, high).Draw(t, "low"), high)
		if err != nil {
			t.Fatal(err)
		}
		items = append(items, item)
	}
	colors := []Color{{}, p.AddColor(name.Draw(t, "color")), p.AddColor(name.Draw(t, "color"))}
	for range rapid.IntRange(0, 8).Draw(t, "options") {
		var option []Item
		for _, i := range rapid.SliceOfDistinct(rapid.IntRange(0, len(items)-1), rapid.ID).Draw(t, "option") {
			color := Color{}
			if i < secondary {
				color = rapid.SampledFrom(colors).Draw(t, "with")
			}
			option = append(option, items[i].With(color))
		}
		if err := p.AddOption(option...); err != nil && !errors.Is(err, errNoPrimary) {
			t.Fatal(err)
		}
	}
	return p
}

func TestWriteThenReadKeepsTheProblem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawNamedProblem(t)
		var text bytes.Buffer
		if err := Write(&text, p); err != nil {
			t.Fatal(err)
		}
		t.Logf("%q", &text)
		q, err := Read(t.Context(), &text, ReadOptions{})
		if err != nil {
			t.Fatal(err)
		}
		// The secondary items move from the front to the back.
		shift := slices.IndexFunc(p.items, bounds.isPrimary)
		if !slices.Equal(q.items, slices.Concat(p.items[shift:], p.items[:shift])) || !slices.Equal(q.ends, p.ends) {
			t.Fatalf("items %v and option ends %v became %v and %v", p.items, p.ends, q.items, q.ends)
		}
		forth, back := map[Color]Color{{}: {}}, map[Color]Color{{}: {}}
		pairs := map[[2]Color]bool{{}: true}
		for i, before := range p.entries {
			after := q.entries[i]
			if (after.index()+shift)%len(p.items) != before.index() {
				t.Fatalf("entry %d was %v and is %v", i, before, after)
			}
			forth[before.color], back[after.color] = after.color, before.color
			pairs[[2]Color{before.color, after.color}] = true
		}
		if len(forth) != len(pairs) || len(back) != len(pairs) {
			t.Fatalf("the colors do not match one to one: %v", slices.Collect(maps.Keys(pairs)))
		}
	})
}

func TestWriteFails(t *testing.T) {
	var p Problem
	p.AddSecondary("x")
	if Write(io.Discard, &p) == nil || Write(io.Discard, nil) == nil {
		t.Error("wrote a problem without a primary item")
	}
	p.AddPrimary("A")
	r, w := io.Pipe()
	r.Close()
	if err := Write(w, &p); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("error %v, want the writer's", err)
	}
}

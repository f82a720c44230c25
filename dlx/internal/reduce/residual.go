package reduce

import (
	"slices"

	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/search"
)

// After returns the problem that is left of a whole matrix after some steps. It
// returns nil if a step takes an option that the earlier ones rule out.
func After(m *model.Indexed, steps []search.Step) *model.Problem {
	items := slices.Clone(m.Items())
	gone := make([]bool, len(m.Kept))
	for _, s := range steps {
		if s.Option != search.NoOption && gone[s.Option] {
			return nil
		}
		for _, u := range m.Uses(s.Item) {
			if s.Option == search.NoOption || u.Place <= s.Option {
				gone[u.Place] = true
			}
		}
		if s.Option == search.NoOption {
			continue
		}
		for _, entry := range m.Option(s.Option) {
			b := &items[entry.Item]
			if b.IsPrimary() {
				b.Low, b.High = max(0, b.Low-1), b.High-1
				if b.High > 0 {
					continue
				}
			}
			for _, u := range m.Uses(entry.Item) {
				gone[u.Place] = gone[u.Place] || entry.Color == 0 || u.Color != entry.Color
			}
		}
	}
	kept := slices.DeleteFunc(slices.Clone(m.Kept), func(option int32) bool { return gone[option] })
	return m.Restricted(items, kept)
}

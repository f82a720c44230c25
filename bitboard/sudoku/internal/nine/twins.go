package nine

// Twins returns the set of digits that have the same candidates as the given
// one, itself included. Digits count from 0 here. The digits that no given
// uses are twins.
func (c *Candidates) Twins(digit int) (set uint) {
	for other := range 9 {
		if [3]uint32(c[3*other:]) == [3]uint32(c[3*digit:]) {
			set |= 1 << other
		}
	}
	return set
}

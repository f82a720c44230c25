package main

// forward keeps planes in registers: it reads each plane at most once, and
// leaves only the last store to each. That pays with 32 registers.
func forward(steps []*step) []*step {
	lastStore := map[index]*step{}
	for _, s := range steps {
		if s.op == opStore {
			lastStore[s.plane] = s
		}
	}
	var kept []*step
	renamed, content := map[vector]vector{}, map[index]vector{}
	for _, s := range steps {
		twin := s.rename(renamed)
		switch s.op {
		case opLoad:
			if v := content[s.plane]; v != nil {
				renamed[s] = v
				continue
			}
			content[s.plane] = twin
		case opStore:
			content[s.plane] = twin.args[0]
			if s != lastStore[s.plane] {
				continue
			}
		}
		kept = append(kept, twin)
	}
	return kept
}

// rename copies a step, as the targets all read the same descriptions. It looks up the
// arguments in renamed, and enters the copy there.
func (s *step) rename(renamed map[vector]vector) *step {
	twin := *s
	twin.args = nil
	for _, arg := range s.args {
		twin.args = append(twin.args, renamed[arg])
	}
	renamed[s] = &twin
	return &twin
}

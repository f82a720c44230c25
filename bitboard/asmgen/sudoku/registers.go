package main

import "slices"

// A machine writes the instructions of one processor. Registers are numbers,
// and memory is named by whatever text the machine makes up for it.
type machine interface {
	registers() int
	// memory names the source of a load or constant, or the target of a store.
	memory(s *step) string
	// foldable reports whether an argument of op may be read from memory.
	foldable(op opcode, arg int) bool
	load(register int, from string)
	store(to string, register int)
	compute(s *step, register int, args []location)
}

// A location is a register, or memory if it names any.
type location struct {
	register int
	memory   string
}

// An allocator assigns registers to straight-line code. It loads as late as
// it can, and evicts the vector whose next use is furthest off (Belady's rule).
type allocator struct {
	machine
	uses    map[vector][]int  // the positions of the remaining uses
	held    []vector          // by register
	copies  map[vector]string // where memory has the vector
	spilled []vector          // by slot
}

func allocate(m machine, steps []*step) {
	a := allocator{machine: m, uses: readers(steps), held: make([]vector, m.registers()), copies: map[vector]string{}}
	for position, s := range steps {
		switch s.op {
		case opLoad, opConstant:
			a.copies[s] = m.memory(s)
		case opStore:
			a.overwrite(s, steps[:position])
		default:
			a.operate(s)
		}
	}
}

func (a *allocator) live(v vector) bool { return len(a.uses[v]) > 0 }

func (a *allocator) inRegister(v vector) bool { return slices.Contains(a.held, v) }

// overwrite performs a store, after rescuing what it would destroy.
func (a *allocator) overwrite(s *step, earlier []*step) {
	target := a.memory(s)
	for _, v := range earlier {
		if a.copies[v] == target && a.live(v) {
			a.fetch(v, nil)
			delete(a.copies, v)
		}
	}
	v := s.args[0]
	a.store(target, a.fetch(v, nil))
	a.uses[v] = a.uses[v][1:]
}

func (a *allocator) operate(s *step) {
	args := make([]location, len(s.args))
	folded := false
	for i, v := range s.args {
		if !folded && !a.inRegister(v) && len(a.uses[v]) == 1 && a.foldable(s.op, i) {
			args[i].memory, folded = a.copies[v], true
		} else {
			args[i].register = a.fetch(v, s.args)
		}
	}
	for _, v := range s.args {
		a.uses[v] = a.uses[v][1:]
	}
	// An instruction that overwrites an argument needs no copy of one that dies here.
	register := slices.IndexFunc(a.held, func(v vector) bool { return !a.live(v) && slices.Contains(s.args, v) })
	if s.op != opTable || register < 0 {
		register = a.vacate(nil, s.args)
	}
	a.held[register] = s
	a.compute(s, register, args)
}

// fetch brings v into a register without evicting any of keep.
func (a *allocator) fetch(v vector, keep []vector) int {
	register := slices.Index(a.held, v)
	if register < 0 {
		register = a.vacate(keep, nil)
		a.held[register] = v
		a.load(register, a.copies[v])
	}
	return register
}

// vacate returns a register that may be written. It spares the registers of
// keep, and the spill slots of unread, whose last use is yet to be written.
func (a *allocator) vacate(keep, unread []vector) int {
	victim := -1
	for register, v := range a.held {
		if !a.live(v) {
			return register
		}
		if !slices.Contains(keep, v) && (victim < 0 || a.uses[v][0] > a.uses[a.held[victim]][0]) {
			victim = register
		}
	}
	if v := a.held[victim]; a.copies[v] == "" {
		slot := slices.IndexFunc(a.spilled, func(v vector) bool { return !a.live(v) && !slices.Contains(unread, v) })
		if slot < 0 {
			slot = len(a.spilled)
			a.spilled = append(a.spilled, nil)
		}
		a.spilled[slot] = v
		a.copies[v] = a.memory(spillPlane(slot))
		a.store(a.copies[v], victim)
	}
	return victim
}

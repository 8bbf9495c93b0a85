package main

import (
	"maps"
	"slices"
)

type storage uint8

const (
	nowhere  storage = iota
	inVector         // at is a register's number
	inMask           // likewise
	inFrame          // at is a slot's number
	inLanes          // at is an offset in the batch
)

type operand struct {
	in storage
	at int
}

// An instruction is a node with its operands placed.
type instruction struct {
	op      op
	node    *node // for opSave and opReload, the value that moves
	dst     operand
	args    []operand
	swapped bool // the two args are in reverse order
}

// An allocator gives registers to scheduled nodes. When it runs out, it takes that
// of the value needed last, preferring values that are in memory already.
type allocator struct {
	target
	code      []instruction
	now       int
	uses      map[*node][]int // when each value is still to be read
	register  map[*node]operand
	home      map[*node]operand
	holder    map[storage][]*node
	firstSlot int // those before it hold invariants
	slots     int
	freeSlots []int
}

// allocate returns the code for nodes in the given order, and the number of slots in its frame.
func allocate(t target, order []*node, homes map[*node]operand, firstSlot int) ([]instruction, int) {
	a := &allocator{
		target: t, firstSlot: firstSlot, slots: firstSlot,
		uses: map[*node][]int{}, register: map[*node]operand{}, home: map[*node]operand{},
		holder: map[storage][]*node{inVector: make([]*node, t.vectors), inMask: make([]*node, t.masks)},
	}
	maps.Copy(a.home, homes)
	loads := map[field]*node{}
	for i, n := range order {
		for _, arg := range n.operands() {
			a.uses[arg] = append(a.uses[arg], i)
			if arg.op == opLoad {
				loads[arg.field] = arg
			}
		}
	}
	for i, n := range order {
		a.now = i
		if old := loads[n.field]; n.op == opStore && len(a.uses[old]) > 0 {
			// The store destroys the only copy of a value that is still needed.
			a.fetch(old, nil)
			delete(a.home, old)
		}
		a.place(n)
	}
	return a.code, a.slots
}

func (a *allocator) place(n *node) {
	in := instruction{op: n.op, node: n}
	args := slices.Clone(n.operands())
	if a.memoryOperands && (n.op.commutes() || n.op == opLess || n.op == opLessEq) && a.betterInMemory(args[0], args[1]) {
		args[0], args[1], in.swapped = args[1], args[0], true
	}
	for i, arg := range args {
		if !a.memoryOperands || i != 1 || a.class(arg) == inMask {
			a.fetch(arg, args)
		}
	}
	for _, arg := range args {
		where, ok := a.register[arg]
		if !ok {
			where = a.home[arg]
		}
		in.args = append(in.args, where)
		a.uses[arg] = a.uses[arg][1:]
	}
	// The result's register comes before the slots are freed, lest a spill overwrite a memory operand.
	for _, arg := range args {
		if len(a.uses[arg]) == 0 {
			a.vacate(arg)
		}
	}
	if n.op == opSave {
		in.dst = operand{inFrame, n.slot}
	} else if !n.op.isEffect() {
		in.dst = a.claim(n, nil)
	}
	for _, arg := range args {
		if home := a.home[arg]; len(a.uses[arg]) == 0 && home.in == inFrame && home.at >= a.firstSlot {
			a.freeSlots = append(a.freeSlots, home.at)
			delete(a.home, arg)
		}
	}
	a.code = append(a.code, in)
}

// betterInMemory reports whether x rather than y should be the operand that is read from memory.
func (a *allocator) betterInMemory(x, y *node) bool {
	_, hasX := a.register[x]
	_, hasY := a.register[y]
	return !hasX && (hasY || a.useAfterNow(x) > a.useAfterNow(y))
}

func (a *allocator) useAfterNow(n *node) int {
	for _, at := range a.uses[n] {
		if at > a.now {
			return at
		}
	}
	return never
}

func (t target) class(n *node) storage {
	if n.boolean && t.masks > 0 {
		return inMask
	}
	return inVector
}

// fetch brings n into a register, without disturbing those to keep.
func (a *allocator) fetch(n *node, keep []*node) {
	if _, ok := a.register[n]; !ok {
		dst := a.claim(n, keep)
		a.code = append(a.code, instruction{op: opReload, node: n, dst: dst, args: []operand{a.home[n]}})
	}
}

func (a *allocator) claim(n *node, keep []*node) operand {
	class := a.class(n)
	holders := a.holder[class]
	r := slices.Index(holders, nil)
	if r < 0 {
		r = a.victim(holders, keep)
		a.spill(holders[r])
	}
	holders[r], a.register[n] = n, operand{class, r}
	return a.register[n]
}

func (a *allocator) victim(holders, keep []*node) int {
	best, furthest := 0, -1
	for r, n := range holders {
		distance := a.uses[n][0] - a.now
		if _, ok := a.home[n]; ok {
			distance *= 4
		}
		if distance > furthest && !slices.Contains(keep, n) {
			best, furthest = r, distance
		}
	}
	return best
}

func (a *allocator) spill(n *node) {
	if _, ok := a.home[n]; !ok {
		if len(a.freeSlots) == 0 {
			a.freeSlots = append(a.freeSlots, a.slots)
			a.slots++
		}
		a.home[n], a.freeSlots = operand{inFrame, a.freeSlots[0]}, a.freeSlots[1:]
		a.code = append(a.code, instruction{op: opSave, node: n, dst: a.home[n], args: []operand{a.register[n]}})
	}
	a.vacate(n)
}

func (a *allocator) vacate(n *node) {
	if r, ok := a.register[n]; ok {
		a.holder[r.in][r.at] = nil
		delete(a.register, n)
	}
}

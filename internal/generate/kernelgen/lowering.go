package main

import (
	"slices"
	"sync"
)

const signBit = 1 << 31

// A target is what the stages before printing need to know of an instruction set.
type target struct {
	name           string
	width          int // lanes in a vector
	vectors, masks int // registers; with no mask registers, conditions are vectors
	unroll         int // the most vectors that one body works on, which may be those of two batches
	memoryOperands bool
	hasMinMax      bool // with the meaning of lesser and greater
}

func (t target) bytes() int64 { return int64(4 * t.width) }

// A lowering rewrites a kernel in the operations of a target.
type lowering struct {
	graph
	target
	kernel  *kernel
	first   int // the lane where the vector being lowered starts
	done    map[*node]*node
	effects []*node
	parts   map[part]bool // that the kernel reads
}

// A part is 16 bytes of a table's records.
type part struct {
	table  table
	offset int64
}

func partOf(n *node) part { return part{n.table, n.field.offset &^ (partSize - 1)} }

// lower adds the kernel's work on one vector of lanes, and returns what is not in memory to begin with.
func (l *lowering) lower(k *kernel, first int) []*node {
	l.first, l.done, l.effects, l.parts = first, map[*node]*node{}, nil, map[part]bool{}
	for _, n := range k.needed(k.effects, nil) {
		if n.op == opGather {
			l.parts[partOf(n)] = true
		}
	}
	for _, n := range k.needed(k.effects, nil) {
		var args []*node
		for _, arg := range n.operands() {
			args = append(args, l.done[arg])
		}
		l.done[n] = l.rewrite(n, args)
	}
	return l.needed(l.effects, func(n *node) bool { return n.invariant || n.op == opLoad })
}

func (l *lowering) rewrite(n *node, args []*node) *node {
	switch n.op {
	case opGather:
		return l.gather(n)
	case opScatter:
		for row, v := range l.transpose(args) {
			l.effects = append(l.effects, l.add(term{op: opPutRow, args: [3]*node{v}, table: n.table, field: n.field, lane: l.first + row}))
		}
		return nil
	case opNeg:
		return l.apply(opXor, args[0], l.pattern(signBit))
	case opAbs:
		return l.apply(opAnd, args[0], l.pattern(signBit-1))
	case opSigned:
		s := l.extreme(opMin, args[1], l.number(1)) // keeps the sign of all but a NaN
		return l.apply(opXor, args[0], l.apply(opAnd, s, l.pattern(signBit)))
	case opMin, opMax:
		return l.extreme(n.op, args[0], args[1])
	case opSelect:
		return l.blend(args[2], args[1], args[0])
	case opNot:
		return l.apply(opXor, args[0], l.truth(true))
	case opAnd:
		for i, arg := range n.operands() {
			if arg.op == opNot {
				return l.apply(opAndNot, l.done[arg.args[0]], args[1-i])
			}
		}
	}
	t := n.term
	copy(t.args[:], args)
	switch n.op {
	case opLoad, opStore:
		t.field.offset = l.kernel.offsetOf(t.field, l.first) + 4*int64(l.first%lanes)
	case opMark, opSplat:
		t.field.offset, t.lane = l.kernel.offsetOf(t.field, l.first), l.first%lanes
	}
	lowered := l.add(t)
	if n.op.isEffect() {
		l.effects = append(l.effects, lowered)
	}
	return lowered
}

// gather makes the whole transpose. The shuffles that only unused fields need are never scheduled.
func (l *lowering) gather(n *node) *node {
	rows := make([]*node, 4)
	for row := range rows {
		rows[row] = l.row(partOf(n), l.first+row)
	}
	return l.transpose(rows)[n.field.offset%partSize/4]
}

// row gathers a part from every fourth lane on from one. Two parts that lie together are fetched together, which halves the loads.
func (l *lowering) row(p part, lane int) *node {
	if l.width == 4 || !l.parts[part{p.table, p.offset ^ partSize}] {
		return l.add(term{op: opGetRow, table: p.table, field: field{offset: p.offset}, lane: lane})
	}
	low := term{op: opGetTwin, table: p.table, field: field{offset: p.offset &^ partSize}, lane: lane}
	high, pick := low, opEvenParts
	if high.lane += l.width / 2; p.offset&partSize != 0 {
		pick = opOddParts
	}
	return l.apply(pick, l.add(low), l.add(high))
}

// transpose turns each 4×4 block of four vectors.
func (l *lowering) transpose(v []*node) []*node {
	low01, high01 := l.apply(opZipLow32, v[0], v[1]), l.apply(opZipHigh32, v[0], v[1])
	low23, high23 := l.apply(opZipLow32, v[2], v[3]), l.apply(opZipHigh32, v[2], v[3])
	return []*node{
		l.apply(opZipLow64, low01, low23), l.apply(opZipHigh64, low01, low23),
		l.apply(opZipLow64, high01, high23), l.apply(opZipHigh64, high01, high23),
	}
}

func (l *lowering) extreme(o op, x, y *node) *node {
	switch {
	case l.hasMinMax:
		return l.apply(o, x, y)
	case o == opMin:
		return l.blend(l.apply(opLess, x, y), x, y)
	default:
		return l.blend(l.apply(opLess, y, x), x, y)
	}
}

func (l *lowering) blend(cond, yes, no *node) *node {
	switch {
	case l.masks == 0 && no.isZero():
		return l.apply(opAnd, cond, yes)
	case l.masks == 0 && yes.isZero():
		return l.apply(opAndNot, cond, no)
	default:
		return l.add(term{op: opSelect, args: [3]*node{no, yes, cond}})
	}
}

// A program is a kernel ready to print.
type program struct {
	setup  []instruction   // once a call: computes the invariants and saves them in the frame
	bodies [][]instruction // for one vector of lanes, for two…
	slots  int             // vectors in the frame
	slices []field         // those of the pass that the body indexes
}

func compileAll(kernels []*kernel, t target) []program {
	programs := make([]program, len(kernels))
	var group sync.WaitGroup
	for i, k := range kernels {
		group.Go(func() { programs[i] = compile(k, t) })
	}
	group.Wait()
	return programs
}

// joins says that one body may work on two batches, given the size of that for one. The processor must be able to keep it decoded.
func (k *kernel) joins(nodes int) bool {
	const mostNodes = 650
	return nodes < mostNodes && (!k.scatters() || k.apart != field{})
}

func compile(k *kernel, t target) program {
	l := &lowering{target: t, kernel: k}
	vectors := [][]*node{l.lower(k, 0)}
	for v := 1; v < t.unroll && (v*t.width < lanes || k.joins(len(vectors[0]))); v++ {
		vectors = append(vectors, l.lower(k, v*t.width))
	}
	var p program
	var saves []*node
	homes := map[*node]operand{}
	for _, n := range slices.Concat(vectors...) {
		if n.table.stride != 0 && !slices.Contains(p.slices, n.table.slice) {
			p.slices = append(p.slices, n.table.slice)
		}
		for _, arg := range n.operands() {
			if _, ok := homes[arg]; ok {
				continue
			}
			if arg.op == opLoad {
				homes[arg] = operand{inLanes, int(arg.field.offset)}
			} else if arg.invariant {
				homes[arg] = operand{inFrame, len(saves)}
				saves = append(saves, l.add(term{op: opSave, args: [3]*node{arg}, slot: len(saves)}))
			}
		}
	}
	p.setup, p.slots = allocate(t, depthFirst(l.needed(saves, nil)), nil, len(saves))
	for v := range vectors {
		body, slots := bestSchedule(t, vectors[:v+1], homes, len(saves))
		p.bodies, p.slots = append(p.bodies, body), max(p.slots, slots)
	}
	return p
}

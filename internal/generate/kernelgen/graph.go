package main

import "math"

type op uint8

const (
	opConst  op = iota
	opShared    // a float32 field of the pass
	opSplat     // a float32 field of the batch
	opLoad      // a lane of a Floats
	opGather    // a float32 field of a record
	opAdd
	opSub
	opMul
	opDiv
	opSqrt
	opNeg
	opAbs
	opSigned
	opMin
	opMax
	opLess
	opLessEq
	opEqual
	opAnd
	opOr
	opNot
	opSelect // no, yes, condition

	// Effects.
	opStore
	opMark
	opScatter // the four fields of a 16-byte part of a record

	// Operations that lowering and allocation bring in.
	opXor
	opAndNot // ^x & y
	opZipLow32
	opZipHigh32
	opZipLow64
	opZipHigh64
	opEvenParts // the first and third 16 bytes of each of two vectors
	opOddParts
	opGetTwin // 32 bytes from the records of lane and lane+4
	opGetRow  // 16 bytes from the records of lane, lane+4, lane+8…
	opPutRow
	opSave   // register to frame
	opReload // frame or batch to register
)

func (o op) isEffect() bool {
	return o == opStore || o == opMark || o == opScatter || o == opPutRow || o == opSave
}

// transposes says that an operation only brings records' fields into lanes, or back.
func (o op) transposes() bool { return o >= opZipLow32 && o <= opGetRow }

func (o op) commutes() bool {
	return o == opAdd || o == opMul || o == opEqual || o == opAnd || o == opOr || o == opXor
}

// A field is a position in the batch, the pass or a record.
type field struct {
	path   string // as Go spells it, such as ".Shape.X"
	offset int64
}

// A table is a slice of records in the pass, with the index that picks one for each lane.
type table struct {
	slice       field
	stride      int64
	index       field // in the batch
	consecutive bool  // index is one int32, to which the lane's number is added
}

// A term is all that decides a node's value.
type term struct {
	op      op
	args    [3]*node
	last    *node // the fourth argument of opScatter
	boolean bool
	bits    uint32 // of opConst
	field   field
	table   table
	lane    int // the first that opGetRow, opPutRow, opMark or opSplat serves
	slot    int // of opSave
}

// A node is one operation on every lane.
type node struct {
	term
	id        int  // operands have lower ids
	invariant bool // the same throughout a call
}

func (n *node) operands() []*node {
	if n.last != nil {
		return append(n.args[:], n.last)
	}
	count := 0
	for count < len(n.args) && n.args[count] != nil {
		count++
	}
	return n.args[:count]
}

func (n *node) isZero() bool { return n.op == opConst && n.bits == 0 }

// A graph makes nodes, and never the same value twice.
type graph struct {
	nodes []*node
	known map[term]*node
}

func (g *graph) add(t term) *node {
	if t.op.commutes() && t.args[0].id > t.args[1].id {
		t.args[0], t.args[1] = t.args[1], t.args[0]
	}
	if n := g.known[t]; n != nil && !t.op.isEffect() {
		return n
	}
	n := &node{term: t, id: len(g.nodes)}
	n.invariant = t.op == opConst || t.op == opShared || t.args[0] != nil && !t.op.isEffect()
	for _, arg := range n.operands() {
		n.invariant = n.invariant && arg.invariant
	}
	if g.known == nil {
		g.known = map[term]*node{}
	}
	g.known[t] = n
	g.nodes = append(g.nodes, n)
	return n
}

// apply makes a node of the same type as its last argument, or a comparison.
func (g *graph) apply(o op, args ...*node) *node {
	t := term{op: o, boolean: args[len(args)-1].boolean || o == opLess || o == opLessEq || o == opEqual}
	copy(t.args[:], args)
	return g.add(t)
}

func (g *graph) pattern(bits uint32) *node { return g.add(term{op: opConst, bits: bits}) }

func (g *graph) number(x float32) *node { return g.pattern(math.Float32bits(x)) }

func (g *graph) truth(b bool) *node {
	t := term{op: opConst, boolean: true}
	if b {
		t.bits = math.MaxUint32
	}
	return g.add(t)
}

func (g *graph) not(x *node) *node {
	switch x.op {
	case opConst:
		return g.truth(x.isZero())
	case opNot:
		return x.args[0]
	default:
		return g.apply(opNot, x)
	}
}

// logic makes opAnd or opOr.
func (g *graph) logic(o op, x, y *node) *node {
	if y.op == opConst {
		x, y = y, x
	}
	switch {
	case x.op != opConst:
		return g.apply(o, x, y)
	case x.isZero() == (o == opAnd):
		return x
	default:
		return y
	}
}

func (g *graph) choose(cond, yes, no *node) *node {
	switch {
	case yes == no || cond.isZero():
		return no
	case cond.op == opConst:
		return yes
	case cond.op == opNot:
		return g.choose(cond.args[0], no, yes)
	case yes.boolean:
		return g.logic(opOr, g.logic(opAnd, cond, yes), g.logic(opAnd, g.not(cond), no))
	case cond.op == opLess && cond.args == [3]*node{yes, no}:
		return g.apply(opMin, yes, no)
	case cond.op == opLess && cond.args == [3]*node{no, yes}:
		return g.apply(opMax, yes, no)
	default:
		return g.add(term{op: opSelect, args: [3]*node{no, yes, cond}})
	}
}

// needed lists the roots and all that they depend on, oldest first.
// It leaves out the nodes that skip accepts, and does not look behind them.
func (g *graph) needed(roots []*node, skip func(*node) bool) []*node {
	live := make([]bool, len(g.nodes))
	var visit func([]*node)
	visit = func(nodes []*node) {
		for _, n := range nodes {
			if !live[n.id] && (skip == nil || !skip(n)) {
				live[n.id] = true
				visit(n.operands())
			}
		}
	}
	visit(roots)
	var list []*node
	for _, n := range g.nodes {
		if live[n.id] {
			list = append(list, n)
		}
	}
	return list
}

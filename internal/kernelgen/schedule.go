package main

import (
	"math"
	"slices"
)

const never = math.MaxInt32

// bestSchedule tries several orders and keeps the one that the timing model likes best.
// Starting long chains early fights with keeping values in registers, and no one balance suits all kernels.
func bestSchedule(t target, nodes []*node, homes map[*node]operand, firstSlot int) (code []instruction, slots int) {
	best := math.Inf(1)
	for _, base := range [][]*node{asWritten(nodes), depthFirst(nodes)} {
		s := newScheduler(base)
		for _, lookahead := range []int{1, 16, 48, 128, never} {
			for _, limit := range []int{t.vectors - 3, t.vectors, t.vectors + 8} {
				c, n := allocate(t, s.order(lookahead, limit), homes, firstSlot)
				if cost := cycles(t, c); cost < best {
					best, code, slots = cost, c, n
				}
			}
		}
	}
	return code, slots
}

// asWritten keeps the formula's order, but puts each gather off until it is needed.
func asWritten(nodes []*node) []*node {
	return demand(nodes, func(n *node) bool {
		return n.op != opGetRow && (n.op < opZipLow32 || n.op > opZipHigh64)
	})
}

// depthFirst computes nothing until an effect needs it.
func depthFirst(nodes []*node) []*node {
	return demand(nodes, func(n *node) bool { return n.op.isEffect() })
}

// demand lists the roots in order, each after those of the nodes that it needs.
func demand(nodes []*node, isRoot func(*node) bool) []*node {
	pending := map[*node]bool{}
	for _, n := range nodes {
		pending[n] = true
	}
	var order []*node
	var visit func(*node)
	visit = func(n *node) {
		if pending[n] {
			pending[n] = false
			for _, arg := range n.operands() {
				visit(arg)
			}
			order = append(order, n)
		}
	}
	for _, n := range nodes {
		if isRoot(n) {
			visit(n)
		}
	}
	return order
}

// A scheduler reorders a list of nodes, which it knows by their positions.
type scheduler struct {
	nodes   []*node
	reads   [][]int // the distinct operands of each that need a register
	readers []int   // how many read each
	unlocks [][]int // those that must come after each
	blocks  []int   // how many must come before each
	height  []int   // cycles from each to the end of the kernel
}

func newScheduler(nodes []*node) *scheduler {
	count := len(nodes)
	s := &scheduler{
		nodes: nodes, reads: make([][]int, count), readers: make([]int, count),
		unlocks: make([][]int, count), blocks: make([]int, count), height: make([]int, count),
	}
	before := func(i, j int) {
		s.unlocks[i] = append(s.unlocks[i], j)
		s.blocks[j]++
	}
	position := map[*node]int{}
	var gets, puts []int
	for j, n := range nodes {
		position[n] = j
		for _, arg := range n.operands() {
			if i, ok := position[arg]; ok && !slices.Contains(s.reads[j], i) {
				s.reads[j] = append(s.reads[j], i)
				s.readers[i]++
				before(i, j)
			}
		}
		if n.op == opGetRow {
			gets = append(gets, j)
		} else if n.op == opPutRow {
			puts = append(puts, j)
		}
	}
	for j := count - 1; j >= 0; j-- {
		for _, user := range s.unlocks[j] {
			s.height[j] = max(s.height[j], s.height[user])
		}
		s.height[j] += timingOf(nodes[j].op).latency
	}
	// Records may be the same, so scatters keep their order and follow all gathers.
	if len(puts) > 0 {
		for _, get := range gets {
			before(get, puts[0])
		}
		for i, put := range puts[1:] {
			before(puts[i], put)
		}
	}
	return s
}

// order picks, again and again, among the first lookahead nodes that are left. While fewer than limit
// values are live it takes the one with the longest way to go. Otherwise it takes the first that
// needs no further register, or failing that the first.
func (s *scheduler) order(lookahead, limit int) []*node {
	blocks, readers := slices.Clone(s.blocks), slices.Clone(s.readers)
	growth := func(j int) (change int) {
		if !s.nodes[j].op.isEffect() {
			change++
		}
		for _, i := range s.reads[j] {
			if readers[i] == 1 {
				change--
			}
		}
		return change
	}
	left := make([]int, len(s.nodes))
	for j := range left {
		left[j] = j
	}
	var order []*node
	for live := 0; len(left) > 0; {
		pick, best := -1, -1
		for at, j := range left {
			if at >= lookahead && pick >= 0 {
				break
			}
			if blocks[j] > 0 {
				continue
			}
			score := s.height[j]
			if live >= limit {
				score = 1 - growth(j)
			}
			if score > best {
				pick, best = at, score
			}
		}
		j := left[pick]
		left = slices.Delete(left, pick, pick+1)
		order = append(order, s.nodes[j])
		live += growth(j)
		for _, i := range s.reads[j] {
			readers[i]--
		}
		for _, next := range s.unlocks[j] {
			blocks[next]--
		}
	}
	return order
}

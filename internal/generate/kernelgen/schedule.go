package main

import (
	"math"
	"slices"
)

const (
	never     = math.MaxInt32
	issueRate = 3 // nodes that a good schedule starts in a cycle
	stallCost = 3 // the weight of a cycle spent waiting for operands, against one on the critical path
)

// bestSchedule tries several orders and keeps the one that the timing model likes best.
// Starting long chains early fights with keeping values in registers, and no one balance suits all kernels.
func bestSchedule(t target, vectors [][]*node, homes map[*node]operand, firstSlot int) (code []instruction, slots int) {
	best := math.Inf(1)
	size := len(vectors[0])
	lags := []int{0}
	if len(vectors) > 1 {
		lags = []int{0, size / 8, size / 4, size / 2, size}
	}
	for _, arrange := range []func([]*node) []*node{asWritten, depthFirst} {
		var alone [][]*node
		for _, nodes := range vectors {
			alone = append(alone, arrange(nodes))
		}
		for _, lag := range lags {
			s := newScheduler(interleave(alone, lag), t.width)
			for _, lookahead := range []int{16, 128, never} {
				for _, limit := range []int{t.vectors - 2, t.vectors + 4} {
					c, n := allocate(t, s.order(lookahead, limit), homes, firstSlot)
					if cost := cycles(t, c); cost < best {
						best, code, slots = cost, c, n
					}
				}
			}
		}
	}
	return code, slots
}

// interleave merges lists of the same length, each running lag nodes behind the one before.
// A kernel is mostly one long chain, too long for the processor to see the next one behind it.
func interleave(lists [][]*node, lag int) []*node {
	var merged []*node
	size := len(lists[0])
	for step := range size + lag*len(lists) {
		for v, list := range lists {
			if i := step - v*lag; i >= 0 && i < size {
				merged = append(merged, list[i])
			}
		}
	}
	return merged
}

// asWritten keeps the formula's order, but puts each gather off until it is needed.
func asWritten(nodes []*node) []*node {
	return demand(nodes, func(n *node) bool { return !n.op.transposes() })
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

func newScheduler(nodes []*node, width int) *scheduler {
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
	var gets, puts [2][]int // of each vector
	for j, n := range nodes {
		position[n] = j
		for _, arg := range n.operands() {
			if i, ok := position[arg]; ok && !slices.Contains(s.reads[j], i) {
				s.reads[j] = append(s.reads[j], i)
				s.readers[i]++
				before(i, j)
			}
		}
		switch v := n.lane / width; n.op {
		case opGetRow, opGetTwin:
			gets[v] = append(gets[v], j)
		case opPutRow:
			puts[v] = append(puts[v], j)
		}
	}
	for j := count - 1; j >= 0; j-- {
		for _, user := range s.unlocks[j] {
			s.height[j] = max(s.height[j], s.height[user])
		}
		s.height[j] += timingOf(nodes[j].op).latency
	}
	// A lane's records may be the same, so its scatters keep their order and follow its gathers.
	for v := range puts {
		earlier := gets[v]
		for _, put := range puts[v] {
			for _, i := range earlier {
				before(i, put)
			}
			earlier = []int{put}
		}
	}
	return s
}

// order picks, again and again, among the first lookahead nodes that are left. While fewer than limit
// values are live it takes the one with the longest way to go and the least time to wait.
// Otherwise it takes the first of those that free most registers.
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
	ready := make([]int, len(s.nodes)) // the cycle in which the last operand of each arrives
	for live := 0; len(left) > 0; {
		pick, best, clock := -1, -never, len(order)/issueRate
		for at, j := range left {
			if at >= lookahead && pick >= 0 {
				break
			}
			if blocks[j] > 0 {
				continue
			}
			score := s.height[j] - stallCost*max(ready[j]-clock, 0)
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
			ready[next] = max(ready[next], max(ready[j], clock)+timingOf(s.nodes[j].op).latency)
		}
	}
	return order
}

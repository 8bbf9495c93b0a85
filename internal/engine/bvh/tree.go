// Package bvh is a tree of bounding boxes that is built whole. A few more can be grafted on later.
package bvh

import (
	"math"

	"github.com/scree2d/scree/spatial"
)

// A Tree finds boxes by place. The zero Tree is empty. Between builds any number
// of goroutines may search it, and no search allocates.
type Tree struct {
	nodes []node         // in preorder: an inner node's first child follows it
	boxes []spatial.Rect // in leaf order
	keys  []key          // in leaf order
	spare []key
	seeds []seed // what it is to be built of

	grafts []graft
	strain int // the sum of their places in their chains
}

type node struct {
	bounds       spatial.Rect
	after        int32 // the first node outside this one's subtree
	first, count int32 // the boxes of its subtree
	graft        int32 // of a leaf: one more than the first of its chain
}

// Len returns the number of boxes that the tree was built of.
func (t *Tree) Len() int { return len(t.boxes) }

// Bounds returns the union of the boxes. That of an empty tree overlaps no finite box.
func (t *Tree) Bounds() spatial.Rect {
	if len(t.nodes) == 0 {
		return nowhere()
	}
	return t.nodes[0].bounds
}

// Index returns the index of the box at a place in the tree's own order, in which
// near boxes tend to be near.
func (t *Tree) Index(place int) int32 { return t.keys[place].index }

// Node returns the bounds of a node and the places of its boxes. The root is node 0.
func (t *Tree) Node(i int32) (bounds spatial.Rect, first, count int) {
	n := &t.nodes[i]
	return n.bounds, int(n.first), int(n.count)
}

// Children returns the halves of a node that has more than four boxes.
func (t *Tree) Children(i int32) (a, b int32) { return i + 1, t.nodes[i+1].after }

func nowhere() spatial.Rect {
	far := spatial.V(math.Inf(1), math.Inf(1))
	return spatial.Rect{Min: far, Max: far.Neg()}
}

// Query appends to dst the indices of the boxes that overlap or touch box, in an
// order that depends only on what was built.
func (t *Tree) Query(box spatial.Rect, dst []int32) []int32 {
	t.Each(box, func(index int32) bool {
		dst = append(dst, index)
		return true
	})
	return dst
}

// Each visits what Query would find until visit returns false, and reports whether it finished.
func (t *Tree) Each(box spatial.Rect, visit func(index int32) bool) bool {
	for i := 0; i < len(t.nodes); {
		n := &t.nodes[i]
		if across(&n.bounds, &box)&along(&n.bounds, &box) == 0 {
			i = int(n.after)
			continue
		}
		if i++; n.count > leafSize {
			continue
		}
		for j := n.first; j < n.first+n.count; j++ {
			if across(&t.boxes[j], &box)&along(&t.boxes[j], &box) != 0 && !visit(t.keys[j].index) {
				return false
			}
		}
		for k := n.graft; k > 0; k = t.grafts[k-1].next {
			if g := &t.grafts[k-1]; g.box.Overlaps(box) && !visit(g.index) {
				return false
			}
		}
	}
	return true
}

// across is 1 if two boxes share some x, and along if some y. Which of the two fails cannot be guessed, so they have no branch.
func across(a, b *spatial.Rect) uint8 { return bit(a.Min.X <= b.Max.X) & bit(b.Min.X <= a.Max.X) }
func along(a, b *spatial.Rect) uint8  { return bit(a.Min.Y <= b.Max.Y) & bit(b.Min.Y <= a.Max.Y) }

func bit(on bool) uint8 {
	if on {
		return 1
	}
	return 0
}

// A Visitor is shown a box that lies within the present limit of a search, and
// returns the limit from then on. A negative one ends the search.
type Visitor func(index int32) (limit float64)

// Sweep visits, roughly in order, the boxes that a box meets as it moves up to
// limit times dir. A ray is a box with no size. It returns the last limit.
func (t *Tree) Sweep(box spatial.Rect, dir spatial.Vec, limit float64, visit Visitor) float64 {
	return t.search(&probe{box: box, slowness: spatial.V(1/dir.X, 1/dir.Y), moving: true}, limit, visit)
}

// Nearest visits, roughly in order, the boxes within limit of p. It returns the last limit.
func (t *Tree) Nearest(p spatial.Vec, limit float64, visit Visitor) float64 {
	return t.search(&probe{box: spatial.Rect{Min: p, Max: p}}, limit, visit)
}

func (t *Tree) search(p *probe, limit float64, visit Visitor) float64 {
	if len(t.nodes) == 0 || !(p.reach(&t.nodes[0].bounds) <= limit) {
		return limit
	}
	return t.descend(0, p, limit, visit)
}

func (t *Tree) descend(i int32, p *probe, limit float64, visit Visitor) float64 {
	n := &t.nodes[i]
	if n.count <= leafSize {
		for j := n.first; j < n.first+n.count; j++ {
			if p.reach(&t.boxes[j]) <= limit {
				limit = visit(t.keys[j].index)
			}
		}
		for k := n.graft; k > 0; k = t.grafts[k-1].next {
			if g := &t.grafts[k-1]; p.reach(&g.box) <= limit {
				limit = visit(g.index)
			}
		}
		return limit
	}
	a, b := t.Children(i)
	toA, toB := p.reach(&t.nodes[a].bounds), p.reach(&t.nodes[b].bounds)
	if toB < toA {
		a, b, toA, toB = b, a, toB, toA
	}
	if toA <= limit {
		limit = t.descend(a, p, limit, visit)
	}
	if toB <= limit {
		limit = t.descend(b, p, limit, visit)
	}
	return limit
}

// A probe is a moving box or a still point.
type probe struct {
	box      spatial.Rect
	slowness spatial.Vec // 1/dir
	moving   bool
}

// reach returns how far the probe must move or look to meet r. If it never does,
// the answer is NaN, which is within no limit.
func (p *probe) reach(r *spatial.Rect) float64 {
	low, high := r.Min.Sub(p.box.Max), r.Max.Sub(p.box.Min)
	if !p.moving {
		return spatial.V(max(low.X, -high.X, 0), max(low.Y, -high.Y, 0)).Len()
	}
	enter, leave := slab(low.X, high.X, p.slowness.X, 0, math.MaxFloat64)
	enter, leave = slab(low.Y, high.Y, p.slowness.Y, enter, leave)
	if enter*(1-1e-14) > leave { // rounding must not lose a corner that is just touched
		return math.NaN()
	}
	return enter
}

// slab narrows [enter, leave] to the time spent between low and high on one axis.
// A probe that slides along a side gives 0·∞, which fails both tests as it should.
func slab(low, high, slowness, enter, leave float64) (from, to float64) {
	if slowness < 0 {
		low, high = high, low
	}
	if t := low * slowness; t > enter {
		enter = t
	}
	if t := high * slowness; t < leave {
		leave = t
	}
	return enter, leave
}

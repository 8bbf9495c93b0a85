package bvh

import (
	"slices"

	"github.com/scree2d/scree/spatial"
)

// A graft is a box that hangs on the leaf which it fitted best.
type graft struct {
	box                spatial.Rect
	index, next, place int32
}

// Graft adds a box. Once grafts slow searches by more than it costs, the tree is built anew.
// Only then are the boxes that no longer count taken out, so the caller must pass over them.
func (t *Tree) Graft(box spatial.Rect, index int32, counts func(index int32) bool) {
	if len(t.boxes) == 0 || len(t.grafts) > len(t.boxes)+8 || t.strain > 4*len(t.boxes)+32 {
		t.Add(box, index)
		t.regrow(counts)
		return
	}
	i := int32(0)
	for ; t.nodes[i].count > leafSize; i = t.fitter(i, box) {
		t.nodes[i].bounds = t.nodes[i].bounds.Union(box)
	}
	leaf, place := &t.nodes[i], int32(0)
	if leaf.graft > 0 {
		place = t.grafts[leaf.graft-1].place + 1
	}
	t.grafts, t.strain = append(t.grafts, graft{box, index, leaf.graft, place}), t.strain+int(place)
	leaf.bounds, leaf.graft = leaf.bounds.Union(box), int32(len(t.grafts))
}

// fitter returns the child of a node that a box would swell less, or the smaller if neither swells.
func (t *Tree) fitter(i int32, box spatial.Rect) int32 {
	cost := func(child int32) float64 {
		before, after := t.nodes[child].bounds.Size(), t.nodes[child].bounds.Union(box).Size()
		return after.X + after.Y - float64(0.99*(before.X+before.Y))
	}
	a, b := t.Children(i)
	if cost(b) < cost(a) {
		return b
	}
	return a
}

// regrow builds the tree anew, of those of its boxes and grafts that still count.
func (t *Tree) regrow(counts func(index int32) bool) {
	for _, g := range t.grafts {
		t.Add(g.box, g.index)
	}
	t.seeds = slices.DeleteFunc(t.seeds, func(s seed) bool { return !counts(s.index) })
	t.Grow()
}

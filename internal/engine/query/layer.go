package query

import (
	"math"

	"github.com/scree2d/scree/internal/engine/bvh"
	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/spatial"
)

// A layer is the static or the moving bodies. Small questions go to a grid, with a
// tree for the few items too large for it; all others go to a tree of everything.
// Each is built when first needed.
type layer struct {
	gathered latch
	items    []item
	parts    []placedPart
	bounds   spatial.Rect
	margin   float64 // the greatest reach in the grid

	gridded latch
	grid    grid
	large   []item
	larges  boxTree

	planted latch
	whole   boxTree
}

type boxTree struct {
	bvh.Tree
	boxes []spatial.Rect
}

// measure finds the layer's bounds, and which items are small enough for the grid:
// those up to about four times the geometric mean.
func (l *layer) measure() {
	if len(l.items) == 0 {
		return
	}
	const coarse = 32 // a float's leading bits are its logarithm, near enough
	var logs uint64
	l.bounds = l.items[0].bounds()
	for i := range l.items {
		logs += math.Float64bits(l.items[i].reach) >> coarse
		l.bounds = l.bounds.Union(l.items[i].bounds())
	}
	limit := 4 * math.Float64frombits(logs/uint64(len(l.items))<<coarse)
	l.margin = 0
	for i := range l.items {
		if reach := l.items[i].reach; reach > l.margin && reach <= limit {
			l.margin = reach
		}
	}
}

func (l *layer) cellSize() float64 { return float64(3 * l.margin) }

// fitsGrid reports whether the grid can answer for box, and builds it if so.
func (l *layer) fitsGrid(box spatial.Rect) bool {
	if size := box.Size(); !(max(size.X, size.Y) < (maxSpan-3)*l.cellSize()) {
		return false
	}
	l.gridded.ensure(l.gathered.version.Load(), func() {
		l.large = l.large[:0]
		for i := range l.items {
			if l.items[i].reach > l.margin {
				l.large = append(l.large, l.items[i])
			}
		}
		l.plant(&l.larges, l.large)
		l.grid.build(l.items, l.margin, spatial.V(1/l.cellSize(), 1/l.cellSize()))
	})
	low, high := l.grid.cover(box.Grow(l.margin))
	return high.x-low.x < maxSpan && high.y-low.y < maxSpan // far out, rounding can widen a box
}

func (l *layer) tree() *boxTree {
	l.planted.ensure(l.gathered.version.Load(), func() { l.plant(&l.whole, l.items) })
	return &l.whole
}

func (l *layer) plant(t *boxTree, items []item) {
	t.boxes = resized(t.boxes, len(items))
	for i := range items {
		if it := &items[i]; it.part == plain {
			t.boxes[i] = it.bounds()
		} else {
			t.boxes[i] = l.parts[it.part].Hull.Bounds(l.parts[it.part].pose)
		}
	}
	t.Build(t.boxes)
}

// each visits at least the items that overlap box.
func (l *layer) each(box spatial.Rect, visit func(*item)) {
	if len(l.items) == 0 {
		return
	}
	tree, items := &l.larges, &l.large
	if l.fitsGrid(box) {
		for run := range l.grid.runs(box.Grow(l.margin)) {
			for i := range run {
				if it := &run[i]; it.bounds().Overlaps(box) {
					visit(it)
				}
			}
		}
	} else {
		tree, items = l.tree(), &l.items
	}
	tree.Each(box, func(i int32) bool {
		visit(&(*items)[i])
		return true
	})
}

// sweep visits at least the items that box meets as it moves up to limit along the
// unit vector dir. Each visit returns the limit from then on.
func (l *layer) sweep(box spatial.Rect, dir spatial.Vec, limit float64, visit func(*item) float64) {
	path := swept(box, dir.Scale(limit))
	if !l.fitsGrid(path) {
		l.tree().Sweep(box, dir, limit, func(i int32) float64 { return visit(&l.items[i]) })
		return
	}
	size := box.Size()
	center, width := box.Center(), float64((size.X+size.Y)/2)
	for run := range l.grid.runs(path.Grow(l.margin)) {
		for i := range run {
			it := &run[i]
			d, reach := it.center.Sub(center), (it.reach+width)*(1+1e-9)
			if math.Abs(dir.Cross(d)) > reach {
				continue
			}
			if ahead := dir.Dot(d); ahead >= -reach && ahead-limit <= reach {
				limit = visit(it)
			}
		}
	}
	l.larges.Sweep(box, dir, limit, func(i int32) float64 { return visit(&l.large[i]) })
}

// hull returns an item's shape and pose. That of a plain disc keeps its centre in spare.
func (l *layer) hull(it *item, spare *[1]spatial.Vec) (convex.Hull, convex.Pose) {
	if it.part == plain {
		return convex.Hull{Points: spare[:], Radius: it.reach}, unturned(it.center)
	}
	return l.parts[it.part].Hull, l.parts[it.part].pose
}

func (l *layer) collider(it *item) int {
	if it.part == plain {
		return 0
	}
	return int(l.parts[it.part].Collider)
}

func unturned(position spatial.Vec) convex.Pose {
	return convex.Pose{Position: position, Rotation: convex.Rotation{Cos: 1}}
}

func shifted(box spatial.Rect, by spatial.Vec) spatial.Rect {
	return spatial.Rect{Min: box.Min.Add(by), Max: box.Max.Add(by)}
}

func swept(box spatial.Rect, by spatial.Vec) spatial.Rect { return box.Union(shifted(box, by)) }

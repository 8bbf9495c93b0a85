package query

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/scree2d/scree/internal/engine/bvh"
	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/pool"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// A layer is the bodies of one kind. Small questions go to a grid, with a tree for the few items too large
// for it; all others go to a tree of everything. Each is built when first needed, and then follows edits.
// What a step moves has to be built anew after it, which the first few questions do without: see skim.
type layer struct {
	world   *store.World
	workers *pool.Pool
	rows    *store.Set
	lively  bool
	skim    skim

	gathered latch
	items    []item
	parts    []Piece
	first    []int32 // by entity index: where to look for the body's items, which are adjacent
	measured int     // how many items there were then
	bodies   int     // and bodies
	bounds   spatial.Rect
	margin   float64 // the greatest reach in the grid

	gridded latch
	grid    grid
	larges  bvh.Tree

	planted latch
	whole   bvh.Tree
}

// An item is a plain disc, or the circle round one part of a body. One that is gone has a reach of NaN, and meets nothing.
type item struct {
	center spatial.Vec
	reach  float64
	entity store.Entity
	part   int32 // in the layer's parts, or plain
	next   int32 // in a chain of grid.late; among Neighbors, its row
}

const plain = -1

func (it *item) bounds() spatial.Rect { return around(it.center, it.reach) }

func (it *item) gone() bool { return math.IsNaN(it.reach) }

// A latch runs some work once until it is opened again, whichever goroutine asks first.
type latch struct {
	done  atomic.Bool
	mutex sync.Mutex
}

func (l *latch) ensure(work func()) {
	if l.done.Load() {
		return
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !l.done.Load() {
		work()
		l.done.Store(true)
	}
}

func (l *layer) drop() {
	for _, built := range [...]*latch{&l.skim.boxed, &l.gathered, &l.gridded, &l.planted} {
		if built.done.Load() {
			built.done.Store(false)
		}
	}
}

func (l *layer) gather() {
	l.gathered.ensure(func() {
		l.items, l.parts, l.bodies = slices.Grow(l.items[:0], l.rows.Len()), l.parts[:0], l.rows.Len()
		l.first = resized(l.first, len(l.world.Slots))
		for row := range l.rows.Rows {
			l.add(row)
		}
		l.measure()
	})
}

func (l *layer) add(row int) {
	w := l.world
	position, ok := placed(w, row)
	if !ok {
		return
	}
	it, detail := item{position, w.Radius[row], w.Entity[row], plain, 0}, w.Detail[row]
	if l.first[uint32(it.entity)] = int32(len(l.items)); detail == nil {
		l.items = append(l.items, it)
		return
	}
	pose := convex.Pose{Position: position, Rotation: convex.Turn(w.Angle[row])}
	for i := range detail.Parts {
		part := &detail.Parts[i]
		it.center, it.reach, it.part = pose.Apply(part.Center), part.Reach, int32(len(l.parts))
		l.items, l.parts = append(l.items, it), append(l.parts, Piece{it.entity, pose, detail, int32(i), 0})
	}
}

// placed returns a row's position within the period, and whether its pose is within the limits.
// One that was just written may be neither.
func placed(w *store.World, row int) (_ spatial.Vec, ok bool) {
	if !w.Written {
		return w.Position[row], true
	}
	p, _ := w.Period.Wrap(w.Position[row], [2]int32{})
	return p, max(math.Abs(p.X), math.Abs(p.Y), math.Abs(w.Angle[row])) <= store.MaxCoordinate
}

func (l *layer) piece(it *item) Piece {
	if it.part == plain {
		return Piece{Entity: it.entity, Pose: unturned(it.center), Radius: it.reach}
	}
	return l.parts[it.part]
}

// measure finds the layer's bounds, and which items are small enough for the grid:
// those up to about four times the geometric mean.
func (l *layer) measure() {
	const coarse = 32 // a float's leading bits are its logarithm, near enough
	var logs uint64
	l.bounds, l.margin, l.measured = nowhere(), 0, len(l.items)
	for i := range l.items {
		logs += math.Float64bits(l.items[i].reach) >> coarse
		l.bounds = l.bounds.Union(l.items[i].bounds())
	}
	limit := 4 * math.Float64frombits(logs/uint64(max(len(l.items), 1))<<coarse)
	for i := range l.items {
		if reach := l.items[i].reach; reach > l.margin && reach <= limit {
			l.margin = reach
		}
	}
}

func (l *layer) cellSize() float64 { return float64(3 * l.margin) }

// fitsGrid reports whether the grid can answer for box, and builds it if so. A tree is as quick for a few items, and smaller.
func (l *layer) fitsGrid(box spatial.Rect) bool {
	if size := box.Size(); len(l.items) < 32 || !(max(size.X, size.Y) < (maxSpan-3)*l.cellSize()) {
		return false
	}
	l.gridded.ensure(func() {
		l.plant(&l.larges, l.margin)
		l.grid.build(l.items, l.margin, spatial.V(1/l.cellSize(), 1/l.cellSize()))
	})
	low, high := l.grid.cover(box.Grow(l.margin))
	return high.x-low.x < maxSpan && high.y-low.y < maxSpan // far out, rounding can widen a box
}

func (l *layer) tree() *bvh.Tree {
	l.planted.ensure(func() { l.plant(&l.whole, -1) })
	return &l.whole
}

// plant builds a tree of the items that reach farther than some length.
func (l *layer) plant(t *bvh.Tree, over float64) {
	t.Clear()
	for i := range l.items {
		if it := &l.items[i]; it.reach > over {
			t.Add(l.boxOf(it), int32(i))
		}
	}
	t.Grow()
}

func (l *layer) boxOf(it *item) spatial.Rect {
	if it.part == plain {
		return it.bounds()
	}
	p := &l.parts[it.part]
	return p.Detail.Parts[p.Part].Hull.Bounds(p.Pose)
}

// Package query answers questions about what is where in a world: overlaps, casts,
// nearest bodies, neighbour lists and sensors. Package systems checks the arguments
// and documents the rules.
package query

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// An Index serves the queries of one world, and catches up with its edits when it
// is next asked. The zero value is ready. Any number of goroutines may use it while
// none changes the world.
type Index struct {
	moving, static layer
	batch          batch
}

// Prepare copies the world's present poses if they have changed. Queries then read
// no column until the next edit, so call it before a loop that both writes columns
// and asks queries.
func (x *Index) Prepare(w *store.World) {
	x.static.update(w, w.Scenery, store.Static)
	x.moving.update(w, w.Edits, 0)
}

func (x *Index) layers(w *store.World) [2]*layer {
	x.Prepare(w)
	return [2]*layer{&x.static, &x.moving}
}

// An item is a plain disc, or the circle round one part of a body.
type item struct {
	center spatial.Vec
	reach  float64
	entity ecs.Entity
	part   int32 // in the layer's parts, or plain
	flags  store.Flags
}

const plain = -1

func (it *item) bounds() spatial.Rect { return around(it.center, it.reach) }

func around(p spatial.Vec, radius float64) spatial.Rect {
	return spatial.Rect{Min: p, Max: p}.Grow(radius)
}

// A placedPart is a part at its body's pose.
type placedPart struct {
	*store.Part
	pose   convex.Pose
	entity ecs.Entity
}

// update gathers the enabled bodies whose Static flag is as given.
func (l *layer) update(w *store.World, counter uint64, static store.Flags) {
	l.gathered.ensure(counter+1, func() {
		l.items, l.parts = l.items[:0], l.parts[:0]
		if static == 0 {
			l.items = slices.Grow(l.items, w.Bodies)
		}
		for row, s := range w.State[:w.Bodies] {
			if s.Flags&(store.Static|store.Disabled) == static && placed(w, row) {
				l.add(w, row)
			}
		}
		l.measure()
	})
}

// placed reports whether a row's pose is within the limits. One that was just
// written may not be, until the next step sets it aside.
func placed(w *store.World, row int) bool {
	const limit = store.MaxCoordinate
	p, angle := w.Position[row], w.Angle[row]
	return -limit <= p.X && p.X <= limit && -limit <= p.Y && p.Y <= limit && -limit <= angle && angle <= limit
}

// wrapped returns a row's position within the period, even if it was just written.
func wrapped(w *store.World, row int) spatial.Vec {
	if w.Written {
		p, _ := w.Period.Wrap(w.Position[row], [2]int32{})
		return p
	}
	return w.Position[row]
}

func (l *layer) add(w *store.World, row int) {
	it := item{wrapped(w, row), w.Radius[row], ecs.Entity(w.Entity[row]), plain, w.State[row].Flags}
	detail := w.Detail[row]
	if detail == nil {
		l.items = append(l.items, it)
		return
	}
	pose := convex.Pose{Position: it.center, Rotation: convex.Turn(w.Angle[row])}
	for i := range detail.Parts {
		part := &detail.Parts[i]
		it.center, it.reach, it.part = pose.Apply(part.Center), part.Reach, int32(len(l.parts))
		l.items, l.parts = append(l.items, it), append(l.parts, placedPart{part, pose, it.entity})
	}
}

// A latch runs some work once for each version, whichever goroutine asks first.
type latch struct {
	version atomic.Uint64
	mutex   sync.Mutex
}

func (l *latch) ensure(version uint64, work func()) {
	if l.version.Load() == version {
		return
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.version.Load() != version {
		work()
		l.version.Store(version)
	}
}

package broadphase

import (
	"math"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/law"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

func boxOf(c grid.Circle) spatial.Rect {
	return spatial.Rect{Min: vec{X: c.X - c.R, Y: c.Y - c.R}, Max: vec{X: c.X + c.R, Y: c.Y + c.R}}
}

// flowing returns a box round all the places that the flow takes another to. It adds the walls' half of the model's Range, and the way of their images.
func (s *Search) flowing(box spatial.Rect) spatial.Rect {
	if box = box.Grow(float64(s.model.Range/2) + s.model.Slack); !s.Flows() {
		return box
	}
	return shifted(box, s.carried).Union(shifted(box, s.carried.Add(s.model.Flow.Scale(s.model.Horizon))))
}

func shifted(box spatial.Rect, way vec) spatial.Rect {
	return spatial.Rect{Min: box.Min.Add(way), Max: box.Max.Add(way)}
}

// compact says that a box round some neighbours is small enough to ask the trees about. In a periodic world, they may be many periods apart when unwrapped.
func (s *Search) compact(box spatial.Rect) bool {
	return max(box.Size().X, box.Size().Y) < 4*s.model.Room
}

// findWalls lists the contacts with obstacles of a tile's bodies. Neighbouring slots
// are near each other, so they ask the trees together, unless much is found.
func (s *Search) findWalls(t *batch.Tile, wk *Worker) {
	for slot := t.First; slot < t.End && len(s.model.Obstacles) > 0; slot += kernel.Lanes {
		s.findWallsOf(slot, min(slot+kernel.Lanes, t.End), s.bounds[slot/kernel.Lanes], wk)
	}
}

func (s *Search) findWallsOf(first, end int32, box spatial.Rect, wk *Worker) {
	const few = 24
	m, g := s.model, s.tiling
	if s.compact(box) && len(m.ObstaclesIn(s.flowing(box), few, wk.scratch)) <= few {
		for _, near := range wk.scratch.Near {
			s.linkWall(first, end, near, wk)
		}
		return
	}
	for slot := first; slot < end; slot++ {
		for i, last := g.SolidsOf(&g.Slots[slot]); i < last; i++ {
			m.ObstaclesIn(s.flowing(boxOf(s.circles[i])), s.pairLimit(), wk.scratch)
			s.linkWalls(g.SlotOf[i], s.circles[i], wk)
		}
	}
}

// boundsOf returns a box round the circles of the bodies in some slots.
func (s *Search) boundsOf(first, end int32) spatial.Rect {
	slots := s.tiling.Slots[first:end]
	middle := slots[len(slots)/2].Origin
	var wide, high uint64 // positive floats compare as their bits do, and those need no branch
	for k := range slots {
		for i, last := s.tiling.SolidsOf(&slots[k]); i < last; i++ {
			c := &s.circles[i]
			wide, high = max(wide, math.Float64bits(math.Abs(c.X-middle.X)+c.R)), max(high, math.Float64bits(math.Abs(c.Y-middle.Y)+c.R))
		}
	}
	half := vec{X: math.Float64frombits(wide), Y: math.Float64frombits(high)}
	return spatial.Rect{Min: middle.Sub(half), Max: middle.Add(half)}
}

// linkWall lists the contacts with one obstacle of the bodies in some slots.
func (s *Search) linkWall(first, end int32, near model.Near, wk *Worker) {
	g, box := s.tiling, shifted(s.flowing(s.model.BoundsOf(near)), s.model.Flow.Scale(-s.model.Horizon)) // as the flow sees it
	for slot := first; slot < end; slot++ {
		for i, last := g.SolidsOf(&g.Slots[slot]); i < last; i++ {
			c := &s.circles[i]
			if lane.Bit(c.Y-c.R <= box.Max.Y)&lane.Bit(c.Y+c.R >= box.Min.Y)&lane.Bit(c.X-c.R <= box.Max.X)&lane.Bit(c.X+c.R >= box.Min.X) != 0 {
				s.linkNear(g.SlotOf[i], *c, near, wk)
			}
		}
	}
}

// linkWalls lists the contacts between a slot, which stays within c, and the obstacles that the worker has near.
func (s *Search) linkWalls(slot int32, c grid.Circle, wk *Worker) {
	for _, near := range wk.scratch.Near {
		s.linkNear(slot, c, near, wk)
	}
}

func (s *Search) linkNear(slot int32, c grid.Circle, near model.Near, wk *Worker) {
	m, sl := s.model, &s.tiling.Slots[slot]
	o := &m.Obstacles[near.Index]
	center, margin := vec{X: c.X, Y: c.Y}.Sub(m.ShiftOf(near.Image)), m.MarginOf(o)+float64(m.Range/2)
	if m.Deforms {
		margin += float64(m.SlideOf(near.Image).Len() * m.Horizon)
	}
	if half := m.Flow.Scale(m.Horizon / 2); half != (vec{}) {
		center, margin = center.Add(s.carried).Add(half), margin+half.Len()
	}
	if reach := c.R + margin; o.Misses(center, reach) || !o.Part.Boxy && o.Part.Hull.Distance(o.Pose.Undo(center)) > reach || wk.Len() > s.pairLimit() {
		return
	}
	var filter store.Filter
	if sl.Traits&model.Filtered != 0 {
		filter = m.Filters[sl.Shape]
	}
	if filter.Ignores(o.Part.Filter) || sl.Traits&model.Jointed != 0 && m.JoinedApart(s.tiling.Slots[sl.Body].Shape, o.Entity) {
		return
	}
	if sl.Traits&model.Round == 0 && clears(&s.kennel.Stances[sl.Shape], center, o, margin) {
		return
	}
	method, centred := s.wallMethod(sl, o, center, c.R+margin)
	if sl.Traits&model.Ruled != 0 {
		if s.tiling.RuleOf(slot, ^near.Index).Terms&store.Off != 0 {
			return
		} else if m.PassesScenery(s.tiling.Slots[sl.Body].Shape) {
			method, centred = kernel.Exactly, false // a rim would have that scenery hide its neighbours
		}
	}
	kind := batch.WallPairs.Of(method)
	wk.Links[kind] = append(wk.Links[kind], batch.Link{A: slot, B: ^near.Index, UA: wk.Use(sl.Body), Image: near.Image, Method: method, Centred: centred})
}

// wallMethod returns how the geometry of a wall is worked out, for a shape that stays within a circle.
// Away from its ends, a static one may be as long as it likes, since it is the same wherever its middle is.
func (s *Search) wallMethod(sl *batch.Slot, o *model.Obstacle, center vec, radius float64) (_ kernel.Method, centred bool) {
	m, method := s.model, batch.MethodFor(sl.Traits|o.Traits)
	reach, most := o.Part.Reach, float64(s.unequal(sl.Traits)*m.Shapes[sl.Shape].Size)
	if o.Kinematic >= 0 {
		reach = max(reach, m.Kinematics[o.Kinematic].Reach)
	} else if reach >= most && o.Part.Boxy && method != kernel.Exactly && m.Law == law.Rigid {
		if along, length, width := o.Axis(); math.Abs(center.Sub(m.OriginOf(o)).Dot(along))+radius < length {
			reach, centred = width+o.Part.Hull.Radius, true
		}
	}
	if !(max(reach, float64(sl.Radius)) < most) {
		return kernel.Exactly, false
	}
	return method, centred
}

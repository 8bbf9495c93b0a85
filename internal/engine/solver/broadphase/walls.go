package broadphase

import (
	"math"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/spatial"
)

func boxOf(c grid.Circle) spatial.Rect {
	return spatial.Rect{Min: vec{X: c.X - c.R, Y: c.Y - c.R}, Max: vec{X: c.X + c.R, Y: c.Y + c.R}}
}

// findWalls lists the contacts with obstacles of a tile's bodies. Neighbouring slots
// are near each other, so they ask the trees together, and split up if much is found.
func (s *Search) findWalls(t *batch.Tile, wk *Worker) {
	for slot := t.First; slot < t.End && len(s.model.Obstacles) > 0; slot += kernel.Lanes {
		s.findWallsOf(slot, min(slot+kernel.Lanes, t.End), s.bounds[slot/kernel.Lanes], wk)
	}
}

func (s *Search) findWallsOf(first, end int32, box spatial.Rect, wk *Worker) {
	const few = 3
	m, g := s.model, s.tiling
	if box.Min.X > box.Max.X {
		return
	}
	// In a periodic world, neighbours may be many periods apart when unwrapped.
	if size := box.Size(); max(size.X, size.Y) < 4*m.Room && len(m.ObstaclesIn(box, few, wk.scratch)) <= few {
		for slot := first; slot < end && len(wk.scratch.Near) > 0; slot++ {
			for i, last := g.SolidsOf(slot); i < last; i++ {
				s.linkWalls(g.SlotOf[i], s.circles[i], wk)
			}
		}
	} else if mid := (first + end) / 2; mid > first {
		s.findWallsOf(first, mid, s.boundsOf(first, mid), wk)
		s.findWallsOf(mid, end, s.boundsOf(mid, end), wk)
	} else {
		for i, last := g.SolidsOf(first); i < last; i++ {
			m.ObstaclesIn(boxOf(s.circles[i]), s.pairLimit(), wk.scratch)
			s.linkWalls(g.SlotOf[i], s.circles[i], wk)
		}
	}
}

// boundsOf returns the box round the circles of the bodies in some slots.
func (s *Search) boundsOf(first, end int32) spatial.Rect {
	box := spatial.Rect{Min: vec{X: math.Inf(1), Y: math.Inf(1)}, Max: vec{X: math.Inf(-1), Y: math.Inf(-1)}}
	for slot := first; slot < end; slot++ {
		for i, last := s.tiling.SolidsOf(slot); i < last; i++ {
			box = box.Union(boxOf(s.circles[i]))
		}
	}
	return box
}

// linkWalls lists the contacts between a slot, which stays within c, and the obstacles that the worker has near.
func (s *Search) linkWalls(slot int32, c grid.Circle, wk *Worker) {
	m, sl := s.model, &s.tiling.Slots[slot]
	for _, near := range wk.scratch.Near {
		o := &m.Obstacles[near.Index]
		center := vec{X: c.X, Y: c.Y}.Sub(m.ShiftOf(near.Image))
		if o.Part.Hull.Distance(o.Pose.Undo(center)) > c.R+m.MarginOf(o) || wk.Len() > s.pairLimit() {
			continue
		}
		part := s.tiling.PartIn(slot, &wk.scratch.Discs[0])
		if part.Filter.Ignores(o.Part.Filter) || sl.Traits&model.Jointed != 0 && m.JoinedApart(m.Shapes[sl.Shape].Entity, o.Entity) {
			continue
		}
		if sl.Traits&model.Round == 0 && s.clears(slot, part, center, o, m.MarginOf(o)) {
			continue
		}
		method, reach := batch.MethodFor(sl.Traits|o.Traits), max(part.Reach, o.Part.Reach)
		if o.Kinematic >= 0 {
			reach = max(reach, m.Kinematics[o.Kinematic].Reach)
		}
		if !(reach < unequal*model.Thickness(part)) {
			method = kernel.Exactly
		}
		kind := batch.WallKinds + batch.Kind(method)
		wk.Links[kind] = append(wk.Links[kind], batch.Link{A: slot, B: ^near.Index, UA: wk.Use(sl.Body), Image: near.Image})
	}
}

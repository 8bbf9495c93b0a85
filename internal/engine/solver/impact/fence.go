package impact

import (
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/spatial"
)

// Joints, crowds and corners can together force a body further than its contact with a wall
// allows. Once its centre is half way through, that contact pushes it out on the wrong side.
// So where things are violent, a centre of mass is never let into static scenery at all.

// Fence runs after a drift. It puts a body whose centre has entered a wall back where it was.
func (s *Phase) Fence(t *batch.Tile, brisk bool, wk *Worker) {
	watched := brisk || t.Held
	for k := range t.Walls {
		watched = watched || t.Walls[k].Marks.Wedged|t.Walls[k].Marks.Busy != 0 && wk.Sweep.Number == s.model.Substeps-1
	}
	if !watched {
		return
	}
	for k := range t.Walls {
		mb := &t.Walls[k]
		for i := range mb.Count {
			slot := mb.Contacts.A[i]
			place := &s.tiling.Records[slot].Place
			at := lane.Widen(place.X, place.Y)
			from := lane.Widen(mb.SafeX[i], mb.SafeY[i])
			if !mb.Fenced {
				from = at.Sub(s.nudged(slot))
			}
			if s.enters(mb, i, from, at, wk) {
				place.X, place.Y = lane.Narrow(from)
				block, k := s.tiling.BlockOf(slot)
				block.Forces.Touched[k] = 1
			}
		}
	}
	s.MarkSafe(t.Walls)
}

// MarkSafe notes where the bodies of some walls' lanes are now.
func (s *Phase) MarkSafe(walls []kernel.ManifoldBatch) {
	for k := range walls {
		mb := &walls[k]
		for i, slot := range mb.Contacts.A[:mb.Count] {
			mb.SafeX[i], mb.SafeY[i] = s.tiling.Records[slot].Place.X, s.tiling.Records[slot].Place.Y
		}
		mb.Fenced = true
	}
}

// enters says that the way from one place to another takes a centre of mass from outside
// all scenery into a lane's wall. A centre that lies outside its own shape may go anywhere.
func (s *Phase) enters(mb *kernel.ManifoldBatch, i int32, from, to vec, wk *Worker) bool {
	o, sl, way := &s.model.Obstacles[^mb.PartB[i]], &s.tiling.Slots[mb.PartA[i]], to.Sub(from)
	if o.Kinematic >= 0 || o.Part.OneWay != (vec{}) || way == (vec{}) {
		return false
	}
	start := sl.Origin.Add(from)
	image := start.Sub(s.model.ShiftOf(model.Image{mb.ImageX[i], mb.ImageY[i]}))
	if _, hit := o.Part.Hull.CastRay(o.Pose, image, way.Unit(), way.Len()); !hit {
		return false
	}
	if part := s.model.PartOf(&s.model.Shapes[sl.Shape], &wk.Discs[0]); part.OneWay != (vec{}) || part.Hull.Distance(s.model.World.Center(int(sl.Row))) > 0 {
		return false
	}
	for _, near := range s.model.ObstaclesIn(spatial.Rect{Min: start, Max: start}, 64, wk.Scratch) {
		if o := &s.model.Obstacles[near.Index]; o.Kinematic < 0 && o.Part.Hull.Distance(o.Pose.Undo(start.Sub(s.model.ShiftOf(near.Image)))) <= 0 {
			return false // it is buried, and on its way out
		}
	}
	return true
}

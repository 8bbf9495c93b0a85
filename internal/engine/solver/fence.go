package solver

import (
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/spatial"
)

// Joints, crowds and corners can together force a body further than its contact with a wall
// allows. Once its centre is half way through, that contact pushes it out on the wrong side.
// So where things are violent, a centre of mass is never let into static scenery at all.

// fence runs after a drift. It puts a body whose centre has entered a wall back where it was.
func (s *Solver) fence(t *tile, wk *worker) {
	watched := t.brisk || t.held
	for k := range t.walls {
		watched = watched || t.walls[k].Marks.Wedged|t.walls[k].Marks.Busy != 0 && wk.sweep.number == s.Substeps-1
	}
	if !watched {
		return
	}
	for k := range t.walls {
		batch := &t.walls[k]
		for i := range batch.Count {
			slot := batch.Contacts.A[i]
			place := &s.bodies[slot].Place
			at := widen(place.X, place.Y)
			from := widen(batch.SafeX[i], batch.SafeY[i])
			if !batch.Fenced {
				from = at.Sub(s.nudged(slot))
			}
			if s.enters(batch, i, from, at, wk) {
				place.X, place.Y = narrow(from)
				block, lane := s.lane(slot)
				block.Forces.Touched[lane] = 1
			}
		}
	}
	s.markSafe(t.walls)
}

// markSafe notes where the bodies of some walls' lanes are now.
func (s *Solver) markSafe(walls []kernel.ManifoldBatch) {
	for k := range walls {
		batch := &walls[k]
		for i, slot := range batch.Contacts.A[:batch.Count] {
			batch.SafeX[i], batch.SafeY[i] = s.bodies[slot].Place.X, s.bodies[slot].Place.Y
		}
		batch.Fenced = true
	}
}

// enters says that the way from one place to another takes a centre of mass from outside
// all scenery into a lane's wall. A centre that lies outside its own shape may go anywhere.
func (s *Solver) enters(batch *kernel.ManifoldBatch, i int32, from, to vec, wk *worker) bool {
	o, sp, way := &s.obstacles[^batch.PartB[i]], &s.spots[batch.PartA[i]], to.Sub(from)
	if o.driver >= 0 || o.part.OneWay != (vec{}) || way == (vec{}) {
		return false
	}
	start := sp.origin.Add(from)
	image := start.Sub(s.shiftOf([2]int32{batch.ImageX[i], batch.ImageY[i]}))
	if _, hit := o.part.Hull.CastRay(o.pose, image, way.Unit(), way.Len()); !hit {
		return false
	}
	if part := s.partOf(&s.members[sp.member], &wk.discs[0]); part.OneWay != (vec{}) || part.Hull.Distance(s.world.Center(int(sp.row))) > 0 {
		return false
	}
	for _, near := range s.obstaclesIn(spatial.Rect{Min: start, Max: start}, 64, wk) {
		if o := &s.obstacles[near.index]; o.driver < 0 && o.part.Hull.Distance(o.pose.Undo(start.Sub(s.shiftOf(near.image)))) <= 0 {
			return false // it is buried, and on its way out
		}
	}
	return true
}

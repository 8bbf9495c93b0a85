package solver

import (
	"github.com/scree2d/scree/internal/engine/kernel"
)

// A body that is struck hard waits out the substep, until a patch has found what lies in its way.
// What struck it must not run through it meanwhile.

// undoOvertaking runs after a substep's drift. A dynamic striker goes back to where it touched.
// A kinematic one cannot, so it carries the body along.
// Neither goes farther than the substep's own drift, or it could be put beyond a wall.
func (s *Solver) undoOvertaking() {
	clear(s.retreated)
	for t := range s.allTiles {
		for k := 0; t.swift && k < len(t.loose); k++ {
			batch := &t.loose[k]
			for i := range lanesOf(batch.Swept) {
				a, b, n := batch.Contacts.A[i], batch.Contacts.B[i], widen(batch.NX[i], batch.NY[i])
				if depth := s.overrun(batch, i); depth > 0 && !s.retreat(a, b, n, depth) {
					s.retreat(b, a, n.Neg(), depth)
				}
			}
		}
		for k := 0; s.driven && t.held && k < len(t.walls); k++ {
			batch := &t.walls[k]
			for i := range batch.Count {
				if a := batch.Contacts.A[i]; batch.Contacts.B[i] > s.ground && s.waited(a) {
					if depth := s.overrun(batch, i); depth > 0 {
						n, m := widen(batch.NX[i], batch.NY[i]), s.bodies[batch.Contacts.B[i]].Motion
						whirl := float64(abs(m.Spin) * max(abs(batch.B1[i]), abs(batch.B2[i])))
						s.shove(a, n.Scale(-min(depth, (widen(m.VX, m.VY).Len()+whirl)*s.h)))
					}
				}
			}
		}
	}
}

// overrun returns a lane's overlap if it is deep, and otherwise zero.
func (s *Solver) overrun(batch *kernel.ManifoldBatch, i int32) float64 {
	gap1, gap2 := presentGaps(batch, i, &s.bodies[batch.Contacts.A[i]], &s.bodies[batch.Contacts.B[i]])
	if depth := -min(gap1, gap2); depth > kernel.Deep*float64(batch.Size[i]) {
		return depth
	}
	return 0
}

// waited says that a body was held still in this substep.
func (s *Solver) waited(slot int32) bool {
	b, i := s.lane(slot)
	return b.Held>>i&1 != 0
}

// retreat takes a striker back along its own path, out of a body that lies ahead along n.
func (s *Solver) retreat(striker, struck int32, n vec, depth float64) bool {
	b, i := s.lane(striker)
	v := widen(b.BaseX[i], b.BaseY[i])
	if v.Dot(n) <= 0 || !s.waited(struck) || s.waited(striker) {
		return false
	}
	back := min(depth/v.Dot(n), s.h-s.retreated[striker])
	s.retreated[striker] += back
	s.shove(striker, v.Scale(-back))
	return true
}

func (s *Solver) shove(slot int32, way vec) {
	place := &s.bodies[slot].Place
	place.X, place.Y = narrow(widen(place.X, place.Y).Add(way))
}

package solver

import "math"

// nudgeRate is the farthest that a body is moved in a step, as a part of its size.
const nudgeRate = 0.15

// unwedge moves apart, without giving them speed, the bodies whose overlap the warm sweep excused.
// However many neighbours a body has, they move it only so far in a step. Walls come last and
// always have their way, so that a heap cannot press a body into one.
func (s *Solver) unwedge(t *tile, list listID) (moved bool) {
	for k := range t.batches(list) {
		c := contact{t, list, k, 0}
		_, marks := c.header()
		for c.lane = range lanesOf(marks.Wedged) {
			lanes, i := c.common(), c.lane
			slots := [2]int32{lanes.A[i], lanes.B[i]}
			way, n := float64(lanes.Excused[i]), s.geometryOf(c).normal
			a, b := float64(s.bodies[slots[0]].Motion.InvMass), float64(s.bodies[slots[1]].Motion.InvMass)
			shares := [2]float64{-a / (a + b), b / (a + b)}
			for side, slot := range slots[:2-bit(list == wallList)] {
				b, i := s.lane(slot)
				room := float64(nudgeRate * float64(b.Size[i]) * (s.dt / s.pace))
				if list != wallList {
					room -= s.nudged(slot).Dot(n.Scale(float64(2*side - 1)))
				}
				way = min(way, room/math.Abs(shares[side]))
			}
			if !(way > 0) {
				continue
			}
			moved = true
			s.nudge(slots[0], n, way*shares[0])
			s.nudge(slots[1], n, way*shares[1])
		}
	}
	return moved
}

// nudged returns how far a body has been moved since it was loaded.
func (s *Solver) nudged(slot int32) vec {
	sp, place := &s.spots[slot], &s.bodies[slot].Place
	return sp.origin.Sub(s.centerOf(sp.row, sp.traits)).Add(widen(place.X, place.Y))
}

func (s *Solver) nudge(slot int32, n vec, way float64) {
	if slot < s.ground {
		s.shove(slot, n.Scale(way))
		b, i := s.lane(slot)
		b.Forces.Touched[i] = 1
	}
}

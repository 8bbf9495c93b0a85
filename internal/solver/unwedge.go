package solver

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
			for _, slot := range slots[:2-bit(list == wallList)] {
				b, i := s.lane(slot)
				spent := float64(b.Forces.Touched[i]) // nothing else has touched it yet
				if list == wallList {
					spent = 0
				}
				way = min(way, float64(pushRate*float64(b.Size[i])*(s.dt/s.pace)), float64(2*pushRate*float64(b.Size[i]))-spent)
			}
			if way <= 0 {
				continue
			}
			moved = true
			a, b := float64(s.bodies[slots[0]].Motion.InvMass), float64(s.bodies[slots[1]].Motion.InvMass)
			s.nudge(slots[0], n, -way*a/(a+b))
			s.nudge(slots[1], n, way*b/(a+b))
		}
	}
	return moved
}

func (s *Solver) nudge(slot int32, n vec, way float64) {
	if slot < s.ground {
		s.shove(slot, n.Scale(way))
		b, i := s.lane(slot)
		b.Forces.Touched[i] += abs(float32(way))
	}
}

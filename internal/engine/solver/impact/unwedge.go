package impact

import (
	"math"

	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
)

// nudgeRate is the farthest that a body is moved in a step, as a part of its size.
const nudgeRate = 0.15

// Unwedge moves apart, without giving them speed, the bodies whose overlap the warm sweep excused.
// However many neighbours a body has, they move it only so far in a step. Walls come last and
// always have their way, so that a heap cannot press a body into one.
func (s *Phase) Unwedge(t *batch.Tile, list batch.List) (moved bool) {
	for k := range t.Batches(list) {
		c := batch.Contact{Tile: t, List: list, Batch: k, Lane: 0}
		marks := c.Marks()
		for c.Lane = range lane.Each(marks.Wedged) {
			lanes, i := c.Common(), c.Lane
			slots := [2]int32{lanes.A[i], lanes.B[i]}
			way, n := float64(lanes.Excused[i]), s.narrow.GeometryOf(c).Normal
			a, b := float64(s.tiling.Records[slots[0]].Motion.InvMass), float64(s.tiling.Records[slots[1]].Motion.InvMass)
			shares := [2]float64{-a / (a + b), b / (a + b)}
			for side, slot := range slots[:2-lane.Bit(list == batch.Walls)] {
				b, i := s.tiling.BlockOf(slot)
				room := float64(nudgeRate * float64(b.Size[i]) * (s.model.DT / s.model.Pace))
				if list != batch.Walls {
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
func (s *Phase) nudged(slot int32) vec {
	sl, place := &s.tiling.Slots[slot], &s.tiling.Records[slot].Place
	return sl.Origin.Sub(s.model.CenterOf(sl.Row, sl.Traits)).Add(lane.Widen(place.X, place.Y))
}

func (s *Phase) nudge(slot int32, n vec, way float64) {
	if slot < s.tiling.Ground {
		s.tiling.Shift(slot, n.Scale(way))
		b, i := s.tiling.BlockOf(slot)
		b.Forces.Touched[i] = 1
	}
}

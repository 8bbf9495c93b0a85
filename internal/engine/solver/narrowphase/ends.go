package narrowphase

import (
	"math"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/lane"
)

// mindEnds follows a kernel, which sees the ends of a Centred wall where they are not. A body that may reach a true end
// or a false one in this substep is marked as Swept, and the geometry of any other goes stale before it does.
func (s *Phase) mindEnds(mb *kernel.ManifoldBatch) {
	m := s.model
	for i := range lane.Each(mb.Centred &^ mb.Swept) {
		wall := wallOf(mb, i)
		o := &m.Obstacles[wall.Index]
		along, length, _ := o.Axis()
		a, b := s.tiling.Ends(mb, i, new(kernel.Body))
		middle := m.OriginOf(o).Sub(s.tiling.Slots[mb.PartA[i]].Origin)
		if m.Periodic {
			middle = middle.Add(m.ShiftOf(wall.Image))
		}
		slid, speed := moved(a, b).Dot(along), lane.Widen(b.Motion.VX-a.Motion.VX, b.Motion.VY-a.Motion.VY).Dot(along)
		left := length - max(math.Abs(slid), math.Abs(slid+middle.Dot(along))) - float64(mb.SwingA[i]+mb.RadiusA[i])
		if left > 2*math.Abs(speed)*m.H {
			mb.Chafe[i] = max(mb.Chafe[i], mb.Life[i]/max(float32(kernel.Glides*left), mb.Life[i]))
		} else {
			mb.Swept |= 1 << i
		}
	}
}

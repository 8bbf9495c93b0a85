package impact

import (
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/narrowphase"
)

// A body that is struck hard waits out the substep, until a patch has found what lies in its way.
// What struck it must not run through it meanwhile.

// UndoOvertaking runs after a substep's drift. A dynamic striker goes back to where it touched.
// A kinematic one cannot, so it carries the body along.
// Neither goes farther than the substep's own drift, or it could be put beyond a wall.
func (s *Phase) UndoOvertaking(driven bool) {
	clear(s.retreated)
	for k := range s.tiling.Tiles {
		t := &s.tiling.Tiles[k]
		for k := 0; t.Swift && k < len(t.Loose); k++ {
			mb := &t.Loose[k]
			for i := range lane.Each(mb.Swept) {
				a, b, n := mb.Contacts.A[i], mb.Contacts.B[i], lane.Widen(mb.NX[i], mb.NY[i])
				if depth := s.overrun(mb, i); depth > 0 && !s.retreat(a, b, n, depth) {
					s.retreat(b, a, n.Neg(), depth)
				}
			}
		}
		for k := 0; driven && t.Held && k < len(t.Walls); k++ {
			mb := &t.Walls[k]
			for i := range mb.Count {
				if a := mb.Contacts.A[i]; mb.Contacts.B[i] > s.tiling.Ground && s.waited(a) {
					if depth := s.overrun(mb, i); depth > 0 {
						n, m := lane.Widen(mb.NX[i], mb.NY[i]), s.tiling.Records[mb.Contacts.B[i]].Motion
						whirl := float64(lane.Abs(m.Spin) * max(lane.Abs(mb.B1[i]), lane.Abs(mb.B2[i])))
						s.tiling.Shift(a, n.Scale(-min(depth, (lane.Widen(m.VX, m.VY).Len()+whirl)*s.model.H)))
					}
				}
			}
		}
	}
}

// overrun returns a lane's overlap if it is deep, and otherwise zero.
func (s *Phase) overrun(mb *kernel.ManifoldBatch, i int32) float64 {
	gap1, gap2 := narrowphase.PresentGaps(mb, i, &s.tiling.Records[mb.Contacts.A[i]], &s.tiling.Records[mb.Contacts.B[i]])
	if depth := -min(gap1, gap2); depth > kernel.Deep*float64(mb.Size[i]) {
		return depth
	}
	return 0
}

// waited says that a body was held still in this substep.
func (s *Phase) waited(slot int32) bool {
	b, i := s.tiling.BlockOf(slot)
	return b.Held>>i&1 != 0
}

// retreat takes a striker back along its own path, out of a body that lies ahead along n.
func (s *Phase) retreat(striker, struck int32, n vec, depth float64) bool {
	b, i := s.tiling.BlockOf(striker)
	v := lane.Widen(b.BaseX[i], b.BaseY[i])
	if v.Dot(n) <= 0 || !s.waited(struck) || s.waited(striker) {
		return false
	}
	back := min(depth/v.Dot(n), s.model.H-s.retreated[striker])
	s.retreated[striker] += back
	s.tiling.Shift(striker, v.Scale(-back))
	return true
}

package impact

import (
	"cmp"
	"slices"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/narrowphase"
)

// A stop is the part of a substep's drift that would take a body into a wall.
type stop struct {
	slot int32
	at   float64 // when it touches
	back vec
}

// Guard is the last defence against tunnelling. A body whose velocity, after all else, still
// leads through a wall drifts only as far as the wall. It keeps its velocity for the next substep.
func (s *Phase) Guard(walls []kernel.ManifoldBatch, wk *Worker) {
	s.kernels.WatchManifolds(walls, &wk.Sweep.Walls)
	wk.stops = wk.stops[:0]
	for k := range walls {
		mb := &walls[k]
		for i := range lane.Each(mb.Marks.Busy | mb.Swept) {
			a, b := s.narrow.Sides(mb, i, wk.Scratch)
			size, u := float64(mb.Size[i]), a.Velocity.Sub(b.Velocity)
			m, t := narrowphase.Approach(&a, &b, s.model.H, size)
			travel := float64(u.Dot(m.Normal) * (s.model.H - t))
			if travel > 0.1*size && m.Gap()-travel < -kernel.Breach*size && !narrowphase.PassesThrough(&a, &b, &m, size, false) && !s.narrow.OnSeam(mb, i, &m, wk.Scratch) {
				wk.stops = append(wk.stops, stop{mb.Contacts.A[i], t, u.Scale(t - s.model.H)})
			}
		}
	}
	slices.SortStableFunc(wk.stops, func(p, q stop) int { return cmp.Or(cmp.Compare(p.slot, q.slot), cmp.Compare(p.at, q.at)) })
	wk.stops = slices.CompactFunc(wk.stops, func(p, q stop) bool { return p.slot == q.slot })
	for _, st := range wk.stops {
		s.tiling.Shift(st.slot, st.back)
		block, i := s.tiling.BlockOf(st.slot)
		block.Forces.Touched[i] = 1
	}
}

// Unguard returns to their places the bodies that guard set back for a drift that they then did not take.
func (s *Phase) Unguard(wk *Worker) {
	for _, st := range wk.stops {
		if s.waited(st.slot) {
			s.tiling.Shift(st.slot, st.back.Neg())
		}
	}
	wk.stops = wk.stops[:0]
}

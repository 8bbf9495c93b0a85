package motion

import (
	"math"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
)

// Air is systems.Air. Lending bodies to a field costs as much as a step, so one that is alone is left to a kernel.
type Air struct {
	Wind         vec
	Drag, Magnus float64
}

// Accel solves both forces over a kick: lift turns the velocity, and so does no work, and drag slows it without ever reversing it.
func (a *Air) Accel(v vec, spin, mass, kick float64) vec {
	u := v.Sub(a.Wind)
	drag := float64(a.Drag * math.Sqrt(u.Dot(u)))
	accel := u.Scale(-drag / (mass + float64(drag*kick)))
	if a.Magnus == 0 {
		return accel
	}
	return u.Add(accel.Scale(kick)).Rotate(a.Magnus * spin * kick / mass).Sub(u).Scale(1 / kick)
}

func (s *Bodies) blow(t *batch.Tile, sweep, worker int) {
	perUnit := func(x float64) float32 { return float32(max(-kernel.Far, min(x/s.model.Unit, kernel.Far))) }
	w := &s.winds[worker].Wind
	*w = kernel.Wind{Bodies: s.tiling.Records, Drag: perUnit(s.air.Drag), Magnus: perUnit(s.air.Magnus), Kick: float32(s.kickOf(sweep).Lasts)}
	w.X, w.Y = lane.Narrow(s.air.Wind)
	s.kernels.BlowBodies(s.tiling.BlocksOf(t), w)
}

type wind struct {
	kernel.Wind
	_ [64]byte
}

// glide returns the step of a body that nothing but the air touched.
func (s *Bodies) glide(sl *batch.Slot) track {
	m, w := s.model, s.model.World
	t, accel, alpha := track{velocity: w.Velocity[sl.Row], spin: w.AngularVelocity[sl.Row]}, s.accelOf(sl.Row, sl.Traits), s.spinAccelOf(sl.Row)
	for sweep := 0; ; sweep++ {
		kick := m.H * m.Weight(sweep)
		if s.kickTrack(&t, sl, accel.Add(s.air.Accel(t.velocity, t.spin, w.Mass[sl.Row], kick)), alpha, kick); sweep == m.Substeps {
			return t
		}
		t.drift(m.H)
	}
}

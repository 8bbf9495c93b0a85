package solver

import (
	"github.com/scree2d/scree/internal/engine/detmath"
	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/store"
)

// A Flight is the bodies at one kick, in float64, for fields to act on.
// The first Free are dynamic. The rest can only be sources.
type Flight struct {
	Free       int
	Time, Kick float64 // when the kick is given, and how long it lasts

	Entity                    []store.Entity
	Position, Velocity, Accel []vec // of the centre of mass
	Spin, SpinAccel, Mass     []float64

	slots  []int32 // of each free body
	index  []int32 // by slot
	tracks []track
}

// A track is the step so far of a body that nothing but fields has touched.
type track struct {
	way, velocity vec
	turn, spin    float64
	field         vec // its part of the record's acceleration
	spinField     float64
}

func (s *Solver) spinAccelOf(row int32) float64 {
	if w := s.world; w.Forced && s.turns(row) {
		return w.Torque[row] / w.Inertia[row]
	}
	return 0
}

func (s *Solver) turns(row int32) bool {
	return s.world.Inertia[row] > 0 && s.world.State[row].Flags&store.FixedRotation == 0
}

func (s *Solver) dragsOf(sp *spot) (linear, angular float64) {
	if sp.traits&quirky == 0 {
		return 0, 0
	}
	return s.world.Detail[sp.row].LinearDrag, s.world.Detail[sp.row].AngularDrag
}

// decay solves dv/dt = a − drag·v over a time t: v becomes keep·v + gain·a, having covered gain·v + lag·a.
func decay(drag, t float64) (keep, gain, lag float64) {
	x := float64(drag * t)
	if x < 1e-5 {
		return 1 - float64(x*(1-float64(x/2))), t * (1 - float64(x/2)), t * t * (0.5 - x/6)
	}
	lost := -detmath.Expm1(-x)
	return 1 - lost, lost / drag, (t - lost/drag) / drag
}

// fly returns the step of a body that nothing touched.
func (s *Solver) fly(slot int32, sp *spot) (way vec, turn float64, v vec, spin float64) {
	if s.Fields != nil {
		t := &s.flight.tracks[s.flight.index[slot]]
		return t.way, t.turn, t.velocity, t.spin
	}
	w := s.world
	v, spin = w.Velocity[sp.row], w.AngularVelocity[sp.row]
	a, alpha := s.accelOf(sp.row, sp.traits), s.spinAccelOf(sp.row)
	linear, angular := s.dragsOf(sp)
	if linear+angular == 0 {
		dv, dspin := a.Scale(s.dt), float64(alpha*s.dt)
		return v.Add(dv.Scale(0.5)).Scale(s.dt), (spin + float64(dspin/2)) * s.dt, v.Add(dv), spin + dspin
	}
	keep, gain, lag := decay(linear, s.dt)
	way, v = v.Scale(gain).Add(a.Scale(lag)), v.Scale(keep).Add(a.Scale(gain))
	keep, gain, lag = decay(angular, s.dt)
	return way, float64(spin*gain) + float64(alpha*lag), v, float64(spin*keep) + float64(alpha*gain)
}

// Gather fills a flight with a world's enabled bodies as they are, the dynamic ones first.
func (f *Flight) Gather(w *store.World) {
	n := w.Bodies
	f.Entity, f.Position, f.Velocity = grid.Resize(f.Entity, n), grid.Resize(f.Position, n), grid.Resize(f.Velocity, n)
	f.Spin, f.Mass = grid.Resize(f.Spin, n), grid.Resize(f.Mass, n)
	n = 0
	for _, dynamic := range [...]bool{true, false} {
		for row, state := range w.State[:w.Bodies] {
			if state.Flags&store.Disabled == 0 && state.Flags.Dynamic() == dynamic {
				f.Entity[n], f.Position[n], f.Velocity[n] = w.Entity[row], w.Position[row].Add(w.Arm(row)), w.Velocity[row]
				f.Spin[n], f.Mass[n] = w.AngularVelocity[row], w.Mass[row]
				n++
			}
		}
		if dynamic {
			f.Free = n
		}
	}
	f.Entity, f.Position, f.Velocity, f.Spin, f.Mass = f.Entity[:n], f.Position[:n], f.Velocity[:n], f.Spin[:n], f.Mass[:n]
	f.Accel, f.SpinAccel, f.Time = grid.Resize(f.Accel, n), grid.Resize(f.SpinAccel, n), w.Time
}

// applyFields adds the fields' part to the kick that the records have just been given.
func (s *Solver) applyFields() {
	f := &s.flight
	if s.now == 0 {
		f.Gather(s.world)
		f.slots, f.index, f.tracks = grid.Resize(f.slots, f.Free), grid.Resize(f.index, len(s.members)), grid.Resize(f.tracks, f.Free)
	}
	for k := f.Free; k < len(f.Entity); k++ {
		if row := s.world.Row(f.Entity[k]); s.now > 0 && s.world.State[row].Flags&store.Kinematic != 0 {
			f.Position[k] = f.Position[k].Add(s.drivers[s.driverOf(f.Entity[k])].velocity.Scale(s.h))
		}
	}
	f.Time, f.Kick = s.world.Time+float64(float64(s.now)*s.h), s.h*s.weight(s.now)
	chunks := (f.Free + chunk - 1) / chunk
	s.pool.Run(chunks, s.tasks.observe)
	s.Fields(f)
	s.pool.Run(chunks, s.tasks.kick)
}

// observeChunk shows the fields each body as it was just before the kick.
func (s *Solver) observeChunk(c, _ int) {
	f, w := &s.flight, s.world
	for k := c * chunk; k < min((c+1)*chunk, f.Free); k++ {
		t := &f.tracks[k]
		f.Accel[k], f.SpinAccel[k] = vec{}, 0
		if s.now == 0 {
			f.slots[k], *t = s.slotOf(f.Entity[k]), track{velocity: f.Velocity[k], spin: f.Spin[k]}
			f.index[f.slots[k]] = int32(k)
			continue
		}
		slot := f.slots[k]
		sp, body := &s.spots[slot], &s.bodies[slot]
		t.way, t.turn = t.way.Add(t.velocity.Scale(s.h)), t.turn+float64(t.spin*s.h)
		at := s.centerOf(sp.row, sp.traits).Add(t.way)
		if b, i := s.lane(slot); b.Forces.Touched[i] != 0 {
			at = sp.origin.Add(widen(body.Place.X, body.Place.Y))
			t.velocity = widen(b.BaseX[i], b.BaseY[i]).Sub(widen(b.Forces.AccelX[i], b.Forces.AccelY[i]).Scale(f.Kick))
			t.spin = float64(b.BaseSpin[i]) - float64(float64(b.Forces.AccelSpin[i])*f.Kick)
		}
		f.Position[k], _ = w.Period.Wrap(at, [2]int32{})
		f.Velocity[k], f.Spin[k] = t.velocity, t.spin
	}
}

func (s *Solver) kickChunk(c, _ int) {
	f := &s.flight
	for k := c * chunk; k < min((c+1)*chunk, f.Free); k++ {
		slot, t := f.slots[k], &f.tracks[k]
		sp, m := &s.spots[slot], &s.bodies[slot].Motion
		field, spinField := f.Accel[k], 0.0
		if s.turns(sp.row) {
			spinField = f.SpinAccel[k]
		}
		a, alpha := s.accelOf(sp.row, sp.traits).Add(field), s.spinAccelOf(sp.row)+spinField
		linear, angular := s.dragsOf(sp)
		keep, gain, _ := decay(linear, f.Kick)
		t.velocity = t.velocity.Scale(keep).Add(a.Scale(gain))
		keep, gain, _ = decay(angular, f.Kick)
		t.spin = float64(t.spin*keep) + float64(alpha*gain)

		b, i := s.lane(slot)
		x, y := narrow(field.Sub(t.field).Scale(f.Kick))
		twist := float32((spinField - t.spinField) * f.Kick)
		m.VX, m.VY, m.Spin = m.VX+x, m.VY+y, m.Spin+twist
		b.BaseX[i], b.BaseY[i], b.BaseSpin[i] = b.BaseX[i]+x, b.BaseY[i]+y, b.BaseSpin[i]+twist
		b.Forces.AccelX[i], b.Forces.AccelY[i] = narrow(a)
		b.Forces.AccelSpin[i], t.field, t.spinField = float32(alpha), field, spinField
	}
}

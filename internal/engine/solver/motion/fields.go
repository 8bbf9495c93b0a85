package motion

import (
	"math"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/solver/lane"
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
	lost          bool // a field gave it a kick past the limits, which was left out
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

// ApplyFields adds the fields' part to the kick that the records have just been given.
func (s *Bodies) ApplyFields(sweep int) {
	if s.fields == nil {
		return
	}
	f := &s.flight
	s.sweep = sweep
	if s.sweep == 0 {
		f.Gather(s.model.World)
		f.slots, f.index, f.tracks = grid.Resize(f.slots, f.Free), grid.Resize(f.index, len(s.model.Shapes)), grid.Resize(f.tracks, f.Free)
	}
	for k := f.Free; k < len(f.Entity); k++ {
		if row := s.model.World.Row(f.Entity[k]); s.sweep > 0 && s.model.World.State[row].Flags&store.Kinematic != 0 {
			t, body := float64(float64(sweep)*s.model.H), &s.model.Kinematics[s.model.KinematicOf(f.Entity[k])]
			f.Position[k] = s.model.World.Position[row].Add(s.model.World.Arm(row)).Add(body.WayAt(t))
		}
	}
	f.Time, f.Kick = s.model.World.Time+float64(float64(s.sweep)*s.model.H), s.model.H*s.model.Weight(sweep)
	chunks := (f.Free + chunk - 1) / chunk
	s.pool.Run(chunks, s.observeTask)
	s.fields(f)
	s.pool.Run(chunks, s.kickTask)
}

// observeChunk shows the fields each body as it was just before the kick.
func (s *Bodies) observeChunk(c, _ int) {
	f, w := &s.flight, s.model.World
	for k := c * chunk; k < min((c+1)*chunk, f.Free); k++ {
		t := &f.tracks[k]
		f.Accel[k], f.SpinAccel[k] = vec{}, 0
		if s.sweep == 0 {
			f.slots[k], *t = s.tiling.BodyOf(f.Entity[k]), track{velocity: f.Velocity[k], spin: f.Spin[k]}
			f.index[f.slots[k]] = int32(k)
			continue
		}
		slot := f.slots[k]
		sl, body := &s.tiling.Slots[slot], &s.tiling.Records[slot]
		t.way, t.turn = t.way.Add(t.velocity.Scale(s.model.H)), t.turn+float64(t.spin*s.model.H)
		at := s.model.CenterOf(sl.Row, sl.Traits).Add(t.way)
		if b, i := s.tiling.BlockOf(slot); b.Forces.Touched[i] != 0 {
			at = sl.Origin.Add(lane.Widen(body.Place.X, body.Place.Y))
			t.velocity = lane.Widen(b.BaseX[i], b.BaseY[i]).Sub(lane.Widen(b.Forces.AccelX[i], b.Forces.AccelY[i]).Scale(f.Kick))
			t.spin = float64(b.BaseSpin[i]) - float64(float64(b.Forces.AccelSpin[i])*f.Kick)
		}
		f.Position[k], _ = w.Period.Wrap(at, [2]int32{})
		f.Velocity[k], f.Spin[k] = t.velocity, t.spin
	}
}

func (s *Bodies) kickChunk(c, _ int) {
	f := &s.flight
	for k := c * chunk; k < min((c+1)*chunk, f.Free); k++ {
		slot, t := f.slots[k], &f.tracks[k]
		sl, m := &s.tiling.Slots[slot], &s.tiling.Records[slot].Motion
		field, spinField := f.Accel[k], 0.0
		if s.model.Turns(sl.Row) {
			spinField = f.SpinAccel[k]
		}
		if !((field.Len()+math.Abs(spinField))*f.Kick <= store.MaxSpeed) {
			field, spinField, t.lost = vec{}, 0, true
		}
		a, alpha := s.accelOf(sl.Row, sl.Traits).Add(field), s.spinAccelOf(sl.Row)+spinField
		linear, angular := s.dragsOf(sl)
		keep, gain, _ := decay(linear, f.Kick)
		t.velocity = t.velocity.Scale(keep).Add(a.Scale(gain))
		keep, gain, _ = decay(angular, f.Kick)
		t.spin = float64(t.spin*keep) + float64(alpha*gain)

		b, i := s.tiling.BlockOf(slot)
		x, y := lane.Narrow(field.Sub(t.field).Scale(f.Kick))
		twist := float32((spinField - t.spinField) * f.Kick)
		m.VX, m.VY, m.Spin = m.VX+x, m.VY+y, m.Spin+twist
		b.BaseX[i], b.BaseY[i], b.BaseSpin[i] = b.BaseX[i]+x, b.BaseY[i]+y, b.BaseSpin[i]+twist
		b.Forces.AccelX[i], b.Forces.AccelY[i] = lane.Narrow(a)
		b.Forces.AccelSpin[i], t.field, t.spinField = float32(alpha), field, spinField
	}
}

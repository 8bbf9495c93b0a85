package motion

import (
	"math"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/store"
)

// Fields add to the accelerations of a flight before each kick.
type Fields interface {
	// Local says that a body's acceleration depends on no other body, so that tiles need not wait for each other.
	Local() bool
	// Gathered is told, unless the fields are Local, that a whole flight is as it is at a kick.
	Gathered(f *Flight, k Kick)
	// Accelerate takes some of a flight's bodies. It is called on many workers at once.
	Accelerate(f *Flight, from, to int, k Kick, worker int)
}

// A Kick is given at some time into a step, and lasts for another.
type Kick struct{ At, Lasts float64 }

// A Flight is the awake bodies, in float64, for fields to act on.
type Flight struct {
	Entity                    []store.Entity
	Position, Velocity, Accel []vec // of the centre of mass
	Spin, SpinAccel, Mass     []float64
}

// Resize sets the number of bodies.
func (f *Flight) Resize(n int) {
	f.Entity, f.Position, f.Velocity, f.Accel = grid.Resize(f.Entity, n), grid.Resize(f.Position, n), grid.Resize(f.Velocity, n), grid.Resize(f.Accel, n)
	f.Spin, f.SpinAccel, f.Mass = grid.Resize(f.Spin, n), grid.Resize(f.SpinAccel, n), grid.Resize(f.Mass, n)
}

// Set takes a body as a world has it.
func (f *Flight) Set(k int, w *store.World, row int) {
	f.Entity[k], f.Position[k], f.Velocity[k] = w.Entity[row], w.Position[row].Add(w.Arm(row)), w.Velocity[row]
	f.Spin[k], f.Mass[k] = w.AngularVelocity[row], w.Mass[row]
}

// A track is the step so far of a body that nothing but fields has touched.
type track struct {
	way, velocity vec
	turn, spin    float64
}

func (s *Bodies) openFlight() {
	g, n := s.tiling, int32(0)
	s.starts, s.tracks, s.spoilt = grid.Resize(s.starts, len(g.Tiles)), grid.Resize(s.tracks, len(g.Slots)), grid.Resize(s.spoilt, len(g.Blocks))
	clear(s.spoilt)
	for k := range g.Tiles {
		s.starts[k], n = n, n+g.Tiles[k].Bodies
	}
	s.flight.Resize(int(n))
}

func (s *Bodies) kickOf(sweep int) Kick {
	return Kick{float64(float64(sweep) * s.model.H), s.model.H * s.model.Weight(sweep)}
}

// ApplyFields adds the fields' part to the kick that all records have just been given.
func (s *Bodies) ApplyFields(sweep int) {
	if s.fields == nil {
		return
	}
	if s.sweep = sweep; !s.fields.Local() {
		s.pool.Run(len(s.starts), s.observeTask)
		s.fields.Gathered(&s.flight, s.kickOf(sweep))
	}
	s.pool.Run(len(s.starts), s.kickTask)
}

func (s *Bodies) observeTile(k, _ int) { s.observe(&s.tiling.Tiles[k], s.sweep) }

func (s *Bodies) kickTile(k, worker int) { s.ApplyFieldsTo(&s.tiling.Tiles[k], s.sweep, worker) }

// ApplyFieldsTo is ApplyFields for one tile, which may be ahead of others if the fields are Local.
func (s *Bodies) ApplyFieldsTo(t *batch.Tile, sweep, worker int) {
	if s.fields == nil || t.Bodies == 0 {
		return
	}
	if s.fields.Local() {
		s.observe(t, sweep)
	}
	f, from, kick := &s.flight, int(s.starts[t.Index]), s.kickOf(sweep)
	to := from + int(t.Bodies)
	clear(f.Accel[from:to])
	clear(f.SpinAccel[from:to])
	s.fields.Accelerate(f, from, to, kick, worker)
	blocks := s.tiling.BlocksOf(t)
	for k := range blocks {
		from = s.kickBlock(t, &blocks[k], from, kick.Lasts)
	}
}

// observe shows the fields each body of a tile as it was just before the kick.
func (s *Bodies) observe(t *batch.Tile, sweep int) {
	f, m, g, k := &s.flight, s.model, s.tiling, int(s.starts[t.Index])
	blocks, kick := g.BlocksOf(t), float32(s.kickOf(sweep).Lasts)
	for n := range blocks {
		b := &blocks[n]
		slots, records := g.Slots[b.First:][:b.Count], g.Records[b.First:][:b.Count]
		for at := range lane.Each(g.Having(t, b, model.Leading)) {
			sl, i := &slots[at], at&(kernel.Lanes-1)
			if sweep > 0 && b.Forces.Touched[i] != 0 {
				f.Position[k] = sl.Origin.Add(lane.Widen(records[at].Place.X, records[at].Place.Y))
				f.Velocity[k] = lane.Widen(b.BaseX[i]-float32(kick*b.Forces.AccelX[i]), b.BaseY[i]-float32(kick*b.Forces.AccelY[i]))
				f.Spin[k] = float64(b.BaseSpin[i] - float32(kick*b.Forces.AccelSpin[i]))
			} else if track := &s.tracks[b.First+i]; sweep == 0 {
				f.Set(k, m.World, int(sl.Row))
				track.way, track.velocity, track.turn, track.spin = vec{}, f.Velocity[k], 0, f.Spin[k]
			} else {
				track.way, track.turn = track.way.Add(track.velocity.Scale(m.H)), track.turn+float64(track.spin*m.H)
				f.Position[k], f.Velocity[k], f.Spin[k] = m.CenterOf(sl.Row, sl.Traits).Add(track.way), track.velocity, track.spin
			}
			k++
		}
	}
	for i := int(s.starts[t.Index]); m.Periodic && i < k; i++ {
		f.Position[i], _ = m.World.Period.Wrap(f.Position[i], [2]int32{})
	}
}

// kickBlock takes the accelerations from a place of the flight on, and returns the place after.
func (s *Bodies) kickBlock(t *batch.Tile, b *kernel.BodyBlock, k int, lasts float64) int {
	g, accels, spinAccels, pushed := s.tiling, s.flight.Accel, s.flight.SpinAccel, &s.model.World.Pushed
	slots, records, f := g.Slots[b.First:][:b.Count], g.Records[b.First:][:b.Count], &b.Forces
	kick, most, usual := float32(lasts), store.MaxSpeed/lasts, t.Some&model.Dragged == 0 && pushed.Len() == 0
	for at := range lane.Each(g.Having(t, b, model.Leading)) {
		a, alpha, body, i := accels[k], spinAccels[k], &records[at], at&(kernel.Lanes-1)
		if k++; body.Place.InvInertia == 0 {
			alpha = 0
		}
		if !(math.Abs(a.X)+math.Abs(a.Y)+math.Abs(alpha) <= most) {
			a, alpha = vec{}, 0
			s.spoilt[b.First/kernel.Lanes] |= 1 << i
		}
		if sl := &slots[at]; usual {
			a = a.Add(s.model.Gravity)
		} else {
			a, alpha = a.Add(s.accelOf(sl.Row, sl.Traits)), alpha+s.spinAccelOf(sl.Row)
		}
		if f.Touched[i] == 0 {
			s.kickTrack(b.First+i, a, alpha, lasts)
		}
		x, y, twist := float32(kick*(float32(a.X)-f.AccelX[i])), float32(kick*(float32(a.Y)-f.AccelY[i])), float32(kick*(float32(alpha)-f.AccelSpin[i]))
		body.Motion.VX, body.Motion.VY, body.Motion.Spin = body.Motion.VX+x, body.Motion.VY+y, body.Motion.Spin+twist
		b.BaseX[i], b.BaseY[i], b.BaseSpin[i] = b.BaseX[i]+x, b.BaseY[i]+y, b.BaseSpin[i]+twist
		f.AccelX[i], f.AccelY[i], f.AccelSpin[i] = float32(a.X), float32(a.Y), float32(alpha)
	}
	return k
}

func (s *Bodies) kickTrack(slot int32, a vec, alpha, lasts float64) {
	t := &s.tracks[slot]
	linear, angular := s.dragsOf(&s.tiling.Slots[slot])
	if linear+angular == 0 {
		t.velocity, t.spin = t.velocity.Add(a.Scale(lasts)), t.spin+float64(alpha*lasts)
		return
	}
	keep, gain, _ := decay(linear, lasts)
	t.velocity = t.velocity.Scale(keep).Add(a.Scale(gain))
	keep, gain, _ = decay(angular, lasts)
	t.spin = float64(t.spin*keep) + float64(alpha*gain)
}

// spoiltIn returns the lanes of a block that a field gave a kick past the limits.
func (s *Bodies) spoiltIn(b *kernel.BodyBlock) uint32 {
	if s.fields == nil {
		return 0
	}
	return s.spoilt[b.First/kernel.Lanes]
}

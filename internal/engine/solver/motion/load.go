package motion

import (
	"github.com/scree2d/scree/internal/engine/detmath"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/broadphase"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/store"
)

// The loops here run for every body in every step. They keep what is rare out of line.

// Load writes the records of a tile's bodies, with their first half kick, and reports whether any is awake.
func (s *Bodies) Load(t *batch.Tile) bool {
	w, awake := s.model.World, uint32(0)
	n := w.Bodies
	position, velocity, spins, states := w.Position[:n], w.Velocity[:n], w.AngularVelocity[:n], w.State[:n]
	masses, inertias, unit := w.Mass[:n], w.Inertia[:n], s.model.Unit
	half := float32(s.model.H / 2)
	gx, gy := lane.Narrow(s.model.Gravity)
	kx, ky := float32(half*gx), float32(half*gy)
	rare := model.Quirky | model.Traits(lane.Bit(s.model.Periodic || w.Forced))*model.Leading
	blocks := s.tiling.BlocksOf(t)
	for k := range blocks {
		b := &blocks[k]
		b.Forces = s.falling
		slots, bodies := s.tiling.Slots[b.First:][:b.Count], s.tiling.Records[b.First:][:b.Count]
		for k := range slots {
			sl, i := &slots[k], k%kernel.Lanes
			row := sl.Row
			if sl.Traits&model.Follower != 0 {
				bodies[k], b.BaseX[i], b.BaseY[i], b.BaseSpin[i], b.Forces.AccelX[i], b.Forces.AccelY[i] = kernel.Body{}, 0, 0, 0, 0, 0
				awake |= lane.Bit(states[row].Flags&store.Asleep == 0)
				continue
			}
			if sl.Traits&rare != 0 || states[row].Flags&(store.Asleep|store.FixedRotation) != 0 || inertias[row] == 0 {
				awake |= lane.Bit(s.LoadBody(b.First+int32(k), half))
				continue
			}
			vx, vy, spin := float32(velocity[row].X)+kx, float32(velocity[row].Y)+ky, float32(spins[row])
			body := &bodies[k]
			body.Motion.VX, body.Motion.VY, body.Motion.Spin, body.Motion.InvMass = vx, vy, spin, float32(unit/masses[row])
			body.Place.X, body.Place.Y = float32(position[row].X-sl.Origin.X), float32(position[row].Y-sl.Origin.Y)
			body.Place.Turn, body.Place.InvInertia = 0, float32(unit/inertias[row])
			b.BaseX[i], b.BaseY[i], b.BaseSpin[i], awake = vx, vy, spin, 1
		}
	}
	for slot := t.First; t.Turned && slot < t.End; slot++ {
		if sl := &s.tiling.Slots[slot]; sl.Traits&(model.Round|model.Jointed) != model.Round && sl.Traits&model.Follower == 0 {
			s.face(slot, sl, w.Angle[sl.Row])
		}
	}
	s.tiling.PlaceGhosts(t, 0)
	return awake != 0
}

// face notes the angle that a body starts the step at.
func (s *Bodies) face(slot int32, sl *batch.Slot, angle float64) {
	b, i := s.tiling.BlockOf(slot)
	b.Forces.Turned[i] = float32(broadphase.TurnedSince(b, int(i), angle))
	if facing := &s.tiling.Facings[slot]; sl.Traits&model.Quirky != 0 { // its arm has needed the same
		r := s.model.RotationOf(sl.Shape, angle)
		facing.Cos, facing.Sin = float32(r.Cos), float32(r.Sin)
	} else {
		facing.Sin, facing.Cos = detmath.Sincos32(angle)
	}
}

// LoadBody writes any body's record, as it is after a kick of some length.
func (s *Bodies) LoadBody(slot int32, kick float32) (awake bool) {
	w, body, sl := s.model.World, &s.tiling.Records[slot], &s.tiling.Slots[slot]
	b, i := s.tiling.BlockOf(slot)
	row, f := sl.Row, &b.Forces
	*body = kernel.Body{}
	if sl.Traits&model.Quirky != 0 {
		s.arms[slot] = s.model.ArmOf(sl.Shape, w.Angle[row])
	}
	body.Place.X, body.Place.Y = lane.Narrow(s.centerOf(slot).Sub(sl.Origin))
	if w.State[row].Flags&store.Asleep != 0 {
		b.BaseX[i], b.BaseY[i], b.BaseSpin[i], f.AccelX[i], f.AccelY[i] = 0, 0, 0, 0, 0
		return false
	}
	ax, ay := lane.Narrow(s.accelOf(row, sl.Traits))
	vx, vy := lane.Narrow(w.Velocity[row])
	spin, alpha := float32(w.AngularVelocity[row]), float32(s.spinAccelOf(row))
	if linear, angular := s.dragsOf(sl); linear+angular > 0 {
		drag, spinDrag := float32(-detmath.Expm1(-linear*s.model.H)), float32(-detmath.Expm1(-angular*s.model.H))
		vx, vy, spin = vx-float32(vx*drag/2), vy-float32(vy*drag/2), spin-float32(spin*spinDrag/2)
		f.Drag[i], f.SpinDrag[i] = drag, spinDrag
	}
	vx, vy, spin = vx+float32(kick*ax), vy+float32(kick*ay), spin+float32(kick*alpha)
	body.Motion = kernel.Motion{VX: vx, VY: vy, Spin: spin, InvMass: float32(s.model.Unit / w.Mass[row])}
	if s.model.Turns(row) {
		body.Place.InvInertia = float32(s.model.Unit / w.Inertia[row])
	}
	b.BaseX[i], b.BaseY[i], b.BaseSpin[i], f.AccelX[i], f.AccelY[i], f.AccelSpin[i] = vx, vy, spin, ax, ay, alpha
	return true
}

// centerOf is model.CenterOf for a body that has been loaded.
func (s *Bodies) centerOf(slot int32) vec {
	sl := &s.tiling.Slots[slot]
	if sl.Traits&model.Quirky != 0 {
		return s.model.FrameOf(sl.Row).Add(s.arms[slot])
	}
	return s.model.FrameOf(sl.Row)
}

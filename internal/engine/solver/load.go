package solver

import (
	"math"

	"github.com/scree2d/scree/internal/engine/detmath"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/store"
)

// The loops here run for every body in every step. They keep what is rare out of line.

// loadTile writes the records of a tile's bodies, with their first half kick.
func (s *Solver) loadTile(t *tile) {
	if t.dormant && !s.roused {
		return
	}
	w, awake := s.world, uint32(0)
	n := w.Bodies
	position, velocity, spins, states := w.Position[:n], w.Velocity[:n], w.AngularVelocity[:n], w.State[:n]
	masses, inertias, unit := w.Mass[:n], w.Inertia[:n], s.unit
	half := float32(s.h / 2)
	gx, gy := narrow(s.Gravity)
	kx, ky := float32(half*gx), float32(half*gy)
	rare := quirky | traits(bit(s.periodic || w.Forced))*leading
	blocks := s.blocksOf(t)
	for k := range blocks {
		b := &blocks[k]
		b.Forces = s.falling
		spots, bodies := s.spots[b.First:][:b.Count], s.bodies[b.First:][:b.Count]
		for k := range spots {
			sp, i := &spots[k], k%kernel.Lanes
			row := sp.row
			if sp.traits&rare != 0 || states[row].Flags&(store.Asleep|store.FixedRotation) != 0 || inertias[row] == 0 {
				awake |= bit(s.loadBody(b.First+int32(k), half))
				continue
			}
			vx, vy, spin := float32(velocity[row].X)+kx, float32(velocity[row].Y)+ky, float32(spins[row])
			body := &bodies[k]
			body.Motion.VX, body.Motion.VY, body.Motion.Spin, body.Motion.InvMass = vx, vy, spin, float32(unit/masses[row])
			body.Place.X, body.Place.Y = float32(position[row].X-sp.origin.X), float32(position[row].Y-sp.origin.Y)
			body.Place.Turn, body.Place.InvInertia = 0, float32(unit/inertias[row])
			b.BaseX[i], b.BaseY[i], b.BaseSpin[i], awake = vx, vy, spin, 1
		}
	}
	for slot := t.first; t.turned && slot < t.end; slot++ {
		if sp := &s.spots[slot]; sp.traits&(round|jointed) != round && sp.traits&follower == 0 {
			s.facings[slot] = facingOf(w.Angle[sp.row])
		}
	}
	// Sleepers' lanes are swept once after a search, which gives them their forces.
	t.dormant = awake == 0 && !s.Searched && !s.resumed
	s.placeGhosts(t, 0)
	s.loadJoints(t)
}

func (s *Solver) blocksOf(t *tile) []kernel.BodyBlock {
	return s.blocks[t.first/kernel.Lanes : (t.end+kernel.Lanes-1)/kernel.Lanes]
}

// loadBody writes any body's record, as it is after a kick of some length.
func (s *Solver) loadBody(slot int32, kick float32) (awake bool) {
	w, body, sp := s.world, &s.bodies[slot], &s.spots[slot]
	b, i := s.lane(slot)
	row, f := sp.row, &b.Forces
	*body = kernel.Body{}
	if sp.traits&follower == 0 {
		body.Place.X, body.Place.Y = narrow(s.centerOf(row, sp.traits).Sub(sp.origin))
	}
	awake = w.State[row].Flags&store.Asleep == 0
	if !awake || sp.traits&follower != 0 {
		b.BaseX[i], b.BaseY[i], b.BaseSpin[i], f.AccelX[i], f.AccelY[i] = 0, 0, 0, 0, 0
		return awake
	}
	ax, ay := narrow(s.accelOf(row, sp.traits))
	vx, vy := narrow(w.Velocity[row])
	spin, alpha := float32(w.AngularVelocity[row]), float32(s.spinAccelOf(row))
	if linear, angular := s.dragsOf(sp); linear+angular > 0 {
		drag, spinDrag := float32(-detmath.Expm1(-linear*s.h)), float32(-detmath.Expm1(-angular*s.h))
		vx, vy, spin = vx-float32(vx*drag/2), vy-float32(vy*drag/2), spin-float32(spin*spinDrag/2)
		f.Drag[i], f.SpinDrag[i] = drag, spinDrag
	}
	vx, vy, spin = vx+float32(kick*ax), vy+float32(kick*ay), spin+float32(kick*alpha)
	body.Motion = kernel.Motion{VX: vx, VY: vy, Spin: spin, InvMass: float32(s.unit / w.Mass[row])}
	if s.turns(row) {
		body.Place.InvInertia = float32(s.unit / w.Inertia[row])
	}
	b.BaseX[i], b.BaseY[i], b.BaseSpin[i], f.AccelX[i], f.AccelY[i], f.AccelSpin[i] = vx, vy, spin, ax, ay, alpha
	if b.Arm[i] > 0 {
		f.Turned[i] = float32(s.turnedSince(slot))
	}
	return true
}

// storeTile writes a tile's bodies back, and lists those that the next step would take off their
// leashes. One that nothing touched is flown again in float64, since a float32 velocity would
// swallow small kicks at orbital speed.
func (s *Solver) storeTile(t *tile) {
	t.ripe, t.strays, t.roamed = 0, t.strays[:0], false
	rare := quirky | traits(bit(s.periodic || s.world.Forced || s.Fields != nil))*leading
	blocks := s.blocksOf(t)
	for k := range blocks {
		b := &blocks[k]
		left, stray, slow := s.storePlain(t, b, rare)
		for i := range lanesOf(left | stray) {
			if slot := b.First + i; left>>i&1 != 0 {
				s.storeBody(t, slot)
			} else {
				t.strays = append(t.strays, slot)
			}
		}
		for i := int32(0); s.Sleep && i < b.Count; i++ {
			if left>>i&1 == 0 {
				t.ripe += int(bit(s.countCalm(s.spots[b.First+i].row, slow>>i&1 != 0)))
			}
		}
	}
}

// storePlain is storeBody for the bodies of a block that need none of its care. It returns
// the lanes that it left, those that will stray, and those that are nearly at rest.
func (s *Solver) storePlain(t *tile, b *kernel.BodyBlock, rare traits) (left, stray, slow uint32) {
	w, dt := s.world, s.dt
	spots, bodies := s.spots[b.First:][:b.Count], s.bodies[b.First:][:b.Count]
	for k := range spots {
		sp, body, i := &spots[k], &bodies[k], k%kernel.Lanes
		if sp.traits&rare != 0 || body.Motion.InvMass == 0 {
			left |= 1 << i
			continue
		}
		position, angle, velocity, angular := &w.Position[sp.row], &w.Angle[sp.row], &w.Velocity[sp.row], &w.AngularVelocity[sp.row]
		var v, way vec
		var spin, turn float64
		if untouched(b, i, body) {
			fall := s.Gravity.Scale(dt)
			way, turn, v, spin = velocity.Add(fall.Scale(0.5)).Scale(dt), float64(*angular*dt), velocity.Add(fall), *angular
		} else {
			way, turn = widen(body.Place.X, body.Place.Y).Sub(widen(narrow(position.Sub(sp.origin)))), float64(body.Place.Turn)
			v, spin = widen(body.Motion.VX, body.Motion.VY), float64(body.Motion.Spin)
		}
		at, turned := position.Add(way), *angle+turn
		if !(at.Dot(at)+v.Dot(v)+float64(turned*turned)+float64(spin*spin) <= store.MaxSpeed*store.MaxSpeed) {
			left |= 1 << i
			continue
		}
		*position, *angle, *velocity, *angular = at, turned, v, spin
		x, y := narrow(at.Sub(sp.origin))
		if ahead := float32(dt); strays(b, i, b.Leash[i], x, y, ahead*float32(v.X), ahead*float32(v.Y)) {
			stray, t.roamed = stray|1<<i, t.roamed || squared(x, y) > s.far
		}
		if s.Sleep && s.slow(sp, float64(b.Size[i]), way, turn) {
			slow |= 1 << i
		}
	}
	return left, stray, slow
}

func untouched(b *kernel.BodyBlock, i int, body *kernel.Body) bool {
	m := &body.Motion
	return b.Forces.Touched[i] == 0 && m.VX == b.BaseX[i] && m.VY == b.BaseY[i] && m.Spin == b.BaseSpin[i]
}

// storeBody writes any body back.
func (s *Solver) storeBody(t *tile, slot int32) {
	sp, body := &s.spots[slot], &s.bodies[slot]
	if sp.traits&follower != 0 || s.world.State[sp.row].Flags&store.Asleep != 0 {
		return
	}
	b, i := s.lane(slot)
	v, spin := widen(body.Motion.VX, body.Motion.VY), float64(body.Motion.Spin)
	way := widen(body.Place.X, body.Place.Y).Sub(widen(narrow(s.centerOf(sp.row, sp.traits).Sub(sp.origin))))
	turn := float64(body.Place.Turn)
	if untouched(b, int(i), body) {
		way, turn, v, spin = s.fly(slot, sp)
	}
	if !s.move(sp.row, sp.traits, way, turn, v, spin) {
		t.lost = append(t.lost, sp.row)
		return
	}
	s.checkLeash(t, slot, v)
	if s.Sleep {
		t.ripe += int(bit(s.countCalm(sp.row, s.slow(sp, float64(b.Size[i]), way, turn))))
	}
}

// move carries a body's centre of mass along a way, unless that takes it past the world's limits.
func (s *Solver) move(row int32, t traits, way vec, turn float64, v vec, spin float64) bool {
	w := s.world
	angle := w.Angle[row] + float64(turn)
	if t&quirky != 0 {
		if center := w.Center(int(row)); center != (vec{}) {
			way = way.Add(center.Rotate(w.Angle[row]).Sub(center.Rotate(angle)))
		}
	}
	at := w.Position[row].Add(way)
	if !(math.Abs(at.X) <= store.MaxCoordinate && math.Abs(at.Y) <= store.MaxCoordinate && math.Abs(angle) <= store.MaxCoordinate &&
		math.Abs(v.X) <= store.MaxSpeed && math.Abs(v.Y) <= store.MaxSpeed && math.Abs(spin) <= store.MaxSpeed) {
		return false
	}
	if s.periodic {
		at, w.Wraps[row] = w.Period.Wrap(at, w.Wraps[row])
	}
	w.Position[row], w.Angle[row], w.Velocity[row], w.AngularVelocity[row] = at, angle, v, spin
	return true
}

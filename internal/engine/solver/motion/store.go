package motion

import (
	"math"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/broadphase"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/store"
)

// Store writes a tile's bodies back, and lists those that the next step would take off their
// leashes. One that nothing touched is flown again in float64, since a float32 velocity would
// swallow small kicks at orbital speed.
func (s *Bodies) Store(t *batch.Tile) {
	s.search.ClearStrays(t)
	s.islands.BeginCount(t)
	rare := model.Quirky | model.Traits(lane.Bit(s.model.Periodic || s.model.World.Forced || s.fields != nil))*model.Leading
	blocks := s.tiling.BlocksOf(t)
	for k := range blocks {
		b := &blocks[k]
		left, followers, stray, slow := s.storePlain(b, rare)
		for i := range lane.Each(left&^followers | stray) {
			if slot := b.First + i; left>>i&1 != 0 {
				s.storeBody(t, slot)
			} else {
				w, row := s.model.World, s.tiling.Slots[slot].Row
				s.search.CheckLeash(t, slot, s.centerOf(slot), w.Velocity[row], w.AngularVelocity[row])
			}
		}
		for i := int32(0); s.islands.Enabled() && i < b.Count; i++ {
			if left>>i&1 == 0 {
				s.islands.Count(t, s.tiling.Slots[b.First+i].Row, slow>>i&1 != 0)
			}
		}
	}
}

// storePlain is storeBody for the bodies of a block that need none of its care. It returns
// the lanes that it left, those of them that have no record, those that will stray, and those that are nearly at rest.
func (s *Bodies) storePlain(b *kernel.BodyBlock, rare model.Traits) (left, followers, stray, slow uint32) {
	w, dt, fall, sleeps := s.model.World, s.model.DT, s.model.Gravity.Scale(s.model.DT), s.islands.Enabled()
	slots, bodies := s.tiling.Slots[b.First:][:b.Count], s.tiling.Records[b.First:][:b.Count]
	for k := range slots {
		sl, body, i := &slots[k], &bodies[k], k%kernel.Lanes
		if sl.Traits&rare != 0 || body.Motion.InvMass == 0 {
			left |= 1 << i
			followers |= lane.Bit(sl.Traits&model.Follower != 0) << i
			continue
		}
		position, angle, velocity, angular := &w.Position[sl.Row], &w.Angle[sl.Row], &w.Velocity[sl.Row], &w.AngularVelocity[sl.Row]
		var v, way vec
		var spin, turn float64
		if untouched(b, i, body) {
			way, turn, v, spin = velocity.Add(fall.Scale(0.5)).Scale(dt), float64(*angular*dt), velocity.Add(fall), *angular
		} else {
			way, turn = lane.Widen(body.Place.X, body.Place.Y).Sub(lane.Widen(lane.Narrow(position.Sub(sl.Origin)))), float64(body.Place.Turn)
			v, spin = lane.Widen(body.Motion.VX, body.Motion.VY), float64(body.Motion.Spin)
		}
		at, turned := position.Add(way), *angle+turn
		if !(at.Dot(at)+v.Dot(v)+float64(turned*turned)+float64(spin*spin) <= store.MaxSpeed*store.MaxSpeed) {
			left |= 1 << i
			continue
		}
		*position, *angle, *velocity, *angular = at, turned, v, spin
		x, y := lane.Narrow(at.Sub(sl.Origin))
		length := b.Leash[i]
		if sl.Traits&model.Round == 0 {
			length = broadphase.LeashLeft(b, i, turned, float64(spin*dt))
		}
		if ahead := float32(dt); broadphase.Strays(b, i, length, x, y, ahead*float32(v.X), ahead*float32(v.Y)) {
			stray |= 1 << i
		}
		if sleeps && s.islands.Slow(sl, float64(b.Size[i]), way, turn) {
			slow |= 1 << i
		}
	}
	return left, followers, stray, slow
}

func untouched(b *kernel.BodyBlock, i int, body *kernel.Body) bool {
	m := &body.Motion
	return b.Forces.Touched[i] == 0 && m.VX == b.BaseX[i] && m.VY == b.BaseY[i] && m.Spin == b.BaseSpin[i]
}

// storeBody writes any body back.
func (s *Bodies) storeBody(t *batch.Tile, slot int32) {
	sl, body := &s.tiling.Slots[slot], &s.tiling.Records[slot]
	if s.model.World.State[sl.Row].Flags&store.Asleep != 0 {
		return
	}
	b, i := s.tiling.BlockOf(slot)
	v, spin := lane.Widen(body.Motion.VX, body.Motion.VY), float64(body.Motion.Spin)
	way := lane.Widen(body.Place.X, body.Place.Y).Sub(lane.Widen(lane.Narrow(s.centerOf(slot).Sub(sl.Origin))))
	turn := float64(body.Place.Turn)
	if untouched(b, int(i), body) {
		way, turn, v, spin = s.fly(slot, sl)
	}
	shift, angle := way, s.model.World.Angle[sl.Row]+turn
	if sl.Traits&model.Quirky != 0 {
		arm := s.model.ArmOf(sl.Shape, angle)
		shift, s.arms[slot] = way.Add(s.arms[slot].Sub(arm)), arm
	}
	if s.fields != nil && s.flight.tracks[s.flight.index[slot]].lost || !s.move(sl.Row, shift, angle, v, spin) {
		s.lost[t.Index] = append(s.lost[t.Index], sl.Row)
		return
	}
	s.search.CheckLeash(t, slot, s.centerOf(slot), v, spin)
	if s.islands.Enabled() {
		s.islands.Count(t, sl.Row, s.islands.Slow(sl, float64(b.Size[i]), way, turn))
	}
}

// move carries a body's frame along a way and to an angle, unless that takes it past the world's limits.
func (s *Bodies) move(row int32, way vec, angle float64, v vec, spin float64) bool {
	w := s.model.World
	at := w.Position[row].Add(way)
	if !(math.Abs(at.X) <= store.MaxCoordinate && math.Abs(at.Y) <= store.MaxCoordinate && math.Abs(angle) <= store.MaxCoordinate &&
		math.Abs(v.X) <= store.MaxSpeed && math.Abs(v.Y) <= store.MaxSpeed && math.Abs(spin) <= store.MaxSpeed) {
		return false
	}
	if s.model.Periodic {
		at, w.Wraps[row] = w.Period.Wrap(at, w.Wraps[row])
	}
	w.Position[row], w.Angle[row], w.Velocity[row], w.AngularVelocity[row] = at, angle, v, spin
	return true
}

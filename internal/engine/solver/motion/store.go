package motion

import (
	"math"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/prefetch"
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
	m, g, w := s.model, s.tiling, s.model.World
	s.fetch(t)
	prefetch.Each(w.Angle, g.Rows[t.First:t.End])
	blocks := g.BlocksOf(t)
	var course broadphase.Course
	var arms [kernel.Lanes]vec
	for k := range blocks {
		b := &blocks[k]
		g.FetchAhead(t, b)
		leaders := g.Having(t, b, model.Leading)
		plain, slots := leaders&^g.Having(t, b, model.Dragged|model.Hollow)&^s.spoiltIn(b), g.Slots[b.First:][:b.Count]
		quirky := plain & g.Having(t, b, model.Quirky)
		for i := range lane.Each(quirky) {
			arms[i] = m.OffsetAt(slots[i].Shape, w.Angle[slots[i].Row]).Arm
		}
		stored, slow := s.storePlain(b, plain, &arms, &course)
		for i := range lane.Each(quirky & stored) {
			arm, position := m.OffsetAt(slots[i].Shape, course.Angle[i]).Arm, &w.Position[slots[i].Row]
			*position = position.Add(arms[i].Sub(arm))
			course.Place(i, m.FrameOf(slots[i].Row).Add(arm).Sub(slots[i].Origin))
		}
		if m.Wraps() {
			s.wrap(b, stored, &course)
		}
		if quirky != 0 {
			clear(arms[:])
		}
		for i := range lane.Each(leaders &^ stored) {
			done, calm := s.storeBody(t, b, i, &course)
			stored, slow = stored|lane.Bit(done)<<i, slow|lane.Bit(calm)<<i
		}
		s.search.Tow(b, leaders)
		if !s.search.Flows() { // or they are checked once the search has been carried
			s.search.CheckLeashes(t, b, stored, &course)
		}
		for i := range lane.Each(stored * lane.Bit(s.islands.Enabled())) {
			s.islands.Count(t, slots[i].Row, slow>>i&1 != 0)
		}
	}
}

// storePlain is storeBody for those of some lanes that need none of its care, but that their frames are yet to
// swing round their centres of mass. It returns those lanes, and the ones that are nearly at rest.
func (s *Bodies) storePlain(b *kernel.BodyBlock, lanes uint32, arms *[kernel.Lanes]vec, course *broadphase.Course) (stored, slow uint32) {
	w, dt, fall, sleeps := s.model.World, s.model.DT, s.model.Gravity.Scale(s.model.DT), s.islands.Enabled()
	slots, bodies := s.tiling.Slots[b.First:][:b.Count], s.tiling.Records[b.First:][:b.Count]
	periodic, falls := s.model.Periodic, s.fields == nil && s.air == nil
	for k := range lane.Each(lanes) {
		sl, body, i := &slots[k], &bodies[k], k&(kernel.Lanes-1)
		position, angle, velocity, angular := &w.Position[sl.Row], &w.Angle[sl.Row], &w.Velocity[sl.Row], &w.AngularVelocity[sl.Row]
		var v, way vec
		var spin, turn float64
		if untouched(b, int(i), body) {
			if !falls || w.Pushed.Has(int(sl.Row)) {
				continue
			}
			way, turn, v, spin = velocity.Add(fall.Scale(0.5)).Scale(dt), float64(*angular*dt), velocity.Add(fall), *angular
		} else {
			from := *position
			if periodic {
				from = w.Framed(int(sl.Row))
			}
			way, turn = lane.Widen(body.Place.X, body.Place.Y).Sub(lane.Widen(lane.Narrow(from.Add(arms[i]).Sub(sl.Origin)))), float64(body.Place.Turn)
			v, spin = lane.Widen(body.Motion.VX, body.Motion.VY), float64(body.Motion.Spin)
		}
		at, turned := position.Add(way), *angle+turn
		if !(at.Dot(at)+v.Dot(v)+float64(turned*turned)+float64(spin*spin) <= store.MaxSpeed*store.MaxSpeed) {
			continue
		}
		*position, *angle, *velocity, *angular, stored = at, turned, v, spin, stored|1<<i
		course.Set(i, at.Sub(sl.Origin), v, turned, spin)
		if sleeps && s.islands.Slow(sl, float64(b.Size[i]), way, turn) {
			slow |= 1 << i
		}
	}
	return stored, slow
}

// wrap brings back into the period those of some lanes that storePlain has left outside, and corrects their courses.
func (s *Bodies) wrap(b *kernel.BodyBlock, lanes uint32, course *broadphase.Course) {
	w, slots := s.model.World, s.tiling.Slots[b.First:][:b.Count]
	inside := w.Period.Inside()
	for k := range lane.Each(lanes) {
		sl := &slots[k]
		p, wraps := &w.Position[sl.Row], &w.Wraps[sl.Row]
		if !(p.X >= inside.Min.X && p.X < inside.Max.X && p.Y >= inside.Min.Y && p.Y < inside.Max.Y) {
			*p, *wraps = w.Period.Wrap(*p, *wraps)
		} else if *wraps == [2]int32{} {
			continue
		}
		course.Place(k, w.Framed(int(sl.Row)).Add(s.armOf(sl, course.Angle[k])).Sub(sl.Origin))
	}
}

func untouched(b *kernel.BodyBlock, i int, body *kernel.Body) bool {
	m := &body.Motion
	return b.Forces.Touched[i] == 0 && m.VX == b.BaseX[i] && m.VY == b.BaseY[i] && m.Spin == b.BaseSpin[i]
}

// storeBody writes any body back, unless it is lost, and reports whether it was nearly at rest.
func (s *Bodies) storeBody(t *batch.Tile, b *kernel.BodyBlock, i int32, course *broadphase.Course) (stored, slow bool) {
	m, slot := s.model, b.First+i
	sl, body := &s.tiling.Slots[slot], &s.tiling.Records[slot]
	v, spin, before := lane.Widen(body.Motion.VX, body.Motion.VY), float64(body.Motion.Spin), s.armOf(sl, m.World.Angle[sl.Row])
	way := lane.Widen(body.Place.X, body.Place.Y).Sub(lane.Widen(lane.Narrow(m.FrameOf(sl.Row).Add(before).Sub(sl.Origin))))
	turn := float64(body.Place.Turn)
	if untouched(b, int(i), body) {
		way, turn, v, spin = s.fly(slot, sl)
	}
	angle := m.World.Angle[sl.Row] + turn
	arm := s.armOf(sl, angle)
	if s.spoiltIn(b)>>i&1 != 0 || !s.move(sl.Row, way.Add(before.Sub(arm)), angle, v, spin) {
		s.lost[t.Index] = append(s.lost[t.Index], sl.Row)
		return false, false
	}
	course.Set(i, m.FrameOf(sl.Row).Add(arm).Sub(sl.Origin), v, angle, spin)
	return true, s.islands.Slow(sl, float64(b.Size[i]), way, turn)
}

// move carries a body's frame along a way and to an angle, unless that takes it past the world's limits.
func (s *Bodies) move(row int32, way vec, angle float64, v vec, spin float64) bool {
	w := s.model.World
	at := w.Position[row].Add(way)
	if !(math.Abs(at.X) <= store.MaxCoordinate && math.Abs(at.Y) <= store.MaxCoordinate && math.Abs(angle) <= store.MaxCoordinate &&
		math.Abs(v.X) <= store.MaxSpeed && math.Abs(v.Y) <= store.MaxSpeed && math.Abs(spin) <= store.MaxSpeed) {
		return false
	}
	if s.model.Wraps() {
		at, w.Wraps[row] = w.Period.Wrap(at, w.Wraps[row])
	}
	w.Position[row], w.Angle[row], w.Velocity[row], w.AngularVelocity[row] = at, angle, v, spin
	return true
}

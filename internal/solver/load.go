package solver

import (
	"math"

	"github.com/scree2d/scree/internal/detmath"
	"github.com/scree2d/scree/internal/kernel"
	"github.com/scree2d/scree/internal/store"
)

// loadTile writes the records of a tile's bodies, with their first half kick, and lists
// those that would leave their leashes in this step.
func (s *Solver) loadTile(k, _ int) {
	t, w := &s.tiles[k], s.world
	t.strays = t.strays[:0]
	if t.dormant && !s.roused || !s.Searched && !s.affordable() {
		return
	}
	half, dt := float32(s.h/2), float32(s.dt)
	far := float32(min(roams*s.typical, s.room/2))
	awake, roamed := 0, false
	for slot := t.first; slot < t.end; slot++ {
		sp, body := &s.spots[slot], &s.bodies[slot]
		b, i := s.lane(slot)
		row, flags := sp.row, w.State[sp.row].Flags
		x, y := narrow(s.centerOf(row, sp.traits).Sub(s.anchors[sp.member].origin))
		if sp.traits&(round|jointed) != round {
			s.facings[slot] = facingOf(w.Angle[row])
		}
		awake += int(bit(flags&store.Asleep == 0))
		if flags&store.Asleep != 0 || sp.traits&leading == 0 {
			*body = kernel.Body{Place: kernel.Place{X: x, Y: y}}
			b.BaseX[i], b.BaseY[i], b.BaseSpin[i], b.AccelX[i], b.AccelY[i], b.AccelSpin[i], b.Turned[i] = 0, 0, 0, 0, 0, 0, 0
			continue
		}
		s.loadBody(slot, sp, flags, half)
		body.Place.X, body.Place.Y, body.Place.Turn, b.Touched[i] = x, y, 0, 0

		leash := b.Leash[i]
		if b.Turned[i] = 0; b.Arm[i] > 0 {
			turned := shortest(w.Angle[row] - float64(s.anchorNow(slot).angle))
			b.Turned[i] = float32(turned)
			leash -= float32(float64(b.Arm[i]) * min(math.Abs(turned)+math.Abs(float64(w.AngularVelocity[row]*s.dt)), 2))
		}
		ex, ey := x-b.LeashX[i], y-b.LeashY[i]
		fx, fy := ex+float32(dt*body.Motion.VX), ey+float32(dt*body.Motion.VY)
		if limit := leash * abs(leash); squared(ex, ey) > limit || squared(fx, fy) > limit {
			t.strays = append(t.strays, slot)
		}
		roamed = roamed || squared(x, y) > far*far
	}
	t.awake, t.dormant = awake, awake == 0 && !s.Searched && !s.resumed
	if s.Searched {
		t.strays = t.strays[:0]
	}
	s.strays.Add(int64(len(t.strays)) + int64(bit(roamed))<<32)
}

func squared(x, y float32) float32 { return float32(x*x) + float32(y*y) }
func abs(x float32) float32        { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// loadBody writes all of an awake body's record but its place, as it is after a kick of some length.
func (s *Solver) loadBody(slot int32, sp *spot, flags store.Flags, kick float32) {
	w, body, row := s.world, &s.bodies[slot], sp.row
	b, i := s.lane(slot)
	ax, ay := narrow(s.accelOf(row, sp.traits))
	vx, vy := narrow(w.Velocity[row])
	spin, invInertia, alpha := float32(w.AngularVelocity[row]), float32(0), float32(0)
	if inertia := w.Inertia[row]; inertia > 0 && flags&store.FixedRotation == 0 {
		if invInertia = float32(s.unit / inertia); w.Forced {
			alpha = float32(w.Torque[row] / inertia)
		}
	}
	var drag, spinDrag float32
	if sp.traits&detailed != 0 {
		if d := w.Detail[row]; d.LinearDrag+d.AngularDrag > 0 {
			drag, spinDrag = float32(-detmath.Expm1(-d.LinearDrag*s.h)), float32(-detmath.Expm1(-d.AngularDrag*s.h))
			vx, vy, spin = vx-float32(vx*drag/2), vy-float32(vy*drag/2), spin-float32(spin*spinDrag/2)
		}
	}
	vx, vy, spin = vx+float32(kick*ax), vy+float32(kick*ay), spin+float32(kick*alpha)
	body.Motion = kernel.Motion{VX: vx, VY: vy, Spin: spin, InvMass: float32(s.unit / w.Mass[row])}
	body.Place.InvInertia = invInertia
	b.BaseX[i], b.BaseY[i], b.BaseSpin[i], b.AccelX[i], b.AccelY[i], b.AccelSpin[i] = vx, vy, spin, ax, ay, alpha
	b.Drag[i], b.SpinDrag[i] = drag, spinDrag
}

// storeTile writes a tile's bodies back. One that nothing touched is flown again in float64,
// since a float32 velocity would swallow small kicks at orbital speed.
func (s *Solver) storeTile(t *tile) {
	w := s.world
	t.ripe = 0
	for slot := t.first; slot < t.end; slot++ {
		sp, body := &s.spots[slot], &s.bodies[slot]
		if body.Motion.InvMass == 0 && (sp.traits&leading == 0 || w.State[sp.row].Flags&store.Asleep != 0) {
			continue
		}
		b, i := s.lane(slot)
		v, spin := widen(body.Motion.VX, body.Motion.VY), float64(body.Motion.Spin)
		var way vec
		var turn float64
		if b.Touched[i] == 0 && body.Motion.VX == b.BaseX[i] && body.Motion.VY == b.BaseY[i] && body.Motion.Spin == b.BaseSpin[i] {
			way, turn, v, spin = s.fly(slot, sp)
		} else {
			from := widen(narrow(s.centerOf(sp.row, sp.traits).Sub(s.anchors[sp.member].origin)))
			way, turn = widen(body.Place.X, body.Place.Y).Sub(from), float64(body.Place.Turn)
		}
		if !s.move(sp.row, sp.traits, way, turn, v, spin) {
			t.lost = append(t.lost, sp.row)
		} else if s.Sleep {
			t.ripe += int(bit(s.countCalm(sp, float64(b.Size[i]), way, turn)))
		}
	}
}

// move carries a body's centre of mass along a way, unless that takes it past the world's limits.
func (s *Solver) move(row int32, t traits, way vec, turn float64, v vec, spin float64) bool {
	w := s.world
	angle := w.Angle[row] + float64(turn)
	if t&detailed != 0 {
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

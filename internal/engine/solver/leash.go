package solver

import (
	"math"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/store"
)

// An anchor is a body as a search saw it. Searches read no other motion,
// so a snapshot that holds the anchors can repeat one exactly.
type anchor struct {
	origin              vec // the centre of mass, unwrapped
	vx, vy, spin, angle float32
}

// Lengths, as parts of a body's size.
const (
	skin  = 0.12 // the leash of a body at rest
	lead  = 1.3  // the farthest that a leash looks ahead so as to last beyond one step
	brisk = 1.5  // a longer leash belongs to a body that could knock others off theirs
	roams = 64   // beyond this from its anchor, a float32 place is too coarse
)

// How many steps the leash of a slow body, and the margin of a kinematic one, are made to last.
const leashSteps, marginSteps = 4, 2

// centerOf returns a body's centre of mass, unwrapped.
func (s *Solver) centerOf(row int32, t traits) vec {
	w := s.world
	center := w.Position[row]
	if s.periodic {
		center = w.Unwrapped(int(row))
	}
	if t&quirky != 0 {
		center = center.Add(w.Arm(int(row)))
	}
	return center
}

// accelOf returns the acceleration of a dynamic body by gravity and applied force.
func (s *Solver) accelOf(row int32, t traits) vec {
	w, a := s.world, s.Gravity
	if t&quirky != 0 {
		a = a.Scale(w.Detail[row].GravityScale)
	}
	if w.Forced {
		a = a.Add(w.Force[row].Scale(1 / w.Mass[row]))
	}
	return a
}

// heading is a body's mean velocity over the coming step, as far as can be told. Gravity is left
// out: the skin covers it, and what rests does not fall.
func (s *Solver) heading(row int32) vec {
	w := s.world
	if w.Forced {
		return w.Velocity[row].Add(w.Force[row].Scale(s.dt / (2 * w.Mass[row])))
	}
	return w.Velocity[row]
}

// anchorOf takes a body's anchor from the world.
func (s *Solver) anchorOf(row int32, t traits) anchor {
	w := s.world
	return newAnchor(s.centerOf(row, t), s.heading(row), w.AngularVelocity[row], shortest(w.Angle[row]))
}

func newAnchor(origin, velocity vec, spin, angle float64) anchor {
	return anchor{origin, tame(velocity.X), tame(velocity.Y), tame(spin), float32(angle)}
}

// tame keeps a runaway speed from spoiling the search. The step sets its body aside.
func tame(speed float64) float32 {
	if !(math.Abs(speed) <= store.MaxSpeed) {
		return 0
	}
	return float32(speed)
}

// shortest returns the angle within half a turn of zero that points the same way.
func shortest(angle float64) float64 {
	return angle - float64(2*math.Pi*math.RoundToEven(angle/(2*math.Pi)))
}

// A leash is the circle that a body's centre of mass may move in, from its anchor.
type leash struct {
	center vec
	length float64
	size   float64 // of the body's thinnest part; a boulder's is near that of the sand round it
	arm    float64 // from its centre of mass to the farthest centre of a part
}

// least and most are min and max for numbers that are not negative, at a third of the cost.
func least(a, b float64) float64 {
	return math.Float64frombits(min(math.Float64bits(a), math.Float64bits(b)))
}

func most(a, b float64) float64 {
	return math.Float64frombits(max(math.Float64bits(a), math.Float64bits(b)))
}

// span covers the way ahead. A fast body's covers the way back too, in case it bounces.
func span(v vec, horizon, size float64) (center vec, length float64) {
	speed := v.Len()
	travel := float64(speed * horizon)
	travel = most(travel, least(float64(leashSteps*travel), float64(lead*size)))
	ahead := least(float64(travel/2), size)
	return v.Scale(ahead / (speed + 1e-300)), float64(skin*size) + (travel - ahead)
}

// leashOf takes the first member of a body.
func (s *Solver) leashOf(first int32, a *anchor) leash {
	l, room := leash{size: 2 * s.typical}, s.room
	for i := first; i == first || int(i) < len(s.members) && s.members[i].traits&follower != 0; i++ {
		if m := &s.members[i]; m.traits&hollow == 0 {
			l.size, l.arm, room = min(l.size, float64(m.size)), max(l.arm, s.offsetOf(m).Len()), min(room, s.room-float64(m.reach))
		}
	}
	l.center, l.length = span(widen(a.vx, a.vy), s.horizon, l.size)
	if l.length += float64(l.arm * min(math.Abs(float64(a.spin))*s.horizon, 2)); l.length > room {
		l.center, l.length = vec{}, max(room, 0)
	}
	return l
}

// offsetOf returns the way from a body's centre of mass to that of a member's circle, in its frame.
func (s *Solver) offsetOf(m *member) vec {
	if m.traits&quirky == 0 {
		return vec{}
	}
	d := s.world.Detail[m.row]
	return d.Skinned[m.part].Center.Sub(d.Center)
}

// circleOf returns the circle that holds a member wherever its leash lets it go.
func (s *Solver) circleOf(m *member, a *anchor, l leash) grid.Circle {
	center := a.origin.Add(l.center)
	if m.traits&hollow != 0 {
		return grid.Circle{X: center.X, Y: center.Y, R: -1}
	}
	if l.arm > 0 {
		center = center.Add(s.offsetOf(m).Rotate(float64(a.angle)))
	}
	return grid.Circle{X: center.X, Y: center.Y, R: float64(m.reach) + l.length}
}

// tether gives the body in a slot its leash, which starts at from.
func (s *Solver) tether(slot int32, from vec, l leash) {
	block, i := s.lane(slot)
	block.LeashX[i], block.LeashY[i] = narrow(from.Add(l.center))
	block.Leash[i], block.Size[i], block.Arm[i] = float32(l.length), float32(l.size), float32(l.arm)
	if s.spots[slot].traits&(hollow|follower) != 0 {
		block.Leash[i] = kernel.Far
	}
	t := s.tileOf(slot)
	t.brisk = t.brisk || l.length > brisk*l.size
}

func (s *Solver) lane(slot int32) (*kernel.BodyBlock, uint32) {
	return &s.blocks[uint32(slot)/kernel.Lanes], uint32(slot) % kernel.Lanes
}

// strays says that a body at (x, y) is off a leash, or will be when it has gone on by (dx, dy).
func strays(b *kernel.BodyBlock, i int, leash, x, y, dx, dy float32) bool {
	x, y = x-b.LeashX[i], y-b.LeashY[i]
	return squared(x+float32(dx), y+float32(dy)) > leash*leash || squared(x, y) > leash*leash
}

func squared(x, y float32) float32 { return float32(x*x) + float32(y*y) }

func (s *Solver) turnedSince(slot int32) float64 {
	return shortest(s.world.Angle[s.spots[slot].row] - float64(s.anchorNow(slot).angle))
}

// checkLeash lists a body if the coming step, at velocity v, would take it off its leash.
func (s *Solver) checkLeash(t *tile, slot int32, v vec) {
	sp := &s.spots[slot]
	b, i := s.lane(slot)
	leash, dt := b.Leash[i], float32(s.dt)
	if b.Arm[i] > 0 {
		turn := math.Abs(s.turnedSince(slot)) + math.Abs(float64(s.world.AngularVelocity[sp.row]*s.dt))
		leash -= float32(float64(b.Arm[i]) * min(turn, 2))
	}
	x, y := narrow(s.centerOf(sp.row, sp.traits).Sub(sp.origin))
	roamed := squared(x, y) > s.far
	if leash < 0 || strays(b, int(i), leash, x, y, dt*float32(v.X), dt*float32(v.Y)) || roamed && sp.traits&hollow != 0 {
		t.strays, t.roamed = append(t.strays, slot), t.roamed || roamed
	}
}

// inspectTile lists a tile's strays again, when the world has been edited since storeTile did.
func (s *Solver) inspectTile(k, _ int) {
	t := &s.tiles[k]
	t.strays, t.roamed = t.strays[:0], false
	for slot := t.first; slot < t.end; slot++ {
		if sp := &s.spots[slot]; sp.traits&follower == 0 && s.world.State[sp.row].Flags&store.Asleep == 0 {
			s.checkLeash(t, slot, s.heading(sp.row))
		}
	}
}

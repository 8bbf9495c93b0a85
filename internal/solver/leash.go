package solver

import (
	"math"

	"github.com/scree2d/scree/internal/grid"
	"github.com/scree2d/scree/internal/kernel"
	"github.com/scree2d/scree/internal/store"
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
	lead  = 0.1  // the most that is added so that a slow body's leash lasts some steps
	roams = 64   // beyond this from its anchor, a float32 place is too coarse
)

// centerOf returns a body's centre of mass, unwrapped.
func (s *Solver) centerOf(row int32, t traits) vec {
	w := s.world
	center := w.Position[row]
	if s.periodic {
		center = w.Unwrapped(int(row))
	}
	if t&detailed != 0 {
		center = center.Add(w.Arm(int(row)))
	}
	return center
}

// accelOf returns the acceleration of a dynamic body by gravity and applied force.
func (s *Solver) accelOf(row int32, t traits) vec {
	w, a := s.world, s.Gravity
	if t&detailed != 0 {
		a = a.Scale(w.Detail[row].GravityScale)
	}
	if w.Forced {
		a = a.Add(w.Force[row].Scale(1 / w.Mass[row]))
	}
	return a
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

// build is what a body's leash depends on, beside its motion.
type build struct {
	size float64 // of its thinnest part; a boulder's is near that of the sand round it
	arm  float64 // from its centre of mass to the farthest centre of a part
	room float64 // the longest leash that the period allows
}

// buildOf takes the first member of a body.
func (s *Solver) buildOf(m *member) build {
	if m.traits&detailed == 0 {
		r := s.world.Radius[m.row]
		return build{size: lesser(r, 2*s.typical), room: s.room - r}
	}
	b, d := build{size: 2 * s.typical, room: s.room}, s.world.Detail[m.row]
	for i := range d.Parts {
		if p := &d.Parts[i]; !p.Sensor {
			b = build{min(b.size, thickness(p)), max(b.arm, p.Center.Sub(d.Center).Len()), min(b.room, s.room-p.Reach)}
		}
	}
	return b
}

// lesser is min for numbers that are not NaN, which is cheaper.
func lesser(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

// A leash is the circle that a body's centre of mass may move in, from its anchor.
type leash struct {
	center vec
	length float64
}

// leashOf covers the way ahead. A fast body's covers the way back too, in case it bounces.
func (s *Solver) leashOf(a *anchor, b build) leash {
	v := widen(a.vx, a.vy)
	speed := v.Len()
	travel := float64(speed * s.horizon)
	travel += lesser(float64(3*travel), float64(lead*b.size))
	ahead := lesser(float64(travel/2), b.size)
	length := float64(skin*b.size) + (travel - ahead) + float64(b.arm*lesser(math.Abs(float64(a.spin))*s.horizon, 2))
	if length > b.room {
		return leash{length: b.room}
	}
	return leash{v.Scale(ahead / (speed + 1e-300)), length}
}

// circleOf returns the circle that holds a member wherever its leash lets it go.
func (s *Solver) circleOf(m *member, a *anchor, l leash) grid.Circle {
	center, reach := a.origin.Add(l.center), s.world.Radius[m.row]
	if m.traits&hollow != 0 {
		return grid.Circle{X: center.X, Y: center.Y, R: -1}
	}
	if m.traits&detailed != 0 {
		d := s.world.Detail[m.row]
		p := &d.Parts[m.part]
		if reach = p.Reach; p.Center != d.Center {
			center = center.Add(p.Center.Sub(d.Center).Rotate(float64(a.angle)))
		}
	}
	return grid.Circle{X: center.X, Y: center.Y, R: reach + l.length}
}

// tether gives the body in a slot its leash, which starts at from.
func (s *Solver) tether(slot int32, from vec, l leash, b build, t traits) {
	block, i := s.lane(slot)
	block.LeashX[i], block.LeashY[i] = narrow(from.Add(l.center))
	block.Leash[i], block.Size[i], block.Arm[i] = float32(l.length), float32(b.size), float32(b.arm)
	if t&hollow != 0 {
		block.Leash[i] = kernel.Far
	}
}

func (s *Solver) lane(slot int32) (*kernel.BodyBlock, uint32) {
	return &s.blocks[uint32(slot)/kernel.Lanes], uint32(slot) % kernel.Lanes
}

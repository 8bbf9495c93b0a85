package model

import (
	"math"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/detmath"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/store"
)

// CenterOf returns a body's centre of mass, unwrapped.
func (m *Model) CenterOf(row int32, t Traits) vec {
	if t&Quirky != 0 {
		return m.FrameOf(row).Add(m.World.Arm(int(row)))
	}
	return m.FrameOf(row)
}

// A turn is a rotation that was worked out, in case the next one asked for is the same.
type turn struct {
	angle float64
	convex.Rotation
}

// RotationOf returns the rotation by an angle, for the body that has a first shape that is Detailed.
// The caller must have the turn on that body.
func (m *Model) RotationOf(shape int32, angle float64) convex.Rotation {
	t := &m.turns[shape]
	if math.Float64bits(t.angle) != math.Float64bits(angle) || t.Rotation == (convex.Rotation{}) {
		t.angle, t.Rotation = angle, convex.Turn(angle)
	}
	return t.Rotation
}

// ArmOf returns the way from such a body's frame to its centre of mass, were it at some angle.
func (m *Model) ArmOf(shape int32, angle float64) vec {
	if m.Centers[shape] == (vec{}) {
		return vec{}
	}
	return m.RotationOf(shape, angle).Apply(m.Centers[shape])
}

// FrameOf returns the origin of a body's frame, unwrapped.
func (m *Model) FrameOf(row int32) vec {
	if m.Periodic {
		return m.World.Unwrapped(int(row))
	}
	return m.World.Position[row]
}

// Turns says that torque can turn a dynamic body.
func (m *Model) Turns(row int32) bool {
	return m.World.Inertia[row] > 0 && m.World.State[row].Flags&store.FixedRotation == 0
}

// Asleep says that the body in a row sleeps.
func (m *Model) Asleep(row int32) bool { return m.World.State[row].Flags&store.Asleep != 0 }

// FlagsOf returns the flags of a body. The null entity is the static world.
func (m *Model) FlagsOf(e store.Entity) store.Flags {
	if e == 0 {
		return store.Static
	}
	return m.World.State[m.World.Row(e)].Flags
}

// A Sample is a body as a search saw it. Searches read no other motion,
// so a snapshot that holds the samples can repeat one exactly.
type Sample struct {
	Origin              vec // the centre of mass, unwrapped
	VX, VY, Spin, Angle float32
}

// NewSample takes a sample. A runaway speed would spoil the search, and is left out.
func NewSample(origin, velocity vec, spin, angle float64) Sample {
	return Sample{origin, tame(velocity.X), tame(velocity.Y), tame(spin), float32(Shortest(angle))}
}

// Velocity returns that of the centre of mass.
func (s *Sample) Velocity() vec { return lane.Widen(s.VX, s.VY) }

func tame(speed float64) float32 {
	if !(math.Abs(speed) <= store.MaxSpeed) {
		return 0
	}
	return float32(speed)
}

// Shortest returns the angle within half a turn of zero that points the same way.
func Shortest(angle float64) float64 {
	if math.Abs(angle) < 3 {
		return angle
	}
	const toWhole = 0x1.8p52 // adding it rounds to a whole number
	return angle - float64(2*math.Pi*(float64(angle*(0.5/math.Pi))+toWhole-toWhole))
}

// PoseAbout returns the frame of a body whose centre of mass, local in that frame, is at center.
func PoseAbout(center vec, r convex.Rotation, local vec) convex.Pose {
	return convex.Pose{Position: center.Sub(r.Apply(local)), Rotation: r}
}

// FacingOf returns a rotation as records hold it.
func FacingOf(angle float64) kernel.Facing {
	sin, cos := detmath.Sincos32(angle)
	return kernel.Facing{Cos: cos, Sin: sin}
}

package ecs

import (
	"math"

	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// Totals are sums over the dynamic bodies that are enabled, asleep or awake.
// In a periodic world, positions count unwrapped.
type Totals struct {
	Mass              float64     // kg
	Center            spatial.Vec // m, of mass; zero if there is none
	Momentum          spatial.Vec // kg·m/s
	AngularMomentum   float64     // kg·m²/s about the origin, spin included
	TranslationEnergy float64     // J, Σ ½mv²
	RotationEnergy    float64     // J, Σ ½Iω²
}

// KineticEnergy returns the energy of translation and rotation, in joules.
func (t Totals) KineticEnergy() float64 { return t.TranslationEnergy + t.RotationEnergy }

// Totals sums over the bodies, in an order that the order of chunks does not change.
func (w *World) Totals() Totals {
	var t Totals
	var moment spatial.Vec
	s := w.store()
	for _, slot := range s.Slots {
		row := int(slot.Row)
		if row < 0 || row >= s.Bodies || !s.State[row].Flags.Free() {
			continue
		}
		m, r, v, omega := s.Mass[row], s.Unwrapped(row).Add(s.Arm(row)), s.Velocity[row], s.AngularVelocity[row]
		p, spin := v.Scale(m), float64(s.Inertia[row]*omega)
		t.Mass += m
		moment = moment.Add(r.Scale(m))
		t.Momentum = t.Momentum.Add(p)
		t.AngularMomentum += r.Cross(p) + spin
		t.TranslationEnergy += float64(p.Dot(v) / 2)
		t.RotationEnergy += float64(spin * omega / 2)
	}
	if t.Mass > 0 {
		t.Center = spatial.V(moment.X/t.Mass, moment.Y/t.Mass)
	}
	return t
}

// SpringEnergy returns Σ ½kx², in joules, over the springs of all joints between
// enabled bodies. For a spring given in hertz, k is (2πf)² times the mass, or the
// inertia, that the two bodies put up against it.
func (w *World) SpringEnergy() (energy float64) {
	s := w.store()
	for i := range s.Joints {
		j := &s.Joints[i]
		if j.Stiffness == 0 && j.Hertz == 0 {
			continue
		}
		if a, b := endOf(s, j.A, j.AnchorA), endOf(s, j.B, j.AnchorB); !a.disabled && !b.disabled {
			energy += springEnergy(s, j, a, b)
		}
	}
	return energy
}

// An end is how readily one body of a joint gives way.
type end struct {
	arm                         spatial.Vec // from the centre of mass to the anchor
	inverseMass, inverseInertia float64
	disabled                    bool
}

func endOf(s *store.World, e store.Entity, anchor spatial.Vec) end {
	row := s.Row(e)
	if row < 0 {
		return end{}
	}
	flags := s.State[row].Flags
	if !flags.Free() {
		return end{disabled: flags&store.Disabled != 0}
	}
	out := end{arm: anchor.Sub(s.Center(row)).Rotate(s.Angle[row]), inverseMass: 1 / s.Mass[row]}
	if s.Inertia[row] > 0 && flags&store.FixedRotation == 0 {
		out.inverseInertia = 1 / s.Inertia[row]
	}
	return out
}

func lineMobility(j *store.Joint, a, b end, along spatial.Vec) float64 {
	return store.LineMobility(a.arm.Cross(along), b.arm.Cross(along),
		a.inverseMass+b.inverseMass, a.inverseInertia, b.inverseInertia, j.Kind == store.Slider)
}

func springEnergy(s *store.World, j *store.Joint, a, b end) float64 {
	state, gap := jointState(s, j), s.Gap(j)
	stretch, mobility := state.Length-j.Length, lineMobility(j, a, b, gap.Unit())
	switch JointKind(j.Kind) {
	case Hinge:
		stretch, mobility = state.Angle, store.HingeMobility(a.arm, b.arm, a.inverseMass+b.inverseMass, a.inverseInertia, b.inverseInertia)
	case Slider, Wheel:
		frame, _ := s.Frame(j.A)
		axis := frame.Rotation.Apply(j.Axis)
		a.arm = a.arm.Add(gap) // A feels the force where B's anchor is
		stretch, mobility = state.Travel, lineMobility(j, a, b, axis)
	default:
	}
	k := j.Stiffness
	if omega := 2 * math.Pi * j.Hertz; omega > 0 && mobility > 0 {
		k = omega * omega / mobility
	}
	return float64(k * stretch * stretch / 2)
}

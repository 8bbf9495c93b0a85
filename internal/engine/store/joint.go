package store

import (
	"math"

	"github.com/scree2d/scree/spatial"
)

// JointKind tells joints apart. The zero kind marks a free slot.
type JointKind uint8

// The kinds of joint.
const (
	NoJoint JointKind = iota
	Fixed
	Hinge
	Distance
	Spring
	Slider
	Wheel
	Target
)

// A Joint holds body B to body A, or to the world where A is null.
type Joint struct {
	Kind       JointKind
	Collide    bool
	Limited    bool
	Generation uint32
	A, B       Entity

	// Anchors and the unit axis are in the frames of their bodies, the axis in A's.
	// A target joint's AnchorA is its target, in the world.
	AnchorA, AnchorB, Axis spatial.Vec
	// Shift is added to B's unwrapped position: whole periods, for a joint across a seam.
	Shift spatial.Vec
	// Reference is B's angle less A's when the joint was made.
	Reference float64

	Length    float64 // of a rod or a spring at rest
	Low, High float64 // angle, travel or a rope's length, if Limited
	// MotorMax is the motor's greatest force or torque, zero for no motor.
	// For a target joint it is the greatest force, zero for no bound.
	MotorSpeed, MotorMax float64
	// A spring is given by Stiffness and Damping, or by Hertz and DampingRatio.
	Stiffness, Damping, Hertz, DampingRatio float64
	BreakForce, BreakTorque                 float64 // zero for never

	// The step writes the rest.
	Warm   [6]float64  // the force or torque in each row of the joint, to start the next step from
	Force  spatial.Vec // on B, the mean over the last step
	Torque float64     // on B, about its anchor
}

// Check reports what is wrong with a joint, apart from which bodies it names.
func (j *Joint) Check() error {
	var c Check
	c.That(j.Kind >= Fixed && j.Kind <= Target, "the joint's kind is missing or unknown")
	c.That(j.A != j.B, "a joint cannot hold a body to itself")
	c.That(j.Kind != Target || j.A == 0, "a target joint has no body A")
	c.Vec("the anchor on A", j.AnchorA, 4*MaxCoordinate)
	c.Vec("the anchor on B", j.AnchorB, 4*MaxCoordinate)
	c.Size("the reference angle", j.Reference, 2*MaxCoordinate)
	c.That(j.Shift.IsFinite(), "the shift is not finite")
	if j.Kind == Slider || j.Kind == Wheel {
		c.That(math.Abs(j.Axis.Len()-1) < 1e-9, "the axis has no direction")
	} else {
		c.That(j.Axis == spatial.Vec{}, "only sliders and wheels have an axis")
	}
	j.checkRange(&c)
	j.checkDrive(&c)
	c.Range("break force", j.BreakForce, 0, MaxForce)
	c.Range("break torque", j.BreakTorque, 0, MaxForce)
	return c.Err
}

// guided reports whether the joint leaves an angle or a travel to limit and drive.
func (j *Joint) guided() bool { return j.Kind == Hinge || j.Kind == Slider || j.Kind == Wheel }

func (j *Joint) checkRange(c *Check) {
	c.Range("length", j.Length, 0, MaxCoordinate)
	c.That(j.Length == 0 || j.Kind == Distance || j.Kind == Spring, "only distance joints and springs have a length")
	c.Size("the low limit", j.Low, MaxCoordinate)
	c.Size("the high limit", j.High, MaxCoordinate)
	c.That(j.Low <= j.High, "the limits are crossed: low is above high")
	c.That(!j.Limited || j.guided() || j.Kind == Distance, "this kind of joint has no limits")
	if j.Kind == Distance {
		c.That(j.Limited || j.Length > 0, "a rod needs a length above zero; a hinge joins two points")
		c.That(!j.Limited || j.Low >= 0 && j.High > 0, "a rope's limits are lengths: low is at least zero, and high above it")
	}
}

func (j *Joint) checkDrive(c *Check) {
	c.Size("motor speed", j.MotorSpeed, MaxSpeed)
	c.Range("the motor's maximum", j.MotorMax, 0, MaxForce)
	c.That(j.guided() || j.MotorSpeed == 0 && (j.MotorMax == 0 || j.Kind == Target), "this kind of joint has no motor")
	c.Range("stiffness", j.Stiffness, 0, MaxForce)
	c.Range("damping", j.Damping, 0, MaxForce)
	c.Range("hertz", j.Hertz, 0, MaxRatio)
	c.Range("damping ratio", j.DampingRatio, 0, MaxRatio)
	physical, tuned := j.Stiffness > 0 || j.Damping > 0, j.Hertz > 0 || j.DampingRatio > 0
	c.That(!physical || !tuned, "a spring takes stiffness and damping, or hertz and a damping ratio, not a mix")
	c.That(!physical && !tuned || j.Kind != Fixed && j.Kind != Distance, "this kind of joint has no spring")
}

// HingeMobility returns the relative spin that a unit angular impulse gives two hinged bodies, with
// arms ra and rb from their centres of mass to the pin, the sum of their inverse masses, and
// inverse inertias ia and ib. For one body on a fixed pin it is 1/(I + m·r²).
func HingeMobility(ra, rb spatial.Vec, inverseMass, ia, ib float64) float64 {
	qa, qb, area, apart := ia/inverseMass, ib/inverseMass, ra.Cross(rb), ra.Sub(rb)
	return (ia + ib + float64(qa*ib*apart.Dot(apart))) /
		(1 + float64(qa*ra.Dot(ra)) + float64(qb*rb.Dot(rb)) + float64(qa*qb*area*area))
}

// LineMobility is the speed that a unit impulse along a line gives a joint's anchors, whose moment
// arms are la and lb: 1/m + l²/I for each body. Bodies whose angle is locked turn as one.
func LineMobility(la, lb, invMass, invInertiaA, invInertiaB float64, locked bool) float64 {
	if turning := invInertiaA + invInertiaB; locked && turning > 0 {
		return invMass + float64(invInertiaA*invInertiaB/turning*(la-lb)*(la-lb))
	}
	return invMass + float64(invInertiaA*la*la) + float64(invInertiaB*lb*lb)
}

package store

import "github.com/scree2d/scree/spatial"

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

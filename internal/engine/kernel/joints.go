package kernel

// A Drive acts on a joint's free coordinate with a spring, a motor and limits.
type Drive struct {
	Offset             Floats // added to the coordinate
	Stiffness, Damping Floats
	Speed, Max         Floats // the motor's speed and greatest force
	Low, High          Floats
	Share              Floats // of the full correction that each of the joint's constraints takes
	PS, PM, PL         Floats // this substep's impulses: spring, motor, limit
}

// A JointBatch is joints of one family. A pin holds two anchors together and drives the
// angle between its bodies. A line drives the distance between its anchors, either
// directly or along an axis that B's anchor may not leave.
type JointBatch struct {
	Count    int32
	Strained uint32 // lanes that are far apart when the step ends
	Whirling uint32 // and those whose arms then turn by over Whirl in a substep
	// Kernels read none of these.
	Driven   uint32 // lanes that are more than a plain pin
	Frail    uint32 // lanes that can break
	Tried    uint32 // lanes that may be far apart
	Shifting uint32 // lanes that have to be loaded in each step

	Apart bool // see the package comment
	_     [35]byte

	A, B           Ints
	OutA, OutB     Ints   // where they are written: a spare record, for one that is not dynamic
	OX, OY         Floats // from A to B at the last search
	AX, AY, BX, BY Floats // anchors in their bodies' frames, from the centre of mass
	P, Q           Floats // a pin's impulse; or a line's across its axis, and about it
	PX, PY, LA, LB Floats // this substep's impulse and its moments, as they were applied
	SX, SY, SL     Floats // the step's totals: on B, and about B's anchor

	Drive Drive

	// A pin with Stiffness or Damping is a spring of no length, no stronger than Strength.
	Stiffness, Damping, Strength Floats
	// A line's axis in A's frame, or zero. Its angle is locked at −Angle if Locked is
	// positive, and otherwise driven by a motor.
	AxisX, AxisY, Locked, Angle, TurnSpeed, TurnMax Floats

	Joint     Ints           // the caller's name for the joint
	Reference [Lanes]float64 // and its note of the angle that counts as zero
}

// Strain is how far apart a joint is Strained, as a part of its span: its longer arm, its length, or the size of a typical shape.
const Strain = 0.2

// Whirl is the turn in a substep, in radians, from which the kernels lose much of a joint's energy.
const Whirl = 0.2

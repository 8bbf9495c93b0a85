package kernel

import "math"

// A BodyBlock is what moves the consecutive bodies from First on.
type BodyBlock struct {
	Count, First int32
	Strays       uint32 // lanes that the coming drift takes off their leash
	Held         uint32 // lanes that it would take so far off that they stay where they are
	Fast         uint32 // lanes that it moves by a good part of their size, against the flow
	Bent         uint32 // lanes whose path has a corner in this substep
	// Kernels leave the next four alone.
	Delayed uint32 // lanes whose drift has to make up for a bounce
	Limited uint32 // lanes whose drift is not by their velocity
	Shy     uint32 // lanes whose drift is to touch no wall that their velocity would not
	Pairs   uint32 // how many its shapes own, with dynamic ones

	Apart bool // see the package comment
	_     [23]byte

	// The velocity that the body would have without this substep's contacts and joints.
	// What they added is repeated in the next substep, which warm-starts them all at once.
	BaseX, BaseY, BaseSpin Floats
	Forces                 Forces

	// The body's pairs are known while it stays within Leash of (LeashX, LeashY).
	// Turning by Forces.Turned plus the record's Turn shortens the leash: see Swung.
	LeashX, LeashY, Leash Floats
	Size                  Floats // the length that the leash's tolerances follow
	Arm, Swing            Floats // how far its shapes' centres, and its cores, reach from its centre of mass
	Sway                  Floats // how far its cores may move by turning, beyond what the leash allows
	Angle                 Floats // that it had when it was given the leash
}

// Swung returns how much of a body's leash is used up by turning.
func (b *BodyBlock) Swung(i int, angle float32) float32 {
	// Numbers that are not negative compare as their bits do, and those need no branch.
	angle = math.Float32frombits(min(math.Float32bits(angle), math.Float32bits(2)))
	byArm, bySwing := math.Float32bits(b.Arm[i]*angle), math.Float32bits(float32(b.Swing[i]*angle)-b.Sway[i])
	return math.Float32frombits(uint32(max(int32(byArm), int32(bySwing))))
}

// Forces is the part of a block that each step starts afresh.
type Forces struct {
	AccelX, AccelY, AccelSpin Floats
	Drag, SpinDrag            Floats // the part of the velocity lost in a substep
	Touched                   Floats // positive once anything but free flight has acted
	Turned                    Floats
}

// Wind is the air of one kick, with its coefficients in the records' unit of mass.
type Wind struct {
	Bodies                   []Body
	X, Y, Drag, Magnus, Kick float32
}

// Lengths, as parts of a body's size.
const (
	StrayTolerance = 0.25 // how far it may pass its leash before it is patched within a step
	HoldTolerance  = 0.75 // and before it is held still until a patch
	FastTravel     = 0.3  // two bodies that move less in a substep cannot cross in it
	Bend           = 0.02 // a change of velocity that moves it this far in a step is a corner of its path
)

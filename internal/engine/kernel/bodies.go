package kernel

// A BodyBlock is what moves the consecutive bodies from First on.
type BodyBlock struct {
	Count, First int32
	Strays       uint32 // lanes about to leave their leash
	Held         uint32 // lanes that were held still instead of drifting
	_            [12]uint32

	// The velocity that the body would have without this substep's contacts and joints.
	// What they added is repeated in the next substep, which warm-starts them all at once.
	BaseX, BaseY, BaseSpin Floats
	Forces                 Forces

	// The body's pairs are known while it stays within Leash of (LeashX, LeashY).
	// Turning by Forces.Turned plus the record's Turn moves its shapes by up to Arm times that.
	LeashX, LeashY, Leash, Arm Floats
	Size                       Floats // the length that the leash's tolerances follow
}

// Forces is the part of a block that each step starts afresh.
type Forces struct {
	AccelX, AccelY, AccelSpin Floats
	Drag, SpinDrag            Floats // the part of the velocity lost in a substep
	Touched                   Floats // positive once anything but free flight has acted
	Turned                    Floats
}

// A body may pass its leash by this part of its size before it is searched again within
// a step, and by the second part before it is held still until that search.
const (
	StrayTolerance = 0.25
	HoldTolerance  = 0.75
)

package kernel

// Lanes is the width of every batch, whatever the instruction set. No two lanes
// of a batch write the same body, so narrower vectors give the same result.
const Lanes = 16

// Floats holds one number for each lane.
type Floats [Lanes]float32

// Ints holds one index for each lane.
type Ints [Lanes]int32

// Motion is the half of a body that contacts change.
type Motion struct{ VX, VY, Spin, InvMass float32 }

// Place is where a body is: X and Y since the last search, Turn since the step began.
type Place struct{ X, Y, Turn, InvInertia float32 }

// A Body is the solver's record of a body, half a cache line.
type Body struct {
	Motion Motion
	Place  Place
}

// Facing is a body's rotation when the step began. The angle is within half a turn of zero.
type Facing struct {
	Cos, Sin, Angle float32
	Fixed           float32 // 1 for the ground
}

// A Pair is two indices.
type Pair struct{ A, B int32 }

// A Run asks which of the points From to To-1 lie within R, plus their own radius, of (X, Y).
// Coordinates are fixed-point and wrap round.
type Run struct {
	X, Y            uint32
	R               float32
	Query, From, To int32
}

// Points are circles in columns, each followed by Lanes spare entries.
type Points struct {
	X, Y         []uint32
	R            []float32
	UnitX, UnitY float32 // the length of one fixed-point unit, in the units of R
}

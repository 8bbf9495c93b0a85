package kernel

// Contacts is what every batch of contacts has. The normal n points from A to B, the tangent t
// is n turned a quarter turn counter-clockwise, and impulses are those that B receives.
type Contacts struct {
	A, B                  Ints
	OX, OY                Floats // from A to B at the last search
	Friction, Restitution Floats
	Roll                  Floats // the greatest rolling torque for each newton of load, m
	PN, PT, PR            Floats // this substep's impulse: normal, friction, rolling
	SX, SY                Floats // the step's total impulse
	Depth                 Floats // the overlap that the bodies' own motion made; negated while there is more. A force law has the stretch of the tangential spring here.
	Excused               Floats // overlap beyond that, which the sweeps of this step overlook
}

// Marks are one bit for each lane of a batch of contacts.
type Marks struct {
	Hits     uint32 // may have an impact in this substep
	Busy     uint32 // discs that need the sweep
	Risks    uint32 // may sink in by Breach in the coming drift
	Pushing  uint32 // have an impulse now
	Touching uint32 // at the end of the step
	Pushed   uint32 // carried an impulse in the step
	Wedged   uint32 // have some overlap excused
	Bridged  uint32 // have a liquid bridge
	// Kernels leave the rest alone.
	Was    uint32 // Touching, a step ago
	Struck uint32 // have had their impact in this step
}

// A DiscBatch is contacts between plain discs, whose geometry is worked out in each sweep.
type DiscBatch struct {
	Count int32
	Marks Marks
	Coat  int32 // where its lanes are among a Press's Springs and Films
	Apart bool  // see the package comment
	_     [15]byte

	Contacts Contacts
	RA, RB   Floats
	PX, PY   Floats // this substep's impulse as it was applied. A force law has the square of OX, OY less that of RA + RB here, and R*.
}

// A ManifoldBatch is contacts of two points each, whose geometry is kept while they barely move.
// Contacts.PN belongs to the first point.
type ManifoldBatch struct {
	Count int32
	Marks Marks
	// Lanes whose geometry is good for fewer than 2, 4 and 8 substeps; and those whose is not good for the next.
	Every1, Every2, Every4, Stale uint32
	Racing                        uint32 // lanes whose geometry looks along the path or round the turn, and lasts one substep
	Swept                         uint32 // Swift lanes that may meet otherwise than they now seem to: the caller has to look along the path

	Clear      uint32 // lanes that the coming drift is sure not to take deep
	Seamed     uint32 // lanes whose wall has neighbours within reach, which may hide it
	Doubtful   uint32 // of those, the ones whose Rim does not tell whether they do: the caller has to look
	Balls      uint32 // lanes that have a Face
	Sliding    uint32 // lanes whose B is an image that moves: see batch.Tile.Look
	Centred    uint32 // lanes whose wall is too long for float32, and has been slid along itself until its middle is beside A
	Coat, Face int32  // where its lanes are among a Press's Springs and Films, and among its Faces
	Method     Method
	Shared     bool  // all lanes have the same B, and each writes a copy of it: see batch.Tiling.Apply
	Known      bool  // the Geometry is that of the last step
	Apart      bool  // see the package comment
	Sectors    uint8 // how many B's mass is split among, before the lanes split it
	_          [23]byte

	Contacts Contacts
	Out      Ints // where B is written: a spare record, if B is not dynamic
	Geometry
	Slide  Floats // summed surface speed
	Size   Floats // of the thinner shape
	Firmer Floats // the part by which the spring is stiffened, to make up for a B that is split
	P2     Floats

	SwingA, SwingB   Floats // how far each core reaches from its centre of mass
	RadiusA, RadiusB Floats
	FormA, FormB     Ints   // into the Boxes and the Hulls
	Core             Floats // the least half width of the dynamic shapes, which unlike Size may be as thin as it likes
	PartA, PartB     Ints   // the caller's names for the shapes
	ImageX, ImageY   Ints   // and the periods by which it shifted B
}

// Geometry is where a batch's shapes meet.
type Geometry struct {
	NX, NY     Floats
	A1, B1     Floats // r×n of the first point, for each body
	A2, B2     Floats
	AT, BT     Floats // r×t
	Gap1, Gap2 Floats // as they would be with both bodies' Place at zero

	Slid, TurnedA, TurnedB Floats // the bodies' Place, across the normal, when it was worked out
	Life                   Floats // how far they may slide and turn from there before it is stale
	Chafe                  Floats // the part of a slide that counts against that: 1, or less along a long static side
	AngleA, AngleB         Floats // that the bodies' Turn counts from
}

// A Method is how a batch's geometry is worked out.
type Method uint8

// The methods, from the cheapest.
const (
	OfPoints Method = iota // one shape is a disc about its centre of mass, and the other a box
	OfBoxes                // discs, capsules, segments and boxes
	OfQuads                // those, and polygons of up to four corners
	OfHulls                // and of up to Corners
	Exactly                // by the caller
)

// Lengths, as parts of the size of a contact's shapes.
const (
	Slop   = 0.01 // nearer than this is touching
	Seep   = 1e-5 // how much excused overlap goes to the spring in each step, so that a jam builds up its load
	Borne  = 4e-4 // an overlap that bears a load
	Yield  = 1e-3 // and how much more than Seep goes to the spring of one that does
	Deep   = 0.2  // an overlap that no longer gives way
	Breach = 0.35 // an overlap on the way to passing through
	Creep  = 0.22 // a drift that goes no deeper by this much is never cut short
	Stale  = 0.04 // sliding or turning this far outdates a manifold
	Still  = 1e-3 // and this far, one that is kept for another step
	Swift  = 0.1  // a pair that covers this much in a substep may pass a corner that it seems to aim at
	Seam   = 2e-3 // a body takes walls that are this near to each other to meet
	Lifts  = 0.05 // a point this much farther off than the other hands its impulse over
)

// Glides is the part of the way to the end of a static side that geometry is kept for, since it may be renewed late.
const Glides = 0.5

// Angles between two sides, as slopes.
const (
	Square = 1e-5 // within this they are parallel
	Askew  = 0.3  // beyond this they meet at one point only, however near the other is
)

// Far is the gap of a point that is not there, and the bound of what has none.
const Far = 1e30
